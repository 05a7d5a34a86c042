"""A chart's grade, and its solve step by step."""

from dataclasses import dataclass

from catalog.kits import kit_of
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.deduction import Step, solve_by_steps
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle
from proofs.verdict import DEFAULT_TIMEOUT, Verdict, verify


@dataclass(frozen=True)
class Explanation:
    """Only a unique chart has a grade, a score and steps. An unfair one's steps go as far as they can."""

    verdict: Verdict
    grade: Grade | None = None
    score: int | None = None
    """Orders the charts of one grade and size."""
    steps: tuple[Step, ...] = ()
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.verdict == "unique"


def explain(chart: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT) -> Explanation:
    """Prove the chart, and then solve it as a person would, within `timeout` seconds.

    >>> import gyoku
    >>> explain(gyoku.Chart.from_code("g4_1zysfg3a1hd6")).grade
    'easy'
    """
    budget = Budget(seconds=timeout)
    result = verify(chart, timeout=timeout)
    if not result:
        return Explanation(result.verdict, reason=result.reason)
    try:
        steps, _ = solve_by_steps(kit_of(chart).reasoner(chart), budget)
        return Explanation("unique", kit_of(chart).grade(chart, budget), score_of(chart, budget), tuple(steps))
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"the chart is unique, but {error} in grading it")


def score_of(chart: Puzzle, budget: Budget) -> int:
    """The weight of the steps. They are taken on one fixed twin, so that all twins score the same."""
    twin = min(chart.twins(), key=lambda each: each.code)
    return sum(step.weight for step in solve_by_steps(kit_of(chart).reasoner(twin), budget)[0])
