"""A kit: all that one game supplies. Code above the games asks a chart's kit, and never which game it is."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from chartkit.budget import Budget
from chartkit.drawing.picture import Figure, Ink, Layers, Picture, Sample
from chartkit.drawing.svg import svg
from chartkit.errors import RequestError, quote
from chartkit.explaining.reasoner import Page, Reasoner, Technique
from chartkit.explaining.steps import WHAT_IF, Case
from chartkit.formats.penpa.board import PenpaBoard
from chartkit.formats.text import JankoChart, Row, Spelling, TextChart
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.grid import Cell, Site
from chartkit.playing.game import Play
from chartkit.puzzle import Puzzle, Solution
from chartkit.sketch import Sketch
from chartkit.solving.candidates import Candidates
from chartkit.words import advice_for

# A game's own chart, which all its parts must agree on. Code above the games does not know it.
if TYPE_CHECKING:
    import typing_extensions

    C = typing_extensions.TypeVar("C", bound=Puzzle, default=Any, contravariant=True)
else:
    C = TypeVar("C")

Clues = Mapping[Any, Any]
"""What a chart gives, by the place where it stands. Each game has its own kinds of place and of clue."""


@dataclass(frozen=True)
class Blame:
    """Why a chart is impossible."""

    text: str
    parts: tuple[str, ...]
    """The names of the clues or cells that cannot all be satisfied."""
    cells: tuple[Cell, ...]
    sites: tuple[Site, ...]
    """Where the clues at fault stand."""


@dataclass(frozen=True)
class BrokenRule:
    """A rule that an answer does not keep, in a player's words."""

    text: str
    cells: tuple[Cell, ...]
    place: str = ""
    """The names of the cells, where the text does not say where it is."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


class Removal(NamedTuple):
    """One clue taken away."""

    name: str
    site: Site
    rest: Clues


class TextFormat(Protocol[C]):
    """A chart as people type it, or keep it in a spreadsheet. JSON and codes are methods of the chart itself."""

    SPELLING: Spelling

    def to_text(self, chart: C) -> list[str]: ...
    def from_text(self, typed: TextChart) -> Puzzle | Sketch: ...
    def read_start(self, rows: Sequence[Row]) -> Solution | Sketch:
        """A designer's own board, for `generate --from`."""


class OtherSites(Protocol[C]):
    """A chart as janko.at and Penpa+ hold it."""

    JANKO_NAME: str
    """What janko.at calls the game."""

    def to_janko(self, chart: C) -> list[str]: ...
    def from_janko(self, sections: JankoChart) -> Puzzle: ...
    def to_penpa(self, chart: C, solution: Solution | None = None, /) -> str:
        """With a solution, Penpa+ tells the solver when they are done."""

    def recognises_penpa(self, penpa: PenpaBoard) -> bool: ...
    def from_penpa(self, penpa: PenpaBoard) -> Puzzle: ...


class Answers(Protocol[C]):
    """What a person or a model hands in."""

    HAS_NUMBERS_AROUND: bool
    """Whether the chart's numbers may stand around the grid. If so, no cell holds a number."""
    MARK_WORDS: Sequence[str]
    """What a cell can hold, spelt out. Prose with several of them in a row could be an answer."""

    def task(self, chart: C, /) -> str:
        """The chart in words, and how to write its answer."""

    def write(self, solution: Any, /) -> str:
        """The rows of a solution, as `task` asks for them."""

    def read(self, chart: C, rows: Sequence[Row], /) -> Solution:
        """The rows have the chart's shape, and their own letter case. What they give may break any rule."""

    def is_solution(self, chart: C, board: object, /) -> bool: ...
    def broken_rules(self, chart: C, board: Any, /) -> list[BrokenRule]: ...


class Sketches(Protocol[C]):
    """A chart that may be unfinished, and what it forces."""

    def reasoner(self, sketch: Sketch[C]) -> Reasoner: ...
    def clauses(self, reasoner: Any, page: Page) -> Iterable[Sequence[int]]:
        """A CNF whose models are the page's solutions. Variable b + 1 says that the mark with bit b holds."""

    def hidden_rival(self, reasoner: Any, sketch: Sketch, answer: int, budget: Budget) -> tuple[int, list[Cell]] | None:
        """A second solution that no clue at a ? could tell from this one, which is given as its candidates.

        It returns marks of the answer with which any solution has such a second, and the cells in which the two differ.
        """

    def loosened(self, chart: C) -> Sketch:
        """The chart as a sketch that may get more clues anywhere."""

    def reopened(self, sketch: Sketch[C], site: Site) -> Sketch:
        """The sketch with a ? in place of one clue, or without one fixed mark. It keeps all its solutions."""

    def fullest(self, sketch: Sketch[C]) -> Puzzle:
        """A chart that passes the provers' arithmetic if any way to finish the sketch does."""


