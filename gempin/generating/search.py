"""Steering proposals toward a theme. A chart that is nearly right is changed a little, again and again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.kit import Kit
from chartkit.solving.candidates import Grade
from gempin.generating.fit import Fit, fit_of

PATIENCE = 12
"""After this many changes that bring a chart no nearer, a fresh one is the better bet."""

SLOGS_IN_A_ROW = 40
"""After this many charts that fit in all but fairness, the default limits give way."""

OPENING_TRIES = 5
"""A common theme is met by charts as they come. Those are cheap, and of every grade."""

HOPELESS = 4
"""The most that one part of a theme adds to a climb's handicap. So every climb still gets some of the work."""

WEIGHT_A_FIND = 4
"""How many more shares of the work a grade gets for each chart of the run that it has given."""


class Climb:
    """A line of proposals for one request, each a small change to the best so far."""

    def __init__(self, kit: Kit, request: Request, aim: Request, finds: int = 0) -> None:
        """`aim` is the request itself, or the same with one grade. `finds` counts earlier charts of that grade."""
        self._kit, self._request, self._aim = kit, request, aim
        self._shares = 1 + WEIGHT_A_FIND * finds
        self._best: Fit | None = None
        self._stalled = 0
        self._seen: dict[int, tuple[int, int]] = {}
        """For each part of the theme, the least and the greatest distance so far."""
        self.tries = self.steps_spent = 0

    def step(self, rng: Rng, budget: Budget) -> Fit | None:
        before = budget.steps_spent
        near = self._best.chart if self._best else None
        chart = self._kit.proposer.propose(self._aim, rng, budget, near)
        # A chart of another grade than the aim's will do too, if the request takes any.
        fit = fit_of(self._kit, self._request, chart, budget) if chart and chart != near else None
        self.tries += 1
        self.steps_spent += 1 + budget.steps_spent - before
        self._stalled += 1
        if fit:
            self._learn(fit)
        if self._stalled >= PATIENCE:
            self._best = None
        return fit

    def _learn(self, fit: Fit) -> None:
        for part, distance in enumerate(fit.distances):
            least, greatest = self._seen.get(part, (distance, distance))
            self._seen[part] = min(least, distance), max(greatest, distance)
        if fit.misfit.fits_as_a_slog:
            return  # A small change leaves a slog a slog.
        if self._best is None or fit.misfit < self._best.misfit:
            self._stalled = 0
        if self._best is None or fit.misfit <= self._best.misfit:
            self._best = fit

    @property
    def handicap(self) -> float:
        """The further it has stayed from any part of the theme, and the less its grade has given, the greater.

        A distance counts against its own spread: one that never changes is hopeless, and one that varies is not.
        """
        gaps = (least / (greatest - least + least / HOPELESS) for least, greatest in self._seen.values() if least)
        return (1 + sum(gaps)) / self._shares


def find_chart(
    kit: Kit, request: Request, tries: int, rng: Rng, budget: Budget, takes_slogs: bool, found: Sequence[Grade]
) -> Fit | None:
    """A chart that fits the request. Failing that, or if it `takes_slogs`, one that fits in all but fairness.

    `found` has the grades of the run's first charts.
    """
    slogs: list[Fit] = []
    try:
        for fit in filter(None, _attempts(kit, request, tries, rng, budget, found)):
            if fit.misfit.fits:
                return fit
            if fit.misfit.fits_as_a_slog:
                slogs.append(fit)
                if takes_slogs or len(slogs) == SLOGS_IN_A_ROW:
                    break
    except OutOfBudgetError:
        # Only the end of the steps may change the result: the clock must not.
        if not (slogs and budget.seconds_left):
            raise
    return slogs[0] if slogs else None


def has_a_climb_a_grade(request: Request) -> bool:
    return request.theme.is_about_the_solve and not (request.grade or request.start)


def _attempts(
    kit: Kit, request: Request, tries: int, rng: Rng, budget: Budget, found: Sequence[Grade]
) -> Iterator[Fit | None]:
    """Nobody knows beforehand which grade has a theme most often. So each has a climb, and the nearest works most."""
    climbs = [Climb(kit, request, request)]
    if has_a_climb_a_grade(request):
        for _ in range(OPENING_TRIES):
            yield Climb(kit, request, request).step(rng, budget)
        climbs = [Climb(kit, request, replace(request, grade=grade), found.count(grade)) for grade in request.grades]
    while climbs := [climb for climb in climbs if climb.tries < tries]:
        yield min(climbs, key=lambda climb: climb.steps_spent * climb.handicap).step(rng, budget)
