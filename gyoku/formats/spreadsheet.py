"""Finding a Gyokuseki board in a spreadsheet, where an empty cell may be a blank number, an open cell or padding.

A frame is the board with the ring of numbers around it. Every size and place of a frame is tried.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from chartkit.formats.text import Row, TextChart
from chartkit.grid import MAX_SIDE, MIN_SIDE, Cell
from gyoku.chart import EMPTY, GEM, STONE

BLANK = "-"

FIXED = {GEM: GEM, STONE: STONE, "_": EMPTY}
"""How a sketch spells a part of its answer."""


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
