"""What a chart or a sketch forces. Solutions may be far too many to list, so a solver is asked about each mark.

Nothing here takes part in calling a chart unique.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import plain_step
from chartkit.explaining.reasoner import BROKEN, Page, Reasoner
from chartkit.explaining.steps import Mark
from chartkit.explaining.what_ifs import failing_among, refutable
from chartkit.games import kit_of
from chartkit.grid import Cell, cell_name
from chartkit.sketch import Sketch
from chartkit.words import short_listing
from proofs.judges import judges_of
from proofs.sat import SatSolver

SEARCH_STEPS = 100
"""About as long as one step of the SAT solver takes."""

MOST_PAIRS = 100
RIVAL_STEPS, SAT_STEPS = 300, 5
MOST_NAMED = 12


class NoSolutionError(Exception):
    """The sketch has no solution, however it is finished."""

    def __init__(self, reason: str, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(reason)
        self.cells = cells


class Solving(NamedTuple):
    """A sketch's SAT solver stays open, since building it takes longer than most questions to it."""

    sketch: Sketch
    reasoner: Reasoner
    page: Page
    """These marks hold in every solution."""
    solver: SatSolver
    variables: set[int]
    """These stand for the marks that are still open."""
    example: int = 0
    """One solution has these of them."""


@dataclass(frozen=True)
class Facts:
    marks: tuple[Mark, ...]
    """They hold in every solution."""
    reasoned: tuple[Mark, ...]
    """As much of them as `explain --so-far` reaches."""
    open_cells: tuple[Cell, ...]
    complete: bool
    """False if the time ran out. The marks still hold, but there may be more, and more of them may be reasoned."""
    bits: tuple[int, ...]
    """Each of the marks as its reasoner holds it."""

    @property
    def searched(self) -> tuple[Mark, ...]:
        return searched(self.marks, self.reasoned)

    def beyond(self, other: "Facts") -> list[Mark]:
        """The marks that say something that the other facts, of a board of the same size, do not."""
        known = sum(other.bits)
        return [mark for mark, own in zip(self.marks, self.bits) if own & ~known]


