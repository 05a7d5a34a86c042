"""Unique Marker as people type it, or keep it in a spreadsheet."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row, Spelling, TextChart, check_extent, check_widths
from chartkit.grid import MIN_SIDE, Cell, Shape, all_cells, cell_name, is_inside, neighbours
from chartkit.sketch import UNFINISHED, Sketch
from marker.chart import Chart, Partition, Seam, partition_of, pin_name, relics_of
from marker.explaining.sketches import loosened
from marker.rules import RELIC_PANES, is_connected

SETTLE = "put a . in each open pane, or a size line such as 6 6 under the game's name"

OPEN, SEALED, PIN = ".", "#", "o"
PANE_SIGNS = {"": OPEN, ".": OPEN, "-": OPEN, "#": SEALED, "x": SEALED, "o": PIN}
SPELLING = Spelling(marks="-.#ox?", lists=("seams",), clue_words=("pins", "sealed"), symbols={"█": SEALED})

SEAM = re.compile(r"r([0-9]{1,3})c([0-9]{1,3}) ?- ?r([0-9]{1,3})c([0-9]{1,3})")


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


def to_text(chart: Chart) -> list[str]:
    seams = [f"seams: {' '.join(map(pin_name, chart.seams))}"] if chart.seams else []
    return grid_lines(chart, OPEN, SEALED) + seams


def grid_lines(chart: Chart, open_mark: str, sealed_mark: str) -> list[str]:
    marks = dict.fromkeys(chart.sealed, sealed_mark) | dict.fromkeys(chart.pins, PIN)
    return [" ".join(marks.get((row, col), open_mark) for col in range(chart.cols)) for row in range(chart.rows)]


def from_text(typed: TextChart) -> Chart | Sketch:
    seams = [(seam, row.line) for row in typed.lists.get("seams", []) for seam in _seams(row)]
    return _maybe_sketch(window_rows(typed, [seam for seam, _ in seams]), seams, typed.labels)


def _maybe_sketch(rows: Sequence[Row], seams: Sequence[tuple[Seam, int]], labels: dict[str, str]) -> Chart | Sketch:
    final = [Row(row.line, tuple(OPEN if cell == UNFINISHED else cell for cell in row.cells)) for row in rows]
    chart = from_rows(final, seams, labels)
    unfinished = frozenset((row, col) for row, col in all_cells(chart.shape) if rows[row].cells[col] == UNFINISHED)
    return Sketch(chart, unfinished) if unfinished else chart


def _seams(row: Row) -> list[Seam]:
    text = " ".join(re.sub('[,;"]', " ", row.cells[0]).split())
    if rest := SEAM.sub(" ", text).split():
        raise ChartError(f"{quote(rest[0])} is no seam; one is written like r1c2-r2c2", row.line)
    numbers = [[int(number) - 1 for number in found] for found in SEAM.findall(text)]
    return [(min((a, b), (c, d)), max((a, b), (c, d))) for a, b, c, d in numbers]


def from_rows(rows: Sequence[Row], seams: Sequence[tuple[Seam, int]], labels: dict[str, str]) -> Chart:
    for row in rows:
        if strange := [cell for cell in row.cells if cell not in PANE_SIGNS]:
            raise ChartError(f"{quote(strange[0])} is no pane: write . if open, # if sealed, o for a pin", row.line)
    shape = _shape(rows)
    marks = {(row, col): PANE_SIGNS[rows[row].cells[col]] for row, col in all_cells(shape)}
    seen: set[Seam] = set()
    for seam, line in seams:
        if outside := [pane for pane in seam if not is_inside(pane, shape)]:
            raise ChartError(f"{cell_name(outside[0])} is outside the {shape[0]}×{shape[1]} window", line)
        if seam[1] not in neighbours(seam[0]):
            raise ChartError(f"{pin_name(seam)} is no seam: the panes share no side", line)
        if seam in seen:
            raise ChartError(f"the pin on {pin_name(seam)} is given twice", line)
        seen.add(seam)
    sealed, pins = ([pane for pane, mark in marks.items() if mark == kind] for kind in (SEALED, PIN))
    return Chart(shape[0], shape[1], sealed, pins, sorted(seen), **labels)


def _shape(rows: Sequence[Row]) -> Shape:
    width = mode(len(row.cells) for row in rows)
    check_extent("columns", width, rows[0].line)
    check_widths(rows, width)
    check_extent("rows", len(rows), rows[-1].line)
    return len(rows), width


def read_start(rows: Sequence[Row]) -> Partition | Sketch:
    """A designer's own partition, or a window with any pins that it has so far."""
    rows = [Row(row.line, tuple(row.cells[0])) if len(row.cells) == 1 else row for row in rows]
    shape = _shape(rows)
    cells: dict[Cell, str] = {(row, col): rows[row].cells[col] for row, col in all_cells(shape)}
    if all(cell in (*PANE_SIGNS, UNFINISHED) for cell in cells.values()):
        window = _maybe_sketch(rows, [], {})
        return window if isinstance(window, Sketch) else loosened(window)
    if unlabelled := [pane for pane, cell in cells.items() if PANE_SIGNS.get(cell) == OPEN]:
        raise ChartError(f"{cell_name(unlabelled[0])} has no relic's label, and no #", rows[unlabelled[0][0]].line)
    # An x seals, unless the labels have run through the alphabet to get to it.
    signs = {SEALED} if "w" in cells.values() else {SEALED, "x"}
    relics = relics_of([[None if cell in signs else cell for cell in row.cells] for row in rows])
    for relic in relics:
        if len(relic) != RELIC_PANES or not is_connected(relic):
            first = min(relic)
            raise ChartError(f"the panes labelled {quote(cells[first])} are not four joined ones", rows[first[0]].line)
    return partition_of(shape, relics)
