"""Playing Unique Marker. The game holds no answer: the rule checker alone says what is a relic."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from chartkit.drawing.picture import EARLIER, HIGHLIGHT, Box, Picture
from chartkit.drawing.terminal import stamped
from chartkit.explaining.steps import Mark
from chartkit.grid import Cell, Shape, neighbours
from chartkit.playing.game import Play
from chartkit.playing.hint import Hint
from chartkit.playing.moves import ARROWS, Piece, Refusal
from marker import rules
from marker.chart import Chart, Partition, Pin, Seam, all_seams, partition_of
from marker.drawing.paper import pencil_picture
from marker.drawing.terminal import note_sign, text_picture
from marker.explaining.marks import SeamMark
from marker.explaining.reasoner import MarkerReasoner
from marker.placements import placements

Relic = frozenset[Cell]
"""Four panes."""

SEAM_KEYS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}


@lru_cache(maxsize=8)
def _note_bits(shape: Shape) -> dict[SeamMark, int]:
    """Every note that a window of this shape can have, in sorted order."""
    notes = (note for seam in all_seams(shape) for note in (SeamMark(seam, "link"), SeamMark(seam, "wall")))
    return {note: 1 << index for index, note in enumerate(notes)}


@lru_cache(maxsize=8)
def _relics(chart: Chart) -> list[tuple[Cell, ...]]:
    """These keep the rules on an empty window."""
    fitting = filter(frozenset(chart.sealed).isdisjoint, placements(chart.shape).panes)
    return [panes for panes in fitting if not rules.relic_fault(chart, set(panes))]


class Position(NamedTuple):
    relics: tuple[Relic, ...] = ()
    draft: frozenset[Cell] = frozenset()
    notes: int = 0
    """One bit for each possible note, since the history keeps every position. `_note_bits` says which."""

    def relic_at(self, pane: Cell) -> Relic | None:
        return next((relic for relic in self.relics if pane in relic), None)

    def with_relic(self, relic: Relic) -> "Position":
        return Position((*self.relics, relic), self.draft - relic, self.notes)

    def without(self, relic: Relic) -> "Position":
        return self._replace(relics=tuple(other for other in self.relics if other != relic))


class Game(Play[Chart, Position]):
    """One attempt at a Unique Marker chart. `clock` gives the time in seconds.

    >>> game = Game(Chart.from_code("m4x4_6740dg010ag9ac"))
    >>> game.drag([(0, 0), (1, 0), (2, 0), (2, 1)])
    >>> len(game.relics)
    1
    """

    _chart_type = Chart
    _reasoner_type = MarkerReasoner
    _own_moves: ClassVar = {"lift": (), "deselect": (), "place": ("cells",)}

    def _set_up(self, chart: Chart) -> tuple[Position, Cell]:
        self._sealed = frozenset(chart.sealed)
        self._open = frozenset(chart.open_panes)
        self._selected: Relic | None = None
        self._note_bits = _note_bits(chart.shape)
        return Position(), chart.open_panes[0]

    @property
    def relics(self) -> tuple[Relic, ...]:
        """In the order in which they were placed."""
        return self._position.relics

    @property
    def draft(self) -> frozenset[Cell]:
        """The panes gathered so far for the next relic."""
        return self._position.draft

    @property
    def selected(self) -> Relic | None:
        """The relic that `lift` would free."""
        return self._selected

    @property
    def partition(self) -> Partition:
        """A relic's number for each pane, and None for a pane that is sealed or in no relic."""
        return partition_of(self.chart.shape, self.relics)

    @property
    def draft_pins(self) -> int:
        """How many pins count for the draft."""
        return len(rules.counted_pins(self.chart, self.draft))

    @property
    def draft_fault(self) -> str | None:
        """Why the draft cannot be placed, in words for the player. None if it can."""
        return rules.relic_fault(self.chart, self.draft)

    @property
    def lit_pins(self) -> frozenset[Pin]:
        """The pins that count for the draft or a relic, each as its one or two panes."""
        groups = (*self.relics, self.draft)
        return frozenset(pin for group in groups for pin in rules.counted_pins(self.chart, group))

    @property
    def pencil(self) -> tuple[SeamMark, ...]:
        """The walls and links that the player has drawn. They stay under a relic."""
        return self._notes(self._position)

    def place(self, piece: Iterable[Any]) -> Refusal | None:
        """Make a relic of four panes in any order, as one undo step. The rest of the draft stays."""
        return self.play(("place", tuple(piece)))

    def placements(self) -> list[Piece]:
        """List every relic that keeps the rules and overlaps none, as its panes in reading order."""
        return list(filter(frozenset[Cell]().union(*self.relics).isdisjoint, _relics(self.chart)))

    def lift(self) -> Refusal | None:
        """Free the panes of the selected relic."""
        return self.play(("lift",))

    def deselect(self) -> Refusal | None:
        """Select no relic."""
        return self.play(("deselect",))

    def _deselect(self) -> None:
        self._selected = None

    def _to_follow(self, hint: Hint) -> tuple[Sequence[Mark], Sequence[Cell]]:
        return hint.notes, hint.targets

    def _text(self) -> str:
        taken = {pane for relic in self.relics for pane in relic}
        notes = [note_sign(self.chart, note) for note in self.pencil if taken.isdisjoint(note.seam)]
        return stamped(text_picture(self.chart, self.partition), [*notes, *(([pane], "[ ]") for pane in self.draft)])

    def _picture(self) -> Picture:
        draft = [Box(col, row, 1, 1, HIGHLIGHT) for row, col in sorted(self.draft)]
        return pencil_picture(self.chart, [([*self._placed(self._position), *self.pencil], EARLIER)], draft)

    def _place(self, panes: Sequence[Cell]) -> Refusal | None:
        if refusal := self._why_no_relic(self._position, panes):
            return refusal
        self._focus = min(panes)
        self._commit(self._position.with_relic(frozenset(panes)))
        return None

    def _why_no_relic(self, position: Position, panes: Sequence[Cell]) -> Refusal | None:
        for pane in panes:
            if refusal := self._obstacle(Position(position.relics), pane):
                return refusal
        fault = rules.relic_fault(self.chart, set(panes)) if len({*panes}) == len(panes) else "A pane is named twice."
        return Refusal("no-relic", fault) if fault else None

    def _tap(self, pane: Cell, *, places: bool = True) -> Refusal | None:
        position = self._position
        if relic := position.relic_at(pane):
            self._selected = relic
        elif pane in position.draft:
            position = position._replace(draft=position.draft - {pane})
        elif refusal := self._obstacle(position, pane):
            return refusal
        else:
            position = self._grown(position, pane, places)
        self._focus = pane
        self._commit(position)
        return None

    def _drag(self, panes: Sequence[Cell]) -> Refusal | None:
        position, focus, refusal = self._position, self.focus, None
        for pane in panes:
            if pane not in self._sealed:
                focus = pane
            if pane in position.draft:
                continue
            if obstacle := self._obstacle(position, pane):
                refusal = refusal or obstacle
                continue
            position = self._grown(position, pane, places=True)
            if not position.draft:
                break
        if position == self._position and refusal:
            return refusal
        self._focus = focus
        self._commit(position)
        return None

    def _obstacle(self, position: Position, pane: Cell) -> Refusal | None:
        """Why a pane may not join the draft."""
        if pane in self._sealed:
            return Refusal("sealed", "That pane is sealed.")
        if position.relic_at(pane):
            return Refusal("taken", "That pane is already in a relic.")
        if len(position.draft) == rules.RELIC_PANES:
            return Refusal("draft-full", "The draft already has four panes. Take one out first.")
        if position.draft and position.draft.isdisjoint(neighbours(pane)):
            return Refusal("apart", "That pane shares no side with the draft.")
        return None

    def _grown(self, position: Position, pane: Cell, places: bool) -> Position:
        position = position._replace(draft=position.draft | {pane})
        is_done = places and not rules.relic_fault(self.chart, position.draft)
        return position.with_relic(position.draft) if is_done else position

    def _clear(self, pane: Cell) -> None:
        if relic := self._position.relic_at(pane):
            self._commit(self._position.without(relic))
        else:
            self._commit(self._position._replace(draft=self.draft - {pane}))

    def _lift(self) -> Refusal | None:
        if self.selected is None:
            return Refusal("no-selection", "Select a relic first.")
        self._commit(self._position.without(self.selected))
        return None

    def _own_key(self, key: str) -> Refusal | None:
        if key in ARROWS:
            self._move_focus(*ARROWS[key])
        elif key == " ":
            return self._tap(self.focus, places=False)
        elif key == "Enter":
            if fault := self.draft_fault:
                return Refusal("no-relic", fault)
            self._commit(self._position.with_relic(self.draft))
        elif key in ("Backspace", "Delete"):
            self._commit(self._position._replace(draft=frozenset()))
        elif key.lower() in SEAM_KEYS:
            down, right = SEAM_KEYS[key.lower()]
            return self._cycle_note(self.focus, (self.focus[0] + down, self.focus[1] + right))
        return None

    def _seam(self, one: Cell, other: Cell) -> Seam | None:
        """The seam between two open panes."""
        is_seam = other in neighbours(one) and {one, other} <= self._open
        return (min(one, other), max(one, other)) if is_seam else None

    def _cycle_note(self, one: Cell, other: Cell) -> Refusal | None:
        """A wall, then a link, then nothing."""
        if not (seam := self._seam(one, other)):
            return Refusal("no-seam", "A wall or a link needs an open pane on both sides.")
        wall, link = self._wall_and_link(seam)
        notes = self._position.notes
        new = {0: wall, wall: link, link: 0}[notes & (wall | link)]
        self._commit(self._position._replace(notes=notes & ~(wall | link) | new))
        return None

    def _wall_and_link(self, seam: Seam) -> tuple[int, int]:
        return self._note_bits[SeamMark(seam, "wall")], self._note_bits[SeamMark(seam, "link")]

    def _follow(self, marks: Sequence[object], panes: Sequence[Cell]) -> Refusal | None:
        """Each four of the panes become a relic. The rest of the draft stays."""
        position = self._position
        for start in range(0, len(panes), rules.RELIC_PANES):
            relic = frozenset(panes[start : start + rules.RELIC_PANES])
            if relic in position.relics:
                continue
            if self._why_no_relic(position, tuple(relic)):
                return Refusal("no-relic", "Those panes cannot become a relic.")
            position = position.with_relic(relic)
        self._hint()
        self._draw(marks, position)
        return None

    def _draw(self, marks: Sequence[object], onto: Position | None = None) -> None:
        position = onto or self._position
        notes = position.notes
        for mark in map(self._checker.mark, marks):
            wall, link = self._wall_and_link(mark.seam)
            notes = notes & ~(wall | link) | self._note_bits[mark]
            self._focus = mark.seam[0]
        self._commit(position._replace(notes=notes))

    def _rub_out(self, marks: Sequence[object]) -> None:
        notes = self._position.notes
        for mark in map(self._checker.mark, marks):
            notes &= ~self._note_bits[mark]
        self._commit(self._position._replace(notes=notes))

    def _read_mark(self, data: object) -> SeamMark | None:
        match data:
            case {"seam": [one, other], "is": "wall" | "link" as kind}:
                seam = self._seam(self._checker.cell(one), self._checker.cell(other))
                return seam and SeamMark(seam, kind)
        return None

    def _move_focus(self, down: int, right: int) -> None:
        track = [pane for pane in self.chart.open_panes if right or pane[1] == self.focus[1]]
        place = track.index(self.focus) + down + right
        if 0 <= place < len(track):
            self._focus = track[place]

    def _arrived(self) -> None:
        super()._arrived()
        if self._selected not in self.relics:
            self._selected = None

    def _is_solution(self, position: Position) -> bool:
        if len(position.relics) * rules.RELIC_PANES != len(self.chart.open_panes):
            return False
        return rules.is_solution(self.chart, partition_of(self.chart.shape, position.relics))

    def _tools(self) -> Relic | None:
        return self.selected

    def _own_state(self) -> dict[str, Any]:
        return {
            "relics": [sorted(map(list, relic)) for relic in self.relics],
            "draft": sorted(map(list, self.draft)),
            "draft_pins": self.draft_pins,
            "selected": self.selected and sorted(map(list, self.selected)),
            "lit_pins": sorted([list(pane) for pane in pin] for pin in self.lit_pins),
        } | ({"pencil": [note.to_dict() for note in self.pencil]} if self.pencil else {})

    def _notes(self, position: Position) -> tuple[SeamMark, ...]:
        return tuple(note for note, bit in self._note_bits.items() if position.notes & bit)

    def _placed(self, position: Position) -> list[SeamMark]:
        owner = {pane: relic for relic in position.relics for pane in relic}
        return [
            SeamMark((one, other), "link" if owner.get(one) == owner.get(other) else "wall")
            for one, other in all_seams(self.chart.shape)
            if self._seam(one, other) and (one in owner or other in owner)
        ]
