"""What a designer asks a generator for."""

from dataclasses import dataclass
from typing import Literal

from chartkit.candidates import FAIR_GRADES, Grade
from chartkit.errors import ChartError, quote
from chartkit.grid import Shape, is_integer
from chartkit.puzzle import Solution

MIN_GENERATED = 4
MAX_GENERATED = 12

Clues = Literal["all", "sparse"]


class RequestError(ValueError):
    """A request that makes no sense, such as a size that is not offered."""


class UnreadableRequestError(RequestError, ChartError):
    """A request whose start, or one of whose excluded charts, cannot be read."""


class ShortfallError(Exception):
    """The generator could not make all that was asked. The charts that it did yield are good."""


@dataclass(frozen=True)
class Request:
    shape: Shape
    grade: Grade | None = None
    """None takes any fair grade."""
    clues: Clues | None = None
    sealed: int | None = None
    start: Solution | None = None
    """A designer's own filled board, partition or window to find numbers or pins for."""

    def __post_init__(self) -> None:
        if self.grade is not None and self.grade not in FAIR_GRADES:
            raise RequestError(f"the grade must be easy, medium or hard, not {quote(self.grade)}")
        if self.clues not in (None, "all", "sparse"):
            raise RequestError(f"clues must be all or sparse, not {quote(self.clues)}")
        if self.sealed is not None and not is_integer(self.sealed):
            raise RequestError(f"sealed must be a number of panes, not {quote(self.sealed)}")
        if self.start is None and not all(is_integer(s) and MIN_GENERATED <= s <= MAX_GENERATED for s in self.shape):
            size = "×".join(map(quote, self.shape))
            raise RequestError(f"sides from {MIN_GENERATED} to {MAX_GENERATED} can be generated, not {size}")
