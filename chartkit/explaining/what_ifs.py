"""Finding the what-if that gains most for its length, and telling its chain.

A supposition is first followed without words, as a list of looks. Only the one that is chosen is told as steps.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.explaining.consequences import Look, causes, rounds, to_contradiction
from chartkit.explaining.reasoner import ANY, BROKEN, MAX_WORDS, Finding, Page, Reason, Reasoner
from chartkit.explaining.steps import CONTRADICTION, WHAT_IF, Step
from chartkit.grid import Cell
from chartkit.solving.candidates import EVERYTHING
from chartkit.words import continuing, plural

WEIGHT, WEIGHT_A_STEP = 15, 2
"""What supposing anything costs, and what each step costs on top of its own weight for being only supposed."""

CONTENDERS, FINALISTS = 18, 6
"""How many of the quickest contradictions are compared by their gain, and how many of those by their length too."""

NEAREST = 24
"""How many suppositions are tried first inside a what-if."""

DECISIVE = 10**6

PATIENCE = 3
"""A gain is divided by a chain's length plus this, so a step or two more is worth a larger gain."""


Way = list[tuple[str, Finding]]
"""Steps that are not yet in words, each with its technique."""


class Refuted(NamedTuple):
    supposed: int
    opposite: int
    looks: list[Look]
    """They end at a broken place."""


def best_what_if(reasoner: Reasoner, page: Page, budget: Budget) -> Step | None:
    """For a page on which no plain step is left."""
    return unnested_what_if(reasoner, page, budget) or _nested_what_if(reasoner, page, budget)


def unnested_what_if(reasoner: Reasoner, page: Page, budget: Budget) -> Step | None:
    return _best_among(reasoner, page, reasoner.suppositions(page), budget)


def _best_among(reasoner: Reasoner, page: Page, suppositions: Iterable[tuple[int, int]], budget: Budget) -> Step | None:
    """The unnested what-if that gains most for its length."""

    def worth(contender: tuple[int, Refuted]) -> float:
        gain, found = contender
        return gain / (len(found.looks) + PATIENCE)

    quickest = islice(_quickest_refuted(reasoner, page, suppositions, budget), CONTENDERS)
    known: dict[int, int] = {}
    contenders = [(_gain(reasoner, page, each.opposite, known, budget), each) for each in quickest]
    contenders.sort(key=worth, reverse=True)
    finalists = [(gain, _shortened(reasoner, page, each, budget)) for gain, each in contenders[:FINALISTS]]
    for _, best in sorted(finalists, key=worth, reverse=True):
        if chain := _told(reasoner, page, best, budget):
            return _what_if(reasoner, page, best.supposed, best.opposite, chain)
    return None


def what_if_against(reasoner: Reasoner, page: Page, supposed: int, opposite: int, budget: Budget) -> Step | None:
    """The what-if that refutes this mark, if one without nesting does."""
    chain = _unnested_chain(reasoner, page, supposed, budget)
    return _what_if(reasoner, page, supposed, opposite, chain) if chain else None


def refutable(
    reasoner: Reasoner, page: Page, suppositions: Iterable[tuple[int, int]], budget: Budget
) -> list[tuple[int, int]]:
    """Those of the suppositions that some what-if refutes."""
    live = reasoner.candidates.settle_what_ifs(page.live, budget)
    return list(failing_among(reasoner, page, live, suppositions, budget))


def failing_among(
    reasoner: Reasoner, page: Page, settled: int, suppositions: Iterable[tuple[int, int]], budget: Budget
) -> Iterator[tuple[int, int]]:
    """The suppositions from which the fast solver's local reasoning, on these candidates, reaches a contradiction."""
    survivors: list[int] = []
    for pair in suppositions:
        # A mark that follows from one that survived survives too.
        struck = page.live ^ reasoner.draw(page, pair[0]).live
        if all(map(struck.__and__, survivors)):
            if left := _left_after(reasoner, page, settled, pair[0], budget):
                survivors.append(left)
            else:
                yield pair


