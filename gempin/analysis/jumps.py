"""When a score is too far from its neighbour's. `compose` and `report` judge by this one rule."""

from datetime import date
from typing import NamedTuple

from chartkit.puzzle import Puzzle

JUMP, WEEKLY_JUMP = 1.5, 2
A_WEEK_APART = (-7, 7)


class Scored(NamedTuple):
    name: str
    score: int
    day: date | None = None


class Jump(NamedTuple):
    neighbour: Scored
    chart: Scored

    @property
    def times(self) -> float:
        scores = self.neighbour.score, self.chart.score
        return max(scores) / max(1, min(scores))

    def __str__(self) -> str:
        (name, before, its_day), (_, score, day) = self
        if day and its_day:
            when = "earlier" if its_day < day else "later"
            return f"its score is {score}, and that of {name}, a week {when}, is {before} ({self.times:.1f} times)"
        move = "leaps" if score > before else "drops"
        return f"its score {move} to {score}, from {before} at {name} ({self.times:.1f} times)"


class Jumps:
    """A chart's neighbours are of its game and size: the one before it or, if it has a date, those a week away."""

    def __init__(self) -> None:
        self._known: dict[object, Scored] = {}

    def add(self, chart: Puzzle, scored: Scored) -> Jump | None:
        """Its worst jump from a chart that was added before."""
        day = scored.day and scored.day.toordinal()
        places = [(chart.game, chart.shape, day + offset if day else None) for offset in A_WEEK_APART]
        found = [Jump(self._known[place], scored) for place in places if place in self._known]
        self._known[chart.game, chart.shape, day] = scored
        worst = max(found, key=lambda jump: jump.times, default=None)
        return worst if worst and worst.times > (WEEKLY_JUMP if day else JUMP) else None
