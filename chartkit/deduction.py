"""The loop that solves as a person does: the simplest technique first, and what-ifs last.

It works on candidates alone and never knows the answer.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.candidates import EVERYTHING, Candidates
from chartkit.grid import Cell

WHAT_IF = "what-if"
WHAT_IF_WEIGHT = 12


@dataclass(frozen=True)
class Step:
    """One deduction, as a player reads it."""

    technique: str
    text: str
    cells: tuple[Cell, ...]
    """Where to look."""
    weight: int = 0
    """What the step adds to the chart's score."""

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The step as `explain --json` prints it."""
        return {"technique": self.technique, "text": self.text, "cells": [list(cell) for cell in self.cells]}


Telling = tuple[str, Sequence[Cell]]


@dataclass
class Finding:
    """Once every candidate in `premise` is struck, all those in `strikes` are ruled out."""

    premise: int
    strikes: int
    """EVERYTHING for a contradiction."""
    tell: Callable[[int, int], Telling]
    """The sentence and its cells, given what it newly strikes and which of its strikes are needed later."""
    technique: str = ""
    weight: int = 0


@dataclass(frozen=True)
class Technique:
    name: str
    level: Literal["easy", "local", "global"]
    """Easy techniques are part of local reasoning. Global ones look past a single place."""
    weight: int
    find: Callable[[Any, int, int], Iterator[Finding]]
    """Given the reasoner, the live candidates, and those struck since it last found nothing."""


class Reasoner(ABC):
    """One chart's techniques, and the words for its candidates."""

    candidates: Candidates
    techniques: Sequence[Technique]
    start: int
    """The candidates, and above them any bits that a game uses to remember what it has not yet said."""
    to_place: int
    """The candidates that a player must put on the board."""

    @abstractmethod
    def taking(self, candidate: int) -> int:
        """What putting this candidate on the board strikes at once."""

    @abstractmethod
    def cells(self, candidate: int) -> tuple[Cell, ...]: ...

    @abstractmethod
    def claim(self, candidate: int) -> str:
        """The candidate as a clause, such as `r1c2 is empty`."""

    @abstractmethod
    def denial(self, candidate: int) -> str: ...

    @abstractmethod
    def contradiction(self, live: int, changed: int) -> Finding | None:
        """A place that has run out of candidates."""

    def mark(self, candidate: int) -> str:
        """What a player draws for this candidate, in a game that has several marks."""
        return ""

    def certain(self, live: int) -> int:
        """The candidates that have been shown to hold."""
        return sum(1 << each for each in bits(live & self.candidates.start) if not live & self.taking(each))


def deduce(reasoner: Reasoner, live: int, budget: Budget) -> Iterator[Finding]:
    """Findings, one after another, until the chart is done, a contradiction is met, or nothing applies."""
    unseen = dict.fromkeys(reasoner.techniques, EVERYTHING)
    changed = EVERYTHING
    while True:
        budget.spend()
        if finding := reasoner.contradiction(live, changed):
            yield finding
            return
        for technique in reasoner.techniques:
            if finding := next(_findings(reasoner, technique, live, unseen[technique]), None):
                break
            unseen[technique] = 0
        finding = finding or _shortest_what_if(reasoner, live, budget)
        if not finding:
            return
        yield finding
        changed = live & finding.strikes
        live ^= changed
        unseen = {technique: struck | changed for technique, struck in unseen.items()}


def _findings(reasoner: Reasoner, technique: Technique, live: int, changed: int) -> Iterator[Finding]:
    for finding in technique.find(reasoner, live, changed):
        if finding.strikes & live:
            finding.technique, finding.weight = technique.name, technique.weight
            yield finding


