"""The two games. Code above this module asks it, and never asks which game a chart belongs to."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import gyoku.about
import gyoku.draw
import gyoku.edits
import gyoku.notation
import gyoku.picture
import gyoku.propose
import gyoku.search
import gyoku.techniques
import marker.about
import marker.draw
import marker.edits
import marker.notation
import marker.picture
import marker.propose
import marker.seams
import marker.search
import marker.techniques
from chartkit.budget import Budget
from chartkit.candidates import Candidates
from chartkit.chance import Chance
from chartkit.codes import looks_like_code
from chartkit.deduction import Reasoner
from chartkit.drawing import Drawing
from chartkit.errors import ChartError, quote
from chartkit.grid import Cell
from chartkit.play import Play
from chartkit.puzzle import Puzzle, Solution, require_key
from chartkit.request import Request
from chartkit.typed import Row, Sections, Typed


class About(Protocol):
    @property
    def TITLE(self) -> str: ...  # noqa: N802
    @property
    def RULES(self) -> Sequence[str]: ...  # noqa: N802
    @property
    def EXAMPLE(self) -> Puzzle: ...  # noqa: N802
    @property
    def EXAMPLE_SOLUTION(self) -> Solution: ...  # noqa: N802
    @property
    def EXAMPLE_NOTE(self) -> str: ...  # noqa: N802


class Notation(Protocol):
    def to_text(self, chart: Any) -> list[str]: ...
    def from_text(self, typed: Typed) -> Puzzle: ...
    def to_janko(self, chart: Any) -> list[str]: ...
    def from_janko(self, sections: Sections) -> Puzzle: ...
    def to_penpa(self, chart: Any) -> str: ...
    def read_start(self, rows: Sequence[Row]) -> Solution: ...


class Proposer(Protocol):
    def check_request(self, request: Request) -> None: ...
    def propose(self, request: Request, chance: Chance, budget: Budget) -> Puzzle | None: ...


Clues = Mapping[Any, Any]


class Edits(Protocol):
    def clues(self, chart: Any) -> Clues: ...
    def with_clues(self, chart: Any, new: Clues) -> Puzzle: ...
    def removals(self, chart: Any) -> Iterable[tuple[str, Clues]]: ...
    def single_edits(self, chart: Any) -> Iterator[Clues]: ...
    def repair(self, chart: Any, solution: Solution, chance: Chance, budget: Budget) -> Clues | None: ...
    def describe(self, old: Any, new: Any) -> list[str]: ...
    def blame(self, chart: Any, parts: Sequence[str]) -> tuple[str, list[Cell]]: ...


@dataclass(frozen=True)
class Kit:
    """All that one game supplies."""

    chart: type[Puzzle]
    game: type[Play[Any, Any]]
    janko_name: str
    about: About
    notation: Notation
    proposer: Proposer
    edits: Edits
    candidates: Callable[[Any], Candidates]
    reasoner: Callable[[Any], Reasoner]
    picture: Callable[..., str]
    draw: Callable[..., Drawing]
    differences: Callable[[Solution, Solution], list[Cell]]
    seam_rule_fault: Callable[[Any, Solution, Budget], str | None] | None = None
    """Only for a game that has seams."""

    @property
    def name(self) -> str:
        return self.chart.game


KITS = {
    "gyoku": Kit(
        gyoku.Chart,
        gyoku.Game,
        "gyokuseki",
        gyoku.about,
        gyoku.notation,
        gyoku.propose,
        gyoku.edits,
        gyoku.search.Marks.of,
        gyoku.techniques.Lapidary,
        gyoku.picture.picture,
        gyoku.draw.draw,
        gyoku.picture.differences,
    ),
    "marker": Kit(
        marker.Chart,
        marker.Game,
        "yonmasu",
        marker.about,
        marker.notation,
        marker.propose,
        marker.edits,
        marker.search.Relics.of,
        marker.techniques.Glazier,
        marker.picture.picture,
        marker.draw.draw,
        marker.picture.differences,
        marker.seams.seam_rule_fault,
    ),
}

NAMES = {name: kit for kit in KITS.values() for name in (kit.name, kit.about.TITLE.lower().replace(" ", ""))}
NAMES |= dict.fromkeys(("yunikumaka", "yonmasu"), KITS["marker"])
"""What people may call each game, in lower case and run together."""

CODE_LETTERS = {name[0]: kit for name, kit in KITS.items()}


def kit_of(chart: Puzzle) -> Kit:
    if not isinstance(chart, Puzzle):
        raise TypeError(f"expected a gyoku.Chart or a marker.Chart, not {type(chart).__name__}")
    return KITS[chart.game]


def kit_named(name: str) -> Kit | None:
    """The game with this short or full name, in any letter case."""
    return NAMES.get(re.sub(r"[\s_-]", "", name.lower()))


def chart_from_dict(data: Any) -> Puzzle:
    game = require_key(data, "game")
    kit = kit_named(game) if isinstance(game, str) else None
    if not kit:
        raise ChartError(f'"game" must be "gyoku" or "marker", not {quote(game)}')
    return kit.chart.from_dict({**data, "game": kit.name})


def is_code(text: str) -> bool:
    """Whether the text starts as a code does. It may still be mistyped."""
    return looks_like_code(text) and text[0].lower() in CODE_LETTERS


def chart_from_code(code: str) -> Puzzle:
    if not is_code(code):
        raise ChartError(f"{quote(code)} is not a chart's code")
    return CODE_LETTERS[code[0].lower()].chart.from_code(code)
