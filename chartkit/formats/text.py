"""Charts as people type them, split into cells but not yet understood. Each game's notation takes over."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from chartkit.errors import ChartError
from chartkit.grid import MAX_SIDE, MIN_SIDE, Shape

WHOLE_NUMBER = re.compile(r"[0-9]{1,9}(\.0+)?")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """In lower case. An empty cell of a spreadsheet is an empty string."""
    gap: int = 0
    """How many blank lines stand right above it."""


@dataclass(frozen=True)
class Spelling:
    """What the reader must know of a game's text form, to tell its lines from prose."""

    marks: str
    """What a cell of the grid may hold, besides a number."""
    lists: tuple[str, ...] = ()
    """The keys of lines after the grid that list clues by their cells, as in `key: r1c2-r2c2`."""
    clue_words: tuple[str, ...] = ()
    """Other words that people might start such a line with."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """The mark that each symbol stands for in this game's grid: those of its pictures, and others like them."""

    def spelt(self, text: str) -> str:
        return text.translate(str.maketrans(dict(self.symbols)))


@dataclass
class TextChart:
    """A chart in the text form, or the same picture in a spreadsheet."""

    line: int
    shape: Shape | None = None
    """What its size line says, if it has one."""
    rows: list[Row] = field(default_factory=list)
    lists: dict[str, list[Row]] = field(default_factory=dict)
    """The lines of each list after the grid, by its key. Each has one cell: all that the line lists."""
    labels: dict[str, str] = field(default_factory=dict)
    is_sheet: bool = False

    @property
    def filled_rows(self) -> list[Row]:
        """The rows without their empty cells."""
        return [replace(row, cells=tuple(filter(None, row.cells))) for row in self.rows if any(row.cells)]

    @property
    def filled(self) -> dict[tuple[int, int], str]:
        """The cells that hold something, by their row and column."""
        return {(r, c): cell for r, row in enumerate(self.rows) for c, cell in enumerate(row.cells) if cell}


@dataclass(frozen=True)
class JankoChart:
    """A chart in janko.at's form: its size, and the rows under each keyword."""

    line: int
    shape: Shape
    rows: dict[str, list[Row]]
    labels: dict[str, str]

    def take(self, keyword: str, count: int, width: int) -> list[Row]:
        if keyword not in self.rows:
            raise ChartError(f'"{keyword}" is missing', self.line)
        rows = self.rows[keyword]
        if len(rows) != count:
            line = rows[-1].line if rows else self.line
            raise ChartError(f'"{keyword}" needs {count} lines, not {len(rows)}', line)
        check_widths(rows, width)
        return rows


def check_widths(rows: Sequence[Row], width: int) -> None:
    for row in rows:
        if len(row.cells) != width:
            fault = "short" if len(row.cells) < width else "long"
            raise ChartError(f"this row is too {fault}: it needs {width} entries, not {len(row.cells)}", row.line)


def check_extent(what: str, count: int, line: int) -> None:
    if not MIN_SIDE <= count <= MAX_SIDE:
        raise ChartError(f"a chart has {MIN_SIDE} to {MAX_SIDE} {what}, not {count}", line)
