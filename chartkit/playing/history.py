"""Undo, redo and the checkpoint."""

import copy
from typing import Generic, TypeVar

P = TypeVar("P")


class History(Generic[P]):
    """The positions of one attempt. A position is all that undo restores, as an immutable value."""

    def __init__(self, empty: P) -> None:
        self.empty = self.now = empty
        self.checkpoint: P | None = None
        self.past: list[P] = []
        self.future: list[P] = []

    def copy(self) -> "History[P]":
        twin = copy.copy(self)
        twin.past, twin.future = self.past.copy(), self.future.copy()
        return twin

    def commit(self, position: P) -> None:
        """Move on to a position as one undo step, unless it is the one on the board."""
        if position != self.now:
            self.past.append(self.now)
            self.future.clear()
            self.now = position

    def undo(self) -> None:
        self.future.append(self.now)
        self.now = self.past.pop()

    def redo(self) -> None:
        self.past.append(self.now)
        self.now = self.future.pop()
