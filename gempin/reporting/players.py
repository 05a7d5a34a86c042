"""How well the scores agree with the players' times. Each game is taken alone, as their scores are weighed apart."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import correlation, linear_regression, median
from typing import NamedTuple

from chartkit.games import KITS
from chartkit.words import plural
from gempin.record_store import records
from gempin.reporting.rows import ReportRow

FEWEST_SOLVES, FEWEST_CHARTS = 3, 5
SURPRISE = 2
"""A chart is named if people take this many times as long as its score suggests, or as short."""


class Timed(NamedTuple):
    row: ReportRow
    score: int
    seconds: float
    """The players' median."""


@dataclass(frozen=True)
class Agreement:
    summary: str
    timed: Sequence[Timed] = ()
    """Empty if there are too few to say anything."""
    surprises: Sequence[tuple[Timed, str]] = ()
    """Each with what is surprising about it."""


def millis_by_fingerprint(path: Path) -> dict[str, list[int]]:
    times = defaultdict(list)
    for record in records(all=True, records=path):
        times[record.pin].append(record.millis)
    return dict(times)


def agreements(rows: Iterable[ReportRow]) -> dict[str, Agreement]:
    """By the game's title. Empty for a report without records."""
    by_game: defaultdict[str, dict[object, ReportRow]] = defaultdict(dict)
    for row in rows:
        if row.chart and row.solves is not None:
            by_game[KITS[row.chart.game].title].setdefault(row.chart, row)
    return {title: _agreement(list(some.values())) for title, some in by_game.items()}


def _agreement(rows: Sequence[ReportRow]) -> Agreement:
    timed = [
        Timed(row, row.score, row.median_millis / 1000)
        for row in rows
        if row.score and row.median_millis and (row.solves or 0) >= FEWEST_SOLVES
    ]
    if len(timed) < FEWEST_CHARTS:
        return Agreement(
            f"there are too few times to compare with the scores. It takes {FEWEST_CHARTS} charts with "
            f"{FEWEST_SOLVES} solves each, and the records have {plural(len(timed), 'such chart')}."
        )
    scores, seconds = [math.log(each.score) for each in timed], [math.log(each.seconds) for each in timed]
    if len(set(scores)) == 1 or len(set(seconds)) == 1:
        return Agreement("the charts with times all have the same score or the same time, so they cannot be ranked.")
    solves = sum(each.row.solves or 0 for each in timed)
    summary = (
        f"the rank correlation of score and median time is {correlation(_ranks(scores), _ranks(seconds)):.2f}, over "
        f"{len(timed)} charts and {solves} solves. At 1 the scores put the charts in the players' order, and at 0 "
        "they say nothing about it."
    )
    slope = linear_regression(scores, seconds).slope
    # The median keeps one odd chart from making the others look odd.
    level = median(time - slope * score for score, time in zip(scores, seconds))
    surprises = []
    for each, score in zip(timed, scores):
        expected = math.exp(level + slope * score)
        if not 1 / SURPRISE < each.seconds / expected < SURPRISE:
            how = "harder" if each.seconds > expected else "easier"
            took = f"they take {each.seconds:.0f} s, where its score of {each.score} suggests {expected:.0f} s"
            surprises.append((each, f"people find it much {how}: {took}"))
    return Agreement(summary, timed, surprises)


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]
