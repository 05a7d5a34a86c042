"""The slots of a calendar's week: each empty day is offered a few charts from its band of scores.

The bands make the weeks alike, and each of them rise. They follow from the recipe alone, so a run next month keeps to
the same ones with nothing stored.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from statistics import median, quantiles
from typing import NamedTuple

from catalog.days import WEEK
from catalog.seen import Seen
from catalog.study import Study
from chartkit.solving.candidates import FAIR_GRADES
from gempin.composing.chooser import Slot
from gempin.composing.collection import Collection
from gempin.composing.recipe import Part
from gempin.generating.supply import Flaw, Run, Supply

REACH = 1.33
"""A part's scores stay within this factor of its middle, and so well within a factor of two of each other."""

RISE = 1.3
"""The middles of two parts that rise are moved at least this far apart, as far as their charts allow."""

ROUNDS = 20

Samples = Mapping[int, Sequence[int]]
"""By a part's index, the scores of some charts that it could have, in rising order."""

SAMPLE_SEED, SAMPLES = 0, 20
"""A part's level is found from charts that are the same in every run. Anyone could make them, so none is used."""

CHOICE = 3
"""A day chooses among this many charts, if they can be had."""

WEEKS_AHEAD = 4
"""Charts are drawn for this many weeks at once, to keep several workers busy."""

UNLIKE = {-1: 3, 1: 3, -2: 1, 2: 1, -WEEK: 1, WEEK: 1}
"""A trait costs this much if it is shared with the chart that is so many days away."""


class Band(NamedTuple):
    least: int
    most: int


class Level(NamedTuple):
    day: Band
    part: Band
    """The wider one, for when the day's own has run out of charts."""


def levels_of(parts: Sequence[Part], samples: Samples, tell: Callable[[str], object]) -> dict[int, Level]:
    """For the parts of one game, by weekday."""
    week = [part for _, part in sorted(((day, part) for part in parts for day in part.days), key=lambda pair: pair[0])]
    rises = [(before, after) for before, after in pairwise(week) if _rises(before, after, samples)]
    middles = _middles(parts, rises, samples)
    bands = {part.index: _band(part, middles[part.index]) for part in parts}
    for before, after in rises:
        lower, upper = bands[before.index], bands[after.index]
        cut = int(math.sqrt(middles[before.index] * middles[after.index]))
        if lower.least <= cut < upper.most and middles[before.index] < middles[after.index]:
            bands[before.index] = lower._replace(most=min(lower.most, cut))
            bands[after.index] = upper._replace(least=max(upper.least, cut + 1))
        else:
            tell(f"{after.name} is harder than {before.name}, but its charts score no higher; a larger size would")
    levels: dict[int, Level] = {}
    for part in parts:
        band, is_in_a_rise = bands[part.index], any(part in pair for pair in rises)
        of_days = _split(band, len(part.days), samples[part.index]) if is_in_a_rise else [band] * len(part.days)
        levels |= {day: Level(own, band) for day, own in zip(part.days, of_days)}
    return levels


def _rises(before: Part, after: Part, samples: Samples) -> bool:
    """By the scores that they ask for, or else by their grades, or else by what their charts tend to score."""
    first, second = before.request, after.request
    if first.theme.has_score and second.theme.has_score and _asked(before) != _asked(after):
        return _asked(before) < _asked(after)
    if first.grade and second.grade and first.grade != second.grade:
        return FAIR_GRADES.index(first.grade) < FAIR_GRADES.index(second.grade)
    return median(samples[before.index]) < median(samples[after.index])


def _asked(part: Part) -> tuple[float, float]:
    least, most = part.request.theme.scores
    return least or 0, math.inf if most is None else most


def _middles(parts: Sequence[Part], rises: Sequence[tuple[Part, Part]], samples: Samples) -> dict[int, float]:
    middles = {part.index: float(median(samples[part.index])) for part in parts}
    for before, after in list(rises) * ROUNDS:
        low, high = before.index, after.index
        if middles[high] < RISE * middles[low]:
            between = math.sqrt(middles[low] * middles[high])
            middles[low] = max(samples[low][0], between / math.sqrt(RISE))
            middles[high] = min(samples[high][-1], between * math.sqrt(RISE))
    return middles


