"""Proving a chart for print: its verdict, its grade and, if wanted, its steps."""

from typing import NamedTuple

from catalog.assessment import assess
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle
from gempin.analysis.scores import Solve
from gempin.printing.charts import PrintedChart
from gempin.printing.request import PrintRequest
from proofs.verdict import Verdict


class Proved(NamedTuple):
    verdict: Verdict
    printed: PrintedChart

    def objection(self, options: PrintRequest) -> str | None:
        """Why it may not be printed."""
        if self.verdict == "unique" or (options.draft and self.verdict != "disputed"):
            return None
        return self.verdict if self.verdict == "disputed" else f"{self.verdict}; `draft` prints it all the same"


def proved(chart: Puzzle, with_steps: bool, timeout: float | None) -> Proved:
    budget, found = Budget(seconds=timeout), assess(chart, timeout=timeout)
    try:
        if found.grade:
            steps = Solve(chart, budget).steps() if with_steps else ()
            return Proved("unique", PrintedChart(chart, found.grade, found.result.solutions[0], steps))
    except OutOfBudgetError:
        return Proved("undecided", PrintedChart(chart, "draft: undecided"))
    return Proved(found.result.verdict, PrintedChart(chart, f"draft: {found.result.verdict}"))
