"""What playing either game involves: the move log, history, the clock, and the right to a public record."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from chartkit.budget import Budget
from chartkit.clock import Clock, TimeSource
from chartkit.errors import ChartError, LogError, SaveError, quote
from chartkit.grid import Cell, as_cell, is_inside
from chartkit.hints import Hint, Hinter
from chartkit.puzzle import Puzzle
from chartkit.reasoning import Reasoner
from chartkit.saves import Save
from chartkit.steps import Mark

C = TypeVar("C", bound=Puzzle)
P = TypeVar("P")

Move = tuple[Any, ...]
"""A move's name, then its arguments: ("tap", (0, 1)), ("press", "z", True), ("undo",)."""

Argument = Literal["cell", "cells", "marks", "key", "flag"] | tuple[str, ...]
"""What a move takes in one place: a kind of value, or one of these words."""

SHARED_MOVES: dict[str, tuple[Argument, ...]] = {
    "tap": ("cell",),
    "drag": ("cells",),
    "clear": ("cell",),
    "draw": ("marks",),
    "rub-out": ("marks",),
    "press": ("key", "flag"),
    **dict.fromkeys(("undo", "redo", "restart", "hint", "checkpoint", "go-back"), ()),
}

LocalReason = Literal["resumed", "checked", "hinted", "expired", "overlong"]
"""Why an attempt cannot set a public record."""

MAX_LOG_LENGTH = 20_000
"""The most that `replay` takes. A move counts once for each of its cells or marks, any other move once."""

MAX_RECORD_SECONDS = 24 * 60 * 60
HINT_SECONDS = 10.0

SOLVED = Hint("solved", "The chart is solved.")

ARROWS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}


@dataclass(frozen=True)
class Refusal:
    """Why a move changed nothing: `reason` for programs, `message` for the player."""

    reason: str
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Replay:
    """What a move log comes to, and the game as it leaves it."""

    solved: bool
    aided: bool
    """Whether the log holds a Check or a hint."""
    moves: int
    """The moves that took effect."""
    game: "Play[Any, Any]"


