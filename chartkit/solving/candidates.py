"""Search and grading over sets of candidates.

A candidate is one thing that may be part of a solution, such as a mark in a cell. A set of them is the bits of one
integer, called `live`; 0 stands for a contradiction. Each game supplies its local reasoning.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Solution

Grade = Literal["easy", "medium", "hard", "unfair"]
"""What kind of reasoning a unique chart takes."""
FAIR_GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")
GRADES: tuple[Grade, ...] = (*FAIR_GRADES, "unfair")

EVERYTHING = -1

QUICK_SEARCH = 100

FEW_DEAD_ENDS = 10
"""A search with fewer is over before `is_hopeless` has paid for itself."""


class Candidates(ABC):
    start: int
    """All candidates, before any reasoning."""

    @abstractmethod
    def settle(self, live: int, changed: int = EVERYTHING) -> int:
        """Local reasoning until nothing changes. `changed`: what was struck since `live` last settled."""

    @abstractmethod
    def settle_easy(self, live: int) -> int:
        """The part of local reasoning that a beginner sees."""

    @abstractmethod
    def assume(self, live: int, candidate: int) -> int:
        """Strike the direct rivals of the candidate with this index."""

    @abstractmethod
    def is_solved(self, live: int) -> bool:
        """Whether a settled set holds one solution and nothing else."""

    @abstractmethod
    def choices(self, live: int) -> int:
        """The rivals for the tightest open place of a settled, unsolved set."""

    @abstractmethod
    def solution(self, live: int) -> Solution:
        """A solved set as a board."""

    def is_hopeless(self, live: int) -> bool:
        """A cheap argument, beyond local reasoning, that spares the search a dead end."""
        return False

    def search(self, live: int, budget: Budget, prefer: int = 0) -> Iterator[int]:
        """Every solution within `live`, once each. Candidates in `prefer` are tried first."""
        stack, dead_ends = [(live, EVERYTHING)], 0
        while stack:
            budget.spend()
            live = self.settle(*stack.pop())
            if not live:
                dead_ends += 1
            elif self.is_solved(live):
                yield live
            elif dead_ends < FEW_DEAD_ENDS or not self.is_hopeless(live):
                choices = self.choices(live)
                candidate = next(bits(choices & prefer or choices))
                assumed = self.assume(live, candidate)
                stack.append((live ^ 1 << candidate, 1 << candidate))
                stack.append((assumed, live ^ assumed))

    def suppose(self, live: int, candidate: int) -> int:
        """Assume a candidate of a settled set and follow local reasoning."""
        assumed = self.assume(live, candidate)
        return live if assumed == live else self.settle(assumed, live ^ assumed)

    def settle_what_ifs(self, live: int, budget: Budget) -> int:
        """Local reasoning and un-nested what-ifs until nothing changes."""
        live = self.settle(live)
        before = 0
        while live and live != before and not self.is_solved(live):
            before = live
            for candidate in bits(before):
                budget.spend()
                if live >> candidate & 1 and not self.suppose(live, candidate):
                    live = self.settle(live ^ 1 << candidate, 1 << candidate)
        return live

    def reach(self, live: int, grade: Grade, budget: Budget) -> int:
        """What is left after all the reasoning that a chart of this grade may ask for."""
        budget.spend()
        if grade == "easy":
            return self.settle_easy(live)
        return self.settle(live) if grade == "medium" else self.settle_what_ifs(live, budget)

    def stalls_with(self, live: int, answer: int, grade: Grade, budget: Budget) -> int:
        """Candidates outside a known answer that the grade's reasoning cannot rule out: some of them, or 0 if none."""
        live = self.reach(live, "medium" if grade == "hard" else grade, budget)
        if grade == "hard" and live != answer:
            # A search finds a second solution far sooner than what-ifs run dry.
            with suppress(OutOfBudgetError):
                for solution in self.search(live, budget.part(QUICK_SEARCH), answer):
                    if solution != answer:
                        return solution & ~answer
            live = self.settle_what_ifs(live, budget)
        return live ^ answer

    def grade(self, live: int, budget: Budget) -> Grade:
        """The grade, if the chart is unique. Any other chart comes out as unfair."""
        for grade in FAIR_GRADES:
            live = self.reach(live, grade, budget)
            if self.is_solved(live):
                return grade
        return "unfair"
