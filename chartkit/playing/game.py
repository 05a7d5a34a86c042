"""One attempt at a chart of either game: the moves that both have, the log, and the right to a public record."""

import copy
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NotRequired, Self, TypedDict, TypeVar, cast

from chartkit.budget import Budget
from chartkit.drawing.picture import Picture
from chartkit.drawing.svg import svg
from chartkit.drawing.terminal import labelled, stamped
from chartkit.errors import ChartError, LogError, SaveError, quote
from chartkit.explaining.reasoner import Reasoner
from chartkit.explaining.steps import Mark
from chartkit.grid import Cell
from chartkit.playing.clock import Clock, TimeSource
from chartkit.playing.hint import Hint
from chartkit.playing.hinter import Hinter
from chartkit.playing.moves import MAX_LOG_LENGTH, Argument, Move, MoveChecker, Piece, Refusal, length_in_log
from chartkit.playing.saves import Save
from chartkit.puzzle import Puzzle

C = TypeVar("C", bound=Puzzle)
P = TypeVar("P")
if TYPE_CHECKING:  # See `chartkit.puzzle` for why.
    import typing_extensions

    GameT = typing_extensions.TypeVar("GameT", bound="Play[Any, Any]", default="Play[Any, Any]", covariant=True)
else:
    GameT = TypeVar("GameT")


LocalReason = Literal["resumed", "checked", "hinted", "expired", "overlong"]
"""Why an attempt cannot set a public record."""


MAX_RECORD_SECONDS = 24 * 60 * 60
HINT_SECONDS = 10.0


class State(TypedDict):
    """A port of the engine must agree on all of this. It is plain JSON data, and each game has only its own keys."""

    focus: list[int]
    solved: bool
    local_reasons: list[LocalReason]
    can_undo: bool
    can_redo: bool
    pencil: NotRequired[list[dict[str, Any]]]
    rows: NotRequired[list[str]]
    notes: NotRequired[list[list[int]]]
    brush: NotRequired[str]
    dimmed: NotRequired[list[list[str | int]]]
    relics: NotRequired[list[list[list[int]]]]
    draft: NotRequired[list[list[int]]]
    draft_pins: NotRequired[int]
    selected: NotRequired[list[list[int]] | None]
    lit_pins: NotRequired[list[list[list[int]]]]


@dataclass(frozen=True)
class Replay(Generic[GameT]):
    """What a move log comes to, and the game as it leaves it."""

    solved: bool
    aided: bool
    """Whether the log holds a Check or a hint."""
    moves: int
    """The moves that took effect."""
    game: GameT


