"""Near twins: charts whose solutions are the same up to rotation and mirroring, or differ in a single cell."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from chartkit.puzzle import Solution

Cells = tuple[Any, ...]
"""A solution's cells in reading order."""

TURNS = ("", *("mirrored", "turned") * 3, "mirrored")
"""What `turns` has done to each of its eight."""


def turns(rows: Solution) -> Iterator[Solution]:
    """All eight rotations and mirror images."""
    for turn in range(8):
        yield rows
        rows = tuple(zip(*rows)) if turn % 2 else tuple(row[::-1] for row in rows)


def cells_of(rows: Solution) -> Cells:
    """A number only says which cells belong together, so they are numbered afresh in reading order."""
    cells = tuple(chain(*rows))
    numbers = [cell for cell in dict.fromkeys(cells) if isinstance(cell, int)]
    return tuple(map(dict(zip(numbers, count())).get, cells, cells)) if numbers else cells


def differing(one: Cells, other: Cells) -> int:
    return sum(a != b for a, b in zip(one, other))


def likeness(solution: Solution, other: Solution) -> tuple[int, str]:
    """Of near twins: in how many cells they differ, and how the first must be turned for that."""
    shape, cells = (len(other), len(other[0])), cells_of(other)
    ways = [
        (differing(cells_of(turned), cells), name)
        for turned, name in zip(turns(solution), TURNS)
        if (len(turned), len(turned[0])) == shape
    ]
    return min(ways, key=lambda way: way[0])
