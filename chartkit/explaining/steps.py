"""A solve as a person reads it: steps, and the marks that they draw."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from chartkit.grid import Cell

WHAT_IF = "what-if"
CONTRADICTION = "contradiction"


class Mark(ABC):
    """One thing that a pencil leaves on the page. Each game has its own kind."""

    @property
    @abstractmethod
    def cells(self) -> tuple[Cell, ...]:
        """The cells that it is in, or between."""

    @property
    @abstractmethod
    def opposite(self) -> "Mark":
        """The mark that holds in its place if it does not."""

    @abstractmethod
    def __str__(self) -> str:
        """The mark as a noun, with its place."""

    @property
    def phrase(self) -> str:
        """It in words that can stand anywhere in a sentence."""
        return str(self)

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The mark as `explain --json` prints it, and as the move `draw` takes it."""


@dataclass(frozen=True)
class Case:
    """One of the few possibilities that a step weighs."""

    cells: tuple[Cell, ...]
    holds: str = ""
    """What each of the cells would hold, in a game where that varies."""
    strands: Cell | None = None
    """The cell that it would leave with no possibility, if the step rules it out for that."""

    def to_dict(self) -> dict[str, Any]:
        """The case as `explain --json` prints it."""
        known = {"holds": self.holds, "strands": self.strands and list(self.strands)}
        return {"cells": list(map(list, self.cells))} | {key: value for key, value in known.items() if value}


@dataclass(frozen=True)
class Step:
    """One deduction. It rests only on the chart and the marks drawn before it."""

    technique: str
    text: str
    cells: tuple[Cell, ...]
    """Where to look."""
    weight: int = 0
    """How hard the step is."""
    marks: tuple[Mark, ...] = ()
    """What it newly draws. Only a contradiction, which ends a chain, draws nothing."""
    focus: tuple[Cell, ...] = ()
    """Those of the cells that the argument is about."""
    cases: tuple[Case, ...] = ()
    """What it weighs, if that is few enough to show."""
    suppose: Mark | None = None
    """The mark that a what-if assumes."""
    chain: tuple["Step", ...] = ()
    """What follows from that, up to a contradiction."""
    open: int = 0
    """How many steps there were to choose from. 0 inside a chain, which weighs no others."""

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The step as `explain --json` prints it."""
        data: dict[str, Any] = {"technique": self.technique, "text": self.text, "cells": list(map(list, self.cells))}
        data |= {"marks": [mark.to_dict() for mark in self.marks], "focus": list(map(list, self.focus))}
        if self.open:
            data |= {"weight": self.weight, "open": self.open}
        if self.cases:
            data["cases"] = [case.to_dict() for case in self.cases]
        if self.suppose:
            data |= {"suppose": self.suppose.to_dict(), "chain": [step.to_dict() for step in self.chain]}
        return data
