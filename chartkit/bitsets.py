"""Sets of small numbers, as the bits of one integer."""

from collections.abc import Iterator


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low
