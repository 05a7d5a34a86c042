"""The generator's first half: a window, and a partition of it that is pleasant to find."""

from collections import Counter
from collections.abc import Sequence

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.chance import Chance
from chartkit.grid import Cell, Shape, all_cells
from marker.rules import is_connected
from marker.search import MarkerCandidates


def sealed_counts(shape: Shape) -> range:
    """The numbers of sealed panes that leave whole relics and seal at most a quarter of the window."""
    area = shape[0] * shape[1]
    return range(area % 4, area // 4 + 1, 4)


def seal(shape: Shape, count: int, chance: Chance) -> list[Cell]:
    """Panes to seal, which leave one connected window. Half the time they are symmetric, where they can be."""
    rows, cols = shape
    flip_rows, flip_cols = chance.choice([(False, False), (False, False), (True, True), (False, True)])
    panes = set(all_cells(shape))
    order = chance.shuffled(all_cells(shape))
    pairs = [{(r, c), (rows - 1 - r if flip_rows else r, cols - 1 - c if flip_cols else c)} for r, c in order]
    groups = pairs + [{pane} for pane in order]
    sealed: set[Cell] = set()
    for group in groups:
        if len(sealed) == count:
            break
        if len(sealed | group) <= count and _is_whole(panes - sealed - group, shape):
            sealed |= group
    return sorted(sealed)


def _is_whole(panes: set[Cell], shape: Shape) -> bool:
    """Whether the open panes are connected, and are not really a smaller window."""
    return (len({row for row, _ in panes}), len({col for _, col in panes})) == shape and is_connected(panes)


def tile(window: MarkerCandidates, chance: Chance, budget: Budget) -> int:
    """A random partition into tetrominoes, as a set of placements. 0 if this try ran into dead ends."""
    names = window.placements.names
    used: Counter[str] = Counter()
    stack = [(window.settle(window.fitting), used)]
    for _ in range(len(window.panes)):
        budget.spend()
        if not stack or not stack[-1][0]:
            break
        live, used = stack.pop()
        if window.is_solved(live):
            return live
        options = list(bits(window.choices(live)))
        # Left to chance, nearly half of all relics would be Ls.
        relic = min(options, key=lambda option: used[names[option]] + 3 * chance.fraction())
        branches = (
            (window.settle(live ^ 1 << relic, 1 << relic), used),
            (window.suppose(live, relic), used + Counter([names[relic]])),
        )
        stack += [branch for branch in branches if branch[0]]
    return 0


def is_varied(names: Sequence[str]) -> bool:
    """Whether relics of these shapes differ enough: three shapes from five relics on, and none dominant."""
    counts = Counter(names)
    return len(counts) >= (3 if len(names) > 4 else 2) and max(counts.values()) <= max(2, 0.6 * len(names))
