"""Solving with the fast solver, and grading as a person solves. Only `proofs` may call a chart unique."""

from collections.abc import Iterator
from dataclasses import dataclass

from catalog.registry import kit_of
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.deduction import Step, solve_by_steps
from chartkit.errors import OutOfBudgetError, quote
from chartkit.grid import is_integer
from chartkit.puzzle import Puzzle, Solution
from proofs.verdict import DEFAULT_TIMEOUT, Verdict, verify


@dataclass(frozen=True)
class Solutions:
    solutions: tuple[Solution, ...]
    complete: bool
    """True if there are no others."""
    timed_out: bool = False

    def __iter__(self) -> Iterator[Solution]:
        return iter(self.solutions)

    def __len__(self) -> int:
        return len(self.solutions)

    def __getitem__(self, index: int) -> Solution:
        return self.solutions[index]


def solve(chart: Puzzle, limit: int = 2, *, timeout: float | None = DEFAULT_TIMEOUT) -> Solutions:
    """Up to `limit` solutions."""
    if not is_integer(limit) or limit < 1:
        raise ValueError(f"the limit must be 1 or more, not {quote(limit)}")
    candidates = kit_of(chart).candidates(chart)
    found: list[Solution] = []
    try:
        for live in candidates.search(candidates.start, Budget(seconds=timeout)):
            if len(found) == limit:
                return Solutions(tuple(found), complete=False)
            found.append(candidates.solution(live))
    except OutOfBudgetError:
        return Solutions(tuple(found), complete=False, timed_out=True)
    return Solutions(tuple(found), complete=True)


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
    """Prove the chart, and then solve it as a person would."""
    budget = Budget(seconds=timeout)
    result = verify(chart, timeout=timeout)
    if not result:
        return Explanation(result.verdict, reason=result.reason)
    try:
        steps, _ = solve_by_steps(kit_of(chart).reasoner(chart), budget)
        return Explanation("unique", grade_of(chart, budget), score_of(chart, budget), tuple(steps))
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"the chart is unique, but {error} in grading it")


def grade_of(chart: Puzzle, budget: Budget) -> Grade:
    """The grade of a chart that is known to be unique."""
    candidates = kit_of(chart).candidates(chart)
    return candidates.grade(candidates.start, budget)


def score_of(chart: Puzzle, budget: Budget) -> int:
    """The weight of the steps. They are taken on one fixed twin, so that all twins score the same."""
    twin = min(chart.twins(), key=lambda each: each.code)
    return sum(step.weight for step in solve_by_steps(kit_of(chart).reasoner(twin), budget)[0])
