"""Playing Gyokuseki. The game holds no answer: the rule checker alone says when it is solved."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from chartkit.drawing.picture import EARLIER, Picture
from chartkit.drawing.terminal import stamped
from chartkit.errors import quote
from chartkit.explaining.steps import Mark
from chartkit.grid import Cell, all_cells, as_int, is_inside, is_integer
from chartkit.playing.game import Play
from chartkit.playing.hint import Hint
from chartkit.playing.moves import ARROWS, Piece, Refusal
from gyoku import rules
from gyoku.chart import EMPTY, GEM, SIDES, STONE, Board, Chart, Side
from gyoku.drawing.paper import pencil_picture
from gyoku.drawing.terminal import SIGNS, text_picture
from gyoku.explaining.marks import NOUNS, CellMark
from gyoku.explaining.reasoner import GyokuReasoner

Brush = Literal["gem", "stone", "clear"]
"""What a tap or a drag paints."""

PAINTS: dict[Brush, str | None] = {"gem": GEM, "stone": STONE, "clear": None}
PIECES: tuple[Brush, ...] = "gem", "stone"
BRUSH_KEYS: dict[str, Brush] = {"1": "gem", "2": "stone", "0": "clear"}
NOTE_KEYS = {"x": EMPTY, "n": EMPTY + STONE, "c": STONE + GEM, "s": EMPTY + GEM}
AFTER_TAP: dict[Brush, dict[str, str | None]] = {
    "gem": {EMPTY: GEM, GEM: STONE, STONE: None},
    "stone": {EMPTY: STONE, STONE: GEM, GEM: None},
    "clear": {EMPTY: None, STONE: None, GEM: None},
}


class Position(NamedTuple):
    """The history keeps every position, so a move makes only its own rows anew, and shares the others."""

    rows: Board
    notes: tuple[tuple[str | None, ...], ...]
    """For each cell, what its note says that it may hold."""
    dimmed: frozenset[tuple[Side, int]] = frozenset()

    def marked(self, cell: Cell, may: str | None) -> "Position":
        """With this circle or note in the cell, or with nothing, in place of whatever it held."""
        row, col = cell
        circle, note = (may, None) if may in (STONE, GEM) else (None, may)
        line = self.rows[row][:col] + (circle or EMPTY) + self.rows[row][col + 1 :]
        notes = (*self.notes[row][:col], note, *self.notes[row][col + 1 :])
        rows = (*self.rows[:row], line, *self.rows[row + 1 :])
        return Position(rows, (*self.notes[:row], notes, *self.notes[row + 1 :]), self.dimmed)

    def note_at(self, cell: Cell) -> str | None:
        return self.notes[cell[0]][cell[1]]


class Game(Play[Chart, Position]):
    """One attempt at a Gyokuseki chart. `clock` gives the time in seconds.

    >>> game = Game(Chart.from_code("g4_1zysfg3a1hd6"))
    >>> game.tap((0, 3))
    >>> game.rows[0]
    '...*'
    """

    _chart_type = Chart
    _reasoner_type = GyokuReasoner
    _own_moves: ClassVar = {
        "note": ("cell",),
        "brush": (tuple(PAINTS),),
        "check": (),
        "dim": (SIDES, "index"),
        "place": ("cell", PIECES),
    }

    def _set_up(self, chart: Chart) -> tuple[Position, Cell]:
        self._held: Brush = "gem"
        return Position((EMPTY * chart.size,) * chart.size, ((None,) * chart.size,) * chart.size), (0, 0)

    @property
    def rows(self) -> Board:
        """The board: `.` is empty, `o` a stone and `*` a gem."""
        return self._position.rows

    @property
    def notes(self) -> frozenset[Cell]:
        """The cells marked as known to be empty."""
        return frozenset(note.cell for note in self.pencil if note.may == EMPTY)

    @property
    def pencil(self) -> tuple[CellMark, ...]:
        """All notes: what each noted cell may still hold."""
        return self._notes(self._position)

    @property
    def dimmed(self) -> frozenset[tuple[Side, int]]:
        """The side and index of each number that the player has dimmed as done."""
        return self._position.dimmed

    @property
    def brush(self) -> Brush:
        """The brush in hand."""
        return self._held

    def place(self, piece: Iterable[Any]) -> Refusal | None:
        """Put `(cell, "gem")` or `(cell, "stone")` in place of whatever the cell holds, as one undo step."""
        return self.play(("place", *piece))

    def placements(self) -> list[Piece]:
        """List every piece that is not on the board yet, in reading order and gem first."""
        signs = () if self.solved else zip(all_cells(self.chart.shape), "".join(self.rows))
        return [(cell, kind) for cell, sign in signs for kind in PIECES if PAINTS[kind] != sign]

    def choose(self, brush: Brush) -> Refusal | None:
        """Take the gem, stone or clear brush."""
        return self.play(("brush", brush))

    def note(self, cell: Cell) -> Refusal | None:
        """The long press: toggle the note that a cell is empty."""
        return self.play(("note", cell))

    def dim(self, side: Side, index: int) -> Refusal | None:
        """Dim a number as done, or light it again. Like a note, it is an undo step and no aid."""
        return self.play(("dim", side, index))

    def trace(self, side: Side, index: int) -> rules.Trace:
        """The sightline of the number on this side of a row or column. It is no aid, and no move."""
        if side not in SIDES or not is_integer(index := as_int(index)) or not 0 <= index < self.chart.size:
            raise ValueError(f"there is no number at {quote(side)}, {quote(index)}")
        return rules.trace(self.chart, self.rows, side, index)

    def check(self) -> list[rules.Conflict]:
        """The lines that are broken or unfinished. Makes the attempt local-only, even if there are none."""
        self.play(("check",))
        return rules.conflicts(self.chart, self.rows)

    def _to_follow(self, hint: Hint) -> tuple[Sequence[Mark], Sequence[Cell]]:
        return [*dict.fromkeys([*hint.notes, *map(CellMark, hint.targets, hint.marks)])], ()

    def _text(self) -> str:
        return stamped(
            text_picture(self.chart, self.rows), ((note.cells, f" {SIGNS[note.may]} ") for note in self.pencil)
        )

    def _picture(self) -> Picture:
        return pencil_picture(self.chart, [([*self._placed(self._position), *self.pencil], EARLIER)], [])

    def _place(self, cell: Cell, kind: Brush) -> Refusal | None:
        if self.rows[cell[0]][cell[1]] == PAINTS[kind]:
            return Refusal("taken", f"That {kind} is already there.")
        self._focus = cell
        self._commit(self._position.marked(cell, PAINTS[kind]))
        return None

    def _tap(self, cell: Cell) -> None:
        self._focus = row, col = cell
        self._commit(self._position.marked(cell, AFTER_TAP[self.brush][self.rows[row][col]]))

    def _drag(self, cells: Sequence[Cell]) -> None:
        position = self._position
        for cell in cells:
            self._focus = cell
            position = position.marked(cell, PAINTS[self.brush])
            if self._is_solution(position):
                break
        self._commit(position)

    def _clear(self, cell: Cell) -> None:
        self._commit(self._position.marked(cell, None))

    def _note(self, cell: Cell, may: str = EMPTY) -> Refusal | None:
        if self.rows[cell[0]][cell[1]] != EMPTY:
            return Refusal("not-empty", "Only an empty cell can take a note.")
        self._commit(self._position.marked(cell, None if self._position.note_at(cell) == may else may))
        return None

    def _draw(self, marks: Sequence[object]) -> None:
        """A note never takes a circle away."""
        position = self._position
        for mark in map(self._checker.mark, marks):
            self._focus = row, col = mark.cell
            if position.rows[row][col] == EMPTY:
                position = position.marked(mark.cell, mark.may)
        self._commit(position)

    def _follow(self, marks: Sequence[object], _cells: Sequence[Cell]) -> None:
        self._hint()
        self._draw(marks)

    def _rub_out(self, notes: Sequence[object]) -> None:
        position = self._position
        for note in map(self._checker.mark, notes):
            if position.note_at(note.cell) == note.may:
                position = position.marked(note.cell, None)
        self._commit(position)

    def _read_mark(self, data: object) -> CellMark | None:
        match data:
            case {"cell": cell, "may": str(may)} if may in NOUNS:
                return CellMark(self._checker.cell(cell), may)
        return None

    def _dim(self, side: Side, index: int) -> Refusal | None:
        if getattr(self.chart, side)[index] is None:
            return Refusal("no-number", "There is no number there.")
        self._commit(self._position._replace(dimmed=self.dimmed ^ {(side, index)}))
        return None

    def _brush(self, brush: Brush) -> None:
        self._held = brush

    def _check(self) -> None:
        self._make_local("checked")

    def _own_key(self, key: str) -> Refusal | None:
        if key in ARROWS:
            target = self.focus[0] + ARROWS[key][0], self.focus[1] + ARROWS[key][1]
            if is_inside(target, self.chart.shape):
                self._focus = target
        elif key in BRUSH_KEYS:
            self._brush(BRUSH_KEYS[key])
        elif key in (" ", "Enter"):
            self._tap(self.focus)
        elif key in ("Backspace", "Delete"):
            self._clear(self.focus)
        elif key.lower() in NOTE_KEYS:
            return self._note(self.focus, NOTE_KEYS[key.lower()])
        return None

    def _is_solution(self, position: Position) -> bool:
        return all(row.count(GEM) == 1 for row in position.rows) and rules.is_solution(self.chart, position.rows)

    def _tools(self) -> Brush:
        return self.brush

    def _own_state(self) -> dict[str, Any]:
        state = {"rows": list(self.rows), "notes": sorted(map(list, self.notes)), "brush": self.brush}
        others = [note.to_dict() for note in self.pencil if note.may != EMPTY]
        optional = {"pencil": others, "dimmed": sorted(map(list, self.dimmed))}
        return state | {key: value for key, value in optional.items() if value}

    def _notes(self, position: Position) -> tuple[CellMark, ...]:
        return tuple(CellMark(cell, may) for cell in all_cells(self.chart.shape) if (may := position.note_at(cell)))

    def _placed(self, position: Position) -> list[CellMark]:
        signs = zip(all_cells(self.chart.shape), "".join(position.rows))
        return [CellMark(cell, sign) for cell, sign in signs if sign != EMPTY]
