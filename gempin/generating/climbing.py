"""Steering proposals toward a theme. A chart that is nearly right is changed a little, again and again."""

from collections.abc import Iterator
from dataclasses import replace

from catalog.study import Study
from chartkit.budget import Budget
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle
from gempin.generating.misfit import misfit

TRIES_A_CHART, TRIES_A_CELL = 3000, 60
"""A small board has few charts, so fewer tries show that none of them fits."""

PATIENCE = 12
"""After this many changes that bring a chart no nearer, a fresh one is the better bet."""

OPENING_TRIES = 5
"""A common theme is met by charts as they come. Those are cheap, and of every grade."""

HOPELESS = 4
"""One part of a theme adds at most this to a climb's handicap. So every climb still gets some of the work."""


class Climb:
    """A climb is a line of proposals for one request, each a small change to the best so far."""

    def __init__(self, kit: Kit, request: Request, aim: Request) -> None:
        """`aim` is the request itself, or the same with one grade."""
        self._kit, self._request, self._aim = kit, request, aim
        self._best: tuple[list[int], Puzzle] | None = None
        self._spreads: dict[int, tuple[int, int]] = {}
        """Each part of the theme has its least and its greatest distance so far."""
        self._stalled = self.tries = self.steps_spent = 0

    def step(self, rng: Rng, budget: Budget) -> Study | None:
        """It gives a chart that fits in all but perhaps fairness, if this try has made one."""
        before, near = budget.steps_spent, self._best[1] if self._best and self._stalled < PATIENCE else None
        chart = self._kit.proposer.propose(self._aim, rng, budget, near)
        # A chart of another grade than the aim's will do too, if the request takes any.
        distances = misfit(self._request, study := Study(chart, budget)) if chart and chart != near else None
        self.tries += 1
        self.steps_spent += 1 + budget.steps_spent - before
        self._stalled += 1
        if not distances:
            return None
        for part, distance in enumerate(distances):
            least, greatest = self._spreads.get(part, (distance, distance))
            self._spreads[part] = min(least, distance), max(greatest, distance)
        if not (near and self._best) or distances < self._best[0]:
            self._best, self._stalled = (distances, study.chart), 0
        elif distances == self._best[0]:
            self._best = distances, study.chart
        return None if any(distances) else study

    @property
    def handicap(self) -> float:
        """A distance counts against its own spread: one that never changes is hopeless, and one that varies is not."""
        return 1 + sum(least / (most - least + least / HOPELESS) for least, most in self._spreads.values() if least)


def find_chart(kit: Kit, request: Request, rng: Rng, budget: Budget) -> Study | None:
    return next(filter(None, (climb.step(rng, budget) for climb in _turns(kit, request))), None)


def _turns(kit: Kit, request: Request) -> Iterator[Climb]:
    """Nobody knows beforehand which grade has a theme most often. So each has a climb, and the nearest works most."""
    climbs = [Climb(kit, request, request)]
    if request.theme.is_about_the_solve and not (request.grade or request.start):
        yield from (Climb(kit, request, request) for _ in range(OPENING_TRIES))
        climbs = [Climb(kit, request, replace(request, grade=grade)) for grade in request.grades]
    tries = min(TRIES_A_CHART, TRIES_A_CELL * request.shape[0] * request.shape[1])
    while climbs := [climb for climb in climbs if climb.tries < tries]:
        yield min(climbs, key=lambda climb: climb.steps_spent * climb.handicap)
