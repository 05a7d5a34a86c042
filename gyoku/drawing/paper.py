"""Gyokuseki on paper."""

from collections.abc import Collection

from chartkit.drawing.picture import BLACK, HIGHLIGHT, WHITE, Box, Disc, Figure, Label, Picture, Stroke, frame
from chartkit.grid import Cell
from chartkit.puzzle import Solution
from gyoku.chart import EMPTY, GEM, Chart

MARGIN = 0.85
NUMBER_OFFSET = 0.45


def paper_picture(chart: Chart, board: Solution | None = None, marked: Collection[Cell] = ()) -> Picture:
    """The chart, with the marks of `board` on it and the `marked` cells shaded."""
    figures: list[Figure] = [Box(col, row, 1, 1, HIGHLIGHT) for row, col in sorted(marked)]
    figures += frame(chart.shape)
    for at in range(1, chart.size):
        figures += [Stroke(0, at, chart.size, at), Stroke(at, 0, at, chart.size)]
    near, far = -NUMBER_OFFSET, chart.size + NUMBER_OFFSET
    for index in range(chart.size):
        along = index + 0.5
        places = (
            (chart.top, along, near),
            (chart.right, far, along),
            (chart.bottom, along, far),
            (chart.left, near, along),
        )
        figures += [Label(x, y, str(numbers[index]), 0.55) for numbers, x, y in places if numbers[index]]
    for row, marks in enumerate(board or ()):
        for col, mark in enumerate(marks):
            if mark != EMPTY:
                figures.append(Disc(col + 0.5, row + 0.5, 0.31, BLACK if mark == GEM else WHITE, 0.045))
    side = chart.size + 2 * MARGIN
    return Picture(-MARGIN, -MARGIN, side, side, tuple(figures))
