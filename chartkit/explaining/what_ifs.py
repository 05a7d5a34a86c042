"""Finding the what-if that gains most for its length, and telling its chain.

A supposition is first followed without words, as a list of looks. Only the one that is chosen is told as steps.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.reasoner import ANY, BROKEN, MAX_WORDS, Page, Reason, Reasoner
from chartkit.explaining.steps import CONTRADICTION, WHAT_IF, Step
from chartkit.solving.candidates import EVERYTHING
from chartkit.words import plural

WEIGHT, WEIGHT_A_STEP = 15, 2
"""What supposing anything costs, and what each step costs on top of its own weight for being only supposed."""

CONTENDERS, FINALISTS = 18, 6
"""How many of the quickest contradictions are compared by their gain, and how many of those by their length too."""

DECISIVE = 10**6

PATIENCE = 3
"""A gain is divided by a chain's length plus this, so a step or two more is worth a larger gain."""


class Look(NamedTuple):
    place: int
    deep: bool


class Refuted(NamedTuple):
    supposed: int
    opposite: int
    looks: list[Look]
    """They end at a broken place."""


def best_what_if(reasoner: Reasoner, page: Page, budget: Budget) -> Step | None:
    if found := _best(reasoner, page, budget):
        return _what_if(reasoner, page, found.supposed, found.opposite, _told(reasoner, page, found))
    # The grades' reasoning remembers more than a page can hold. Where it gets further, what-ifs have to nest.
    if reasoner.candidates.is_solved(page.live):
        return None
    if not (failing := refutable(reasoner, page, reasoner.suppositions(page), budget)):
        return None
    supposed, opposite = _easiest(reasoner, page, failing, budget)
    return _what_if(reasoner, page, supposed, opposite, _nested(reasoner, page, supposed, budget))


def refutable(
    reasoner: Reasoner, page: Page, suppositions: Iterable[tuple[int, int]], budget: Budget
) -> list[tuple[int, int]]:
    """Those of the suppositions that some what-if refutes."""
    candidates = reasoner.candidates
    live = candidates.settle_what_ifs(page.live, budget)
    failing = []
    for pair in suppositions:
        budget.spend()
        supposed = live & reasoner.draw(page, pair[0]).live
        if not supposed or not candidates.settle(supposed, live ^ supposed):
            failing.append(pair)
    return failing


def _easiest(reasoner: Reasoner, page: Page, failing: Sequence[tuple[int, int]], budget: Budget) -> tuple[int, int]:
    """Of suppositions that are known to fail, the one that a search gives up on soonest."""
    settled = reasoner.candidates.settle(page.live)
    for steps in (3**power for power in count(1)):
        for pair in failing:
            budget.spend()
            limit = budget.part(steps)
            with suppress(OutOfBudgetError):
                next(reasoner.candidates.search(settled & reasoner.draw(page, pair[0]).live, limit), None)
                return pair
    raise AssertionError("every search ends")


def what_if_against(reasoner: Reasoner, page: Page, supposed: int, opposite: int, budget: Budget) -> Step | None:
    """The what-if that refutes this mark, if one without nesting does."""
    looks = next(filter(None, _rounds(reasoner, page, supposed, budget, EVERYTHING)), None)
    if not looks:
        return None
    found = _shortened(reasoner, page, Refuted(supposed, opposite, looks), budget)
    return _what_if(reasoner, page, supposed, opposite, _told(reasoner, page, found))


def _best(reasoner: Reasoner, page: Page, budget: Budget) -> Refuted | None:
    quickest = islice(_quickest(reasoner, page, budget), CONTENDERS)
    gains = [(_gain(reasoner, page, each.opposite, budget), each) for each in quickest]
    gains.sort(key=lambda pair: -pair[0] / (len(pair[1].looks) + PATIENCE))
    finalists = [(gain, _shortened(reasoner, page, each, budget)) for gain, each in gains[:FINALISTS]]
    return max(finalists, key=lambda pair: pair[0] / (len(pair[1].looks) + PATIENCE))[1] if finalists else None