def searched(marks: tuple[Mark, ...], reasoned: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """The marks that reasoning does not reach, or reaches only in part."""
    reached = set(reasoned)
    return tuple(mark for mark in marks if mark not in reached)


@contextmanager
def solving(sketch: Sketch, budget: Budget) -> Iterator[Solving]:
    """It raises NoSolutionError, or OutOfBudgetError if the time runs out before any solution is known."""
    reasoner, page = _start(sketch, budget)
    with SatSolver(kit_of(sketch.chart).sketches.clauses(reasoner, page), budget) as solver:
        variables = {bit + 1 for _, opposite in reasoner.suppositions(page) for bit in bits(opposite)}
        opened = Solving(sketch, reasoner, page, solver, variables)
        if (example := _solution(opened, page, 0, budget)) is None:
            raise NoSolutionError("what is final has no solution, whatever fills the rest")
        yield opened._replace(example=example)


def facts_of(sketch: Sketch, budget: Budget) -> Facts:
    with solving(sketch, budget) as opened:
        return facts_from(opened, budget)


def facts_from(opened: Solving, budget: Budget) -> Facts:
    _, reasoner, reasoned, solver, _, example = opened
    known, complete = reasoned, False
    suspects = [pair for pair in reasoner.suppositions(reasoned) if example & pair[1]]
    with suppress(OutOfBudgetError):
        while suspects:
            supposed, suspect = suspects.pop()
            if (other := _solution(opened, reasoner.draw(known, supposed), supposed, budget)) is None:
                solver.add([suspect.bit_length()])
                known = reasoner.draw(known, suspect)
            else:
                suspects = [pair for pair in suspects if other & pair[1]]
        while more := _next_marks(reasoner, reasoned, known.drawn & ~reasoned.drawn, budget):
            reasoned = _glanced(reasoner, reasoner.draw(reasoned, more), budget)
        complete = True
    marks, by_reasoning = (reasoner.marks(reasoner.blank, page.drawn) for page in (known, reasoned))
    return Facts(marks, by_reasoning, tuple(reasoner.open_cells(known)), complete, tuple(map(reasoner.bits_of, marks)))


def first_facts(sketch: Sketch, budget: Budget) -> tuple[Mark, ...]:
    """What plain looks give. It is quick, and holds if there is any solution at all. Raises as `facts_of` does."""
    reasoner, page = _start(sketch, budget)
    return reasoner.marks(reasoner.blank, page.drawn)


def _start(sketch: Sketch, budget: Budget) -> tuple[Reasoner, Page]:
    sketching = kit_of(sketch.chart).sketches
    if objection := judges_of(sketch.chart).objection(sketching.fullest(sketch)):
        raise NoSolutionError(f"whatever fills the ?, {objection.text}", objection.cells)
    reasoner = sketching.reasoner(sketch)
    return reasoner, _glanced(reasoner, reasoner.page_with(sketch.fixed), budget)


def _solution(opened: Solving, page: Page, supposed: int, budget: Budget) -> int | None:
    """The marks of a solution of the page, if it has one. `supposed` are those that the SAT solver has not been told.

    The two solvers take turns, since each is at times hopeless where the other is quick: SAT cannot count an area.
    """
    for turn in count(1):
        budget.spend(turn)
        with suppress(OutOfBudgetError):
            true = opened.solver.solve([bit + 1 for bit in bits(supposed)], budget.part(turn))
            return None if true is None else _as_bits(true & opened.variables)
        with suppress(OutOfBudgetError):
            if next(opened.reasoner.candidates.search(page.live, budget.part(SEARCH_STEPS * turn)), None) is None:
                return None
    raise AssertionError("the turns never end")


def _as_bits(variables: set[int]) -> int:
    return sum([1 << variable - 1 for variable in variables])


def _glanced(reasoner: Reasoner, page: Page, budget: Budget) -> Page:
    """The page with all that plain looks give. It spares the solver most of its questions."""
    places = range(len(reasoner.reach))
    first, waiting = page, list(places)
    while waiting:
        budget.spend()
        before = page
        for place in waiting:
            if (new := reasoner.look(page, place, deep=False)) == BROKEN:
                reason = reasoner.contradiction(page, place)
                lead = "" if page == first else "after the marks that are forced, "
                raise NoSolutionError(lead + reason.text[0].lower() + reason.text[1:-1], tuple(reason.focus))
            page = reasoner.draw(page, new)
        changed = before.live ^ page.live
        waiting = [place for place in places if reasoner.reach[place] & changed]
    return page


def _next_marks(reasoner: Reasoner, page: Page, wanted: int, budget: Budget) -> int:
    """Some of the wanted marks that reasoning reaches next. They are true, so no other is worth trying."""
    if not wanted:
        return 0
    pairs = [pair for pair in reasoner.suppositions(page) if pair[1] & wanted]
    settled = reasoner.candidates.settle(page.live)
    # The first mark is usually enough to set plain looks going again, and far cheaper than finding all.
    for _, opposite in failing_among(reasoner, page, settled, pairs, budget):
        return opposite
    if step := plain_step(reasoner, page, (0, 0), budget):
        return reasoner.drawn_by(step)
    return sum(opposite for _, opposite in refutable(reasoner, page, pairs, budget))


def doomed_cells(opened: Solving, budget: Budget) -> tuple[Cell, ...]:
    """The solutions differ in these, whatever fills the ?. Only a yes is sure. The solver is of no use afterwards."""
    sketch, reasoner, page, solver, variables, example = opened
    sketches = kit_of(sketch.chart).sketches
    cells: set[Cell] = set()
    with suppress(OutOfBudgetError):
        for _ in range(MOST_PAIRS):
            answer = reasoner.draw(page, example).live
            if not (found := sketches.hidden_rival(reasoner, sketch, answer, budget.part(RIVAL_STEPS))):
                break
            cause, differing = found
            cells.update(differing)
            solver.add([-1 - bit for bit in bits(cause)])
            if (model := solver.solve([], budget.part(SAT_STEPS))) is None:
                return tuple(sorted(cells))
            example = _as_bits(model & variables)
    return ()


def why_doomed(cells: tuple[Cell, ...]) -> str:
    names = short_listing(list(map(cell_name, cells)), MOST_NAMED)
    return f"whatever fills the ?, a finished part has several solutions; they differ in {names}"
