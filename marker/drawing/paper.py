"""Unique Marker on paper: bare, with its answer, or with pencil marks."""

from collections.abc import Sequence

from chartkit.drawing.picture import (
    BLACK,
    CASE,
    EARLIER,
    FAINT,
    FINISHED,
    NEW,
    THICK,
    THIN,
    WHITE,
    Box,
    Disc,
    Figure,
    Ink,
    Layers,
    Picture,
    Sample,
    Stroke,
    frame,
    square,
)
from chartkit.explaining.steps import Case, Mark
from chartkit.grid import Cell, Shape
from chartkit.puzzle import Solution
from marker.chart import Chart, Pin, all_seams
from marker.explaining.marks import SeamMark

MARGIN = 0.2
SEALED = 0.22
GRID_DASH = 1 / 11
"""A dashed grid lets the solver's borders stand out. An odd share starts and ends each seam with a dash."""

LINK_REACH, LINK_GAP = 0.36, 0.075


def paper_picture(chart: Chart, partition: Solution | None = None) -> Picture:
    """The chart, with the relics of `partition` outlined and its boundary pins hollow."""
    figures: list[Figure] = [Box(col, row, 1, 1, SEALED) for row, col in chart.sealed]
    figures += frame(chart.shape)
    for (row, col), (next_row, next_col) in all_seams(chart.shape):
        here, there = (partition[row][col], partition[next_row][next_col]) if partition else (None, None)
        ends = next_col, next_row, col + 1, row + 1
        if here != there:
            figures.append(Stroke(*ends, THICK))
        # A relic has no lines inside, which tells it from its neighbours even in a small answer key.
        elif here is None:
            is_open = {(row, col), (next_row, next_col)}.isdisjoint(chart.sealed)
            figures.append(Stroke(*ends, THIN, dash=GRID_DASH if is_open else 0))
    for pin in chart.all_pins:
        figures += pin_figures(pin, len({partition[row][col] for row, col in pin}) > 1 if partition else False)
    return Picture(-MARGIN, -MARGIN, chart.cols + 2 * MARGIN, chart.rows + 2 * MARGIN, tuple(figures))


def pin_figures(pin: Pin, is_hollow: bool = False) -> list[Figure]:
    x, y = (pin[0][1] + pin[-1][1] + 1) / 2, (pin[0][0] + pin[-1][0] + 1) / 2
    # The white rim lifts a seam pin off its line, and off a sealed pane beside it.
    return [Disc(x, y, 0.2, WHITE), Disc(x, y, 0.145, BLACK), *([Disc(x, y, 0.085, WHITE)] if is_hollow else [])]


def pencil_key(ink: Ink) -> list[Sample]:
    seam = (0, 0), (0, 1)
    line = Stroke(1, 0, 1, 1, THIN, FAINT)
    samples: dict[str, Sequence[Figure]] = {
        "a wall: two relics meet here": _mark(SeamMark(seam, "wall"), ink),
        "a link: both panes are in one relic. Linked panes are a group.": [line, *_mark(SeamMark(seam, "link"), ink)],
        "a pin in a pane": pin_figures(((0, 0),)),
        "a pin on a seam": [line, *pin_figures(seam)],
        "a sealed pane": [Box(0, 0, 1, 1, SEALED)],
        "a pane of a finished relic": [Box(0, 0, 1, 1, FINISHED)],
        "a shape: a relic that could still hold a group": [Box(0, 0, 1, 1, CASE)],
        "the pane that a shape would strand": _cross((0, 0)),
    }
    # What lies on a seam is shown with half of each of its panes.
    lefts = [0.5, 0.5, 0, 0.5, 0, 0, 0, 0]
    return [
        Sample(Picture(left, 0, 1, 1, (*figures, *square(left + 0.01, 0.01, 0.98, 0.02, FAINT))), meaning)
        for left, (meaning, figures) in zip(lefts, samples.items(), strict=True)
    ]


