"""Gyokuseki's pencil marks: what a cell may still hold."""

from dataclasses import dataclass
from typing import Any

from chartkit.explaining.steps import Mark
from chartkit.grid import Cell, cell_name

NOUNS = {".": "nothing", "o": "a stone", "*": "a gem", ".o": "no gem", "o*": "a circle", ".*": "no stone"}


@dataclass(frozen=True, order=True)
class CellMark(Mark):
    """What a cell can still hold: some of `.` (empty), `o` (stone) and `*` (gem), in that order."""

    cell: Cell
    may: str

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    @property
    def opposite(self) -> "CellMark":
        return CellMark(self.cell, "".join(sign for sign in ".o*" if sign not in self.may))

    def __str__(self) -> str:
        return f"{NOUNS[self.may]} in {cell_name(self.cell)}"

    @property
    def phrase(self) -> str:
        # "Nothing in r1c1 would lead to a contradiction" says the opposite of what is meant.
        return f"an empty cell at {cell_name(self.cell)}" if self.may == "." else str(self)

    def to_dict(self) -> dict[str, Any]:
        return {"cell": list(self.cell), "may": self.may}