def _left_after(reasoner: Reasoner, page: Page, settled: int, supposed: int, budget: Budget) -> int:
    """Those of the settled candidates that the fast solver's local reasoning leaves, once this mark is supposed."""
    budget.spend()
    live = settled & reasoner.draw(page, supposed).live
    return live and reasoner.candidates.settle(live, settled ^ live)


def _quickest_refuted(
    reasoner: Reasoner, page: Page, suppositions: Iterable[tuple[int, int]], budget: Budget
) -> Iterator[Refuted]:
    """The suppositions that end in a contradiction, those that take the fewest rounds first.

    They race side by side, a round each, so the long ones are never worked out.
    """
    # The fast solver spares the time of following those that lead nowhere.
    settled = reasoner.candidates.settle(page.live)
    racing = [
        (Refuted(supposed, opposite, []), rounds(reasoner, page, supposed, budget))
        for supposed, opposite in failing_among(reasoner, page, settled, suppositions, budget)
    ]
    while racing:
        still_racing = []
        for so_far, its_rounds in racing:
            if (latest := next(its_rounds, None)) is None:
                continue
            so_far.looks.extend(latest.looks)
            if latest.is_broken:
                yield so_far._replace(looks=causes(reasoner, reasoner.draw(page, so_far.supposed), so_far.looks))
            else:
                still_racing.append((so_far, its_rounds))
        racing = still_racing


def _gain(reasoner: Reasoner, page: Page, marks: int, known: dict[int, int], budget: Budget) -> int:
    """How many marks follow from these without another what-if. Inside a what-if, a contradiction is worth most.

    `known` has all that follows from other marks. Two that lead to each other have the same.
    """
    leading_here = [other for other, following in known.items() if not marks & ~following]
    drawn = marks
    for latest in rounds(reasoner, page, marks, budget, is_told=False):
        if latest.is_broken:
            return DECISIVE
        drawn = latest.page.drawn & ~page.drawn
        if same := next((other for other in leading_here if not other & ~drawn), 0):
            drawn = known[same]
            break
    known[marks] = drawn
    return drawn.bit_count()


def _shortened(reasoner: Reasoner, page: Page, found: Refuted, budget: Budget) -> Refuted:
    """Without each look that the contradiction can do without."""
    page, looks = reasoner.draw(page, found.supposed), found.looks
    for at in reversed(range(len(looks) - 1)):
        budget.spend()
        looks = to_contradiction(reasoner, page, looks[:at] + looks[at + 1 :]) or looks
    return found._replace(looks=looks)


def _unnested_chain(reasoner: Reasoner, page: Page, supposed: int, budget: Budget) -> list[Step] | None:
    """The steps from these marks to a contradiction, if plain ones get there."""
    looks: list[Look] = []
    for latest in rounds(reasoner, page, supposed, budget, EVERYTHING):
        looks += latest.looks
        if latest.is_broken:
            found = Refuted(supposed, 0, causes(reasoner, reasoner.draw(page, supposed), looks))
            return _told(reasoner, page, _shortened(reasoner, page, found, budget), budget)
    return None


def _nested_what_if(reasoner: Reasoner, page: Page, budget: Budget) -> Step | None:
    """The grades' reasoning remembers more than a page can hold. Where it gets further, what-ifs have to nest."""
    if reasoner.candidates.is_solved(page.live):
        return None
    failing = refutable(reasoner, page, reasoner.suppositions(page), budget)
    return _refute_tightest(reasoner, page, failing, budget) if failing else None


