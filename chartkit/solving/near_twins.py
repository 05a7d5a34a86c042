"""Near twins: charts whose solutions are the same up to rotation and mirroring, or differ in a single cell."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from chartkit.puzzle import Solution

Cells = tuple[Any, ...]
"""A solution's cells in reading order."""

TURNS = ("", *("mirrored", "turned") * 3, "mirrored")
"""What `turns` has done to each of its eight."""


class NearTwins:
    """The solutions of one game, each under a name."""

    def __init__(self) -> None:
        self._by_half: defaultdict[object, list[tuple[str, Cells]]] = defaultdict(list)

    def add(self, name: str, solution: Solution) -> None:
        cells = _cells(solution)
        for half in _halves(solution, cells):
            self._by_half[half].append((name, cells))

    def of(self, solution: Solution) -> list[str]:
        """The names of its near twins, sorted."""
        names: set[str] = set()
        for turned in turns(solution):
            cells = _cells(turned)
            # Where one cell differs, the half without it is the same, so few solutions need comparing.
            others = (other for half in _halves(turned, cells) for other in self._by_half.get(half, ()))
            names.update(name for name, other in others if sum(a != b for a, b in zip(cells, other)) <= 1)
        return sorted(names)


def turns(rows: Solution) -> Iterator[Solution]:
    """All eight rotations and mirror images."""
    for turn in range(8):
        yield rows
        rows = tuple(zip(*rows)) if turn % 2 else tuple(row[::-1] for row in rows)


def _cells(rows: Solution) -> Cells:
    """A number only says which cells belong together, so they are numbered afresh in reading order."""
    cells = tuple(chain(*rows))
    numbers = [cell for cell in dict.fromkeys(cells) if isinstance(cell, int)]
    return tuple(map(dict(zip(numbers, count())).get, cells, cells)) if numbers else cells


def _halves(rows: Solution, cells: Cells) -> list[object]:
    return [(len(rows), len(cells), start, cells[start::2]) for start in (0, 1)]


def likeness(solution: Solution, other: Solution) -> tuple[int, str]:
    """Of near twins: in how many cells they differ, and how the first must be turned for that."""
    shape, cells = (len(other), len(other[0])), _cells(other)
    ways = [
        (sum(a != b for a, b in zip(_cells(turned), cells)), name)
        for turned, name in zip(turns(solution), TURNS)
        if (len(turned), len(turned[0])) == shape
    ]
    return min(ways, key=lambda way: way[0])
