"""When a score is too far from its neighbour's. `compose` and `report` judge by this one rule."""

from datetime import date
from typing import NamedTuple

from catalog.days import WEEK
from catalog.study import Study

JUMP, WEEKLY_JUMP = 1.5, 2


class Jump(NamedTuple):
    times: float
    before: int
    """This is the neighbour's score."""
    text: str


class Jumps:
    """A chart's neighbours are of its game and size: the one before it or, if it has a date, those a week away."""

    def __init__(self) -> None:
        self._known: dict[object, tuple[Study, str, object]] = {}
        self._first: dict[object, Study] = {}

    def remember(self, study: Study, name: str, day: date | None, part: object = None) -> None:
        shelf = study.chart.game, study.chart.shape
        self._first.setdefault(shelf, study)
        self._known[*shelf, day and day.toordinal()] = study, name, part

    def add(self, study: Study, name: str, day: date | None, part: object = None) -> Jump | None:
        """It gives the chart's worst jump from one that came before. `part` is its part's number, if that is known."""
        shelf, score, found = (study.chart.game, study.chart.shape), study.score, []
        for offset in (-WEEK, WEEK) if day else (0,):
            if neighbour := self._known.get((*shelf, day and day.toordinal() + offset)):
                other, other_name, other_part = neighbour
                times = max(score, other.score) / max(1, min(score, other.score))
                move = "leaps" if score > other.score else "drops"
                text = f"its score {move} to {score}, from {other.score} at {other_name}"
                if day:
                    when = "earlier" if offset < 0 else "later"
                    text = f"its score is {score}, and that of {other_name}, a week {when}, is {other.score}"
                # A new part may start low. It has another number or other tags, or is easy again after harder charts.
                is_new = (part, study.chart.tags) != (other_part, other.chart.tags)
                is_new |= self._first[shelf].grade == study.grade == "easy" != other.grade
                if times > (WEEKLY_JUMP if day else JUMP) and (day or score > other.score or not is_new):
                    found.append(Jump(times, other.score, f"{text} ({times:.1f} times)"))
        self.remember(study, name, day, part)
        return max(found, default=None)
