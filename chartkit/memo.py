"""Remembering what local reasoning gives. A search meets the same few candidates at one place again and again."""

from collections.abc import Callable

MOST_KEPT = 20_000


class Memo(dict[int, int]):
    """`memo[key]` is `work(key)`. It is about twice as quick as `functools.lru_cache`, and cheap to make."""

    def __init__(self, work: Callable[[int], int]) -> None:
        self._work = work

    def __missing__(self, key: int) -> int:
        if len(self) >= MOST_KEPT:
            self.clear()
        value = self[key] = self._work(key)
        return value
