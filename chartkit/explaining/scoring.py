"""The score: how much work a solve is for a person.

It solves in rounds. A round draws all the lightest findings at once. So no choice is ever made between two of them,
and a chart scores the same however it is turned.
"""

from typing import NamedTuple

from chartkit.bitsets import union
from chartkit.budget import Budget
from chartkit.explaining.consequences import rounds
from chartkit.explaining.findings import Findings
from chartkit.explaining.reasoner import ANY, Page, Reasoner
from chartkit.explaining.steps import WHAT_IF
from chartkit.explaining.what_ifs import failing_among, refutable

SUPPOSED_MARK = 5
"""A what-if weighs this once, and again for each mark that is pencilled in before it fails."""

NESTED = 30


class Work(NamedTuple):
    score: int
    techniques: frozenset[str]
    is_solved: bool
    """If it is not, the score is the work that it takes to get stuck."""


def work_of(reasoner: Reasoner, budget: Budget) -> Work:
    """A round costs its weight once for each different finding, and once more for the search."""
    findings, score, used = Findings(reasoner, reasoner.blank, ANY), 0, set[str]()
    while findings.broken_place is None:
        weight, found = findings.lightest(budget)
        draws = {finding.draws: technique.name for technique, finding in reversed(found) if finding.weight == weight}
        if not draws:
            weight, opposites = _what_ifs(reasoner, findings.page, budget)
            draws = dict.fromkeys(opposites, WHAT_IF)
        if not draws:
            return Work(score, frozenset(used), not any(reasoner.suppositions(findings.page)))
        score += weight * (len(draws) + 1)
        used.update(draws.values())
        findings.draw(union(draws))
    return Work(score, frozenset(used), is_solved=False)


def _what_ifs(reasoner: Reasoner, page: Page, budget: Budget) -> tuple[int, list[int]]:
    """The suppositions that fail soonest count as one finding. Where they would all have to nest, each one counts."""
    if WHAT_IF in reasoner.avoids or not (pairs := list(reasoner.suppositions(page))):
        return 0, []
    failing = failing_among(reasoner, page, reasoner.candidates.settle(page.live), pairs, budget)
    racing = {opposite: rounds(reasoner, page, supposed, budget) for supposed, opposite in failing}
    while racing:
        latest = {opposite: found for opposite, each in racing.items() if (found := next(each, None))}
        if refuted := {
            opposite: found.page.drawn & ~page.drawn for opposite, found in latest.items() if found.is_broken
        }:
            fewest = min(len(reasoner.marks(page, pencilled)) for pencilled in refuted.values())
            return SUPPOSED_MARK * (1 + fewest), [sum(refuted)]
        racing = {opposite: racing[opposite] for opposite in latest}
    return NESTED, [opposite for _, opposite in refutable(reasoner, page, pairs, budget)]
