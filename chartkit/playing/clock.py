"""An attempt's clock."""

import time
from collections.abc import Callable

TimeSource = Callable[[], float]
"""Gives seconds since any fixed moment."""


class Clock:
    """Runs from its making until it is stopped, and never runs backwards, even if its source does."""

    def __init__(self, source: TimeSource = time.monotonic) -> None:
        self._source = source
        self._last = source()
        self._elapsed = 0.0
        self._running = True

    @property
    def elapsed(self) -> float:
        if self._running:
            now = self._source()
            self._elapsed += max(0.0, now - self._last)
            self._last = now
        return self._elapsed

    def stop(self) -> None:
        self._elapsed = self.elapsed
        self._running = False

    def set(self, elapsed: float) -> None:
        self._last = self._source()
        self._elapsed = elapsed
