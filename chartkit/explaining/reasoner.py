"""What a game supplies so that it can be solved with a pencil.

A page is the marks drawn so far, and nothing is remembered beside it. Marks are the bits of an integer. A place is
what a person looks at in one go, such as a line, and is known by its index.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from chartkit.bitsets import union
from chartkit.explaining.steps import Case, Mark, Step
from chartkit.grid import Cell
from chartkit.solving.candidates import Candidates

MAX_WORDS = 45
MAX_CASES = 10

BROKEN = -1
"""What a look gives at a place that nothing fits."""

ANY = -1
"""All marks."""


class Page(NamedTuple):
    drawn: int
    live: int
    """The candidates that the drawn marks do not directly forbid. It follows from them, and adds nothing."""


class Reason(NamedTuple):
    """Why a step holds: a clause to follow its conclusion, and the evidence."""

    text: str
    focus: Iterable[Cell]
    cells: Iterable[Cell] = ()
    """Further cells to look at."""
    cases: Sequence[Case] = ()


class Finding(NamedTuple):
    """A step that could be taken. Most never are, so a reason that takes work can be made on demand."""

    weight: int
    """How much a person must weigh to see it."""
    draws: int
    at: Cell
    why: Reason | Callable[[], Reason]
    is_whole: bool = False
    """Whether its marks make sense only all together."""

    def reason(self) -> Reason:
        return self.why if isinstance(self.why, Reason) else self.why()


class Placing(NamedTuple):
    """Something that a player puts on the board itself."""

    cells: tuple[Cell, ...]
    sign: str
    """What goes on each of the cells, in a game where that varies."""
    marks: int
    name: str


@dataclass(frozen=True)
class Technique:
    name: str
    least: int
    """The smallest weight that it gives."""
    find: Callable[[Any, Page, int, int], Iterable[Finding]]
    """Given the reasoner, the page, a place, and the marks that are of interest."""
    scope: Literal["near", "deep", "board"] = "near"
    """`near` finds a part of what a look at the place gives, and `deep` of what a deep look gives. `board` ignores
    the place."""
    together: str | None = None
    """The reason for several findings at once, if a person takes them in one glance."""
    needs_a_piece: bool = False
    """Whether it works only from a gem or a relic that is settled, and so is never part of a break-in."""
    sight: int = 0
    """How far from a place a new mark can change its findings there, as `Reasoner.touched` counts."""
    looks_further: bool = False
    """Whether it does so where it has found something. Such a finding is not kept."""


class Reasoner(ABC):
    candidates: Candidates
    techniques: Sequence[Technique]
    """By rising `least`."""
    reach: Sequence[int]
    """For each place, the candidates that a look at it depends on."""
    place_bits: Sequence[int]
    """For each place, its bit in a set of places. They rise."""
    place_at: Mapping[int, int] | Sequence[int]
    """The place, by the position of its bit."""
    avoids: Collection[str] = ()
    """The techniques that this solver does not know. They are not among `techniques`."""

    def forget(self, names: Collection[str]) -> None:
        """From now on, the reasoner solves as a person who does not know these techniques."""
        self.avoids, self.techniques = names, [each for each in self.techniques if each.name not in names]

    @property
    def blank(self) -> Page:
        return Page(0, self.candidates.start)

    @property
    def deep_reach(self) -> Sequence[int]:
        """As `reach`, for a deep look. Empty in a game that has none."""
        return ()

    @abstractmethod
    def draw(self, page: Page, marks: int) -> Page: ...

    @abstractmethod
    def implied(self, page: Page, place: int, deep: bool) -> int:
        """All the new marks that one place gives, or BROKEN. It is quick, and has no words."""

    def look(self, page: Page, place: int, deep: bool) -> int:
        """As much of what a place implies as the techniques find."""
        if not self.avoids:
            return self.implied(page, place, deep)
        deep = deep and any(each.scope == "deep" for each in self.techniques)
        if (everything := self.implied(page, place, deep)) in (0, BROKEN):
            return everything
        scopes = {"near": self.implied(page, place, deep=False), "deep": deep}
        return self.found_by((each for each in self.techniques if scopes.get(each.scope)), page, place) & everything

    def found_by(self, techniques: Iterable[Technique], page: Page, place: int) -> int:
        """All the marks that these techniques find at a place."""
        return union(finding.draws for each in techniques for finding in each.find(self, page, place, ANY))

    def looks(self, page: Page, struck: int, deep: bool, among: int = ANY) -> Iterator[tuple[int, int]]:
        """The places within reach of these candidates that give something, in order, with what they give."""
        for place, (reach, bit) in enumerate(zip(self.reach, self.place_bits)):
            if reach & struck and bit & among and (new := self.look(page, place, deep)):
                yield place, new

    @abstractmethod
    def distinct_places(self, page: Page) -> int:
        """All places, less some that the marks have made one with an earlier place."""

    @abstractmethod
    def touched(self, page: Page, marks: int, sights: Iterable[int]) -> Mapping[int, int]:
        """For each sight, the places whose findings these marks may have changed. The page has them."""

    def threatened(self, page: Page, struck: int) -> int:
        """The candidates that a deep look may rule out, now that these are struck."""
        return 0

    @abstractmethod
    def contradiction(self, page: Page, place: int) -> Reason:
        """Why nothing fits a broken place, as a whole sentence."""

    @abstractmethod
    def suppositions(self, page: Page) -> Iterator[tuple[int, int]]:
        """Each single mark that could be supposed, with what to draw if it fails."""

    @abstractmethod
    def marks(self, page: Page, draws: int) -> tuple[Mark, ...]: ...

    @abstractmethod
    def last_cell(self, draws: int) -> Cell:
        """The first cell of the last of their marks, where the eye then rests."""

    @abstractmethod
    def bits_of(self, mark: Any) -> int: ...

    @abstractmethod
    def conclusion(self, page: Page, draws: int, brief: bool) -> str:
        """The start of a sentence that says what is drawn. A brief one counts where the other lists."""

    @abstractmethod
    def placings(self, page: Page) -> list[Placing]:
        """All that the marks settle far enough to be put on the board."""

    @abstractmethod
    def pieces_settled(self, page: Page) -> int:
        """How many gems or relics the marks settle."""

    @abstractmethod
    def open_cells(self, page: Page) -> list[Cell]:
        """The cells whose part in the solution the marks leave open."""

    def page_with(self, marks: Iterable[Mark]) -> Page:
        return self.draw(self.blank, union(map(self.bits_of, marks)))

    def step(self, page: Page, technique: str, draws: int, weight: int, reason: Reason, choice: int = 0) -> Step:
        """A step in words, with its conclusion first."""
        text = f"{self.conclusion(page, draws, brief=False)}: {reason.text}." if draws else reason.text
        if draws and len(text.split()) > MAX_WORDS:
            text = f"{self.conclusion(page, draws, brief=True)}: {reason.text}."
        marks, focus = self.marks(page, draws), tuple(sorted(set(reason.focus)))
        cells = tuple(sorted({*focus, *reason.cells, *(cell for mark in marks for cell in mark.cells)}))
        cases = tuple(reason.cases) if len(reason.cases) <= MAX_CASES else ()
        return Step(technique, text, cells, weight, marks, focus, cases, open=choice)

    def in_sight(self, step: Step) -> set[Cell]:
        """The cells whose marks a step may rest on."""
        return set(step.cells)

    def drawn_by(self, step: Step) -> int:
        return union(map(self.bits_of, step.marks))