class Play(ABC, Generic[C, P]):
    """One attempt at a chart. Every move returns None, or a Refusal if the rules do not allow it.

    C is the type of the chart, and P that of a position: all that undo restores, as an immutable value. Subclasses give
    each move `name` a method `_name`, which must change nothing if it refuses.
    """

    _chart_type: ClassVar[type[Puzzle]]
    _reasoner_type: ClassVar[Callable[..., Reasoner]]
    _own_moves: ClassVar[dict[str, tuple[Argument, ...]]]

    def __init__(self, chart: C, *, clock: TimeSource = time.monotonic) -> None:
        self._chart = chart
        if not isinstance(chart, self._chart_type):
            raise TypeError(f"expected a {self._chart_type.game}.Chart, not {quote(chart)}")
        self._empty, self._focus = self._set_up(self._chart)
        self._position = self._empty
        self._at_checkpoint: P | None = None
        self._past: list[P] = []
        self._future: list[P] = []
        self._checker = MoveChecker(self._own_moves, chart.shape, self._read_mark)
        self._log: list[Move] = []
        self._log_length = 0
        self._reasons: list[LocalReason] = []
        self._solved = False
        self._clock = Clock(clock)

    @classmethod
    def _new(cls, chart: Puzzle, clock: TimeSource) -> Self:
        return cls(cast(C, chart), clock=clock)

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

    def state(self) -> State:
        """Give the board, and all else that a move can change."""
        shared = {"focus": list(self.focus), "solved": self.solved, "local_reasons": list(self.local_reasons)}
        return cast(State, self._own_state() | shared | {"can_undo": self.can_undo, "can_redo": self.can_redo})

    def text(self, labels: bool = False, hint: Hint | None = None) -> str:
        """Draw the board with its notes. `labels` names its rows and columns, and a hint's cells get parentheses."""
        picture = stamped(self._text(), (([cell], "( )") for cell in (hint.cells if hint else ())))
        return labelled(picture, self.chart.shape) if labels else picture

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return svg(self._picture())

    def copy(self) -> Self:
        """Give an independent game with the same history and time."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._clock = copy.copy(self._clock)
        twin._past, twin._future = self._past.copy(), self._future.copy()
        twin._log, twin._reasons = self._log.copy(), self._reasons.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        status = "solved" if self.solved else "unsolved"
        return f"<{self.chart.game}.Game of {self.chart.id or self.chart.code}: {status}, {len(self._log)} moves>"

    # Moves

    @abstractmethod
    def place(self, piece: Iterable[Any]) -> Refusal | None:
        """Put a whole piece on the board, as one undo step. It does not consult the answer."""

    @abstractmethod
    def placements(self) -> list[Piece]:
        """List every piece that `place` would accept now, in a fixed order."""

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

    def rewind(self, steps: int) -> Refusal | None:
        """Return to the position of so many undo steps ago, as one undo step."""
        return self.play(("rewind", steps))

    def draw(self, marks: Iterable[Mark]) -> Refusal | None:
        """Draw these marks, as one undo step. The rules ignore notes, and they are no aid."""
        return self.play(("draw", [mark.to_dict() for mark in marks]))

    def rub_out(self, notes: Iterable[Mark]) -> Refusal | None:
        """Take these notes away, as one undo step."""
        return self.play(("rub-out", [note.to_dict() for note in notes]))

    def hint(self, *, timeout: float | None = HINT_SECONDS) -> Hint:
        """A mistake on the board, or else the next thing to place. It ignores notes. Makes the attempt local-only."""
        return self._ask(Hinter.next_placing, timeout, with_notes=False)

    def next_step(self, *, timeout: float | None = HINT_SECONDS) -> Hint:
        """A wrong mark or note, or else one deduction from the board and notes. Makes the attempt local-only."""
        return self._ask(Hinter.next_step, timeout, with_notes=True)

    def _ask(self, ahead: Callable[[Hinter, Cell], Hint], timeout: float | None, with_notes: bool) -> Hint:
        if self.play(("hint",)):
            return Hint("solved", "The chart is solved.")
        budget, positions = Budget(seconds=timeout), [self._position, *reversed(self._past)]
        marks = ((self._placed(each), self._notes(each) if with_notes else ()) for each in positions)
        return Hinter(type(self)._reasoner_type(self.chart), next(marks), marks, budget).unless_wrong(ahead, self.focus)

    def follow(self, hint: Hint) -> None:
        """Do what a hint asks for, as one undo step. Makes the attempt local-only."""
        if hint.kind == "step":
            marks, cells = self._to_follow(hint)
            self.play(("follow", [mark.to_dict() for mark in marks], cells))
        elif hint.kind == "mistake":
            self.play(("hint",))
            self.play(("rub-out", [hint.notes[0].to_dict()]) if hint.notes else ("clear", hint.targets[0]))

    def play(self, move: Sequence[Any]) -> Refusal | None:
        """Make a move given as an entry of the log. Raises ValueError if it is malformed."""
        name, *arguments = move = self._checker.move(move)
        if self._solved:
            return Refusal("solved", "The chart is solved, so the board is frozen.")
        position, before = self._position, self._loggable_state()
        refusal: Refusal | None = getattr(self, f"_{name.replace('-', '_')}")(*arguments)
        if self._position is not position:
            self._arrived()
        if self._loggable_state() != before:
            self._log.append(move)
            self._log_length += length_in_log(move)
        return refusal

    def _loggable_state(self) -> object:
        """A move is logged only if it changes this."""
        return self._position, self._focus, self._at_checkpoint, self._tools(), len(self._reasons)

    def _commit(self, position: P) -> None:
        """Move on to a position as one undo step, unless it is the one on the board."""
        if position != self._position:
            self._past.append(self._position)
            self._future.clear()
            self._position = position

    def _press(self, key: str, shift: bool) -> Refusal | None:
        if key in ("z", "Z"):
            return self._redo() if shift else self._undo()
        return self._redo() if key in ("y", "Y") else self._own_key(key)

    def _undo(self) -> Refusal | None:
        if not self._past:
            return Refusal("no-undo", "There is nothing to undo.")
        self._future.append(self._position)
        self._position = self._past.pop()
        return None

    def _redo(self) -> Refusal | None:
        if not self._future:
            return Refusal("no-redo", "There is nothing to redo.")
        self._past.append(self._position)
        self._position = self._future.pop()
        return None

    def _restart(self) -> None:
        self._commit(self._empty)

    def _checkpoint(self) -> None:
        self._at_checkpoint = self._position

    def _go_back(self) -> Refusal | None:
        if self._at_checkpoint is None:
            return Refusal("no-checkpoint", "Set a checkpoint first.")
        self._commit(self._at_checkpoint)
        return None

    def _rewind(self, steps: int) -> Refusal | None:
        if steps > len(self._past):
            return Refusal("no-undo", "There is not that much to undo.")
        self._commit(self._past[-steps])
        return None

    def _hint(self) -> None:
        self._make_local("hinted")

    def _make_local(self, reason: LocalReason) -> None:
        if reason not in self._reasons:
            self._reasons.append(reason)

    def _arrived(self) -> None:
        """Called after each move that has changed the position."""
        if self._is_solution(self._position):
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
    def replay(cls, chart: C, log: object) -> Replay[Self]:
        """Run a log, which may be untrusted, through a fresh game. Raises LogError if it is malformed."""
        if not isinstance(log, list | tuple):
            raise LogError(f"a move log is a list, not {quote(log)}")
        if len(log) > MAX_LOG_LENGTH or sum(map(length_in_log, log)) > MAX_LOG_LENGTH:
            raise LogError(f"the log is longer than {MAX_LOG_LENGTH} moves")
        game = cls(chart)
        game._run(log)
        return Replay(game.solved, bool(game._reasons), len(game._log), game)

    def _run(self, log: Sequence[Any]) -> None:
        for number, move in enumerate(log, start=1):
            try:
                self.play(move)
            except ValueError as error:
                raise LogError(f"move {number} of the log: {error}") from error

    # What each game supplies

    @abstractmethod
    def _set_up(self, chart: C) -> tuple[P, Cell]:
        """Make what the game keeps for itself, and give the empty position and the first focus."""

    @property
    @abstractmethod
    def pencil(self) -> tuple[Mark, ...]:
        """The player's notes."""

    @abstractmethod
    def _to_follow(self, hint: Hint) -> tuple[Sequence[Mark], Sequence[Cell]]:
        """The arguments of the move `follow`: the marks to draw, and the cells of pieces that no mark places."""

    @abstractmethod
    def _text(self) -> str: ...

    @abstractmethod
    def _picture(self) -> Picture: ...

    @abstractmethod
    def _placed(self, position: P) -> Sequence[Mark]:
        """What is on the board itself, as marks."""

    @abstractmethod
    def _notes(self, position: P) -> Sequence[Mark]: ...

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
