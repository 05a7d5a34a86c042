"""A limit on work, by steps where results must repeat and by time where a user waits."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

from chartkit.errors import CancelledError, OutOfBudgetError

_CANCELLED: ContextVar[Event | None] = ContextVar("cancelled", default=None)


@contextmanager
def cancelled_by(event: Event) -> Iterator[None]:
    """Once another thread sets the event, any budget that was made in this block raises CancelledError."""
    before = _CANCELLED.set(event)
    try:
        yield
    finally:
        _CANCELLED.reset(before)


class Budget:
    def __init__(self, *, steps: int | None = None, seconds: float | None = None) -> None:
        if seconds is not None and not seconds > 0:
            raise ValueError(f"a time limit must be more than 0 seconds, not {seconds}")
        self._most_steps = math.inf if steps is None else steps
        self.steps_spent = 0
        self._cancelled = _CANCELLED.get()
        self.seconds = seconds
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def as_timeout(self) -> float | None:
        """The time limit for a part of the work."""
        return None if self.seconds is None else max(self.seconds_left, 1e-6)

    def part(self, steps: int) -> "Budget":
        """For a piece of work that is given up after these steps. The time limit stays the same."""
        return Budget(steps=steps, seconds=self.as_timeout())

    def spend(self, steps: int = 1) -> None:
        """Count some work, and raise OutOfBudgetError once a limit is passed."""
        if self._cancelled and self._cancelled.is_set():
            raise CancelledError
        self.steps_spent += steps
        if self.steps_spent > self._most_steps:
            raise OutOfBudgetError("the limit on steps was reached")
        if self.seconds is not None and time.monotonic() >= self._deadline:
            raise OutOfBudgetError(f"the time limit of {self.seconds:g} s ran out")
