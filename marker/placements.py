"""Every place where a relic can lie in a window of one size, worked out once."""

from functools import lru_cache
from itertools import combinations

from chartkit.grid import Shape, all_cells
from chartkit.solving.near_twins import turns
from marker.chart import Pin, all_seams

FREE_SHAPES = {"I": ("####",), "O": ("##", "##"), "T": ("###", ".#."), "S": (".##", "##."), "L": ("###", "#..")}
FIXED_SHAPES = {
    (name, tuple((row, col) for row, signs in enumerate(turned) for col, sign in enumerate(signs) if sign == "#"))
    for name, free in FREE_SHAPES.items()
    for turned in turns(free)
}


class Placements:
    """Each placement has an index, and a set of placements is the bits of one integer."""

    def __init__(self, shape: Shape) -> None:
        rows, cols = shape
        placed = sorted(
            (tuple((top + row, left + col) for row, col in panes), name)
            for name, panes in FIXED_SHAPES
            for top in range(rows - max(row for row, _ in panes))
            for left in range(cols - max(col for _, col in panes))
        )
        self.panes = [panes for panes, _ in placed]
        self.every = (1 << len(self.panes)) - 1
        self.names = [name for _, name in placed]
        self.index = {frozenset(panes): index for index, panes in enumerate(self.panes)}

        self.covering = dict.fromkeys(all_cells(shape), 0)
        """For each pane, the placements that hold it."""
        for index, panes in enumerate(self.panes):
            for pane in panes:
                self.covering[pane] |= 1 << index

        self.counting: dict[Pin, int] = {(pane,): found for pane, found in self.covering.items()}
        """For each place where a pin can be, the placements that it would count for."""
        for first, second in all_seams(shape):
            self.counting[first, second] = self.covering[first] & self.covering[second]

        self.seams: list[list[Pin]] = [
            [pair for pair in combinations(panes, 2) if pair in self.counting] for panes in self.panes
        ]
        """For each placement, the seams inside it."""

        cover = self.covering
        self.overlapping = [cover[a] | cover[b] | cover[c] | cover[d] for a, b, c, d in self.panes]
        """For each placement, those that share a pane with it, itself included."""

        self.apart = [self.every ^ overlapping for overlapping in self.overlapping]
        self.single = [1 << index for index in range(len(self.panes))]

        self.pane_bits = [sum(1 << row * cols + col for row, col in panes) for panes in self.panes]
        """For each placement, its panes as bits."""


@lru_cache(maxsize=8)
def placements(shape: Shape) -> Placements:
    return Placements(shape)
