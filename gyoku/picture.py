"""Gyokuseki in the terminal."""

from collections.abc import Collection

from chartkit.grid import Cell, all_cells
from chartkit.puzzle import Solution
from gyoku.chart import EMPTY, GEM, STONE, Chart, Numbers

SYMBOLS = {EMPTY: " ", STONE: "○", GEM: "●"}


def picture(
    chart: Chart, board: Solution | None = None, marked: Collection[Cell] = (), notes: Collection[Cell] = ()
) -> str:
    """The chart, with the marks of `board` on it and brackets around the `marked` cells."""

    def cell(row: int, col: int) -> str:
        symbol = "·" if (row, col) in notes else SYMBOLS[board[row][col] if board else EMPTY]
        return f"[{symbol}]" if (row, col) in marked else f" {symbol} "

    def rule(left: str, middle: str, right: str) -> str:
        return f"   {left}{middle.join(['───'] * chart.size)}{right}"

    def across(numbers: Numbers) -> str:
        return "  " + "".join(f"{number or '':>4}" for number in numbers)

    lines = [across(chart.top)]
    for row in range(chart.size):
        cells = "│".join(cell(row, col) for col in range(chart.size))
        lines.append(rule(*("├┼┤" if row else "┌┬┐")))
        lines.append(f"{chart.left[row] or '':>2} │{cells}│ {chart.right[row] or ''}")
    return "\n".join(line.rstrip() for line in (*lines, rule(*"└┴┘"), across(chart.bottom)))


def differences(first: Solution, second: Solution) -> list[Cell]:
    cells = all_cells((len(first), len(first)))
    return [(row, col) for row, col in cells if first[row][col] != second[row][col]]
