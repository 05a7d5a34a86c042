"""Proving a chart and grading it, in one go."""

from typing import NamedTuple

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from proofs.verdict import Result, verify


class Examination(NamedTuple):
    result: Result
    grade: Grade | None = None
    """Only a unique chart has one."""


def examine(chart: Puzzle, timeout: float | None) -> Examination:
    budget = Budget(seconds=timeout)
    result = verify(chart, timeout=timeout)
    try:
        return Examination(result, kit_of(chart).grade(chart, budget) if result else None)
    except OutOfBudgetError as error:
        return Examination(Result("undecided", reason=f"the chart is unique, but {error} in grading it"))