def _shortest_what_if(reasoner: Reasoner, live: int, budget: Budget) -> Finding | None:
    # The fast solver says which assumptions fail. Techniques then follow those side by side, one round
    # at a time, so that no chain is worked out beyond the depth of the first that ends.
    candidates = reasoner.candidates
    settled = live & candidates.start
    chains = {}
    for candidate in bits(settled):
        budget.spend()
        if not candidates.suppose(settled, candidate):
            chains[candidate] = _rounds(reasoner, live, reasoner.taking(candidate))
    while chains:
        ended = []
        for candidate, rounds in chains.items():
            budget.spend()
            if chain := next(rounds):
                ended.append((candidate, _what_if(reasoner, live, candidate, chain)))
        if ended:
            least = min(finding.weight for _, finding in ended)
            shortest = [pair for pair in ended if pair[1].weight == least]
            # Of equally short ones, take the one that lets local reasoning go furthest.
            return min(shortest, key=lambda p: candidates.settle(settled ^ 1 << p[0], 1 << p[0]).bit_count())[1]
    return None


def _rounds(reasoner: Reasoner, live: int, assumption: int) -> Iterator[list[Finding] | None]:
    """Local reasoning from an assumption. Yields None after each round, then the chain to a contradiction."""
    chain: list[Finding] = []
    changed = live & assumption
    live ^= changed
    while changed:
        if end := reasoner.contradiction(live, changed):
            yield [*chain, end]
        yield None
        before = live
        for technique in reasoner.techniques:
            if technique.level != "global":
                for finding in _findings(reasoner, technique, before, changed):
                    if live & finding.strikes:
                        chain.append(finding)
                        live &= ~finding.strikes
        changed = before ^ live
    raise AssertionError("the techniques miss a contradiction that the fast solver finds")


def _what_if(reasoner: Reasoner, live: int, candidate: int, chain: list[Finding]) -> Finding:
    assumption = reasoner.taking(candidate)
    assumed = live & ~assumption
    kept, premise = _prune(chain, assumed, assumed)

    def tell(fresh: int, needed: int) -> Telling:
        steps = _tell_all(kept, assumed)
        text = " ".join([f"Suppose that {reasoner.claim(candidate)}.", *map(str, steps)])
        cells = [*reasoner.cells(candidate), *(cell for step in steps for cell in step.cells)]
        return f"{text} That cannot be, so {reasoner.denial(candidate)}.", cells

    weight = WHAT_IF_WEIGHT + sum(2 + finding.weight for finding, _ in kept)
    return Finding(premise & ~assumption, 1 << candidate, tell, WHAT_IF, weight)


def steps_to(goal: int, findings: Sequence[Finding], live: int) -> list[Step]:
    """The findings that it takes to strike `goal` from `live`, as steps. The others are left out."""
    return _tell_all(_prune(findings, live, goal)[0], live)


def _prune(findings: Sequence[Finding], live: int, goal: int) -> tuple[list[tuple[Finding, int]], int]:
    """The needed findings, each with its needed strikes, and what they take for granted."""
    remaining = []
    for finding in findings:
        remaining.append(live)
        live &= ~finding.strikes
    kept = []
    needed = goal
    for finding, before in zip(reversed(findings), reversed(remaining)):
        if needed & before:
            kept.append((finding, needed & finding.strikes & remaining[0]))
            needed = needed & ~finding.strikes | finding.premise
    return kept[::-1], needed


def _tell_all(kept: Sequence[tuple[Finding, int]], live: int) -> list[Step]:
    steps = []
    for finding, needed in kept:
        text, cells = finding.tell(live & finding.strikes, needed)
        steps.append(Step(finding.technique, text, tuple(sorted(set(cells))), finding.weight))
        live &= ~finding.strikes
    return steps


def solve_by_steps(reasoner: Reasoner, budget: Budget) -> tuple[list[Step], bool]:
    """The steps from the empty board, and whether they finish the chart."""
    findings = list(deduce(reasoner, reasoner.start, budget))
    live = reasoner.start
    for finding in findings:
        live &= ~finding.strikes
    goal = 0
    for candidate in bits(reasoner.certain(live)):
        goal |= reasoner.taking(candidate)
    reminders = (reasoner.start ^ live) & ~reasoner.candidates.start
    return steps_to(goal | reminders, findings, reasoner.start), reasoner.candidates.is_solved(live)
