"""Moves as the entries of a log, and checking one that may come from anywhere."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from chartkit.errors import quote
from chartkit.explaining.steps import Mark
from chartkit.grid import Cell, Shape, as_cell, as_int, is_inside, is_integer

Move = tuple[Any, ...]
"""A move's name, then its arguments: ("tap", (0, 1)), ("press", "z", True), ("undo",)."""

Piece = tuple[Any, ...]
"""In Gyokuseki, a cell and "gem" or "stone". In Unique Marker, four panes."""

Argument = Literal["cell", "cells", "marks", "key", "flag", "index", "count"] | tuple[str, ...]
"""What a move takes in one place: a kind of value, or one of these words."""

SHARED_MOVES: dict[str, tuple[Argument, ...]] = {
    "tap": ("cell",),
    "drag": ("cells",),
    "clear": ("cell",),
    "draw": ("marks",),
    "rub-out": ("marks",),
    "press": ("key", "flag"),
    "follow": ("marks", "cells"),
    "rewind": ("count",),
    **dict.fromkeys(("undo", "redo", "restart", "hint", "checkpoint", "go-back"), ()),
}

MAX_LOG_LENGTH = 20_000
"""The most that `replay` takes. A move counts once for each of its cells or marks, any other move once."""

ARROWS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}


@dataclass(frozen=True)
class Refusal:
    """Why a move changed nothing: `reason` for programs, `message` for the player."""

    reason: str
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class MoveChecker:
    """For one game and board. Each method raises ValueError for what is malformed."""

    own_moves: Mapping[str, tuple[Argument, ...]]
    shape: Shape
    read_mark: Callable[[object], Mark | None]

    def move(self, move: object) -> Move:
        """The move in the form that the log keeps."""
        moves = {**SHARED_MOVES, **self.own_moves}
        if not isinstance(move, list | tuple) or not move or not isinstance(move[0], str) or move[0] not in moves:
            raise ValueError(f"{quote(move)} is not a move of this game")
        name, *values = move
        values = [value if type(value) is tuple else as_int(value) for value in values]
        if len(values) != len(moves[name]) or not all(map(_is_of_kind, values, moves[name])):
            raise ValueError(f"the move {quote(move)} has the wrong arguments")
        return name, *map(self._argument, values, moves[name])

    def _argument(self, value: Any, kind: Argument) -> object:
        if kind == "cells":
            return tuple(map(self.cell, value))
        if kind == "marks":
            return tuple(self.mark(each).to_dict() for each in value)
        if kind == "index" and not 0 <= value < max(self.shape):
            raise ValueError(f"{quote(value)} is not a row or column of this board, counted from 0")
        return self.cell(value) if kind == "cell" else value

    def mark(self, value: object) -> Any:
        if (mark := self.read_mark(value)) is None:
            raise ValueError(f"{quote(value)} is not a mark of this board")
        return mark

    def cell(self, value: object) -> Cell:
        cell = as_cell(value)
        if cell is None or not is_inside(cell, self.shape):
            rows, cols = self.shape
            raise ValueError(f"{quote(value)} is not a (row, column) of this {rows}×{cols} board, counted from 0")
        return cell


def _is_of_kind(value: object, kind: Argument) -> bool:
    match kind:
        case "cell":
            return True  # A bad cell has an error of its own.
        case "cells" | "marks":
            return isinstance(value, list | tuple)
        case "key":
            return isinstance(value, str)
        case "flag":
            return isinstance(value, bool)
        case "index":
            return is_integer(value)
        case "count":
            return is_integer(value) and value > 0
    return value in kind


def length_in_log(move: object) -> int:
    match move:
        case ["drag" | "draw" | "rub-out" | "place", list() | tuple() as parts]:
            return max(1, len(parts))
        case ["follow", list() | tuple() as marks, list() | tuple() as cells]:
            return max(1, len(marks) + len(cells))
    return 1
