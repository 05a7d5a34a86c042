"""The one supply of new charts. `generate` takes its first ones, and `compose` chooses among many.

Each draw depends on the seed and its index alone, and budgets count steps, not time. So the charts are the same however
the work is shared out.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

from catalog.seen import Seen
from catalog.study import Fact, Study, proved
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError, RequestError
from chartkit.games import KITS
from chartkit.generating.request import Request, ShortfallError
from chartkit.generating.rng import Rng
from gempin.generating.climbing import find_chart
from gempin.generating.misfit import fitting_finishes, is_slog
from gempin.workers.parallel_map import Workers
from proofs.verdict import DisputedError

STEPS_A_CHART, STEPS_A_CELL = 1_500_000, 750
"""A chart that is needed gets the first. One that would only widen the choice gets the second, too few for a hunt."""

PATIENCE, PATIENCE_A_CHART, MOST_PATIENCE = 40, 12, 200
"""After so many draws in a row without one, charts of a kind have run out. Each different chart adds to the wait."""

MOST_FINISHES = 2000
"""A sketch with no more ways to finish it needs no search: they are all tried."""


class Flaw(IntEnum):
    """A chart with a greater flaw is given out only when those with a lesser one have run out."""

    NONE = 0
    NEAR_TWIN = 1
    SLOG = 2
    USELESS = 3
    """It is a twin, or a near twin of an excluded chart."""


@dataclass(frozen=True)
class Run:
    """A run holds all that a draw depends on but its index. Workers get a copy."""

    game: str
    request: Request
    seed: int
    deadline: float | None
    """It is by the wall clock, because that is the only one that other processes share."""
    facts: tuple[Fact, ...]
    """The workers find these out of each fair chart."""

    def budget(self, steps: int | None = None) -> Budget:
        return Budget(steps=steps, seconds=None if self.deadline is None else max(1e-6, self.deadline - time.time()))


class Supply:
    def __init__(self, run: Run, workers: Workers, known: Seen[Flaw], drawn: Seen[Flaw] | None = None) -> None:
        """The label of a `known` chart is the flaw of being its near twin. Supplies that share `drawn` differ too."""
        self.run, self._workers, self._known, self._drawn = run, workers, known, drawn or Seen()
        self._held: dict[Flaw, deque[Study]] = {flaw: deque() for flaw in Flaw if flaw != Flaw.USELESS}
        self._index, self._met = 0, set[str]()
        self._finishes: Iterator[Study] | None = None
        if run.request.sketch and (ways := KITS[run.game].proposer.finishes(run.request, MOST_FINISHES)) is not None:
            self._finishes = fitting_finishes(run.request, Rng(run.seed).shuffled(ways), run.budget())
        self.shortfall: ShortfallError | None = None
        """This says why the charts that were last insisted on ran out."""
        self.on_chart: Callable[[], object] = lambda: None

    def flawless(self, count: int, aim: Request | None = None, *, insist: bool = False) -> list[Study]:
        return [study for study, _ in self.charts(count, aim, Flaw.NONE, insist=insist)]

    def charts(
        self, count: int, aim: Request | None = None, worst: Flaw = Flaw.SLOG, *, insist: bool = True
    ) -> Iterator[tuple[Study, Flaw]]:
        """Yield up to `count` charts for the request, or for a narrower `aim`. They are not yet known to be unique."""
        run = replace(self.run, request=aim or self.run.request)
        dry = {flaw: 0 for flaw in Flaw if flaw <= worst}  # The draws since the last that was no worse.
        draws, failure = self._finishes or self._draws(run, insist, lambda: count + min(dry.values())), None
        # All the charts for a designer's own solution are near twins, so no better ones are waited for.
        always = min(worst, Flaw.NEAR_TWIN if run.request.start else Flaw.NONE)
        while count > 0:
            patience = min(MOST_PATIENCE, PATIENCE + PATIENCE_A_CHART * len(self._met) * insist)
            coming = [] if failure else [flaw for flaw in dry if dry[flaw] < patience]
            if ready := [flaw for flaw in dry if self._held[flaw] and flaw <= max(always, min(coming, default=worst))]:
                count -= 1
                self.on_chart()
                yield self._held[ready[0]].popleft(), ready[0]
            elif not coming:
                self.shortfall = (failure or _run_out(run.request, patience, worst)) if insist else self.shortfall
                return
            else:
                try:
                    flaw, lost = (self._hold(study), 1) if (study := next(draws)) else (Flaw.USELESS, PATIENCE // 2)
                    dry = {each: 0 if flaw <= each else since + lost for each, since in dry.items()}
                except ShortfallError as error:
                    failure = error

    def _hold(self, study: Study) -> Flaw:
        request = self.run.request
        self._met.add(study.twin_key)
        (twins, near), (own_twins, own_near) = self._known.like(study), self._drawn.like(study)
        if twins or own_twins or (Flaw.USELESS in near and not request.start):
            return Flaw.USELESS
        flaw = Flaw.SLOG if is_slog(request, study) else Flaw(bool(near) or Flaw.NONE in own_near)
        self._drawn.add(study, flaw)
        self._held[flaw].append(study)
        return flaw

    def _draws(self, run: Run, insist: bool, at_once: Callable[[], int]) -> Iterator[Study | None]:
        """A small search that fails gives None. They end only in an error: OutOfBudgetError, when the time is up."""
        try:
            KITS[run.game].proposer.check_request(run.request)
        except RequestError as error:
            raise ShortfallError(str(error)) from error
        steps = STEPS_A_CHART if insist else STEPS_A_CELL * run.request.shape[0] * run.request.shape[1]
        while True:
            for result in self._workers.map(partial(_draw, run, steps), range(self._index, self._index + at_once())):
                self._index += 1
                if isinstance(result, Exception) and (insist or isinstance(result, OutOfBudgetError)):
                    raise result
                yield result if isinstance(result, Study) else None


def _run_out(request: Request, draws: int, worst: Flaw) -> ShortfallError:
    were = "twins of earlier ones, or near twins of excluded ones" if worst else "twins, near twins or slogs"
    return ShortfallError(f"the last {draws} charts were all {were}, so there is hardly another {request.in_words}")


def _draw(run: Run, steps: int, index: int) -> Study | Exception:
    """An error is returned and not raised, so that it reaches the user in its turn."""
    budget = run.budget(steps)
    try:
        if study := find_chart(KITS[run.game], run.request, Rng(run.seed, index), budget):
            return study.packed(() if is_slog(run.request, study) else (*run.facts, "twin_key", "solution"))
    except ShortfallError as error:
        return error
    except OutOfBudgetError as error:
        if not budget.seconds_left:
            return error
    return ShortfallError(f"no {run.request.in_words} was found within the budget for one chart")


def with_proof(run: Run, study: Study) -> Study:
    """The study of a drawn chart gets its proof, and this raises unless that says unique."""
    proof, code = proved(study, timeout=run.budget().as_timeout()).proof, study.chart.code
    if proof.verdict == "undecided":
        # A solver may stop a little before the time that it was given.
        if run.budget().seconds_left < 1:
            raise OutOfBudgetError(proof.reason)
        raise ShortfallError(f"{code} could not be proved: {proof.reason}")
    if not proof:
        raise DisputedError(f"reasoning solves {code}, but the provers say {proof.verdict}; this is a bug")
    return study
