"""What a chart or a sketch forces. Solutions may be far too many to list, so a solver is asked about each mark.

Nothing here takes part in calling a chart unique.
"""

from contextlib import suppress
from dataclasses import dataclass, field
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
from chartkit.grid import Cell
from chartkit.sketch import Sketch
from proofs.judges import judges_of
from proofs.sat import SatSolver

SEARCH_STEPS = 100
"""About as long as one step of the SAT solver takes."""


class NoSolutionError(Exception):
    """The sketch has no solution, however it is finished."""

    def __init__(self, reason: str, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(reason)
        self.cells = cells


class Example(NamedTuple):
    """One solution of a sketch."""

    reasoner: Reasoner
    page: Page
    """Some marks that hold in every solution."""
    true: int
    """The SAT solver's true variables. The first are the marks."""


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
    example: Example = field(repr=False, compare=False)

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


def facts_of(sketch: Sketch, budget: Budget) -> Facts:
    """Raises NoSolutionError, or OutOfBudgetError if the time runs out before any solution is known."""
    reasoner, reasoned = _start(sketch, budget)
    known, complete = reasoned, False
    with SatSolver(kit_of(sketch.chart).sketches.clauses(reasoner, reasoned), budget) as solver:
        true = _some_solution(solver, reasoner, reasoned, budget)
        suspects = [pair for pair in reasoner.suppositions(reasoned) if true & pair[1]]
        with suppress(OutOfBudgetError):
            while suspects:
                supposed, suspect = suspects.pop()
                if (other := _solution(solver, reasoner, reasoner.draw(known, supposed), supposed, budget)) is None:
                    solver.add([suspect.bit_length()])
                    known = reasoner.draw(known, suspect)
                else:
                    suspects = [pair for pair in suspects if other & pair[1]]
            while more := _next_marks(reasoner, reasoned, known.drawn & ~reasoned.drawn, budget):
                reasoned = _glanced(reasoner, reasoner.draw(reasoned, more), budget)
            complete = True
    marks, by_reasoning = (reasoner.marks(reasoner.blank, page.drawn) for page in (known, reasoned))
    open_cells, own_bits = tuple(reasoner.open_cells(known)), tuple(map(reasoner.bits_of, marks))
    return Facts(marks, by_reasoning, open_cells, complete, own_bits, Example(reasoner, known, true))


def first_facts(sketch: Sketch, budget: Budget) -> tuple[Mark, ...]:
    """What plain looks give. It is quick, and holds if there is any solution at all. Raises as `facts_of` does."""
    reasoner, page = _start(sketch, budget)
    return reasoner.marks(reasoner.blank, page.drawn)


def require_solution(sketch: Sketch, budget: Budget) -> Example:
    """Raises NoSolutionError, or OutOfBudgetError."""
    reasoner, page = _start(sketch, budget)
    with SatSolver(kit_of(sketch.chart).sketches.clauses(reasoner, page), budget) as solver:
        return Example(reasoner, page, _some_solution(solver, reasoner, page, budget))


def _start(sketch: Sketch, budget: Budget) -> tuple[Reasoner, Page]:
    sketching = kit_of(sketch.chart).sketches
    if objection := judges_of(sketch.chart).objection(sketching.fullest(sketch)):
        raise NoSolutionError(f"whatever fills the ?, {objection.text}", objection.cells)
    reasoner = sketching.reasoner(sketch)
    return reasoner, _glanced(reasoner, reasoner.page_with(sketch.fixed), budget)


def _some_solution(solver: SatSolver, reasoner: Reasoner, page: Page, budget: Budget) -> int:
    if (found := _solution(solver, reasoner, page, 0, budget)) is None:
        raise NoSolutionError("what is final has no solution, whatever fills the rest")
    return found


def _solution(solver: SatSolver, reasoner: Reasoner, page: Page, supposed: int, budget: Budget) -> int | None:
    """The marks of a solution of the page, if it has one. `supposed` are those that the SAT solver has not been told.

    The two solvers take turns, since each is at times hopeless where the other is quick: SAT cannot count an area.
    """
    for turn in count(1):
        budget.spend(turn)
        with suppress(OutOfBudgetError):
            true = solver.solve([bit + 1 for bit in bits(supposed)], budget.part(turn))
            return None if true is None else sum(1 << literal - 1 for literal in true if literal > 0)
        with suppress(OutOfBudgetError):
            if next(reasoner.candidates.search(page.live, budget.part(SEARCH_STEPS * turn)), None) is None:
                return None
    raise AssertionError("the turns never end")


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
