"""Why a chart is impossible: a minimal set of its numbers or panes that cannot all be satisfied."""

from collections.abc import Hashable

from chartkit.budget import Budget
from chartkit.puzzle import Puzzle
from proofs.judges import judges_of
from proofs.sat import SatSolver


def conflict(chart: Puzzle, budget: Budget) -> list[Hashable]:
    """The keys of parts of the CNF that conflict, though any fewer would not. Empty if there is a solution."""
    formula = judges_of(chart).formula(chart)
    clauses = list(formula.clauses)
    # Each part gets a switch, and holds only while that is assumed.
    keys = dict(enumerate(formula.parts, start=formula.variables + 1))
    for switch, key in keys.items():
        for place in formula.parts[key]:
            clauses[place] = (*clauses[place], -switch)
    with SatSolver(clauses, budget) as solver:
        if solver.solve(list(keys)) is not None:
            return []
        needed = sorted(solver.core())
        for switch in list(needed):
            if switch in needed and solver.solve([other for other in needed if other != switch]) is None:
                needed = sorted(solver.core())
    return [keys[switch] for switch in needed]
