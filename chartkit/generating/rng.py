"""Seeded randomness that gives the same results on every Python version."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Built on `random()` alone: Python may change `shuffle`, `choice` and `randrange`."""

    def __init__(self, *seed: int | str) -> None:
        digest = hashlib.sha256("/".join(map(str, seed)).encode()).digest()
        self.fraction = random.Random(int.from_bytes(digest)).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def happens(self, probability: float) -> bool:
        return self.fraction() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
