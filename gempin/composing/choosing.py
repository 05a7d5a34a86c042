"""Choosing a part's charts from its pool, so that scores rise evenly and neighbours differ.

"Evenly" is by ratio: from 20 to 22 is as far as from 200 to 220.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate, groupby, pairwise

from gempin.composing.pool import Candidate

SHARED_WITH_NEIGHBOUR, SHARED_WITH_THE_ONE_BEFORE, OFF_TARGET = 3, 1, 16
"""Penalties: for each trait in common, and for the square of the distance from an even rise, in places."""


def choose(pool: Sequence[Candidate], count: int) -> list[Candidate]:
    """In rising order. The pool is cut into one band of scores for each place, and each band gives one chart."""
    ranked = sorted(pool, key=lambda each: each.score)
    if len(ranked) <= count:
        return ranked
    if count == 1:
        return [ranked[len(ranked) // 2]]
    bands: defaultdict[int, list[tuple[Candidate, float]]] = defaultdict(list)
    for candidate, place in zip(ranked, _places([each.score for each in ranked], count)):
        nearest = math.floor(place + 0.5)
        bands[nearest].append((candidate, place - nearest))
    chosen: list[Candidate] = []
    used: Counter[Hashable] = Counter()

    def penalty(offer: tuple[Candidate, float]) -> float:
        candidate, distance = offer
        weights = zip(reversed(chosen), (SHARED_WITH_NEIGHBOUR, SHARED_WITH_THE_ONE_BEFORE))
        shared = sum(weight * len(set(other.traits) & set(candidate.traits)) for other, weight in weights)
        common = sum(used[trait] for trait in candidate.traits) / (1 + len(chosen))
        return shared + common + OFF_TARGET * distance**2

    for band in bands.values():
        chosen.append(min(band, key=penalty)[0])
        used.update(chosen[-1].traits)
    return chosen


def _places(scores: Sequence[int], count: int) -> list[float]:
    """Where each of these rising scores would stand in an even part, from 0 to count - 1.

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
