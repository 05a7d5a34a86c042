"""The generator's first half: a window, and a partition of it that is pleasant to find."""

from collections import Counter
from collections.abc import Sequence, Set
from functools import cache
from itertools import product

from chartkit.bitsets import bits, union
from chartkit.budget import Budget
from chartkit.generating.rng import Rng
from chartkit.grid import Cell, Shape, Symmetry, all_cells, orbit
from marker.chart import Chart
from marker.generating.pin_sites import PinSites
from marker.rules import is_connected


def sealed_counts(shape: Shape, symmetry: Symmetry | None = None) -> range:
    """The numbers of sealed panes that leave whole relics and seal at most a quarter of the window."""
    area, together = shape[0] * shape[1], 4 * relics_together(shape, symmetry)
    return range(area % together, area // 4 + 1, together)


def relics_together(shape: Shape, symmetry: Symmetry | None) -> int:
    """What the number of relics is a multiple of. A relic can be its own image only around a seam, or in a mirror."""
    if symmetry == "quarter-turn":
        return 4
    return 2 if symmetry == "half-turn" and shape[0] % 2 == shape[1] % 2 else 1


def seal(shape: Shape, count: int, rng: Rng, symmetry: Symmetry | None = None) -> list[Cell]:
    """Panes to seal, which leave one connected window. It may fall short of the count.

    With no symmetry asked for, they have one half the time, where they can.
    """
    choices: list[Symmetry | None] = [None, None, "half-turn", "mirror"]
    used = symmetry or rng.choice(choices)
    panes = set(all_cells(shape))
    order = rng.shuffled(all_cells(shape))
    groups = [{pane for (pane,) in orbit(used, shape, (first,))} for first in order]
    if not symmetry:
        groups += [{pane} for pane in order]
    elif symmetry != "mirror":
        # No relic can turn around a pane, so a centre is sealed first.
        groups.sort(key=len)
    sealed: set[Cell] = set()
    for group in groups:
        if len(sealed) == count:
            break
        if len(sealed | group) <= count and is_whole(panes - sealed - group, shape):
            sealed |= group
    return sorted(sealed)


def is_whole(panes: Set[Cell], shape: Shape) -> bool:
    """Whether the open panes are connected, and are not really a smaller window."""
    return (len({row for row, _ in panes}), len({col for _, col in panes})) == shape and is_connected(panes)


def tile(sites: PinSites, rng: Rng, budget: Budget) -> int:
    """A random partition into tetrominoes, as a set of placements. 0 if this try ran into dead ends."""
    window = sites.window
    names = window.placements.names
    used: Counter[str] = Counter()
    stack = [(window.settle(sites.relics), used)]
    for _ in range(len(window.panes)):
        budget.spend()
        if not stack or not stack[-1][0]:
            break
        live, used = stack.pop()
        if window.is_solved(live):
            return live
        options = list(bits(window.choices(live)))
        # Left to chance, nearly half of all relics would be Ls.
        relic = min(options, key=lambda option: used[names[option]] + 3 * rng.fraction())
        images = sites.relic_images(relic)
        struck = live & sum(1 << image for image in images)
        chosen = live
        for image in images:
            chosen = window.suppose(chosen, image) if chosen >> image & 1 else 0
        branches = ((window.settle(live ^ struck, struck), used), (chosen, used + Counter([names[relic]])))
        stack += [branch for branch in branches if branch[0]]
    return 0


def is_varied(names: Sequence[str]) -> bool:
    """Whether relics of these shapes differ enough: three shapes from five relics on, and none dominant."""
    counts = Counter(names)
    return len(counts) >= (3 if len(names) > 4 else 2) and max(counts.values()) <= max(2, 0.6 * len(names))


def is_spread(chart: Chart) -> bool:
    """Whether the pins are not crowded, at over two a relic, and leave no 3×3 corner or 3×4 patch bare."""
    holding = _patches(chart.shape)
    clues = (*chart.all_pins, *((pane,) for pane in chart.sealed))
    reached = union(holding[clue[0]] & holding[clue[-1]] for clue in clues)
    return 2 * len(chart.all_pins) <= len(chart.open_panes) and not any(each & ~reached for each in holding.values())


@cache
def _patches(shape: Shape) -> dict[Cell, int]:
    """For each pane, the patches that hold it, one bit each."""
    rows, cols = shape
    patches = [(top, left, 3, 3) for top in (0, rows - 3) for left in (0, cols - 3)]
    for height, width in ((3, 4), (4, 3)):
        patches += product(range(rows - height + 1), range(cols - width + 1), [height], [width])
    holding = dict.fromkeys(all_cells(shape), 0)
    for bit, (top, left, height, width) in enumerate(patches):
        for pane in product(range(top, top + height), range(left, left + width)):
            holding[pane] |= 1 << bit
    return holding
