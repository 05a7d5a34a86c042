"""Which scores each day of the week may have, so that the weeks are alike and each of them rises.

The bands follow from the recipe alone. So a run next month keeps to the same ones, with nothing stored.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median, quantiles
from typing import NamedTuple

from chartkit.solving.candidates import FAIR_GRADES
from gempin.composing.recipe import Part

REACH = 1.33
"""A part's scores stay within this factor of its middle, and so well within a factor of two of each other."""

RISE = 1.3
"""The middles of two parts that rise are moved at least this far apart, as far as their charts allow."""

ROUNDS = 20

Samples = Mapping[int, Sequence[int]]
"""By a part's index, the scores of some charts that it could have, in rising order."""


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
