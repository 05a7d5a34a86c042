"""From a chart to a plate for printing: its proof, its grade and, if wanted, its steps."""

from typing import NamedTuple

from catalog.examining import examine
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle
from gempin.printing.edition import Edition
from gempin.printing.plates import Plate
from gempin.workshop.explaining import steps_of
from proofs.verdict import Verdict


class Proved(NamedTuple):
    verdict: Verdict
    plate: Plate

    def objection(self, edition: Edition) -> str | None:
        """Why it may not be printed."""
        if self.verdict == "unique" or (edition.draft and self.verdict != "disputed"):
            return None
        return self.verdict if self.verdict == "disputed" else f"{self.verdict}; --draft prints it all the same"


def proved(chart: Puzzle, with_steps: bool, timeout: float | None) -> Proved:
    budget, found = Budget(seconds=timeout), examine(chart, timeout=timeout)
    try:
        if found.grade:
            steps = steps_of(chart, budget) if with_steps else ()
            return Proved("unique", Plate(chart, found.grade, found.result.solutions[0], steps))
    except OutOfBudgetError:
        return Proved("undecided", Plate(chart, "draft: undecided"))
    return Proved(found.result.verdict, Plate(chart, f"draft: {found.result.verdict}"))
