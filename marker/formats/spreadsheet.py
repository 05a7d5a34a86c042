"""Finding the window in a spreadsheet or in text, where empty cells may be panes or padding, and a gap may part two."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from chartkit.errors import ChartError
from chartkit.formats.text import Row, TextChart, check_widths
from chartkit.grid import MIN_SIDE, Shape
from chartkit.sketch import UNFINISHED
from marker.chart import Seam

SETTLE = "put a . in each open pane, or a size line such as 6 6 under the game's name"


def window_rows(typed: TextChart, seams: Sequence[Seam]) -> list[Row]:
    """The window's rows, with one cell for each pane."""
    if not typed.is_sheet:
        rows = [replace(row, cells=tuple("".join(row.cells))) for row in typed.rows]
    elif _is_spelt_out(typed):
        rows = typed.filled_rows
        if typed.shape and typed.shape[0] > len(rows) and len(typed.rows) >= typed.shape[0]:
            return _cut_to_size(typed, typed.shape)
        if not typed.shape:
            _refuse_empty_rows(typed)
    else:
        rows = _cut_to_size(typed, typed.shape) if typed.shape else _whole_sheet(typed, seams)
    if not typed.shape:
        _refuse_two_windows(rows, seams)
    return rows


def _is_spelt_out(typed: TextChart) -> bool:
    """Whether every pane has a mark in its cell, so that whatever is empty is padding."""
    filled = typed.filled
    columns = [col for _, col in filled]
    is_full = len(filled) == len(typed.filled_rows) * (max(columns) - min(columns) + 1)
    return is_full and not {".", "-", UNFINISHED}.isdisjoint(filled.values())


def _refuse_empty_rows(typed: TextChart) -> None:
    """Empty rows are only spacing if they stand evenly between all the others."""
    written = [at for at, row in enumerate(typed.rows) if any(row.cells)]
    closest = min((after - before for before, after in pairwise(written)), default=1)
    for before, after in pairwise(written):
        if after - before > (closest if len(written) > 2 else 1):
            raise ChartError(f"this empty row may be open panes or a gap: {SETTLE}", typed.rows[before + 1].line)


def _refuse_two_windows(rows: Sequence[Row], seams: Sequence[Seam]) -> None:
    spacing = min((row.gap for row in rows[1:]), default=0)
    starts = [at for at, row in enumerate(rows) if at and row.gap > spacing]
    heights = [end - start for start, end in pairwise([0, *starts, len(rows)])]
    # A seam below the tallest part can only belong to the whole.
    if sum(height >= MIN_SIDE for height in heights) > 1 and all(row < max(heights) for _, (row, _) in seams):
        raise ChartError(
            "a second window seems to start here: write marker above it, or remove the blank line if it is one window",
            rows[starts[0]].line,
        )


def _cut_to_size(typed: TextChart, shape: Shape) -> list[Row]:
    """The window starts in the column of the game's name. Spreadsheets drop empty cells after the last full one."""
    height, width = shape
    used = [row for row, _ in typed.filled]
    last_top = min(min(used), max(0, len(typed.rows) - height))
    tops = range(max(0, max(used) - height + 1), last_top + 1)
    if not tops or any(col >= width for _, col in typed.filled):
        raise ChartError(f"the size line says {height}×{width} (rows×columns), but marks lie outside that", typed.line)
    if len(tops) > 1 or (min(used) > 0 and len(typed.rows) < height):
        raise ChartError(
            f"the empty rows leave open which {height} rows are the window: put a . in each open pane", typed.line
        )
    rows = typed.rows[tops[0] :] + [Row(typed.rows[-1].line, ())] * height
    return [replace(row, cells=(*row.cells, *[""] * width)[:width]) for row in rows[:height]]


def _whole_sheet(typed: TextChart, seams: Sequence[Seam]) -> list[Row]:
    """Every cell is a pane, unless there is reason to doubt an empty row or column."""
    rows, filled = typed.rows, typed.filled
    check_widths(rows, width := mode(len(row.cells) for row in rows))
    known = [*filled, *(pane for seam in seams for pane in seam)]
    used_rows, used_cols = ({place[axis] for place in known} for axis in (0, 1))
    marks = list(filled.values())

    def adds_up(cells: int) -> bool:
        panes = cells - marks.count("#") - marks.count("x")
        return panes % 4 == 0 and panes <= 4 * (marks.count("o") + len(seams))

    if min(used_rows) > 0 or max(used_rows) < len(rows) - 1:
        raise ChartError(f"an empty row at the edge may be open panes or padding: {SETTLE}", typed.line)
    # The game's name stands in the first column, so that is panes unless the window only adds up without it.
    is_indented = not adds_up(len(rows) * width) and adds_up(len(rows) * (width - min(used_cols)))
    if is_indented or max(used_cols) < width - 1:
        raise ChartError(f"an empty column at the edge may be open panes or padding: {SETTLE}", typed.line)
    gaps = [row for row in rows[MIN_SIDE:-MIN_SIDE] if not any(row.cells)]
    if not adds_up(len(rows) * width) and any(adds_up((len(rows) - 1 - more) * width) for more in range(len(gaps))):
        raise ChartError(f"this empty row may be open panes or a gap: {SETTLE}", gaps[0].line)
    return rows
