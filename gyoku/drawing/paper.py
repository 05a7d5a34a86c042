"""Gyokuseki on paper: bare, with its answer, or with pencil marks."""

from collections.abc import Sequence
from dataclasses import replace

from chartkit.drawing.picture import (
    BLACK,
    EARLIER,
    FAINT,
    WHITE,
    Disc,
    Figure,
    Ink,
    Label,
    Layers,
    Picture,
    Sample,
    Stroke,
    frame,
    square,
)
from chartkit.explaining.steps import Case
from chartkit.puzzle import Solution
from gyoku.chart import EMPTY, GEM, STONE, Chart
from gyoku.explaining.marks import CellMark

MARGIN = 0.85
NUMBER_OFFSET = 0.45

MEANINGS = {
    GEM: "a gem",
    STONE: "a stone",
    EMPTY: "an empty cell",
    EMPTY + STONE: "no gem: a stone, or empty",
    EMPTY + GEM: "no stone: a gem, or empty",
    STONE + GEM: "a circle: a gem or a stone",
}


def paper_picture(chart: Chart, board: Solution | None = None) -> Picture:
    """The chart, with the marks of `board` on it."""
    figures: list[Figure] = [*frame(chart.shape)]
    for at in range(1, chart.size):
        figures += [Stroke(0, at, chart.size, at), Stroke(at, 0, at, chart.size)]
    near, far = -NUMBER_OFFSET, chart.size + NUMBER_OFFSET
    for index in range(chart.size):
        along = index + 0.5
        places = (along, near), (far, along), (along, far), (near, along)
        numbers = chart.numbers[index :: chart.size]
        figures += [Label(x, y, str(number), 0.55) for (x, y), number in zip(places, numbers) if number]
    for row, marks in enumerate(board or ()):
        for col, mark in enumerate(marks):
            if mark != EMPTY:
                figures.append(Disc(col + 0.5, row + 0.5, 0.31, BLACK if mark == GEM else WHITE, 0.045))
    side = chart.size + 2 * MARGIN
    return Picture(-MARGIN, -MARGIN, side, side, tuple(figures))


def pencil_key(ink: Ink) -> list[Sample]:
    cell = square(0.02, 0.02, 0.96, 0.02, FAINT)
    return [
        Sample(Picture(0, 0, 1, 1, (*cell, *_mark(CellMark((0, 0), may), ink))), meaning)
        for may, meaning in MEANINGS.items()
    ]


def pencil_picture(chart: Chart, layers: Layers, shading: Sequence[Figure]) -> Picture:
    bare = paper_picture(chart)
    latest = {mark.cells: (mark, ink) for marks, ink in layers for mark in marks if isinstance(mark, CellMark)}
    marks = [figure for mark, ink in latest.values() for figure in _mark(mark, ink)]
    return replace(bare, figures=(*shading, *bare.figures, *marks))


def _mark(mark: CellMark, ink: Ink) -> list[Figure]:
    x, y, paint = mark.cell[1] + 0.5, mark.cell[0] + 0.5, ink.paint

    def line(x1: float, y1: float, x2: float, y2: float, width: float = 0.04) -> Stroke:
        return Stroke(x + x1, y + y1, x + x2, y + y2, width, paint)

    signs: dict[str, list[Figure]] = {
        GEM: [Disc(x, y, 0.31, paint, 0.045, paint)],
        STONE: [Disc(x, y, 0.31, WHITE, 0.055, paint)],
        EMPTY: [line(-0.14, 0, 0.14, 0, 0.06)],
        EMPTY + STONE: [line(-0.1, -0.1, 0.1, 0.1), line(-0.1, 0.1, 0.1, -0.1)],
        EMPTY + GEM: [Disc(x, y, 0.12, WHITE, 0.035, paint), line(-0.15, 0.15, 0.15, -0.15, 0.035)],
        STONE + GEM: [
            Disc(x, y, 0.18, WHITE, 0.035, paint),
            *(line(step, -(half := (0.16**2 - step**2) ** 0.5), step, half, 0.04) for step in (0.02, 0.06, 0.1, 0.14)),
        ],
    }
    if ink == EARLIER:
        return signs[mark.may]
    return [*square(x - 0.42, y - 0.42, 0.84, 0.06 if ink.is_bold else 0.02, paint, ink.dash), *signs[mark.may]]


def case_picture(chart: Chart, layers: Layers, cases: Sequence[Case], case: Case) -> Picture:
    """A filling, lying as its line does."""
    top, left = case.cells[0]
    figures: list[Figure] = [side for row, col in case.cells for side in square(col, row, 1, 0.03)]
    figures += [each for cell, sign in zip(case.cells, case.holds) for each in _mark(CellMark(cell, sign), EARLIER)]
    bottom, right = case.cells[-1]
    return Picture(left, top, right - left + 1, bottom - top + 1, tuple(figures))