def _quickest(reasoner: Reasoner, page: Page, budget: Budget) -> Iterator[Refuted]:
    """Suppositions are followed side by side, so that the long ones are never worked out."""
    # The fast solver only spares the time of following those that lead nowhere.
    settle = reasoner.candidates.settle
    settled = settle(page.live)
    running = {}
    for supposed, opposite in reasoner.suppositions(page):
        budget.spend()
        live = settled & reasoner.draw(page, supposed).live
        if not live or not settle(live, settled ^ live):
            running[supposed, opposite] = _rounds(reasoner, page, supposed, budget)
    while running:
        for key, rounds in list(running.items()):
            looks = next(rounds, None)
            if looks != []:
                del running[key]
            if looks:
                yield Refuted(*key, looks)


def _spread(
    reasoner: Reasoner, page: Page, marks: int, budget: Budget, changed: int = 0
) -> Iterator[list[tuple[Look, int]]]:
    """Follow new marks outward, a round at a time. Each round gives its fruitful looks, with the marks of each."""
    now = reasoner.draw(page, marks)
    changed = unseen = changed | page.live ^ now.live
    while unseen:
        budget.spend()
        # A deep look comes only once the plain ones have run dry.
        deep = not changed
        if deep and not reasoner.deep_reach:
            return
        since = changed or unseen | reasoner.threatened(now, unseen)
        found = []
        for place, reach in enumerate(reasoner.reach):
            if reach & since and (new := reasoner.look(now, place, deep)):
                found.append((Look(place, deep), new))
                if new == BROKEN:
                    yield found[-1:]
                    return
        yield found
        before = now
        for _, new in found:
            # Two looks of one round may disagree. The next round finds that out.
            now = reasoner.draw(now, new & ~now.drawn)
        changed = before.live ^ now.live
        unseen = changed if deep else unseen | changed


def _rounds(reasoner: Reasoner, page: Page, supposed: int, budget: Budget, changed: int = 0) -> Iterator[list[Look]]:
    """Yields nothing but an empty list for each round, until one ends in a contradiction: then the looks up to it."""
    looks: list[Look] = []
    for found in _spread(reasoner, page, supposed, budget, changed):
        looks += [look for look, _ in found]
        yield _causes(reasoner, reasoner.draw(page, supposed), looks) if found and found[0][1] == BROKEN else []


def _causes(reasoner: Reasoner, page: Page, looks: Sequence[Look]) -> list[Look]:
    """Without the looks that struck nothing that a later one depends on."""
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


def _gain(reasoner: Reasoner, page: Page, marks: int, budget: Budget) -> int:
    """How many marks follow from these without another what-if. Inside a what-if, a contradiction is worth most."""
    drawn = marks
    for found in _spread(reasoner, page, marks, budget):
        for _, new in found:
            if new == BROKEN:
                return DECISIVE
            drawn |= new
    return drawn.bit_count()


def _to_contradiction(reasoner: Reasoner, page: Page, looks: Sequence[Look]) -> list[Look] | None:
    """The looks that still give something on this page, if they still end at a broken place."""
    fruitful = []
    for look in looks:
        if new := reasoner.look(page, *look):
            fruitful.append(look)
            if new == BROKEN:
                return fruitful
            page = reasoner.draw(page, new)
    return None


def _shortened(reasoner: Reasoner, page: Page, found: Refuted, budget: Budget) -> Refuted:
    """Without each look that the contradiction can do without."""
    page, looks = reasoner.draw(page, found.supposed), found.looks
    for at in reversed(range(len(looks) - 1)):
        budget.spend()
        looks = _to_contradiction(reasoner, page, looks[:at] + looks[at + 1 :]) or looks
    return found._replace(looks=looks)