def pencil_picture(chart: Chart, layers: Layers, shading: Sequence[Figure]) -> Picture:
    # A relic that was finished earlier needs no links, and is tinted instead.
    done = _finished([mark for marks, ink in layers if ink == EARLIER for mark in marks])
    kept = [([mark for mark in marks if not (_is_link(mark) and mark.cells[0] in done)], ink) for marks, ink in layers]
    tint = [Box(col, row, 1, 1, FINISHED) for row, col in sorted(done)]
    figures = [*tint, *shading, *_window(chart, kept, (0, 0), chart.shape)]
    return Picture(-MARGIN, -MARGIN, chart.cols + 2 * MARGIN, chart.rows + 2 * MARGIN, tuple(figures))


def _is_link(mark: Mark) -> bool:
    return isinstance(mark, SeamMark) and mark.kind == "link"


def _finished(marks: Sequence[Mark]) -> set[Cell]:
    groups: dict[Cell, frozenset[Cell]] = {}
    for link in filter(_is_link, marks):
        joined = frozenset(link.cells).union(*(groups.get(pane, ()) for pane in link.cells))
        groups |= dict.fromkeys(joined, joined)
    return {pane for pane, group in groups.items() if len(group) == 4}


def case_picture(chart: Chart, layers: Layers, cases: Sequence[Case], case: Case) -> Picture:
    """A shape, with a cross on the pane that it would strand."""
    panes = [pane for each in cases for pane in (*each.cells, each.strands) if pane]
    top, left = (min(pane[axis] for pane in panes) for axis in (0, 1))
    bottom, right = (max(pane[axis] for pane in panes) + 1 for axis in (0, 1))
    figures: list[Figure] = [Box(col, row, 1, 1, CASE) for row, col in case.cells]
    figures += _window(chart, layers, (top, left), (bottom, right))
    if case.strands:
        figures += _cross(case.strands)
    return Picture(left, top, right - left, bottom - top, tuple(figures))


def _cross(pane: Cell) -> list[Figure]:
    y, x = pane
    return [Stroke(x + 0.2, y + a, x + 0.8, y + b, 0.12, NEW.paint) for a, b in ((0.2, 0.8), (0.8, 0.2))]


def _window(chart: Chart, layers: Layers, start: Cell, end: Shape) -> list[Figure]:
    """The part of the window from one pane up to, but not including, a row and a column."""
    (top, left), (bottom, right) = start, end

    def shows(panes: Sequence[Cell]) -> list[bool]:
        return [top <= row < bottom and left <= col < right for row, col in panes]

    figures: list[Figure] = [Stroke(left, y, right, y, THIN, FAINT) for y in range(top, bottom + 1)]
    figures += [Stroke(x, top, x, bottom, THIN, FAINT) for x in range(left, right + 1)]
    figures += [Box(col, row, 1, 1, SEALED) for row, col in chart.sealed if all(shows([(row, col)]))]
    figures += frame(chart.shape) if (start, end) == ((0, 0), chart.shape) else []
    for marks, ink in layers:
        for mark in marks:
            if isinstance(mark, SeamMark) and (any if mark.kind == "wall" else all)(shows(mark.seam)):
                figures += _mark(mark, ink)
    return figures + [figure for pin in chart.all_pins if all(shows(pin)) for figure in pin_figures(pin)]


def _mark(mark: SeamMark, ink: Ink) -> list[Stroke]:
    (row, col), (next_row, next_col) = mark.seam
    if mark.kind == "wall":
        return [Stroke(next_col, next_row, col + 1, row + 1, 0.15 if ink.is_bold else THICK, ink.paint, ink.dash)]
    x, y, across, down = (col + next_col + 1) / 2, (row + next_row + 1) / 2, next_col - col, next_row - row
    ends = [(x + side * down, y + side * across) for side in (-LINK_GAP, LINK_GAP)]
    dx, dy, width = LINK_REACH * across, LINK_REACH * down, 0.07 if ink.is_bold else 0.03
    return [Stroke(x - dx, y - dy, x + dx, y + dy, width, ink.paint, ink.dash) for x, y in ends]