class Proposer(Protocol[C]):
    """The generator. What it proposes is graded and proved elsewhere."""

    def check_request(self, request: Request[C]) -> None: ...
    def notes(self, request: Request[C]) -> list[str]:
        """What the request implies that the user may not expect."""

    def propose(self, request: Request[C], rng: Rng, budget: Budget, near: C | None = None) -> Puzzle | None:
        """One try. `near` is an earlier proposal, to change a little instead of starting afresh."""

    def finishes(self, request: Request[C], most: int) -> list[Puzzle] | None:
        """Every way to finish the request's sketch, unique or not. None if there are more than `most`."""

    def clue_count(self, chart: C) -> int: ...
    def traits(self, chart: C, solution: Any) -> list[Hashable]:
        """What a player would notice as alike in two charts. Twins have the same."""


class Edits(Protocol[C]):
    """Small changes to a chart, for mending one."""

    def clues(self, chart: C) -> Clues: ...
    def pattern(self, chart: C) -> Mapping[Site, object]: ...
    def with_clues(self, chart: C, new: Clues) -> Puzzle: ...
    def removals(self, chart: C) -> Iterable[Removal]: ...
    def single_edits(self, chart: C) -> Iterator[Clues]: ...
    def repair(self, chart: C, solution: Solution, rng: Rng, budget: Budget) -> Clues | None: ...
    def describe(self, old: C, new: C) -> list[str]: ...
    def blame(self, chart: C, parts: Sequence[Any]) -> Blame: ...


@dataclass(frozen=True, kw_only=True)
class Kit(Generic[C]):
    chart: type[Puzzle]
    game: type[Play[Any, Any]]

    title: str
    other_names: tuple[str, ...] = ()
    rules: Sequence[str]
    technique_titles: Mapping[str, str]
    """For players, by each technique's name."""
    example: Puzzle
    example_solution: Solution
    example_note: str

    text: TextFormat[C]
    other_sites: OtherSites[C]
    answers: Answers[C]

    text_picture: Callable[..., str]
    """A chart in the terminal, perhaps with a solution and with cells in brackets."""
    sketch_picture: Callable[[Sketch[C], Sequence[Any], Sequence[Any]], str]
    """A sketch in the terminal, with the facts that reasoning finds and those that only search does."""
    sketch_key: str
    paper_picture: Callable[..., Picture]
    """As `text_picture`, for paper."""
    pencil_picture: Callable[[C, Layers, Sequence[Figure]], Picture]
    """The chart with pencil marks on it, over the given shading."""
    case_picture: Callable[[C, Layers, Sequence[Case], Case], Picture]
    """One of the cases that a step weighs, cropped to the part of the board that they all lie in."""
    pencil_key: Callable[[Ink], Sequence[Sample]]
    """Each kind of mark in this ink, for someone who sees them for the first time."""
    differences: Callable[[Solution, Solution], list[Cell]]

    candidates: Callable[[C], Candidates]
    """The fast solver."""
    reasoner: Callable[[C], Reasoner]
    """The techniques."""
    sketches: Sketches[C]

    proposer: Proposer[C]
    edits: Edits[C]
    seam_rule_fault: Callable[[C, Solution, Callable[[Any], bool]], str | None] | None = None
    """Only for a game with a seam rule. It gets a unique chart, its solution, and a test for ambiguity."""

    @property
    def name(self) -> str:
        return self.chart.game

    @property
    def techniques(self: "Kit") -> Sequence[Technique]:
        return self.reasoner(self.example).techniques

    @property
    def technique_names(self: "Kit") -> list[str]:
        """The lightest first."""
        return [*(technique.name for technique in self.techniques), WHAT_IF]

    def check_techniques(self, key: str, names: Iterable[str]) -> None:
        for name in (name for name in names if name not in self.technique_names):
            advice = advice_for(name, self.technique_names, {})
            raise RequestError(f"`{key}`: {quote(name)} is not a technique of {self.title}; {advice}")

    def svg(self, chart: Puzzle) -> str:
        return svg(self.paper_picture(chart))