def _refute_tightest(reasoner: Reasoner, page: Page, failing: Iterable[tuple[int, int]], budget: Budget) -> Step:
    """Of suppositions that are known to fail, the one that leaves the fewest candidates, with what-ifs of its own."""
    settled = reasoner.candidates.settle(page.live)
    first, opposite = min(failing, key=lambda pair: _left_after(reasoner, page, settled, pair[0], budget).bit_count())
    inner: list[Step] = []
    supposed = first
    while not (ending := _unnested_chain(reasoner, page, supposed, budget)):
        # This page has no solution, so every supposition on it fails.
        now = reasoner.draw(page, supposed)
        step = _nearest_what_if(reasoner, now, reasoner.last_cell(first), budget)
        inner.append(step or _refute_tightest(reasoner, now, reasoner.suppositions(now), budget))
        supposed |= reasoner.drawn_by(inner[-1])
    return _what_if(reasoner, page, first, opposite, inner + ending)


def _nearest_what_if(reasoner: Reasoner, page: Page, cell: Cell, budget: Budget) -> Step | None:
    """One far from a supposition seldom helps to refute it, so the search widens only as it must."""
    waiting = sorted(reasoner.suppositions(page), key=lambda pair: math.dist(reasoner.last_cell(pair[0]), cell))
    count = NEAREST
    while waiting:
        if step := _best_among(reasoner, page, waiting[:count], budget):
            return step
        waiting, count = waiting[count:], 2 * count
    return None


def _told(reasoner: Reasoner, page: Page, found: Refuted, budget: Budget) -> list[Step] | None:
    """The chain as steps, each of which draws only what the contradiction needs."""
    page = reasoner.draw(page, found.supposed)
    chain = []
    for at, look in enumerate(found.looks):
        if (needed := reasoner.look(page, *look)) == BROKEN:
            break
        for bit in bits(needed):
            if to_contradiction(reasoner, reasoner.draw(page, needed ^ 1 << bit), found.looks[at + 1 :]):
                needed ^= 1 << bit
        # Named steps may get there by marks that are not needed themselves, and one weighing may beat several.
        ways = [
            _steps_at(reasoner, page, look, needed, *each) for each in ((needed, False), (ANY, False), (needed, True))
        ]
        for name, found_here in min(filter(None, ways), key=_weight_of_way, default=[]):
            chain.append(reasoner.step(page, name, found_here.draws, found_here.weight, found_here.reason()))
            page = reasoner.draw(page, reasoner.drawn_by(chain[-1]))
        if needed & ~page.drawn:
            break
    if reasoner.look(page, *look) == BROKEN:
        return [*chain, reasoner.step(page, CONTRADICTION, 0, 1, reasoner.contradiction(page, look.place))]
    # A deep look can see less on a fuller page. So steps that are told one by one may have further to go.
    rest = _unnested_chain(reasoner, page, 0, budget) if chain else None
    return chain + rest if rest else None


def _steps_at(reasoner: Reasoner, page: Page, look: Look, needed: int, wanted: int, at_once: bool) -> Way:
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
        steps.append((technique.name, best._replace(draws=draws)))
        page = reasoner.draw(page, draws)
    return steps


def _weight_of_way(way: Way) -> int:
    return sum(WEIGHT_A_STEP + finding.weight for _, finding in way)


def _what_if(reasoner: Reasoner, page: Page, supposed: int, opposite: int, chain: Sequence[Step]) -> Step:
    [mark] = reasoner.marks(page, supposed)
    after = f" after {plural(len(chain) - 1, 'step')}" if len(chain) > 1 else " at once"
    cells = [cell for step in chain for cell in step.cells]
    reason = Reason(f"{mark.phrase} would lead to a contradiction{after}", mark.cells, cells)
    weight = WEIGHT + sum(WEIGHT_A_STEP + step.weight for step in chain)
    step = reasoner.step(page, WHAT_IF, opposite, weight, reason)
    longer = f"{step.text} With that supposed, {continuing(chain[-1].text)}"
    text = longer if len(longer.split()) <= MAX_WORDS else step.text
    return replace(step, text=text, suppose=mark, chain=tuple(chain))
