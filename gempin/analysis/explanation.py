"""A chart's grade, and its solve step by step."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal

from catalog.study import Study
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import Solve
from chartkit.explaining.fairness import longest_chain, what_ifs_in, why_slog
from chartkit.explaining.steps import WHAT_IF, Step
from chartkit.games import kit_of
from chartkit.puzzle import ChartT, Puzzle
from chartkit.sketch import Sketch, as_sketch
from chartkit.solving.candidates import Grade
from chartkit.words import listing, plural
from gempin.analysis.facts import NoSolutionError, doomed_cells, solving, why_doomed
from gempin.analysis.frames import Walkthrough
from gempin.analysis.profile import Profile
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
    avoids: tuple[str, ...] = field(default=(), repr=False)
    """The techniques that the steps and the score do without. If only a what-if would go on, there is no score."""
    usual_score: int | None = field(default=None, repr=False)
    """The score with every technique."""
    opening: int = field(default=0, repr=False)
    """How many steps a unique chart takes to settle its first gem or relic."""

    @property
    def break_in(self) -> tuple[str, ...]:
        """The techniques of those steps, in the order of their first use."""
        return Profile(self.steps, self.opening).break_in

    @property
    def _profile(self) -> Profile | None:
        return Profile(self.steps, self.opening) if self.opening else None

    @property
    def what_ifs(self) -> int:
        """How many the steps have, with nested ones."""
        return len(list(what_ifs_in(self.steps)))

    @property
    def longest_chain(self) -> int:
        """The most steps that any what-if takes, with its contradiction."""
        return longest_chain(self.steps)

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
            return f"Reasoning stops here: {self.reason or 'the clues so far lead no further'}."
        if self.avoids and self.score is None:
            return "Deduction stops here: the rest needs a what-if."
        return "Deduction stops here: the rest needs what-ifs inside what-ifs." if self.grade == "unfair" else None

    @property
    def summary(self) -> str:
        """The grade, the score and the number of steps, in words."""
        steps = plural(len(self.steps), "step")
        if not self:
            return f"{steps} so far"
        if self.timed_out:
            summary = f"{self.grade}, stopped at the time limit after {steps}, with no score"
        elif self.avoids:
            cost = "not solved" if self.score is None else f"score {self.score}"
            return f"{self.grade}, {cost} without {listing(self.avoids)} (usually {self.usual_score}), {steps}"
        else:
            summary = f"{self.grade}, score {self.score}, {steps}"
        return f"{summary}; a slog: {self.slog}" if self.slog else summary

    def _walk(self) -> Walkthrough | None:
        return (
            Walkthrough(as_sketch(self.chart), self.steps, self.summary, self.ending, self._profile)
            if self.chart
            else None
        )

    def _repr_html_(self) -> str | None:
        walk = self._walk()
        return render("notebook.jinja", walk=walk) if walk else None

    def __bool__(self) -> bool:
        return self.verdict == "unique"


def explain(
    chart: ChartT | Sketch[ChartT],
    *,
    so_far: bool = False,
    avoids: str | Iterable[str] = (),
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Explanation[ChartT]:
    """Prove the chart, and then solve it as a person would, within `timeout` seconds.

    If the time runs out after the chart is graded, the result is `timed_out`, and has the steps so far.
    With `so_far`, an ambiguous chart or a sketch gets steps too, until reasoning stalls.
    The techniques in `avoids` are not used, and what-ifs stand in for them. Raises RequestError for an unknown one.

    >>> import gyoku
    >>> explain(gyoku.Chart.from_code("g4_1zysfg3a1hd6")).grade
    'easy'
    """
    budget, avoided = Budget(seconds=timeout), tuple(dict.fromkeys([avoids] if isinstance(avoids, str) else avoids))
    kit_of(as_sketch(chart).chart).check_techniques("avoids", avoided)
    if isinstance(chart, Sketch):
        return _so_far(chart, "unfinished", avoided, budget) if so_far else Explanation("unfinished")
    study = Study(chart, budget)
    if so_far and study.proof.verdict == "ambiguous":
        return _so_far(chart, "ambiguous", avoided, budget)
    return explanation_of(study, avoided)


def explanation_of(study: Study, avoids: tuple[str, ...] = ()) -> Explanation[Any]:
    if not study.proof:
        return Explanation(study.proof.verdict, reason=study.proof.reason)
    try:
        known = Explanation[Any]("unique", study.grade, chart=study.chart, avoids=avoids)
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"the chart is unique, but {error} in grading it")
    limited = Study(study.chart, study.budget) if avoids else study
    limited.reasoner.forget(avoids)
    try:
        steps, work, usual = limited.steps, limited.work, study.score
    except OutOfBudgetError:
        return replace(known, steps=tuple(each.told() for each in limited.solve.so_far), timed_out=True)
    own = None if WHAT_IF in avoids and not work.is_solved else work.score
    return replace(known, score=own, steps=steps, usual_score=usual, opening=len(list(limited.solve.opening())))


def score(chart: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT) -> int | None:
    """Give the score alone, with no proof and no words. It is None if reasoning does not solve the chart.

    Raises OutOfBudgetError if `timeout` seconds run out first.

    >>> import gyoku
    >>> score(gyoku.Chart.from_code("g4_1zysfg3a1hd6"))
    23
    """
    work = Study(chart, Budget(seconds=timeout)).work
    return work.score if work.is_solved else None


def _so_far(
    chart: Puzzle | Sketch, verdict: Literal["ambiguous", "unfinished"], avoids: tuple[str, ...], budget: Budget
) -> Explanation[Any]:
    try:
        with solving(sketch := as_sketch(chart), budget) as opened:
            cells = doomed_cells(opened, budget) if verdict == "unfinished" else ()
        (reasoner := kit_of(sketch.chart).sketches.reasoner(sketch)).forget(avoids)
        steps = Solve(reasoner, reasoner.page_with(sketch.fixed), budget).steps()
        found = Explanation[Any](verdict, steps=steps, chart=chart, avoids=avoids)
        return replace(found, verdict="ambiguous", reason=why_doomed(cells)) if cells else found
    except NoSolutionError as error:
        return Explanation("impossible", reason=str(error))
    except OutOfBudgetError as error:
        return Explanation("undecided", reason=f"{error} before reasoning stalled")
