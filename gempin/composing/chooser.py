"""The one chooser. It fills a row of slots, be they a part or a week, by the cheapest path through their offers."""

import math
from collections.abc import Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from catalog.study import Study
from gempin.composing.recipe import Part

SHARED_WITH_NEIGHBOUR, UNEVEN = 3, 2
"""A path pays for each trait that two neighbours share, and for the square of each rise, counted in even rises."""


class Slot(NamedTuple):
    part: Part
    offers: Sequence[Study]
    """No other slot has one of these, or a near twin of one, while there is a choice."""
    day: date | None = None
    rise: float = math.inf
    """An even rise from the slot before is this logarithm of a ratio: 20 to 22 is as far as 200 to 220."""
    around: Sequence[tuple[Study, int]] = ()
    """These charts stand near it already, each with the cost of a trait in common."""


def choose(slots: Sequence[Slot]) -> list[Study]:
    """Each slot gets one of its offers, so that scores rise evenly and neighbours differ."""
    if all(len(slot.offers) == 1 for slot in slots):
        return [slot.offers[0] for slot in slots]
    import networkx  # Late, because it is slow to load.

    graph = networkx.DiGraph()
    graph.add_node("start")
    before: Sequence[Study | str] = ["start"]
    for slot in slots:
        graph.add_weighted_edges_from(
            (one, other, _cost(one, other, slot)) for one, other in product(before, slot.offers)
        )
        before = slot.offers
    graph.add_weighted_edges_from((last, "end", 0) for last in before)
    return list(networkx.dijkstra_path(graph, "start", "end")[1:-1])


def _cost(before: Study | str, study: Study, slot: Slot) -> float:
    shared = sum(cost * len(other.traits & study.traits) for other, cost in slot.around)
    if isinstance(before, str):
        return shared
    rises = math.log(max(1, study.score) / max(1, before.score)) / slot.rise
    return shared + SHARED_WITH_NEIGHBOUR * len(before.traits & study.traits) + UNEVEN * rises**2
