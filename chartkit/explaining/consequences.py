"""Following a mark to its consequences, without words. This is where the time of an explanation goes.

A look takes one place and draws all that it gives. A round looks at every place that the round before has touched.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chartkit.budget import Budget
from chartkit.explaining.reasoner import ANY, BROKEN, Page, Reasoner
from chartkit.solving.candidates import EVERYTHING


class Look(NamedTuple):
    place: int
    deep: bool


class Round(NamedTuple):
    looks: list[Look]
    """Those that gave something. If one finds a broken place, it is the only one."""
    page: Page
    """With all that has been drawn so far."""
    is_broken: bool = False


def rounds(
    reasoner: Reasoner, page: Page, marks: int, budget: Budget, changed: int = 0, is_told: bool = True
) -> Iterator[Round]:
    """Draw these marks and follow them, until nothing is new or a place breaks.

    The page is taken to have nothing more to give, except near the candidates in `changed`.
    Unless it `is_told`, a round leaves out looks that only repeat an earlier one.
    """
    now = reasoner.draw(page, marks)
    changed |= page.live ^ now.live
    since_deep_looks = changed
    while since_deep_looks:
        budget.spend()
        # A deep look is slow, so it comes only once the plain ones have run dry.
        deep = not changed
        if deep and not reasoner.deep_reach:
            return
        touched = changed
        if deep:
            touched = since_deep_looks | reasoner.threatened(now, since_deep_looks)
            since_deep_looks = 0
        looks, drawn = [], 0
        for place, new in reasoner.looks(now, touched, deep, ANY if is_told else reasoner.distinct_places(now)):
            if new == BROKEN:
                yield Round([Look(place, deep)], now, is_broken=True)
                return
            looks.append(Look(place, deep))
            drawn |= new
        # Two looks of one round may disagree. The next round finds that out.
        before, now = now, reasoner.draw(now, drawn)
        yield Round(looks, now)
        changed = before.live ^ now.live
        since_deep_looks |= changed


def after_plain_steps(reasoner: Reasoner, page: Page, budget: Budget) -> Page:
    """The page on which plain steps end. Looks give all that techniques do, but for those about the whole board."""
    while True:
        for latest in rounds(reasoner, page, 0, budget, EVERYTHING, is_told=False):
            page = latest.page
            if reasoner.candidates.is_solved(page.live):
                return page
        draws = reasoner.found_by((each for each in reasoner.techniques if each.scope == "board"), page, 0)
        if not draws:
            return page
        page = reasoner.draw(page, draws)


def causes(reasoner: Reasoner, page: Page, looks: Sequence[Look]) -> list[Look]:
    """Of looks that end at a broken place, those that strike something that a later one depends on."""
    struck = []
    for look in looks:
        if (new := reasoner.look(page, *look)) == BROKEN:
            break
        before, page = page, reasoner.draw(page, new)
        struck.append((look, before.live ^ page.live))
    kept, needed = [look], _reach(reasoner, look)
    for earlier, lost in reversed(struck):
        if lost & needed:
            kept.append(earlier)
            needed |= _reach(reasoner, earlier)
    return kept[::-1]


def _reach(reasoner: Reasoner, look: Look) -> int:
    return (reasoner.deep_reach if look.deep else reasoner.reach)[look.place]


def to_contradiction(reasoner: Reasoner, page: Page, looks: Sequence[Look]) -> list[Look] | None:
    """The looks that still give something on this page, if they still end at a broken place."""
    fruitful = []
    for look in looks:
        if new := reasoner.look(page, *look):
            fruitful.append(look)
            if new == BROKEN:
                return fruitful
            page = reasoner.draw(page, new)
    return None
