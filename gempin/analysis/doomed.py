"""Sketches that stay ambiguous whatever fills the ?.

That is so if every solution has a second one that no clue at a ? can tell from it. Each pair that is found rules out
all the solutions that share its cause, until none is left, or one has no such second.
"""

from contextlib import suppress

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.games import kit_of
from chartkit.grid import Cell, cell_name
from chartkit.sketch import Sketch
from chartkit.words import short_listing
from gempin.analysis.facts import Example
from proofs.sat import SatSolver

MOST_PAIRS = 100
SEARCH_STEPS, SAT_STEPS = 300, 5
MOST_NAMED = 12


def doomed_cells(sketch: Sketch, example: Example, budget: Budget) -> tuple[Cell, ...]:
    """Where the solutions differ. Empty if it may be finished, and if that takes long to tell: only a yes is sure."""
    sketches, (reasoner, page, true) = kit_of(sketch.chart).sketches, example
    markable = sum(opposite for _, opposite in reasoner.suppositions(page))

    def second_of(marks: int) -> tuple[int, list[Cell]] | None:
        answer = reasoner.draw(page, marks & markable).live
        return sketches.hidden_rival(reasoner, sketch, answer, budget.part(SEARCH_STEPS))

    with suppress(OutOfBudgetError):
        if not (found := second_of(true)):
            return ()
        cells: set[Cell] = set()
        with SatSolver(sketches.clauses(reasoner, page), budget) as solver:
            for _ in range(MOST_PAIRS):
                cause, differing = found
                cells.update(differing)
                solver.add([-1 - bit for bit in bits(cause)])
                if (model := solver.solve([], budget.part(SAT_STEPS))) is None:
                    return tuple(sorted(cells))
                if not (found := second_of(sum(1 << literal - 1 for literal in model if literal > 0))):
                    break
    return ()


def why_doomed(cells: tuple[Cell, ...]) -> str:
    names = short_listing(list(map(cell_name, cells)), MOST_NAMED)
    return f"whatever fills the ?, a finished part has several solutions; they differ in {names}"
