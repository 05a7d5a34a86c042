"""A chart's grade, and its solve step by step."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import deduce
from chartkit.explaining.steps import Step
from chartkit.games import kit_of
from chartkit.puzzle import ChartT, Puzzle
from chartkit.sketch import Sketch, as_sketch
from chartkit.solving.candidates import Grade
from chartkit.words import plural
from gempin.analysis.facts import NoSolutionError, require_solution
from gempin.analysis.walkthrough import Walkthrough, notebook_html
from proofs.verdict import DEFAULT_TIMEOUT, Verdict, verify


@dataclass(frozen=True)
class Explanation(Generic[ChartT]):
    """Only a unique chart has a grade and a score. The steps of any other, and of an unfair one, stop short."""

    verdict: Verdict | Literal["unfinished"]
    grade: Grade | None = None
    score: int | None = None
    """How much work the solve is for a person."""
    steps: tuple[Step, ...] = ()
    reason: str | None = None
    chart: ChartT | Sketch[ChartT] | None = field(default=None, repr=False, compare=False)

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

    def _walk(self) -> Walkthrough | None:
        return Walkthrough(as_sketch(self.chart), self.steps, self.summary, self.ending) if self.chart else None

    def _repr_html_(self) -> str | None:
        walk = self._walk()
        return notebook_html(walk) if walk else None

    def __bool__(self) -> bool:
        return self.verdict == "unique"


def explain(
    chart: ChartT | Sketch[ChartT], *, so_far: bool = False, timeout: float | None = DEFAULT_TIMEOUT
) -> Explanation[ChartT]:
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


def _so_far(chart: Puzzle | Sketch, verdict: Literal["ambiguous", "unfinished"], budget: Budget) -> Explanation[Any]:
    try:
        require_solution(as_sketch(chart), budget)
        return Explanation(verdict, steps=steps_of(chart, budget), chart=chart)
    except NoSolutionError as error:
        return Explanation("impossible", reason=str(error))
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"{error} before reasoning stalled")


def steps_of(chart: Puzzle | Sketch, budget: Budget) -> tuple[Step, ...]:
    sketch = as_sketch(chart)
    reasoner = kit_of(sketch.chart).sketches.reasoner(sketch)
    return tuple(deduce(reasoner, reasoner.page_with(sketch.fixed), budget))


def score_of(chart: Puzzle, budget: Budget, steps: tuple[Step, ...] = ()) -> int:
    """The work of a solve. It is taken on one fixed twin, so that all twins score the same.

    `steps` are the chart's own, which spare a second solve if it is that twin.
    """
    twin = min(chart.twins(), key=lambda each: each.code)
    return sum(step.weight for step in (steps if steps and twin == chart else steps_of(twin, budget)))
