"""Making one part: fill a pool, choose from it, and search where the scores still leap."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from chartkit.generating.request import Request, Scores
from chartkit.words import plural, short_listing
from gempin.analysis.jumps import Jump
from gempin.composing.choosing import choose
from gempin.composing.pool import Candidate, Pool

DRAWS_A_CHART, FEWEST_DRAWS = 5, 24

TAILS = 0.01, 0.05
"""The shares of a pool, at the bottom and at the top, that are left out. They are too thin to rise evenly through."""

SMOOTH = 1.2
"""A chart is searched for between neighbours that are further apart than this."""

GAP_ROUNDS, DRAWS_A_GAP = 3, 3

LEAST_YIELD = 0.02
"""When a smaller share of the draws than this is of use, the charts have run out."""

FEWEST_TO_GIVE_UP = 200


def make_part(pool: Pool, request: Request, count: int, after: int | None) -> list[Candidate]:
    """Up to `count` charts. `after` is the score that an easier part has just ended on, for this one to go on from."""
    is_whole = pool.add_every_finish()
    if not is_whole:
        _fill(pool, request, count)
    if len(pool.best) < count:
        return _with_spares(pool, count)
    least, most = request.theme.scores
    if after and not (request.theme.has_score or request.start or is_whole):
        least = _least_after(pool, request, count, after)
    usual = _without_tails([each for each in pool.best if each.score >= (least or 0)], count)
    low, high = least or usual[0], most or usual[1]

    def chosen() -> list[Candidate]:
        within = [each for each in pool.best if low <= each.score <= high]
        return choose(within if len(within) >= count else [each for each in pool.best if low <= each.score], count)

    searched: list[Scores] = []
    for _ in range(0 if is_whole or request.start else GAP_ROUNDS):
        scores = [low, *(each.score for each in chosen()), high]
        for gap in _leaps(scores, count):
            if gap not in searched:
                searched.append(gap)
                _fill_gap(pool, request, *gap)
    return chosen()


def _fill_gap(pool: Pool, request: Request, low: int, high: int) -> None:
    """Only the grade of the chart below is searched. An easier one seldom scores so high, and a harder one is slow."""
    below = min(pool.best, key=lambda each: abs(each.score - low))
    pool.draw(with_score(replace(request, grade=below.fit.grade), _middle_of(low, high)), DRAWS_A_GAP)


def _fill(pool: Pool, request: Request, count: int) -> None:
    """Draw from each grade alike, and again while the pool is short and new charts still come."""
    aims = [request]
    if not (request.theme.is_about_the_solve or request.start):
        # The rarest come first, so that no near twin of an easier grade keeps them out.
        aims = [replace(request, grade=grade) for grade in reversed(request.grades)]
    draws, insist = max(FEWEST_DRAWS, DRAWS_A_CHART * count), aims == [request]
    fruitless = 0
    while aims and len(pool.best) < count:
        best_before, all_before = len(pool.best), len(pool)
        aims = [aim for aim in aims if pool.draw(aim, math.ceil(draws / len(aims)), insist)]
        if not aims and not insist:
            aims, insist = [request], True
            continue
        gain = len(pool.best) - best_before if len(pool) >= count else len(pool) - all_before
        fruitless = fruitless + draws if gain <= LEAST_YIELD * draws else 0
        if fruitless >= FEWEST_TO_GIVE_UP or (request.start and len(pool) >= count):
            return


def _least_after(pool: Pool, request: Request, count: int, after: int) -> int | None:
    """The score to start from, so as to go on from `after`. None if too few charts score that high."""
    least = round(after / SMOOTH)

    def high_enough() -> int:
        return sum(each.score >= least for each in pool.best)

    if high_enough() < 2 * count:
        pool.draw(with_score(request, (least, None)), 2 * count)
    return least if high_enough() >= count else None


def with_score(request: Request, score: Scores) -> Request:
    return replace(request, theme=replace(request.theme, score=score))


def _without_tails(pool: Sequence[Candidate], count: int) -> tuple[int, int]:
    """The least and the greatest score to use."""
    scores = sorted(each.score for each in pool)
    bottom, top = (int(share * (len(scores) - count)) for share in TAILS)
    return scores[bottom], scores[-1 - top]


def _with_spares(pool: Pool, count: int) -> list[Candidate]:
    """All the best charts, then near twins, and slogs only if even those run out."""
    charts = list(pool.best)
    for is_slog in (False, True):
        if len(charts) < count:
            charts += choose([each for each in pool.spare if each.is_slog == is_slog], count - len(charts))
    return sorted(charts, key=lambda each: each.score)


def _leaps(scores: Sequence[int], count: int) -> list[tuple[int, int]]:
    """Neighbours that are further apart than is smooth, and than a part of so few charts calls for."""
    if count < 3:
        return []
    even = (scores[-1] / max(1, scores[0])) ** (1 / (count - 1))
    return [(low, high) for low, high in pairwise(scores) if high > max(low + 2, low * max(SMOOTH, even**2))]


def _middle_of(low: int, high: int) -> Scores:
    margin = max(1, (high - low) // 5)
    return low + margin, high - margin


def what_gave_way(charts: Sequence[Candidate], near_twins: int, request: Request, found: Sequence[Jump]) -> list[str]:
    notes = []
    if jumps := [f"from {jump.neighbour.score} to {jump.chart.score}" for jump in found]:
        advice = "for smaller steps, ask for more charts or a narrower score"
        notes.append(f"the scores leap {short_listing(jumps, 3)}, which report flags as a jump; {advice}")
    if near_twins:
        cause = "they all have the start's solution" if request.start else "too few different ones were found"
        notes.append(f"it has {plural(near_twins, 'near twin')} of other charts, as {cause}")
    if slogs := sum(each.is_slog for each in charts):
        notes.append(f"it has {plural(slogs, 'slog')}, as too few fair charts were found")
    return notes
