"""What a designer asks a generator for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from chartkit.candidates import FAIR_GRADES, Grade
from chartkit.errors import ChartError, quote
from chartkit.grid import Shape, is_integer
from chartkit.puzzle import Solution
from chartkit.words import listing

MIN_GENERATED = 4
MAX_GENERATED = 12


class RequestError(ValueError):
    """A request that makes no sense, such as a size that is not offered."""


class UnreadableRequestError(RequestError, ChartError):
    """A request whose start, or one of whose excluded charts, cannot be read."""


class ShortfallError(Exception):
    """The generator could not make all that was asked. The charts that it did yield are good."""


@dataclass(frozen=True)
class Option:
    """A choice that only one game's generator offers."""

    name: str
    subject: str
    """What it is about, to finish "only this game has ..."."""
    help: str
    choices: tuple[str, ...] = ()
    """With none, it takes a whole number."""

    def check(self, value: object) -> None:
        if not (value in self.choices if self.choices else is_integer(value)):
            wanted = listing(self.choices, "or") or "a whole number"
            raise RequestError(f"{self.name} must be {wanted}, not {quote(value)}")


@dataclass(frozen=True)
class Request:
    shape: Shape
    grade: Grade | None = None
    """None takes any fair grade."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those of the game's own options that were given."""
    start: Solution | None = None
    """A designer's own solution or outline, to find clues for."""

    def __post_init__(self) -> None:
        if self.grade is not None and self.grade not in FAIR_GRADES:
            raise RequestError(f"the grade must be easy, medium or hard, not {quote(self.grade)}")
        if self.start is None and not all(is_integer(s) and MIN_GENERATED <= s <= MAX_GENERATED for s in self.shape):
            size = "×".join(map(quote, self.shape))
            raise RequestError(f"sides from {MIN_GENERATED} to {MAX_GENERATED} can be generated, not {size}")
