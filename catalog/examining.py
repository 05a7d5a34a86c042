"""All that a catalog asks about one chart: its verdict, its grade, and whether the seam rule matters."""

from dataclasses import dataclass

from catalog.kits import kit_of
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle, Solution
from proofs.verdict import DEFAULT_TIMEOUT, DisputedError, Result, decided, verify


@dataclass(frozen=True)
class Examination:
    """The grade and the seam rule are known only if the chart is unique."""

    result: Result
    grade: Grade | None = None
    seam_fault: str | None = None


def examine(chart: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT, certificate: bool = False) -> Examination:
    budget = Budget(seconds=timeout)
    result = verify(chart, timeout=timeout, certificate=certificate)
    if not result:
        return Examination(result)
    try:
        fault = seam_rule_fault(chart, result.solutions[0], budget)
        return Examination(result, kit_of(chart).grade(chart, budget), fault)
    except OutOfBudgetError as error:
        return Examination(Result("undecided", reason=f"{error} in checking the grade and the seam rule"))
    except DisputedError as error:
        return Examination(Result("disputed", reason=str(error)))


def seam_rule_fault(chart: Puzzle, solution: Solution, budget: Budget) -> str | None:
    """Why the seam rule does not matter on a unique chart, on the provers' word. None in a game that has none."""
    fault_of = kit_of(chart).seam_rule_fault
    return fault_of(chart, solution, lambda other: decided(other, budget).verdict == "ambiguous") if fault_of else None