def _told(reasoner: Reasoner, page: Page, found: Refuted) -> list[Step]:
    """The chain as steps, each of which draws only what the contradiction needs."""
    page = reasoner.draw(page, found.supposed)
    chain = []
    for at, look in enumerate(found.looks):
        if (needed := reasoner.look(page, *look)) == BROKEN:
            break
        for bit in bits(needed):
            if _to_contradiction(reasoner, reasoner.draw(page, needed ^ 1 << bit), found.looks[at + 1 :]):
                needed ^= 1 << bit
        # Named steps may get there by marks that are not needed themselves, and one weighing may beat several.
        ways = [
            _steps_at(reasoner, page, look, needed, *each) for each in ((needed, False), (ANY, False), (needed, True))
        ]
        for step in min(filter(None, ways), key=_weight, default=[]):
            chain.append(step)
            page = reasoner.draw(page, reasoner.drawn_by(step))
        if needed & ~page.drawn:
            break
    return [*chain, reasoner.step(page, CONTRADICTION, 0, 1, reasoner.contradiction(page, look.place))]


def _steps_at(reasoner: Reasoner, page: Page, look: Look, needed: int, wanted: int, at_once: bool) -> list[Step]:
    """The lightest steps at one place that draw wanted marks, until the needed ones are drawn or the place breaks."""
    steps = []
    while needed & ~page.drawn and reasoner.look(page, *look) != BROKEN:
        found = [
            (technique, finding)
            for technique in reasoner.techniques
            if technique.scope == "near" or (technique.scope == "deep" and look.deep)
            for finding in technique.find(reasoner, page, look.place, wanted & ~page.drawn)
            if finding.draws & wanted and not (at_once and needed & ~finding.draws)
        ]
        if not found:
            return []
        technique, best = min(found, key=lambda pair: (pair[1].weight, not pair[1].draws & needed))
        draws = best.draws if best.is_whole else best.draws & wanted
        steps.append(reasoner.step(page, technique.name, draws, best.weight, best.reason()))
        page = reasoner.draw(page, draws)
    return steps


def _weight(chain: Sequence[Step]) -> int:
    return sum(WEIGHT_A_STEP + step.weight for step in chain)


def _nested(reasoner: Reasoner, page: Page, supposed: int, budget: Budget) -> list[Step]:
    """A chain for a mark that is known to fail, with what-ifs of its own."""
    chain: list[Step] = []
    while not (looks := next(filter(None, _rounds(reasoner, page, supposed, budget, EVERYTHING)), None)):
        now = reasoner.draw(page, supposed)
        if inner := _best(reasoner, now, budget):
            chain.append(_what_if(reasoner, now, inner.supposed, inner.opposite, _told(reasoner, now, inner)))
        else:
            mark, opposite = _easiest(reasoner, now, list(reasoner.suppositions(now)), budget)
            chain.append(_what_if(reasoner, now, mark, opposite, _nested(reasoner, now, mark, budget)))
        supposed |= reasoner.drawn_by(chain[-1])
    return chain + _told(reasoner, page, _shortened(reasoner, page, Refuted(supposed, 0, looks), budget))


def _what_if(reasoner: Reasoner, page: Page, supposed: int, opposite: int, chain: Sequence[Step]) -> Step:
    [mark] = reasoner.marks(page, supposed)
    after = f" after {plural(len(chain) - 1, 'step')}" if len(chain) > 1 else " at once"
    cells = [cell for step in chain for cell in step.cells]
    reason = Reason(f"{mark} would lead to a contradiction{after}", mark.cells, cells)
    weight = WEIGHT + _weight(chain)
    step = reasoner.step(page, WHAT_IF, opposite, weight, reason)
    longer = f"{step.text} {chain[-1].text}"
    text = longer if len(longer.split()) <= MAX_WORDS else step.text
    return replace(step, text=text, suppose=mark, chain=tuple(chain))
