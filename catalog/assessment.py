"""Proving a chart and grading it. A catalog also asks whether its seam rule matters, and whether it is fair."""

from dataclasses import dataclass
from functools import partial

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.fairness import find_why_slog
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from proofs.verdict import DisputedError, Result, is_ambiguous, verify


@dataclass(frozen=True)
class Assessment:
    """The grade and the seam rule are known only if the chart is unique."""

    result: Result
    grade: Grade | None = None
    seam_fault: str | None = None
    slog: str | None = None


def assess(
    chart: Puzzle, timeout: float | None, *, certificate: bool = False, seams: bool = False, slog: bool = False
) -> Assessment:
    budget = Budget(seconds=timeout)
    result = verify(chart, timeout=timeout, certificate=certificate)
    if not result:
        return Assessment(result)
    try:
        kit, fault = kit_of(chart), None
        if seams and kit.seam_rule_fault:
            fault = kit.seam_rule_fault(chart, result.solutions[0], partial(is_ambiguous, budget=budget))
        grade = kit.grade(chart, budget)
        return Assessment(result, grade, fault, _slog(chart, grade, budget) if slog else None)
    except OutOfBudgetError as error:
        return Assessment(Result("undecided", reason=f"the chart is unique, but {error} in grading it"))
    except DisputedError as error:
        return Assessment(Result("disputed", reason=str(error)))


def _slog(chart: Puzzle, grade: Grade, budget: Budget) -> str | None:
    """It is only a warning, so running out of time here does not cost the chart its verdict."""
    try:
        return find_why_slog(kit_of(chart).reasoner(chart), grade, chart.shape, budget)
    except OutOfBudgetError:
        return "its what-ifs could not even be counted within the time limit"
