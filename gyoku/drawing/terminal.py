"""Gyokuseki in the terminal."""

from collections.abc import Collection, Sequence

from chartkit.drawing.terminal import stamped
from chartkit.grid import Cell, all_cells
from chartkit.puzzle import Solution
from chartkit.sketch import UNFINISHED, Sketch
from gyoku.chart import EMPTY, Chart, number_places
from gyoku.explaining.marks import CellMark

SIGNS = {"*": "●", "o": "○", ".": "_", ".o": "×", "o*": "◐", ".*": "ø"}

SKETCH_KEY = "● gem   ○ stone   _ empty   × no gem   ø no stone   ◐ gem or stone   ( ) needs search"


def text_picture(chart: Chart, board: Solution | None = None, marked: Collection[Cell] = ()) -> str:
    """The chart, with the marks of `board` on it and brackets around the `marked` cells."""
    signs = zip(all_cells(chart.shape), (sign for row in board or () for sign in row))
    circles = [([cell], f" {SIGNS[sign]} ") for cell, sign in signs if sign != EMPTY]
    return stamped(framed([str(each or "") for each in chart.numbers]), [*circles, *(([at], "[ ]") for at in marked)])


def framed(numbers: Sequence[str]) -> str:
    """This is an empty board with these words around it, in the order of `Chart.numbers`."""
    size = len(numbers) // 4
    top, right, bottom, left = (numbers[side * size : (side + 1) * size] for side in range(4))

    def rule(start: str, middle: str, end: str) -> str:
        return f"   {start}{middle.join(['───'] * size)}{end}"

    def across(words: Sequence[str]) -> str:
        return "  " + "".join(f"{word:>4}" for word in words)

    lines = [across(top)]
    for row in range(size):
        lines.append(rule(*("├┼┤" if row else "┌┬┐")))
        lines.append(f"{left[row]:>2} │{'   │' * size} {right[row]}")
    return "\n".join(line.rstrip() for line in (*lines, rule(*"└┴┘"), across(bottom)))


def differences(first: Solution, second: Solution) -> list[Cell]:
    cells = all_cells((len(first), len(first)))
    return [(row, col) for row, col in cells if first[row][col] != second[row][col]]


def sketch_picture(sketch: Sketch[Chart], reasoned: Sequence[CellMark], searched: Sequence[CellMark]) -> str:
    numbers = zip(number_places(sketch.chart.size), sketch.chart.numbers)
    words = [UNFINISHED if place in sketch.unfinished else str(number or "") for place, number in numbers]
    forms = dict.fromkeys(reasoned, " {} ") | dict.fromkeys(searched, "({})")
    return stamped(framed(words), ((mark.cells, form.format(SIGNS[mark.may])) for mark, form in forms.items()))