def _band(part: Part, middle: float) -> Band:
    least, most = _asked(part)
    return Band(math.ceil(max(least, middle / REACH)), math.floor(min(most, middle * REACH)))


def _split(band: Band, count: int, samples: Sequence[int]) -> Iterator[Band]:
    """Into rising bands with about as many charts in each."""
    inside = [score for score in samples if band.least <= score <= band.most]
    cuts = quantiles(inside if len(inside) > count else band, n=count, method="inclusive")
    for below, most in pairwise([band.least - 1, *map(int, cuts), band.most]):
        yield Band(min(below + 1, most), most)


class Weeks:
    def __init__(self, days: Sequence[Slot], collection: Collection, run_of: Callable[[Part], Run]) -> None:
        """`days` are all the slots that will be asked for, with no offers yet."""
        self._collection, self._run_of, self._drawn = collection, run_of, Seen[Flaw]()
        self._to_come = Counter((slot.part.index, slot.day and slot.day.weekday()) for slot in days)
        self.supplies: dict[int, Supply] = {}
        self._stock: dict[int, list[Study]] = {}
        self._levels: dict[str, dict[int, Level]] = {}
        self._run_out: set[tuple[int, Band]] = set()

    def slots(self, week: Sequence[Slot]) -> list[Slot]:
        """These are the days of one week that are still empty and can be filled, game by game."""
        collection, slots = self._collection, list[Slot]()
        for stock in self._stock.values():
            stock[:] = [each for each in stock if not any(collection.seen.like(each))]
        for slot in sorted(week, key=lambda slot: slot.part.game):
            part, day = slot.part, slot.day or date.min
            if (part.game, day) in collection.dated or not (level := self._levels_of(part.game).get(day.weekday())):
                continue
            dealt, weeks = {each for other in slots for each in other.offers}, self._to_come[part.index, day.weekday()]
            self._to_come[part.index, day.weekday()] -= 1
            offers = self._offers(part, level.day, weeks, dealt)
            if not offers and (offers := self._offers(part, level.part, weeks, dealt)):
                collection.tell(f"the week of {day} may not rise, as {part.name} has few charts left")
            near = ((collection.dated.get((part.game, day + timedelta(days))), cost) for days, cost in UNLIKE.items())
            if offers:
                slots.append(slot._replace(offers=offers, around=[(other, cost) for other, cost in near if other]))
        return slots

    def _levels_of(self, game: str) -> dict[int, Level]:
        """A part for which no fair chart is found has no level."""
        if game not in self._levels:
            parts, samples = [part for part in self._collection.parts if part.days and part.game == game], {}
            for part in parts:
                run, workers = self._run_of(part), self._collection.workers
                sampler = Supply(replace(run, seed=SAMPLE_SEED, facts=("work",)), workers, Seen())
                samples[part.index] = sorted(each.score for each, _ in sampler.charts(SAMPLES, worst=Flaw.NEAR_TWIN))
                own = Supply(run, workers, self._collection.seen, self._drawn) if samples[part.index] else sampler
                self.supplies[part.index] = own
            self._levels[game] = levels_of([p for p in parts if samples[p.index]], samples, self._collection.tell)
        return self._levels[game]

    def _offers(self, part: Part, band: Band, weeks: int, dealt: set[Study]) -> list[Study]:
        """Once too few are in stock, it draws enough for the next weeks."""
        stock, key, has_drawn = self._stock.setdefault(part.index, []), (part.index, band), False
        while True:
            offers = [each for each in stock if band.least <= each.score <= band.most and each not in dealt]
            if len(offers) >= (1 if has_drawn else CHOICE) or key in self._run_out:
                return offers[:CHOICE]
            count, has_drawn = CHOICE - len(offers) + max(0, min(WEEKS_AHEAD, weeks) - 1), True
            stock += (new := self.supplies[part.index].flawless(count, part.request.scoring(*band), insist=not offers))
            if not new and not offers:
                self._run_out.add(key)
