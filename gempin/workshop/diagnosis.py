"""The designer's bench: what is wrong with a chart, and what would mend it."""

from dataclasses import dataclass, field
from itertools import islice

from catalog.examining import seam_rule_fault
from catalog.kits import kit_of
from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.errors import OutOfBudgetError, quote
from chartkit.grid import Cell, is_integer
from chartkit.puzzle import Puzzle, Solution
from gempin.workshop.fixes import Fix, fixes
from proofs.cores import conflict
from proofs.judges import judges_of
from proofs.verdict import DEFAULT_TIMEOUT, DisputedError, Verdict, decided, verify

SOLUTION_CAP = 1000
FIX_COUNT = 3
SEARCH_STEPS = 20_000
OPEN_CELL_STEPS = 500


@dataclass
class Inspection:
    """Which fields are filled depends on the verdict."""

    verdict: Verdict
    reason: str | None = None
    """Why the chart is impossible, undecided or disputed."""
    cells: tuple[Cell, ...] = ()
    """The open cells of an ambiguous chart, or those where an impossible one fails."""
    fixes: list[Fix] = field(default_factory=list)
    solution_count: int | None = None
    count_complete: bool = False
    """Whether `solution_count` is all of them."""
    conflict: tuple[str, ...] = ()
    """A minimal set of numbers that conflict, or of panes that cannot be covered."""
    grade: Grade | None = None
    removable: list[str] = field(default_factory=list)
    """The numbers or pins of a unique chart that could go, each on its own."""
    seam_rule_matters: bool | None = None
    seam_rule_fault: str | None = None
    timed_out: bool = False
    """True if the time ran out after the verdict, so that the rest is incomplete."""

    def __bool__(self) -> bool:
        return self.verdict == "unique"


def inspect(chart: Puzzle, *, max_fixes: int = FIX_COUNT, timeout: float | None = DEFAULT_TIMEOUT) -> Inspection:
    """Prove a chart and diagnose it, within `timeout` seconds. Up to `max_fixes` are offered, each proved unique.

    >>> import gyoku
    >>> inspect(gyoku.Chart.from_code("g4_05z825416zj6")).fixes[0].edits
    ('add a 1 above column 1',)
    """
    if not is_integer(max_fixes) or max_fixes < 0:
        raise ValueError(f"max_fixes must be 0 or more, not {quote(max_fixes)}")
    budget = Budget(seconds=timeout)
    result = verify(chart, timeout=timeout)
    found = Inspection(result.verdict, result.reason)
    try:
        if result:
            _unique(chart, result.solutions[0], found, budget)
        elif result.verdict in ("ambiguous", "impossible"):
            solutions = list(result.solutions)
            if solutions:
                _ambiguous(chart, solutions, found, budget)
            else:
                _impossible(chart, found, budget)
            for _, fix in zip(range(max_fixes), fixes(chart, solutions, budget)):
                found.fixes.append(fix)
    except OutOfBudgetError:
        found.timed_out = True
    except DisputedError as error:
        return Inspection("disputed", str(error))
    return found


def _unique(chart: Puzzle, solution: Solution, found: Inspection, budget: Budget) -> None:
    kit = kit_of(chart)
    if kit.seam_rule_fault:
        found.seam_rule_fault = seam_rule_fault(chart, solution, budget)
        found.seam_rule_matters = found.seam_rule_fault is None
    found.grade = kit_of(chart).grade(chart, budget)
    for name, clues in kit.edits.removals(chart):
        without = decided(kit.edits.with_clues(chart, clues), budget)
        if without and without.solutions[0] == solution:
            found.removable.append(name)


def _ambiguous(chart: Puzzle, solutions: list[Solution], found: Inspection, budget: Budget) -> None:
    """Counts the solutions, adds those that it meets to `solutions`, and finds the open cells."""
    kit = kit_of(chart)
    candidates = kit.candidates(chart)
    found.cells = tuple(kit.differences(*solutions))
    found.solution_count, found.count_complete = 2, False
    met: list[int] = []
    try:
        for live in candidates.search(candidates.start, Budget(steps=SEARCH_STEPS, seconds=budget.as_timeout())):
            if len(met) == SOLUTION_CAP:
                break
            met.append(live)
        else:
            found.count_complete = True
    except OutOfBudgetError:
        pass  # The count stands as a lower bound.
    found.solution_count = max(2, len(met))
    if not met:
        return
    shared = met[0]
    for live in met:
        shared &= live
    # The solutions met first differ in one corner only, so ask about each of the other cells.
    for candidate in bits(0 if found.count_complete else shared):
        budget.spend()
        if shared >> candidate & 1:
            search = candidates.search(candidates.start ^ 1 << candidate, Budget(steps=OPEN_CELL_STEPS), met[0])
            try:
                met += islice(search, 1)
            except OutOfBudgetError:
                continue
            shared &= met[-1]
    solutions += map(candidates.solution, met)
    found.cells = tuple(sorted({cell for other in solutions for cell in kit.differences(solutions[0], other)}))


def _impossible(chart: Puzzle, found: Inspection, budget: Budget) -> None:
    if objection := judges_of(chart).objection(chart):
        found.cells = objection.cells
    else:
        blame = kit_of(chart).edits.blame(chart, conflict(chart, budget))
        found.reason, found.conflict, found.cells = blame.text, blame.parts, blame.cells