class Play(ABC, Generic[C, P]):
    """One attempt at a chart. Every move returns None, or a Refusal if the rules do not allow it.

    A position (P) is all that undo restores, as an immutable value. Subclasses give each move `name` a
    method `_name`, which must change nothing if it refuses.
    """

    _chart_type: ClassVar[type[Puzzle]]
    _own_moves: ClassVar[dict[str, tuple[Argument, ...]]]

    def __init__(self, chart: C, position: P, focus: Cell, clock: TimeSource) -> None:
        self._chart = chart
        self._position = self._empty = position
        self._focus = focus
        self._saved: P | None = None
        self._past: list[P] = []
        self._future: list[P] = []
        self._log: list[Move] = []
        self._log_length = 0
        self._reasons: list[LocalReason] = []
        self._solved = False
        self._clock = Clock(clock)

    @classmethod
    def _check_chart(cls, chart: object) -> None:
        if not isinstance(chart, cls._chart_type):
            raise TypeError(f"expected a {cls._chart_type.game}.Chart, not {quote(chart)}")

    @classmethod
    def _new(cls, chart: Puzzle, clock: TimeSource) -> Self:
        make: Callable[..., Self] = cls
        return make(chart, clock=clock)

    # What a front end shows

    @property
    def chart(self) -> C:
        """The chart that is being played."""
        return self._chart

    @property
    def focus(self) -> Cell:
        """The cell that keys act on."""
        return self._focus

    @property
    def solved(self) -> bool:
        """Whether the board is a solution, and so frozen."""
        return self._solved

    @property
    def elapsed(self) -> float:
        """Seconds since the chart was opened. Solving stops the clock."""
        return self._clock.elapsed

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to take back."""
        return bool(self._past) and not self._solved

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone change to make again."""
        return bool(self._future) and not self._solved

    @property
    def local_reasons(self) -> tuple[LocalReason, ...]:
        """Why this attempt may not set a public record."""
        limits: dict[LocalReason, bool] = {
            "expired": self.elapsed > MAX_RECORD_SECONDS,
            "overlong": self._log_length > MAX_LOG_LENGTH,
        }
        return (*self._reasons, *(reason for reason, is_passed in limits.items() if is_passed))

    @property
    def record_eligible(self) -> bool:
        """Whether this attempt may still set a public record."""
        return not self.local_reasons

    @property
    def log(self) -> tuple[Move, ...]:
        """Every move that took effect. It can be written as JSON, and `replay` reads that back."""
        return tuple(self._log)

    def state(self) -> dict[str, Any]:
        """All that a port of the engine must agree on, as plain JSON data."""
        shared = {"focus": list(self.focus), "solved": self.solved, "local_reasons": list(self.local_reasons)}
        return self._own_state() | shared | {"can_undo": self.can_undo, "can_redo": self.can_redo}

    def __repr__(self) -> str:
        status = "solved" if self.solved else "unsolved"
        return f"<{self.chart.game}.Game of {self.chart.id or self.chart.code}: {status}, {len(self._log)} moves>"

    # Moves

    def tap(self, cell: Cell) -> Refusal | None:
        """A tap or a click on a cell."""
        return self.play(("tap", cell))

    def drag(self, cells: Iterable[Cell]) -> Refusal | None:
        """One stroke over these cells, in order. It is one undo step."""
        return self.play(("drag", tuple(cells)))

    def clear(self, cell: Cell) -> Refusal | None:
        """The right click."""
        return self.play(("clear", cell))

    def press(self, key: str, shift: bool = False) -> Refusal | None:
        """`key` is a name of `KeyboardEvent.key`. One that the game does not use does nothing."""
        return self.play(("press", key, bool(shift)))

    def undo(self) -> Refusal | None:
        """Take back the last change to the board."""
        return self.play(("undo",))

    def redo(self) -> Refusal | None:
        """Make the last undone change again."""
        return self.play(("redo",))

    def restart(self) -> Refusal | None:
        """Empty the board. The clock runs on, and undo brings the board back."""
        return self.play(("restart",))

    def checkpoint(self) -> Refusal | None:
        """Remember the board and the notes, as before a guess. It is no aid."""
        return self.play(("checkpoint",))

    def go_back(self) -> Refusal | None:
        """Return to the checkpoint, as one undo step."""
        return self.play(("go-back",))

    def draw(self, marks: Iterable[Mark]) -> Refusal | None:
        """Draw these marks, as one undo step. The rules ignore notes, and they are no aid."""
        return self.play(("draw", [mark.to_dict() for mark in marks]))

    def rub_out(self, notes: Iterable[Mark]) -> Refusal | None:
        """Take these notes away, as one undo step."""
        return self.play(("rub-out", [note.to_dict() for note in notes]))

    def hint(self, *, timeout: float | None = HINT_SECONDS) -> Hint:
        """A mistake on the board, or else the next thing to place. It ignores notes. Makes the attempt local-only."""
        budget = Budget(seconds=timeout)
        if self.play(("hint",)):
            return SOLVED
        return Hinter(self._reasoner(), self._placed(), (), budget).next_placing(self.focus)

    def next_step(self, *, timeout: float | None = HINT_SECONDS) -> Hint:
        """A wrong mark or note, or else one deduction from the board and notes. Makes the attempt local-only."""
        budget = Budget(seconds=timeout)
        if self.play(("hint",)):
            return SOLVED
        return Hinter(self._reasoner(), self._placed(), self.pencil, budget).next_step(self.focus)

    def follow(self, hint: Hint) -> None:
        """Make the moves that a hint asks for."""
        if hint.kind == "step":
            self.draw(hint.notes)
            self._place(hint)
        elif hint.kind == "mistake" and hint.notes:
            self.rub_out(hint.notes)
        elif hint.kind == "mistake":
            self.clear(hint.targets[0])

    def play(self, move: Sequence[Any]) -> Refusal | None:
        """Make a move given as an entry of the log. Raises ValueError if it is malformed."""
        name, *arguments = move = self._checked(move)
        if self._solved:
            return Refusal("solved", "The chart is solved, so the board is frozen.")
        before = self._position, self._focus, self._saved, self._tools(), len(self._reasons)
        refusal: Refusal | None = getattr(self, f"_{name.replace('-', '_')}")(*arguments)
        if before != (self._position, self._focus, self._saved, self._tools(), len(self._reasons)):
            self._log.append(move)
            self._log_length += _length(move)
        return refusal

    def _checked(self, move: object) -> Move:
        moves = SHARED_MOVES | self._own_moves
        if not isinstance(move, list | tuple) or not move or not isinstance(move[0], str) or move[0] not in moves:
            raise ValueError(f"{quote(move)} is not a move of this game")
        name, *values = move
        if len(values) != len(moves[name]) or not all(map(_is_of_kind, values, moves[name])):
            raise ValueError(f"the move {quote(move)} has the wrong arguments")
        return name, *map(self._checked_argument, values, moves[name])

    def _checked_argument(self, value: Any, kind: Argument) -> object:
        if kind == "cells":
            return tuple(map(self._checked_cell, value))
        if kind == "marks":
            return tuple(self._checked_mark(each).to_dict() for each in value)
        return self._checked_cell(value) if kind == "cell" else value

    def _checked_mark(self, value: object) -> Any:
        if (mark := self._read_mark(value)) is None:
            raise ValueError(f"{quote(value)} is not a mark of this board")
        return mark

    def _checked_cell(self, value: object) -> Cell:
        cell = as_cell(value)
        if cell is None or not is_inside(cell, self.chart.shape):
            rows, cols = self.chart.shape
            raise ValueError(f"{quote(value)} is not a (row, column) of this {rows}×{cols} board, counted from 0")
        return cell

    def _press(self, key: str, shift: bool) -> Refusal | None:
        if key in ("z", "Z"):
            return self._redo() if shift else self._undo()
        return self._redo() if key in ("y", "Y") else self._own_key(key)

    def _undo(self) -> Refusal | None:
        return self._travel(self._past, self._future, "undo")

    def _redo(self) -> Refusal | None:
        return self._travel(self._future, self._past, "redo")

    def _travel(self, source: list[P], target: list[P], name: str) -> Refusal | None:
        if not source:
            return Refusal(f"no-{name}", f"There is nothing to {name}.")
        target.append(self._position)
        self._arrive(source.pop())
        return None

    def _restart(self) -> None:
        self._commit(self._empty)

    def _checkpoint(self) -> None:
        self._saved = self._position

    def _go_back(self) -> Refusal | None:
        if self._saved is None:
            return Refusal("no-checkpoint", "Set a checkpoint first.")
        self._commit(self._saved)
        return None

    def _hint(self) -> None:
        self._make_local("hinted")

    def _make_local(self, reason: LocalReason) -> None:
        if reason not in self._reasons:
            self._reasons.append(reason)

    def _commit(self, position: P) -> None:
        """Move on to a position as one undo step, unless it is the one on the board."""
        if position != self._position:
            self._past.append(self._position)
            self._future.clear()
            self._arrive(position)

    def _arrive(self, position: P) -> None:
        self._position = position
        if self._is_solution(position):
            self._solved = True
            self._clock.stop()

    # Saves and replays

    def save(self) -> str:
        """The attempt as versioned JSON, with its history and elapsed time."""
        return Save(self.chart.to_dict(), list(self._log), self.elapsed).dumps()

    @classmethod
    def resume(cls, saved: str | bytes | Mapping[str, Any], *, clock: TimeSource = time.monotonic) -> Self:
        """Go on from a save, as a local-only attempt. Raises SaveError if it is damaged or too new."""
        save = Save.loads(saved)
        try:
            game = cls._new(cls._chart_type.from_dict(save.chart), clock)
            game._run(save.log)
        except (ChartError, LogError) as error:
            raise SaveError(f"the save cannot be resumed: {error}") from error
        game._make_local("resumed")
        game._clock.set(save.elapsed)
        return game

    @classmethod
    def replay(cls, chart: C, log: object) -> Replay:
        """Run a log, which may be untrusted, through a fresh game. Raises LogError if it is malformed."""
        if not isinstance(log, list | tuple):
            raise LogError(f"a move log is a list, not {quote(log)}")
        if len(log) > MAX_LOG_LENGTH or sum(map(_length, log)) > MAX_LOG_LENGTH:
            raise LogError(f"the log is longer than {MAX_LOG_LENGTH} moves")
        game = cls._new(chart, time.monotonic)
        game._run(log)
        return Replay(game.solved, bool(game._reasons), len(game._log), game)

    def _run(self, log: Sequence[Any]) -> None:
        for number, move in enumerate(log, start=1):
            try:
                self.play(move)
            except ValueError as error:
                raise LogError(f"move {number} of the log: {error}") from error

    # What each game supplies

    @property
    @abstractmethod
    def pencil(self) -> tuple[Mark, ...]:
        """The player's notes."""

    @abstractmethod
    def _place(self, hint: Hint) -> None:
        """Put a hint's targets on the board."""

    @abstractmethod
    def _reasoner(self) -> Reasoner: ...

    @abstractmethod
    def _placed(self) -> Sequence[Mark]:
        """What is on the board itself, as marks."""

    @abstractmethod
    def _read_mark(self, data: object) -> Mark | None:
        """The mark that a move holds, or None if it is no mark of this game."""

    @abstractmethod
    def _is_solution(self, position: P) -> bool: ...

    @abstractmethod
    def _own_key(self, key: str) -> Refusal | None: ...

    @abstractmethod
    def _tools(self) -> object:
        """What moves change besides the position and the focus, such as a tool in hand."""

    @abstractmethod
    def _own_state(self) -> dict[str, Any]: ...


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
    return value in kind


def _length(move: object) -> int:
    match move:
        case ["drag" | "draw" | "rub-out", list() | tuple() as parts]:
            return max(1, len(parts))
    return 1
