"""Gyokuseki's pencil marks: what a cell may still hold."""

from dataclasses import dataclass
from typing import Any

from chartkit.explaining.steps import Mark
from chartkit.grid import Cell, cell_name

NOUNS = {
    ".": "an empty cell at",
    "o": "a stone in",
    "*": "a gem in",
    ".o": "no gem in",
    "o*": "a circle in",
    ".*": "no stone in",
}
"""Each is followed by a cell's name."""


@dataclass(frozen=True, order=True)
class CellMark(Mark):
    """What a cell can still hold: some of `.` (empty), `o` (stone) and `*` (gem), in that order."""

    cell: Cell
    may: str

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    def __str__(self) -> str:
        return f"{NOUNS[self.may]} {cell_name(self.cell)}"

    def to_dict(self) -> dict[str, Any]:
        return {"cell": list(self.cell), "may": self.may}
