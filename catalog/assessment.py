"""All that a catalog asks about one chart: its verdict, its grade, and whether the seam rule matters."""

from dataclasses import dataclass
from functools import partial

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.fairness import find_why_slog
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from proofs.verdict import DEFAULT_TIMEOUT, DisputedError, Result, is_ambiguous, verify


@dataclass(frozen=True)
class Assessment:
    """The grade and the seam rule are known only if the chart is unique."""

    result: Result
    grade: Grade | None = None
    seam_fault: str | None = None
    slog: str | None = None


def assess(
    chart: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT, certificate: bool = False, with_slog: bool = False
) -> Assessment:
    budget = Budget(seconds=timeout)
    result = verify(chart, timeout=timeout, certificate=certificate)
    if not result:
        return Assessment(result)
    try:
        kit = kit_of(chart)
        fault = kit.seam_rule_fault and kit.seam_rule_fault(
            chart, result.solutions[0], partial(is_ambiguous, budget=budget)
        )
        grade = kit.grade(chart, budget)
        return Assessment(result, grade, fault, _slog(chart, grade, budget) if with_slog else None)
    except OutOfBudgetError as error:
        return Assessment(Result("undecided", reason=f"{error} in checking the grade and the seam rule"))
    except DisputedError as error:
        return Assessment(Result("disputed", reason=str(error)))


def _slog(chart: Puzzle, grade: Grade, budget: Budget) -> str | None:
    """It is only a warning, so running out of time here does not cost the chart its verdict."""
    try:
        return find_why_slog(kit_of(chart).reasoner(chart), grade, chart.shape, budget)
    except OutOfBudgetError:
        return "its what-ifs could not even be counted within the time limit"
