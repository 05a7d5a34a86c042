"""Solving as a person does: the step with the smallest reason first, and a what-if only when there is no other."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from chartkit.budget import Budget
from chartkit.explaining.findings import Findings
from chartkit.explaining.reasoner import ANY, Finding, Page, Reason, Reasoner
from chartkit.explaining.steps import CONTRADICTION, WHAT_IF, Step
from chartkit.explaining.what_ifs import best_what_if
from chartkit.grid import Cell

AT_ONE_GLANCE = 6
"""How many findings of one kind may share a step."""

SCARCITY = 2
"""A step counts this many times more if it is the only one open, half of that if two are, and so on."""


class Deduction(NamedTuple):
    """A step before it is put into words. A theme needs no words."""

    technique: str
    draws: int
    weight: int
    told: Callable[[], Step]


class Solve:
    """A solve is worked out only as far as it is asked for."""

    def __init__(self, reasoner: Reasoner, page: Page, budget: Budget) -> None:
        self.reasoner, self._rest = reasoner, deductions(reasoner, page, budget)
        self.so_far: list[Deduction] = []

    def __iter__(self) -> Iterator[Deduction]:
        yield from self.so_far
        for found in self._rest:
            self.so_far.append(found)
            yield found

    def steps(self) -> tuple[Step, ...]:
        return tuple(each.told() for each in self)

    def opening(self) -> Iterator[Deduction]:
        """The break-in is the steps from the blank page up to the first that settles a gem or a relic."""
        page = self.reasoner.blank
        for each in self:
            yield each
            if self.reasoner.pieces_settled(page := self.reasoner.draw(page, each.draws)):
                return


def deduce(reasoner: Reasoner, page: Page, budget: Budget, near: Cell = (0, 0)) -> Iterator[Step]:
    """Steps, until the chart is done, a contradiction is met, or nothing applies."""
    return (each.told() for each in deductions(reasoner, page, budget, near))


def deductions(reasoner: Reasoner, page: Page, budget: Budget, near: Cell = (0, 0)) -> Iterator[Deduction]:
    findings = Findings(reasoner, page, ANY)
    while found := _plain(reasoner, findings, near, budget) or _what_if(reasoner, findings.page, budget):
        yield found
        if not found.draws:
            return
        findings.draw(found.draws)
        near = reasoner.last_cell(found.draws)


def _what_if(reasoner: Reasoner, page: Page, budget: Budget) -> Deduction | None:
    if WHAT_IF in reasoner.avoids or not (step := best_what_if(reasoner, page, budget)):
        return None
    told = replace(step, weight=_work(step.weight, 1), open=1)
    return Deduction(WHAT_IF, reasoner.drawn_by(step) & ~page.drawn, told.weight, lambda: told)


def plain_step(reasoner: Reasoner, page: Page, near: Cell, budget: Budget, wanted: int = ANY) -> Step | None:
    """The lightest step that is no what-if and draws a wanted mark, and of equals the nearest."""
    found = _plain(reasoner, Findings(reasoner, page, wanted), near, budget)
    return found and found.told()


def _plain(reasoner: Reasoner, findings: Findings, near: Cell, budget: Budget) -> Deduction | None:
    budget.spend()
    page = findings.page
    if (broken := findings.broken_place) is not None:
        step = reasoner.step(page, CONTRADICTION, 0, 0, reasoner.contradiction(page, broken))
        return Deduction(CONTRADICTION, 0, 0, lambda: step)
    _, found = findings.lightest(budget)
    if not found:
        return None
    found.sort(key=lambda pair: (pair[1].weight, math.dist(pair[1].at, near)))
    technique, best = found[0]
    if technique.together:
        best = _merged([finding for other, finding in found if other is technique], technique.together)
    # Places that give the same marks are one place to a person.
    open_steps = len(set(findings.looks.values())) or len({finding.draws for _, finding in found})
    work = _work(best.weight, open_steps)

    def told() -> Step:
        return reasoner.step(page, technique.name, best.draws, work, best.reason(), open_steps)

    return Deduction(technique.name, best.draws, work, told)


def _merged(findings: Sequence[Finding], text: str) -> Finding:
    """The first finding, and those nearest to it."""
    first = findings[0]
    draws = 0
    taken: list[Finding] = []
    for finding in sorted(findings, key=lambda each: math.dist(each.at, first.at)):
        if finding.draws & ~draws and len(taken) < AT_ONE_GLANCE:
            draws |= finding.draws
            taken.append(finding)

    def reason() -> Reason:
        reasons = [each.reason() for each in taken]
        return Reason(text, [c for each in reasons for c in each.focus], [c for each in reasons for c in each.cells])

    return first if len(taken) == 1 else first._replace(draws=draws, why=reason)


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
