"""All that is known of one chart. Every command reads its facts here, so none is worked out twice."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, Literal, Self, TypeVar

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import Solve
from chartkit.explaining.fairness import Limits, fair_limits, is_within, why_slog
from chartkit.explaining.reasoner import Reasoner
from chartkit.explaining.scoring import Work, work_of
from chartkit.explaining.steps import Step
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle, Solution
from chartkit.solving.candidates import Grade
from proofs.verdict import DisputedError, Result, is_ambiguous, verify

T = TypeVar("T")

Fact = Literal["proof", "grade", "solution", "twin_key", "work", "steps", "slog", "seam_fault", "traits"]

SOLVING_STEPS = 20_000


class Once(Generic[T]):
    """This is `cached_property` without its lock, which all threads and instances share in Python 3.11."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out

    def __get__(self, study: "Study", _: type) -> T:
        value = vars(study)[self._work_out.__name__] = self._work_out(study)
        return value


class Study:
    """A study works each fact out when it is first asked for, and raises OutOfBudgetError if its budget ends first.

    Only `proof` may call the chart unique. The other facts come from reasoning, and mean little for any other chart.
    """

    def __init__(self, chart: Puzzle, budget: Budget | None = None, *, certificate: bool = False) -> None:
        self.chart, self.budget, self._with_certificate = chart, budget or Budget(), certificate
        self._keeps_to: dict[Limits, bool] = {}

    @Once
    def proof(self) -> Result:
        return verify(self.chart, timeout=self.budget.as_timeout(), certificate=self._with_certificate)

    @Once
    def grade(self) -> Grade:
        candidates = kit_of(self.chart).candidates(self.chart)
        return candidates.grade(candidates.start, self.budget)

    @Once
    def twin_key(self) -> str:
        return self.chart.twin_key

    @Once
    def solution(self) -> Solution | None:
        """It is for comparing charts, and is None if there is none or if it takes long to find."""
        if "proof" in vars(self) and self.proof:
            return self.proof.solutions[0]
        candidates = kit_of(self.chart).candidates(self.chart)
        with suppress(OutOfBudgetError):
            for live in candidates.search(candidates.start, Budget(steps=SOLVING_STEPS)):
                return candidates.solution(live)
        return None

    @Once
    def reasoner(self) -> Reasoner:
        return kit_of(self.chart).reasoner(self.chart)

    @Once
    def work(self) -> Work:
        return work_of(self.reasoner, self.budget)

    @property
    def score(self) -> int:
        return self.work.score

    @Once
    def solve(self) -> Solve:
        return Solve(self.reasoner, self.reasoner.blank, self.budget)

    @Once
    def steps(self) -> tuple[Step, ...]:
        return self.solve.steps()

    def keeps_to(self, limits: Limits) -> bool:
        """This tells whether its what-ifs stay within the limits, and is far quicker than its steps."""
        if limits not in self._keeps_to:
            self._keeps_to[limits] = is_within(self.reasoner, limits, self.budget)
        return self._keeps_to[limits]

    @Once
    def slog(self) -> str | None:
        """This says why it is not fair with a pencil. That is only a warning, so a time-out costs no verdict."""
        grade, shape = self.grade, self.chart.shape
        try:
            is_fair = grade != "unfair" and self.keeps_to(fair_limits(grade, shape))
            return None if is_fair else why_slog(self.steps, grade, shape)
        except OutOfBudgetError:
            return "its what-ifs could not even be counted within the time limit"

    @Once
    def seam_fault(self) -> str | None:
        """This says why the seam rule does not matter, in a game that has one. It raises DisputedError on a bug."""
        fault_of = kit_of(self.chart).seam_rule_fault
        if not fault_of or not self.solution:
            return None
        return fault_of(self.chart, self.solution, partial(is_ambiguous, budget=self.budget))

    @Once
    def traits(self) -> frozenset[Hashable]:
        """A player would notice these as alike in two charts: their techniques, their break-in and their look."""
        kit, break_in = kit_of(self.chart), frozenset(each.technique for each in self.solve.opening())
        hardest = max(break_in, key=list(kit.technique_titles).index, default=None)
        look = kit.proposer.traits(self.chart, self.solution) if self.solution else []
        return frozenset([self.work.techniques, ("break-in", break_in), ("hardest of it", hardest), *look])

    def packed(self, facts: Iterable[Fact] = ()) -> Self:
        """The study works these facts out and lets its tools and its budget go, to be kept or sent to a process."""
        try:
            for fact in facts:
                getattr(self, fact)
        finally:
            self.budget = Budget()
            for tool in ("reasoner", "solve"):
                vars(self).pop(tool, None)
        return self


def proved(
    given: Puzzle | Study, facts: Iterable[Fact] = (), *, timeout: float | None, certificate: bool = False
) -> Study:
    """The study has its proof and, if it is unique, these facts. A time-out or a dispute in them is its verdict."""
    study = given if isinstance(given, Study) else Study(given, certificate=certificate)
    study.budget = Budget(seconds=timeout)
    try:
        study.packed(facts if study.proof else ())
    except OutOfBudgetError as error:
        vars(study)["proof"] = Result("undecided", reason=f"the chart is unique, but {error} in grading it")
    except DisputedError as error:
        vars(study)["proof"] = Result("disputed", reason=str(error))
    return study
