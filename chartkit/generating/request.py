"""What a designer asks a generator for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from chartkit.errors import ChartError, quote
from chartkit.explaining.fairness import Limits, fair_limits
from chartkit.explaining.steps import WHAT_IF
from chartkit.generating.rng import Rng
from chartkit.grid import Shape, is_integer
from chartkit.puzzle import Solution
from chartkit.sketch import Sketch
from chartkit.solving.candidates import FAIR_GRADES, Grade
from chartkit.symmetry import SYMMETRIES, Symmetry
from chartkit.words import listing, plural

MIN_GENERATED = 4
MAX_GENERATED = 20
MOST_CELLS_FOR_WHAT_IFS = 64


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


Scores = tuple[int | None, int | None]
"""The least and the most. None leaves that end open."""


@dataclass(frozen=True)
class Theme:
    symmetry: Symmetry | None = None
    needs: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()
    score: Scores = (None, None)
    max_clues: int | None = None
    max_what_ifs: int | None = None
    max_chain: int | None = None

    def __post_init__(self) -> None:
        if self.symmetry is not None and self.symmetry not in SYMMETRIES:
            raise RequestError(f"the symmetry must be {listing(SYMMETRIES, 'or')}, not {quote(self.symmetry)}")
        if self.max_clues is not None and not is_integer(self.max_clues):
            raise RequestError(f"the most clues must be a whole number, not {quote(self.max_clues)}")
        for what, most in (("the most what-ifs", self.max_what_ifs), ("the longest chain", self.max_chain)):
            if most is not None and not (is_integer(most) and most >= 0):
                raise RequestError(f"{what} must be a whole number from 0 up, not {quote(most)}")
            if most == 0 and WHAT_IF in self.needs:
                raise RequestError(f"a chart cannot need a what-if if {what} is 0; drop one of the two")
        is_pair = isinstance(self.score, tuple) and len(self.score) == 2
        if not is_pair or not all(end is None or (is_integer(end) and end >= 0) for end in self.score):
            raise RequestError(f"the score must be (least, most), with None for an open end, not {quote(self.score)}")
        least, most = self.score
        if least is not None and most is not None and least > most:
            raise RequestError(f"no score is at least {least} and at most {most}; try {most}..{least}")
        if both := [name for name in self.needs if name in self.avoids]:
            raise RequestError(f"a chart cannot both need and avoid {both[0]}; drop one of the two")

    @property
    def has_score(self) -> bool:
        return self.score != (None, None)

    @property
    def is_about_the_solve(self) -> bool:
        """Whether it takes the steps of a chart's solve to tell if the chart fits."""
        return bool(self.needs or self.avoids or self.has_score)

    @property
    def is_plain(self) -> bool:
        """Whether it asks for nothing, or only for limits on what-ifs."""
        return not (self.symmetry or self.is_about_the_solve) and self.max_clues is None

    @property
    def own_limits(self) -> Limits:
        """Those that were asked for. They never give way."""
        return Limits(self.max_what_ifs, self.max_chain)

    def limits(self, grade: Grade, shape: Shape) -> Limits:
        """Those that were asked for, and for the rest those of a fair chart."""
        fair = fair_limits(grade, shape)
        return fair._replace(
            what_ifs=fair.what_ifs if self.max_what_ifs is None else self.max_what_ifs,
            chain=fair.chain if self.max_chain is None else self.max_chain,
        )

    def phrases(self) -> list[str]:
        """Each part of it, to follow "a chart with"."""
        scores = "..".join("" if end is None else str(end) for end in self.score)
        phrases = [f"{self.symmetry} symmetry"] if self.symmetry else []
        phrases += [f"a step of {name}" for name in self.needs]
        phrases += [f"no step of {name}" for name in self.avoids]
        if self.has_score:
            phrases.append(f"a score in {scores}")
        if self.max_clues is not None:
            phrases.append(f"at most {self.max_clues} clues")
        if self.max_what_ifs is not None:
            phrases.append(f"at most {plural(self.max_what_ifs, 'what-if')}")
        if self.max_chain is not None:
            phrases.append(f"no chain of over {plural(self.max_chain, 'step')}")
        return phrases


@dataclass(frozen=True)
class Request:
    shape: Shape
    grade: Grade | None = None
    """None takes any fair grade."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those of the game's own options that were given."""
    start: Solution | None = None
    """A designer's own solution, to find clues for."""
    sketch: Sketch | None = None
    """Or a designer's own beginning, to finish."""
    theme: Theme = Theme()

    def __post_init__(self) -> None:
        if self.grade is not None and self.grade not in FAIR_GRADES:
            raise RequestError(f"the grade must be easy, medium or hard, not {quote(self.grade)}")
        if self.theme.symmetry == "quarter-turn" and self.shape[0] != self.shape[1]:
            raise RequestError("only a square has quarter-turn symmetry; a half-turn fits this size")
        if not (self.start or self.sketch) and not all(
            is_integer(s) and MIN_GENERATED <= s <= MAX_GENERATED for s in self.shape
        ):
            size = "×".join(map(quote, self.shape))
            raise RequestError(f"sides from {MIN_GENERATED} to {MAX_GENERATED} can be generated, not {size}")

    @property
    def grades(self) -> tuple[Grade, ...]:
        """Those that a chart may have."""
        return (self.grade,) if self.grade else FAIR_GRADES

    def mending_grade(self, cells: int, rng: Rng) -> Grade:
        """The reasoning to mend a proposal by. What-ifs are slow, but a sketch may have no finish without them."""
        if self.sketch and self.grade in (None, "hard") and cells <= MOST_CELLS_FOR_WHAT_IFS and rng.happens(0.3):
            return "hard"
        return "easy" if self.grade == "easy" else "medium"
