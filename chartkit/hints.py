"""A hint: what the techniques say about a half-played board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.candidates import EVERYTHING
from chartkit.deduction import Finding, Reasoner, Step, deduce, steps_to
from chartkit.errors import OutOfBudgetError
from chartkit.grid import Cell

HintKind = Literal["step", "mistake", "stuck", "impossible", "solved", "timeout"]
"""What a hint has to say."""

SEARCH_STEPS = 5000
"""Enough to tell an impossible chart from an unfair one at any size that people play."""


@dataclass(frozen=True)
class Hint:
    """What a player is told when they ask. `Game.follow` acts on it."""

    kind: HintKind
    text: str
    cells: tuple[Cell, ...] = ()
    """The cells to highlight."""
    targets: tuple[Cell, ...] = ()
    """The cells to clear for a mistake, or to fill for a step. Those that are placed together follow one another."""
    marks: str = ""
    """For a step in a game with several marks, the one that goes on each target."""
    steps: tuple[Step, ...] = ()
    """All the reasoning behind it."""

    def __str__(self) -> str:
        return self.text


class Hinter:
    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self._budget = Budget()

    @cached_property
    def _from_nothing(self) -> list[Finding]:
        return list(deduce(self.reasoner, self.reasoner.start, self._budget))

    def hint(self, placed: Sequence[int], budget: Budget) -> Hint:
        """A hint for a board that holds these candidates."""
        self._budget = budget
        try:
            if self._is_impossible():
                return Hint("impossible", "This chart has no solution.")
            return self._mistake(placed) or self._next_step(placed)
        except OutOfBudgetError:
            return Hint("timeout", "No step was found in the time allowed.")

    def _is_impossible(self) -> bool:
        candidates = self.reasoner.candidates
        try:
            search = candidates.search(candidates.start, Budget(steps=SEARCH_STEPS, seconds=self._budget.as_timeout()))
            # Only whether there is a solution is kept, never the solution.
            return not any(search)
        except OutOfBudgetError:
            return any(finding.strikes == EVERYTHING for finding in self._from_nothing)

    def _mistake(self, placed: Sequence[int]) -> Hint | None:
        reasoner = self.reasoner
        live = reasoner.start
        for finding in self._from_nothing:
            live &= ~finding.strikes
        board = sum(1 << candidate for candidate in placed)
        if not (wrong := board & ~live):
            return None
        # The reasons are shortest from what the player has right, so start there.
        position = reasoner.start
        for right in bits(board & reasoner.certain(live)):
            position &= ~reasoner.taking(right)
            if clashing := wrong & ~position:
                step = Step("placed", f"It is right that {reasoner.claim(right)}.", reasoner.cells(right))
                return self._blame(next(bits(clashing)), [step])
        findings = []
        for finding in deduce(reasoner, position, self._budget):
            findings.append(finding)
            if wrong & finding.strikes:
                break
        candidate = next(bits(wrong & findings[-1].strikes))
        return self._blame(candidate, steps_to(1 << candidate, findings, position))

    def _blame(self, candidate: int, steps: Sequence[Step]) -> Hint:
        targets = self.reasoner.cells(candidate)
        text = " ".join([f"Mistake: it cannot be that {self.reasoner.claim(candidate)}.", *map(str, steps)])
        return Hint("mistake", text, _union(targets, steps[-1].cells), targets, steps=tuple(steps))

    def _next_step(self, placed: Sequence[int]) -> Hint:
        reasoner = self.reasoner
        position = reasoner.start
        wanted = reasoner.to_place
        for candidate in placed:
            position &= ~reasoner.taking(candidate)
            wanted &= ~(1 << candidate)
        live = position
        findings = []
        for finding in deduce(reasoner, position, self._budget):
            findings.append(finding)
            if finding.strikes == EVERYTHING:
                steps = steps_to(position, findings, position)
                text = f"What is on the board cannot all be right. {' '.join(map(str, steps))} Take something back."
                return Hint("stuck", text, steps[-1].cells, steps=tuple(steps))
            live &= ~finding.strikes
            # A step that only rules things out leaves nothing on the board, so go on to one that does.
            if found := list(bits(reasoner.certain(live) & wanted)):
                goal = 0
                for candidate in found:
                    goal |= reasoner.taking(candidate)
                steps = steps_to(goal, findings, position)
                targets = tuple(cell for candidate in found for cell in reasoner.cells(candidate))
                cells = _union(targets, steps[-1].cells)
                marks = "".join(map(reasoner.mark, found))
                return Hint("step", " ".join(map(str, steps)), cells, targets, marks, tuple(steps))
        text = "Deduction runs out here: the chart has several solutions, or needs what-ifs inside what-ifs."
        return Hint("stuck", text)


def _union(first: Sequence[Cell], second: Sequence[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted({*first, *second}))
