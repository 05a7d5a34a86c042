"""Gyokuseki in the terminal."""

from collections.abc import Callable, Collection, Sequence

from chartkit.explaining.steps import Mark
from chartkit.grid import Cell, all_cells
from chartkit.puzzle import Solution
from chartkit.sketch import UNFINISHED, Sketch
from gyoku.chart import EMPTY, GEM, STONE, Chart, number_places
from gyoku.explaining.marks import CellMark

SYMBOLS = {EMPTY: " ", STONE: "○", GEM: "●"}

SIGNS = {"*": "●", "o": "○", ".": "_", ".o": "×", "o*": "◐", ".*": "ø"}

SKETCH_KEY = "● gem   ○ stone   _ empty   × no gem   ø no stone   ◐ gem or stone   ( ) needs search"


def text_picture(chart: Chart, board: Solution | None = None, marked: Collection[Cell] = ()) -> str:
    """The chart, with the marks of `board` on it and brackets around the `marked` cells."""

    def cell(row: int, col: int) -> str:
        symbol = SYMBOLS[board[row][col] if board else EMPTY]
        return f"[{symbol}]" if (row, col) in marked else f" {symbol} "

    return framed([str(number or "") for number in chart.numbers], cell)


def framed(numbers: Sequence[str], cell: Callable[[int, int], str]) -> str:
    """A board with these words around it, in the order of `Chart.numbers`. Each cell takes three characters."""
    size = len(numbers) // 4
    top, right, bottom, left = (numbers[side * size : (side + 1) * size] for side in range(4))

    def rule(start: str, middle: str, end: str) -> str:
        return f"   {start}{middle.join(['───'] * size)}{end}"

    def across(words: Sequence[str]) -> str:
        return "  " + "".join(f"{word:>4}" for word in words)

    lines = [across(top)]
    for row in range(size):
        cells = "│".join(cell(row, col) for col in range(size))
        lines.append(rule(*("├┼┤" if row else "┌┬┐")))
        lines.append(f"{left[row]:>2} │{cells}│ {right[row]}")
    return "\n".join(line.rstrip() for line in (*lines, rule(*"└┴┘"), across(bottom)))


def differences(first: Solution, second: Solution) -> list[Cell]:
    cells = all_cells((len(first), len(first)))
    return [(row, col) for row, col in cells if first[row][col] != second[row][col]]


def sketch_picture(sketch: Sketch[Chart], reasoned: Sequence[Mark], searched: Sequence[Mark]) -> str:
    chart = sketch.chart
    cells = {
        mark.cell: form.format(SIGNS[mark.may])
        for marks, form in ((reasoned, " {} "), (searched, "({})"))
        for mark in marks
        if isinstance(mark, CellMark)
    }
    numbers = zip(number_places(chart.size), chart.numbers)
    words = [UNFINISHED if place in sketch.unfinished else str(number or "") for place, number in numbers]
    return framed(words, lambda row, col: cells.get((row, col), "   "))
