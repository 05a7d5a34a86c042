"""Sets of small numbers, as the bits of one integer."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def nth_bit(mask: int, n: int) -> int:
    """`list(bits(mask))[n]`, by halving, which is far quicker for a large set."""
    total = mask.bit_count()
    return bisect_right(range(mask.bit_length()), n, key=lambda at: total - (mask >> at + 1).bit_count())
