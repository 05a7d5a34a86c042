"""Solving as a person does: the step with the smallest reason first, and a what-if only when there is no other."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from chartkit.budget import Budget
from chartkit.explaining.reasoner import ANY, BROKEN, Finding, Page, Reason, Reasoner, Technique
from chartkit.explaining.steps import CONTRADICTION, Step
from chartkit.explaining.what_ifs import best_what_if
from chartkit.grid import Cell

AT_ONE_GLANCE = 6
"""How many findings of one kind may share a step."""

SCARCITY = 2
"""A step counts this many times more if it is the only one open, half of that if two are, and so on."""


def deduce(reasoner: Reasoner, page: Page, budget: Budget, near: Cell = (0, 0)) -> Iterator[Step]:
    """Steps, until the chart is done, a contradiction is met, or nothing applies."""
    while step := plain_step(reasoner, page, near, budget) or _what_if(reasoner, page, budget):
        yield step
        if not step.marks:
            return
        page, near = reasoner.draw(page, reasoner.drawn_by(step)), step.marks[-1].cells[0]


def _what_if(reasoner: Reasoner, page: Page, budget: Budget) -> Step | None:
    step = best_what_if(reasoner, page, budget)
    return step and replace(step, weight=_work(step.weight, 1))


def plain_step(reasoner: Reasoner, page: Page, near: Cell, budget: Budget, wanted: int = ANY) -> Step | None:
    """The lightest step that is no what-if and draws a wanted mark, and of equals the nearest."""
    budget.spend()
    places = range(len(reasoner.reach))
    looks = [reasoner.look(page, place, deep=False) for place in places]
    if BROKEN in looks:
        return reasoner.step(page, CONTRADICTION, 0, 0, reasoner.contradiction(page, looks.index(BROKEN)))
    # Places that give the same marks are one place to a person.
    open_places = set(looks) - {0}
    found: list[tuple[Technique, Finding]] = []
    for technique in reasoner.techniques:
        if found and technique.least > min(finding.weight for _, finding in found):
            break
        budget.spend()
        for place in {"near": [at for at in places if looks[at]], "deep": places, "board": [0]}[technique.scope]:
            found += [
                (technique, each) for each in technique.find(reasoner, page, place, wanted) if each.draws & wanted
            ]
    if not found:
        return None
    found.sort(key=lambda pair: (pair[1].weight, math.dist(pair[1].at, near)))
    technique, best = found[0]
    if technique.together:
        best = _merged([finding for other, finding in found if other is technique], technique.together)
    work = _work(best.weight, len(open_places) or len({finding.draws for _, finding in found}))
    return reasoner.step(page, technique.name, best.draws, work, best.reason())


def _merged(findings: Sequence[Finding], text: str) -> Finding:
    """The first finding, and those nearest to it."""
    first = findings[0]
    draws = 0
    reasons: list[Reason] = []
    for finding in sorted(findings, key=lambda each: math.dist(each.at, first.at)):
        if finding.draws & ~draws and len(reasons) < AT_ONE_GLANCE:
            draws |= finding.draws
            reasons.append(finding.reason())
    if len(reasons) == 1:
        return first
    reason = Reason(text, [c for each in reasons for c in each.focus], [c for each in reasons for c in each.cells])
    return first._replace(draws=draws, why=reason)


def _work(weight: int, open_steps: int) -> int:
    return round(weight * (1 + SCARCITY / open_steps))


def needed_for(reasoner: Reasoner, steps: Sequence[Step]) -> list[Step]:
    """The last step, and those before it that drew something that a later one may rest on."""
    kept = [steps[-1]]
    in_sight = reasoner.in_sight(steps[-1])
    for step in reversed(steps[:-1]):
        if any(cell in in_sight for mark in step.marks for cell in mark.cells):
            kept.append(step)
            in_sight |= reasoner.in_sight(step)
    return kept[::-1]
