"""A chart's grade, and its solve step by step."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from catalog.kits import kit_of
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.deduction import deduce
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch
from chartkit.steps import Step
from chartkit.words import plural
from gempin.printing.walkthrough import SUFFIXES, Walk, notebook_html, write_walkthrough
from gempin.workshop.facts import NoSolutionError, require_solution
from proofs.verdict import DEFAULT_TIMEOUT, Verdict, verify


@dataclass(frozen=True)
class Explanation:
    """Only a unique chart has a grade and a score. The steps of any other, and of an unfair one, stop short."""

    verdict: Verdict | Literal["unfinished"]
    grade: Grade | None = None
    score: int | None = None
    """How much work the solve is for a person."""
    steps: tuple[Step, ...] = ()
    reason: str | None = None
    chart: Puzzle | Sketch | None = field(default=None, repr=False, compare=False)

    @property
    def ending(self) -> str | None:
        """Why the steps stop short of a solution, if they do."""
        if self.chart and not self:
            return "Reasoning stops here: the clues so far lead no further."
        return "Deduction stops here: the rest needs what-ifs inside what-ifs." if self.grade == "unfair" else None

    @property
    def summary(self) -> str:
        """The grade, the score and the number of steps, in words."""
        steps = plural(len(self.steps), "step")
        return f"{self.grade}, score {self.score}, {steps}" if self else f"{steps} so far"

    def _walk(self) -> Walk | None:
        return Walk(as_sketch(self.chart), self.steps, self.summary, self.ending) if self.chart else None

    def _repr_html_(self) -> str | None:
        walk = self._walk()
        return notebook_html(walk) if walk else None

    def __bool__(self) -> bool:
        return self.verdict == "unique"


def explain(chart: Puzzle | Sketch, *, so_far: bool = False, timeout: float | None = DEFAULT_TIMEOUT) -> Explanation:
    """Prove the chart, and then solve it as a person would, within `timeout` seconds.

    With `so_far`, an ambiguous chart or a sketch gets steps too, until reasoning stalls.

    >>> import gyoku
    >>> explain(gyoku.Chart.from_code("g4_1zysfg3a1hd6")).grade
    'easy'
    """
    budget = Budget(seconds=timeout)
    if isinstance(chart, Sketch):
        return _so_far(chart, "unfinished", budget) if so_far else Explanation("unfinished")
    result = verify(chart, timeout=timeout)
    if so_far and result.verdict == "ambiguous":
        return _so_far(chart, "ambiguous", budget)
    if not result:
        return Explanation(result.verdict, reason=result.reason)
    try:
        steps = steps_of(chart, budget)
        return Explanation(
            "unique", kit_of(chart).grade(chart, budget), score_of(chart, budget, steps), steps, chart=chart
        )
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"the chart is unique, but {error} in grading it")


def _so_far(chart: Puzzle | Sketch, verdict: Literal["ambiguous", "unfinished"], budget: Budget) -> Explanation:
    try:
        require_solution(as_sketch(chart), budget)
        return Explanation(verdict, steps=steps_of(chart, budget), chart=chart)
    except NoSolutionError as error:
        return Explanation("impossible", reason=str(error))
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"{error} before reasoning stalled")


def walkthrough(explanations: Explanation | Iterable[Explanation], output: str | os.PathLike[str]) -> list[str]:
    """Write illustrated solves to an `.html` or a `.pdf` file. Returns a note for any text that cannot be printed.

    Raises ValueError for another name, and for a chart that `explain` had no steps for.
    """
    found = [explanations] if isinstance(explanations, Explanation) else list(explanations)
    walks = [walk for each in found if (walk := each._walk())]
    if Path(output).suffix.lower() not in SUFFIXES:
        raise ValueError(f"a walkthrough's name must end in .html or .pdf, and {output} does not")
    if len(walks) < max(1, len(found)):
        raise ValueError("a walkthrough needs at least one chart, and each must have been explained")
    return write_walkthrough(Path(output), walks)


def steps_of(chart: Puzzle | Sketch, budget: Budget) -> tuple[Step, ...]:
    sketch = as_sketch(chart)
    reasoner = kit_of(sketch.chart).sketching.reasoner(sketch)
    return tuple(deduce(reasoner, reasoner.page_with(sketch.fixed), budget))


def score_of(chart: Puzzle, budget: Budget, steps: tuple[Step, ...] = ()) -> int:
    """The work of a solve. It is taken on one fixed twin, so that all twins score the same.

    `steps` are the chart's own, which spare a second solve if it is that twin.
    """
    twin = min(chart.twins(), key=lambda each: each.code)
    return sum(step.weight for step in (steps if steps and twin == chart else steps_of(twin, budget)))
