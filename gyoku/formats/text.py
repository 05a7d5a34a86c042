"""Gyokuseki as people type it, or keep it in a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from chartkit.errors import ChartError, quote
from chartkit.formats.text import WHOLE_NUMBER, Row, Spelling, TextChart, check_extent, check_widths
from chartkit.grid import MAX_SIDE, MIN_SIDE, Cell
from chartkit.sketch import UNFINISHED, Sketch
from gyoku.chart import EMPTY, GEM, STONE, Board, Chart, Numbers, number_places
from gyoku.explaining.marks import CellMark

BLANK = "-"

FIXED = {GEM: GEM, STONE: STONE, "_": EMPTY}
"""How a sketch spells a part of its answer."""

SPELLING = Spelling(marks="-.?", symbols=dict.fromkeys("●•⚫⬤", GEM) | {"⚪": STONE})


class Frame(NamedTuple):
    """The rows and columns of the sheet in which the numbers stand."""

    top: int
    left: int
    bottom: int
    right: int

    def sides_at(self, place: Cell) -> int:
        """0 on the board, 1 where a number stands, and 2 in a corner."""
        row, col = place
        return (row in (self.top, self.bottom)) + (col in (self.left, self.right))


def possible_frames(sheet: TextChart) -> Iterator[list[Row]]:
    """Each frame that fits what the sheet holds, as rows of the text form."""
    filled = sheet.filled
    if len(filled) > (MAX_SIDE + 2) ** 2:
        return
    on_board = {place for place, cell in filled.items() if cell == EMPTY or cell in FIXED}
    has_dots = EMPTY in filled.values()
    last_column = max(col for _, col in filled)
    for size in range(MIN_SIDE, MAX_SIDE + 1):
        if sheet.shape not in (None, (size, size)) or (has_dots and len(on_board) != size * size):
            continue
        for frame in _frames_around(list(filled), size):
            # Spreadsheets drop empty rows and columns at the edge. Only dots can show that they did.
            if not has_dots and not _lies_in(sheet, frame):
                continue
            if any(frame.sides_at(place) != (0 if place in on_board else 1) for place in filled):
                continue
            # A row that stops before the others do may have lost a cell in its middle.
            board_rows = sheet.rows[frame.top + 1 : frame.bottom]
            if all(len(row.cells) > min(last_column, frame.right) for row in board_rows):
                yield _as_text_rows(sheet, frame)


def _frames_around(places: list[Cell], size: int) -> Iterator[Frame]:
    rows, cols = zip(*places)
    span = size + 1
    for top, left in product(range(max(rows) - span, min(rows) + 1), range(max(cols) - span, min(cols) + 1)):
        yield Frame(top, left, top + span, left + span)


def _lies_in(sheet: TextChart, frame: Frame) -> bool:
    width = max(len(row.cells) for row in sheet.rows)
    return frame.top >= 0 and frame.left >= 0 and frame.bottom < len(sheet.rows) and frame.right < width


def _as_text_rows(sheet: TextChart, frame: Frame) -> list[Row]:
    filled, rows = sheet.filled, []
    for row in range(frame.top, frame.bottom + 1):
        places = [(row, col) for col in range(frame.left, frame.right + 1) if frame.sides_at((row, col)) < 2]
        cells = tuple(filled.get(place, BLANK if frame.sides_at(place) else EMPTY) for place in places)
        nearest = sheet.rows[min(max(row, 0), len(sheet.rows) - 1)]
        rows.append(Row(nearest.line, cells))
    return rows


def to_text(chart: Chart) -> list[str]:
    width = len(str(chart.size))
    rows = [["", *number_words(chart.top)]]
    rows += [
        [left, *EMPTY * chart.size, right] for left, right in zip(number_words(chart.left), number_words(chart.right))
    ]
    rows.append(["", *number_words(chart.bottom)])
    return [" ".join(word.rjust(width) for word in row) for row in rows]


def from_text(typed: TextChart) -> Chart | Sketch:
    try:
        return _from_rows(typed.filled_rows, typed.labels)
    except ChartError:
        # In a spreadsheet, the cells that seem to be missing may be blanks.
        frames = list(possible_frames(typed)) if typed.is_sheet else []
        if not frames:
            if typed.is_sheet and EMPTY not in typed.filled.values():
                check_widths(typed.rows[1:-1], max(len(row.cells) for row in typed.rows))
            raise
    charts = {_from_rows(frame, typed.labels) for frame in frames}
    if len(charts) > 1:
        raise ChartError("the empty cells leave the board's place open: put a . in each of its cells", typed.line)
    return charts.pop()


def _from_rows(rows: Sequence[Row], labels: dict[str, str]) -> Chart | Sketch:
    top = rows[0]
    if EMPTY in "".join(top.cells) and not any(re.fullmatch(r"\d+\.0+", cell) for cell in top.cells):
        raise ChartError(f"the top numbers must come first, with {BLANK} for each blank", top.line)
    # `2 .... 2` is as clear as `2 . . . . 2`.
    rest = [Row(row.line, tuple(part for cell in row.cells for part in _dots(cell))) for row in rows[1:]]
    if not rest:
        raise ChartError("the chart ends after one line: it needs top numbers, rows and bottom numbers", top.line)
    size = len(rest) - 1
    if size and len(top.cells) != size and all(len(row.cells) == size + 2 for row in rest[:-1]):
        check_widths([top], size)
    size = len(top.cells)
    check_extent("columns", size, top.line)
    if len(rest) != size + 1:
        raise ChartError(
            f"{size} top numbers call for {size} rows and a line of bottom numbers, but {len(rest)} lines follow them",
            rows[min(len(rows) - 1, size + 2)].line,
        )
    *middle, bottom = rest
    check_widths(middle, size + 2)
    check_widths([bottom], size)
    return _from_frame(top, middle, bottom, labels)


def _from_frame(top: Row, middle: Sequence[Row], bottom: Row, labels: dict[str, str]) -> Chart | Sketch:
    size = len(middle)
    fixed = []
    for index, row in enumerate(middle):
        for col, cell in enumerate(row.cells[1:-1]):
            if cell in FIXED:
                fixed.append(CellMark((index, col), FIXED[cell]))
            elif cell not in (EMPTY, BLANK):
                raise ChartError(f"the cells of a chart are dots, not {quote(cell)}; a sketch may hold * o _", row.line)
    words = [(cell, top.line) for cell in top.cells] + [(row.cells[-1], row.line) for row in middle]
    words += [(cell, bottom.line) for cell in bottom.cells] + [(row.cells[0], row.line) for row in middle]
    chart = Chart.from_numbers(
        [None if word == UNFINISHED else read_number(word, size, line) for word, line in words], **labels
    )
    unfinished = frozenset(place for place, (word, _) in zip(number_places(size), words) if word == UNFINISHED)
    if not unfinished and not fixed:
        return chart
    if dashed := [row.line for row in middle if BLANK in row.cells[1:-1]]:
        raise ChartError("in a sketch's grid, write _ for a cell that must be empty, and . for an open one", dashed[0])
    return Sketch(chart, unfinished, tuple(fixed))


def _dots(cell: str) -> Sequence[str]:
    return [cell] if cell.strip(EMPTY + "".join(FIXED)) else cell


def read_number(cell: str, size: int, line: int) -> int | None:
    if cell == BLANK:
        return None
    if not WHOLE_NUMBER.fullmatch(cell) or not 1 <= float(cell) <= size:
        raise ChartError(f"{quote(cell)} is no number from 1 to {size}; a blank is written {BLANK}", line)
    return int(float(cell))


def number_words(numbers: Numbers) -> list[str]:
    return [str(number or BLANK) for number in numbers]


def read_start(rows: Sequence[Row]) -> Board:
    """A designer's own filled board."""
    rows = [Row(row.line, tuple("".join(cell or EMPTY for cell in row.cells))) for row in rows]
    check_extent("rows", len(rows), rows[0].line)
    for row in rows:
        if strange := set(row.cells) - {EMPTY, BLANK, *FIXED}:
            raise ChartError(f"a filled board holds only . o and *, not {quote(min(strange))}", row.line)
    check_widths(rows, len(rows))
    board = tuple("".join(FIXED.get(cell, EMPTY) for cell in row.cells) for row in rows)
    for name, lines in (("row", board), ("column", tuple(zip(*board)))):
        for index, marks in enumerate(lines):
            if marks.count(GEM) != 1:
                line = rows[index if name == "row" else 0].line
                raise ChartError(f"{name} {index + 1} needs one gem, not {marks.count(GEM)}", line)
    return board
