"""What a designer asks a generator for."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic

from chartkit.errors import RequestError, quote
from chartkit.explaining.fairness import Limits, fair_limits
from chartkit.explaining.steps import WHAT_IF
from chartkit.generating.rng import Rng
from chartkit.grid import SYMMETRIES, Shape, Symmetry, is_integer, shape_name
from chartkit.option_fields import Option, texts
from chartkit.puzzle import ChartT, Solution
from chartkit.sketch import Sketch
from chartkit.solving.candidates import FAIR_GRADES, Grade
from chartkit.words import listing, plural

MIN_GENERATED = 4
MAX_GENERATED = 20
MOST_CELLS_FOR_WHAT_IFS = 64


class ShortfallError(Exception):
    """The generator could not make all that was asked. The charts that it did yield are good."""


Scores = tuple[int | None, int | None]
"""The least and the most. None leaves that end open."""


def scores_of(given: object) -> Scores:
    if isinstance(given, str) and (ends := re.fullmatch(r"([0-9]{0,9})\.\.([0-9]{0,9})", given.strip())):
        given = [int(end) if end else None for end in ends.groups()]
    if not isinstance(given, tuple | list) or len(given) != 2 or not all(map(_is_end, given)):
        raise ValueError(f"{quote(given)} is no range of scores; write it like 40..90, 40.. or ..90")
    least, most = given
    if least is not None and most is not None and least > most:
        raise ValueError(f"no score is at least {least} and at most {most}; try {most}..{least}")
    return least, most


def _is_end(end: object) -> bool:
    return end is None or (is_integer(end) and end >= 0)


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Each field is a keyword of `generate`, a flag, a key of a recipe's part, and a key of the workbench's request."""

    symmetry: Annotated[
        Symmetry | None,
        Option(
            "Of the clues' places; a mirror is left to right. Symmetric pins give a symmetric solution, "
            "half of which can be copied.",
            choices=SYMMETRIES,
        ),
    ] = None
    needs: Annotated[Iterable[str], Option("The solve has such a step.", "TECHNIQUE", read=texts, repeats=True)] = ()
    avoids: Annotated[Iterable[str], Option("The solve has no such step.", "TECHNIQUE", read=texts, repeats=True)] = ()
    break_in: Annotated[
        Iterable[str], Option("Such a step comes before the first gem or relic.", "TECHNIQUE", read=texts, repeats=True)
    ] = ()
    score: Annotated[
        Scores | str | None,
        Option("The score that explain gives. Either end may be left out.", "MIN..MAX", read=scores_of),
    ] = None
    max_clues: Annotated[int | None, Option("At most so many clues.", "N")] = None
    max_what_ifs: Annotated[int | None, Option("At most so many what-ifs.  [default: what is fair]", "N", least=0)] = (
        None
    )
    max_chain: Annotated[int | None, Option("At most so many steps in a what-if.  [default: 8]", "N", least=0)] = None

    def __post_init__(self) -> None:
        for key, most in (("max_what_ifs", self.max_what_ifs), ("max_chain", self.max_chain)):
            if most == 0 and (wish := self.key_for(WHAT_IF)):
                raise RequestError(f"`{wish}`: a chart cannot need a what-if if `{key}` is 0; drop one of the two")
        if both := [name for name in self.avoids if self.key_for(name)]:
            raise RequestError(f"`avoids`: a chart cannot both need and avoid {both[0]}; drop one of the two")

    def key_for(self, technique: str) -> str | None:
        """The option that asks for a step of it, if one does."""
        return "break_in" if technique in self.break_in else "needs" if technique in self.needs else None

    @property
    def scores(self) -> Scores:
        return (None, None) if self.score is None else scores_of(self.score)

    @property
    def has_score(self) -> bool:
        return self.scores != (None, None)

    @property
    def is_about_the_solve(self) -> bool:
        """Whether it takes the steps of a chart's solve to tell if the chart fits."""
        return bool(self.needs or self.avoids or self.break_in or self.has_score)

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
        scores = "..".join("" if end is None else str(end) for end in self.scores)
        phrases = [f"{self.symmetry} symmetry"] if self.symmetry else []
        phrases += [f"a step of {name}" for name in self.needs]
        phrases += [f"{name} in its break-in" for name in self.break_in]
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
class Request(Generic[ChartT]):
    shape: Shape
    grade: Grade | None = None
    """None takes any fair grade."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those of the game's own options that were given."""
    start: Solution | None = None
    """A designer's own solution, to find clues for."""
    sketch: Sketch[ChartT] | None = None
    """Or a designer's own beginning, to finish."""
    theme: Theme = Theme()

    def __post_init__(self) -> None:
        if self.theme.symmetry == "quarter-turn" and self.shape[0] != self.shape[1]:
            raise RequestError("`symmetry`: only a square has quarter-turn symmetry; a half-turn fits this size")
        if not (self.start or self.sketch) and not all(MIN_GENERATED <= s <= MAX_GENERATED for s in self.shape):
            size = "×".join(map(quote, self.shape))
            raise RequestError(f"`size`: sides from {MIN_GENERATED} to {MAX_GENERATED} can be generated, not {size}")

    @property
    def grades(self) -> tuple[Grade, ...]:
        """Those that a chart may have."""
        return (self.grade,) if self.grade else FAIR_GRADES

    @property
    def in_words(self) -> str:
        options = [*(f"{value} {name}" for name, value in self.options.items()), *self.theme.phrases()]
        options += ["that start"] if (self.start or self.sketch) and "shape" not in self.options else []
        return f"{self.grade or 'fair'} {shape_name(self.shape)} chart{f' with {listing(options)}' if options else ''}"

    def scoring(self, least: int | None, most: int | None) -> "Request":
        """This is the same request with another range of scores."""
        return replace(self, theme=replace(self.theme, score=(least, most)))

    @property
    def is_hard_without_what_ifs(self) -> bool:
        """Such a chart needs a technique about the whole board. That is rare by chance, so generators look for it."""
        theme = self.theme
        return self.grade == "hard" and (0 in (theme.max_what_ifs, theme.max_chain) or WHAT_IF in theme.avoids)

    def mending_grade(self, cells: int, rng: Rng) -> Grade:
        """The reasoning to mend a proposal by. What-ifs are slow, but a sketch may have no finish without them."""
        if self.sketch and self.grade in (None, "hard") and cells <= MOST_CELLS_FOR_WHAT_IFS and rng.happens(0.3):
            return "hard"
        return "easy" if self.grade == "easy" else "medium"
