"""Unique Marker in the text form."""

import re
from collections.abc import Sequence
from statistics import mode

from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row, Spelling, TextChart, check_extent, check_widths
from chartkit.grid import Cell, Shape, all_cells, cell_name, is_inside, neighbours
from chartkit.sketch import UNFINISHED, Sketch
from marker.chart import Chart, Partition, Seam, partition_of, pin_name, relics_of
from marker.explaining.sketches import loosened
from marker.formats.spreadsheet import window_rows
from marker.rules import RELIC_PANES, is_connected

OPEN, SEALED, PIN = ".", "#", "o"
PANE_SIGNS = {"": OPEN, ".": OPEN, "-": OPEN, "#": SEALED, "x": SEALED, "o": PIN}
SPELLING = Spelling(marks="-.#ox?", lists=("seams",), clue_words=("pins", "sealed"), symbols={"█": SEALED})

SEAM = re.compile(r"r([0-9]{1,3})c([0-9]{1,3}) ?- ?r([0-9]{1,3})c([0-9]{1,3})")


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
