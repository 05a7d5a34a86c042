"""The loop that both generators run: change a proposal until reasoning solves it."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from chartkit.solving.candidates import Grade


class Doubts(NamedTuple):
    """What reasoning leaves open in a proposal."""

    candidates: int
    """How many survive that are not part of the answer."""
    where: int
    """A set of bits that shows where a change may help. Each game has its own kind."""


class Proposal(ABC):
    """An answer with its clues, on its way to being their only solution."""

    most_changes: int

    @abstractmethod
    def doubts(self, grade: Grade) -> Doubts:
        """What is left after the reasoning of this grade."""

    @abstractmethod
    def change_against(self, doubts: Doubts) -> None: ...

    @abstractmethod
    def accepts(self, before: Doubts, after: Doubts) -> bool:
        """Whether the last change stays. Putting up with a small setback keeps mending from sticking in a corner."""

    @abstractmethod
    def snapshot(self) -> dict[str, Any]:
        """The attributes that a change may replace, by their names."""

    def mend(self, grade: Grade) -> bool:
        """Returns whether the grade's reasoning now finds the answer."""
        doubts = self.doubts(grade)
        for _ in range(self.most_changes):
            if not doubts.candidates:
                break
            snapshot = self.snapshot()
            self.change_against(doubts)
            after = self.doubts(grade)
            if self.accepts(doubts, after):
                doubts = after
            else:
                vars(self).update(snapshot)
        return not doubts.candidates
