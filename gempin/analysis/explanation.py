"""A chart's grade, and its solve step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from catalog.assessment import assess
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import deduce
from chartkit.explaining.fairness import toil_of, why_slog
from chartkit.explaining.steps import Step
from chartkit.games import kit_of
from chartkit.puzzle import ChartT, Puzzle
from chartkit.sketch import Sketch, as_sketch
from chartkit.solving.candidates import Grade
from chartkit.words import plural
from gempin.analysis.facts import NoSolutionError, require_solution
from gempin.analysis.walkthrough import Walkthrough
from gempin.templating import render
from proofs.verdict import DEFAULT_TIMEOUT, Verdict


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
    timed_out: bool = field(default=False, repr=False)
    """True if the time ran out after the grade. Then there is no score, and the steps are those found so far."""

    @property
    def what_ifs(self) -> int:
        """How many the steps have, with nested ones."""
        return toil_of(self.steps).what_ifs

    @property
    def longest_chain(self) -> int:
        """The most steps that any what-if takes, with its contradiction."""
        return toil_of(self.steps).longest_chain

    @property
    def slog(self) -> str | None:
        """Why a unique chart is not fair with a pencil, in words. None if its steps are fair."""
        return why_slog(self.steps, self.grade, self.chart.shape) if self.grade and self.chart else None

    @property
    def ending(self) -> str | None:
        """Why the steps stop short of a solution, if they do."""
        if self.timed_out:
            return "The time ran out here, so the explanation stopped. A longer time limit gives the rest."
        if self.chart and not self:
            return "Reasoning stops here: the clues so far lead no further."
        return "Deduction stops here: the rest needs what-ifs inside what-ifs." if self.grade == "unfair" else None

    @property
    def summary(self) -> str:
        """The grade, the score and the number of steps, in words."""
        steps = plural(len(self.steps), "step")
        if not self:
            return f"{steps} so far"
        if self.timed_out:
            summary = f"{self.grade}, stopped at the time limit after {steps}, with no score"
        else:
            summary = f"{self.grade}, score {self.score}, {steps}"
        return f"{summary}; a slog: {self.slog}" if self.slog else summary

    def _walk(self) -> Walkthrough | None:
        return Walkthrough(as_sketch(self.chart), self.steps, self.summary, self.ending) if self.chart else None

    def _repr_html_(self) -> str | None:
        walk = self._walk()
        return render("notebook.jinja", walk=walk) if walk else None

    def __bool__(self) -> bool:
        return self.verdict == "unique"


def explain(
    chart: ChartT | Sketch[ChartT], *, so_far: bool = False, timeout: float | None = DEFAULT_TIMEOUT
) -> Explanation[ChartT]:
    """Prove the chart, and then solve it as a person would, within `timeout` seconds.

    If the time runs out after the chart is graded, the result is `timed_out`, and has the steps so far.
    With `so_far`, an ambiguous chart or a sketch gets steps too, until reasoning stalls.

    >>> import gyoku
    >>> explain(gyoku.Chart.from_code("g4_1zysfg3a1hd6")).grade
    'easy'
    """
    budget = Budget(seconds=timeout)
    if isinstance(chart, Sketch):
        return _so_far(chart, "unfinished", budget) if so_far else Explanation("unfinished")
    found = assess(chart, timeout)
    result, grade = found.result, found.grade
    if so_far and result.verdict == "ambiguous":
        return _so_far(chart, "ambiguous", budget)
    if not result:
        return Explanation(result.verdict, reason=result.reason)
    steps: list[Step] = []
    try:
        for step in _deduced(chart, budget):
            steps.append(step)
        score = score_of(chart, budget, steps)
    except OutOfBudgetError:
        return Explanation("unique", grade, None, tuple(steps), chart=chart, timed_out=True)
    return Explanation("unique", grade, score, tuple(steps), chart=chart)


def _so_far(chart: Puzzle | Sketch, verdict: Literal["ambiguous", "unfinished"], budget: Budget) -> Explanation[Any]:
    try:
        require_solution(as_sketch(chart), budget)
        return Explanation(verdict, steps=steps_of(chart, budget), chart=chart)
    except NoSolutionError as error:
        return Explanation("impossible", reason=str(error))
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"{error} before reasoning stalled")


def _deduced(chart: Puzzle | Sketch, budget: Budget) -> Iterator[Step]:
    sketch = as_sketch(chart)
    reasoner = kit_of(sketch.chart).sketches.reasoner(sketch)
    return deduce(reasoner, reasoner.page_with(sketch.fixed), budget)


def steps_of(chart: Puzzle | Sketch, budget: Budget) -> tuple[Step, ...]:
    return tuple(_deduced(chart, budget))


def scored_twin(chart: Puzzle) -> Puzzle:
    """The score is taken on one fixed twin, so that all twins score the same."""
    return min(chart.twins(), key=lambda each: each.code)


def score_of(chart: Puzzle, budget: Budget, steps: Sequence[Step] = ()) -> int:
    """The work of a solve. `steps` are the chart's own, which spare a second solve if it is the scored twin."""
    twin = scored_twin(chart)
    return sum(step.weight for step in (steps if steps and twin == chart else steps_of(twin, budget)))
