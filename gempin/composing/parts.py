"""The slots of a part with a count: a ladder of charts from its supply, cut into one band for each place."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from catalog.study import Study
from chartkit.generating.request import Request
from chartkit.solving.candidates import FAIR_GRADES, GRADES
from gempin.composing.chooser import Slot
from gempin.composing.recipe import Part
from gempin.generating.supply import Supply

DRAWS_A_CHART, FEWEST_DRAWS = 2, 36

TAILS = 0.04, 0.1
"""These shares of the spare charts, at the bottom and at the top, are too thin to rise evenly through."""

SMOOTH = 1.24
"""A chart is searched for between two rungs that are further apart than this."""

GAP_ROUNDS = 5


def slots_of_part(part: Part, supply: Supply, count: int, before: Study | None) -> list[Slot]:
    """There are fewer than `count` if the charts run out. `before` is the last chart of the same game and size."""
    request = part.request
    aims = [request]
    if not request.theme.is_about_the_solve:
        # The rarest come first, so that no near twin of an easier grade keeps them out.
        aims = [replace(request, grade=grade) for grade in reversed(request.grades)]
    draws = math.ceil(max(FEWEST_DRAWS, DRAWS_A_CHART * count) / len(aims))
    stock = [study for aim in aims for study in supply.flawless(draws, aim)]
    while (lacking := count - len(ladder_of(stock))) > 0 and not supply.shortfall:
        stock += supply.flawless(lacking, insist=True)
    if lacking > 0:
        # The rising grade gives way first, and then flaws are put up with.
        return _slots(
            part, sorted([*stock, *(study for study, _ in supply.charts(count - len(stock)))], key=order_of), count
        )
    least, most = request.theme.scores
    if before and not request.theme.has_score and GRADES.index(before.grade) < GRADES.index(request.grade or "easy"):
        # A harder part goes on from the score on which the easier one has ended, if it can.
        start = round(before.score / SMOOTH)
        stock += supply.flawless(2 * count - sum(each.score >= start for each in stock), request.scoring(start, None))
        if len(high := [each for each in stock if each.score >= start]) >= count:
            stock, least = high, start
    ladder = ladder_of(stock)
    bottom, top = (int(share * (len(ladder) - count)) for share in TAILS)
    ladder = ladder[0 if least else bottom : len(ladder) - (0 if most else top)]
    return _slots(part, ladder if request.start or count < 3 else _bridged(supply, ladder, count, least, most), count)


def _bridged(supply: Supply, ladder: list[Study], count: int, least: int | None, most: int | None) -> list[Study]:
    """The ladder gets rungs in its wide gaps, and in those that it leaves at the ends of its range of scores."""
    searched: list[Request] = []
    for turn in range(GAP_ROUNDS):
        widest, rungs = max(SMOOTH, math.exp(_even_rise(ladder, count))), [(each.score, each.grade) for each in ladder]
        for (low, below), (high, above) in pairwise(
            [(least or rungs[0][0], rungs[0][1]), *rungs, (most or 0, rungs[-1][1])]
        ):
            # The grade of the rung below comes first, since a harder one is slower to find.
            margin = max(1, (high - low) // 5)
            aim = replace(supply.run.request, grade=above if turn % 2 else below).scoring(low + margin, high - margin)
            if high > max(low + 2, low * widest) and aim not in searched:
                searched.append(aim)
                ladder = ladder_of([*ladder, *supply.flawless(1, aim)])
    return ladder


def order_of(study: Study) -> tuple[int, int]:
    return study.score, GRADES.index(study.grade)


def ladder_of(stock: Sequence[Study]) -> list[Study]:
    """This is the longest row of these charts in which neither the score nor the grade ever falls."""
    ending_on: list[list[Study]] = [[] for _ in FAIR_GRADES]
    for study in sorted(stock, key=order_of):
        own = GRADES.index(study.grade)
        if len(longest := max(ending_on[: own + 1], key=len)) > len(ending_on[own]):
            ending_on[own] = list(longest)
        ending_on[own].append(study)
    return max(ending_on, key=len)


def _even_rise(ladder: Sequence[Study], count: int) -> float:
    return math.log((ladder[-1].score + 1) / max(1, ladder[0].score)) / max(1, count - 1) or math.inf


def _slots(part: Part, ladder: Sequence[Study], count: int) -> list[Slot]:
    if len(ladder) <= count or count == 1:
        return [Slot(part, [each]) for each in (ladder if len(ladder) <= count else [ladder[len(ladder) // 2]])]
    bands: defaultdict[int, list[Study]] = defaultdict(list)
    for study, place in zip(ladder, places_of([each.score for each in ladder], count)):
        bands[math.floor(place + 0.5)].append(study)
    return [Slot(part, offers, rise=_even_rise(ladder, count)) for offers in bands.values()]


def places_of(scores: Sequence[int], count: int) -> list[float]:
    """Each of these rising scores gets the place where it would stand in an even part, from 0 to count - 1.

    No two neighbours are more than one place apart, so no band is empty. A gap in the scores thus takes up one place,
    however wide it is.
    """
    heights = []
    for score, equal in groupby(scores):
        ties = len(list(equal))
        heights += [math.log(1 + score + tie / ties) for tie in range(ties)]
    gaps = [higher - lower for lower, higher in pairwise(heights)]
    # The widest gaps get one place each, and the others share the rest by their widths.
    places_left, width_left = count - 1, sum(gaps)
    for gap in sorted(gaps, reverse=True):
        if gap * places_left <= width_left:
            break
        places_left, width_left = places_left - 1, width_left - gap
    return [0.0, *accumulate(min(1.0, gap * places_left / width_left) for gap in gaps)]
