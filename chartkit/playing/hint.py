"""What a player is told when they ask for help."""

from dataclasses import dataclass
from typing import Any, Literal

from chartkit.explaining.steps import Mark, Step
from chartkit.grid import Cell

HintKind = Literal["step", "mistake", "stuck", "impossible", "solved", "timeout"]
"""What a hint has to say."""


@dataclass(frozen=True)
class PlayerMark:
    """One thing that a player has put on the board: a piece, or a note."""

    cells: tuple[Cell, ...]
    name: str
    """In words, with its place."""
    note: Mark | None = None
    """None for a piece."""

    def to_dict(self) -> dict[str, Any]:
        """As a hint's JSON has it."""
        return {"cells": list(map(list, self.cells)), "name": self.name, "note": self.note and self.note.to_dict()}


@dataclass(frozen=True)
class Hint:
    """What a player is told when they ask. `Game.follow` acts on it."""

    kind: HintKind
    text: str
    cells: tuple[Cell, ...] = ()
    """The cells to highlight."""
    targets: tuple[Cell, ...] = ()
    """The cells to clear for a mistake, or to fill for a step. Those that are placed together follow one another."""
    marks: str = ""
    """For a step in a game with several marks, the one that goes on each target."""
    steps: tuple[Step, ...] = ()
    """The reasoning behind it. For a mistake, it rests on the board without all that is `wrong`."""
    notes: tuple[Mark, ...] = ()
    """From `next_step`: the marks to draw, or the one note to rub out for a mistake."""
    wrong: tuple[PlayerMark, ...] = ()
    """For a mistake: every wrong piece and note, in the order in which they were made. The first is explained."""
    rewind: int = 0
    """For a mistake: how many undo steps back the last right position lies. 0 if the time ran out first."""

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """As plain JSON data, which is the reply of the server's `api/step`."""
        steps = [step.to_dict() for step in self.steps]
        return {
            "kind": self.kind,
            "text": self.text,
            "cells": list(map(list, self.cells)),
            "targets": list(map(list, self.targets)),
            "marks": self.marks,
            "notes": [note.to_dict() for note in self.notes],
            "step": steps[-1] if steps else None,
            "steps": steps,
            "wrong": [each.to_dict() for each in self.wrong],
            "rewind": self.rewind,
        }
