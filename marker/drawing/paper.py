"""Unique Marker on paper."""

from collections.abc import Collection

from chartkit.drawing.picture import BLACK, HIGHLIGHT, THICK, THIN, WHITE, Box, Disc, Figure, Picture, Stroke, frame
from chartkit.grid import Cell
from chartkit.puzzle import Solution
from marker.chart import Chart, Pin, all_seams

MARGIN = 0.2
SEALED = 0.22
GRID_DASH = 1 / 11
"""A dashed grid lets the solver's borders stand out. An odd share starts and ends each seam with a dash."""


def paper_picture(chart: Chart, partition: Solution | None = None, marked: Collection[Cell] = ()) -> Picture:
    """The chart, with the relics of `partition` outlined and the `marked` panes shaded."""
    figures: list[Figure] = [Box(col, row, 1, 1, HIGHLIGHT) for row, col in sorted(marked)]
    figures += [Box(col, row, 1, 1, SEALED) for row, col in chart.sealed]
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
    figures += [figure for pin in chart.all_pins for figure in pin_figures(pin)]
    return Picture(-MARGIN, -MARGIN, chart.cols + 2 * MARGIN, chart.rows + 2 * MARGIN, tuple(figures))


def pin_figures(pin: Pin) -> list[Figure]:
    x, y = (pin[0][1] + pin[-1][1] + 1) / 2, (pin[0][0] + pin[-1][0] + 1) / 2
    # The white rim lifts a seam pin off its line, and off a sealed pane beside it.
    return [Disc(x, y, 0.2, WHITE), Disc(x, y, 0.145, BLACK)]
