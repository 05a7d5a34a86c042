"""Windows with no pins yet: the named shapes, and the nearest to a drawing that can be divided into relics."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations, islice, product
from math import hypot

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError, RequestError
from chartkit.grid import Cell, Shape, Symmetry, all_cells, cell_name, neighbours, orbit, shape_name, symmetries_of
from chartkit.words import plural
from marker.chart import Chart
from marker.generating.tiling import is_whole
from marker.rules import is_connected
from marker.search import MarkerCandidates

OUTLINES: dict[str, Callable[[float, float, float, float], bool]] = {
    "arch": lambda x, y, a, b: y > 0.2 + 3 * a or hypot(x + 0.3, y - 0.2 - 3 * a) < 1.28 + b + 2 * max(a, 0),
    "diamond": lambda x, y, a, b: x + abs(y) < 1.05 + a,
    "cross": lambda x, y, a, b: x < 0.35 + a or abs(y) < 0.35 + b,
    "ring": lambda x, y, a, b: 0.48 + a < hypot(x, y) < 1.02 + b / 2,
    "heart": lambda x, y, a, b: (
        hypot(x - 0.52, y + 0.47) < 0.5 + a / 1.5 or (y > -0.6 - 3 * a and x < (1.1 - y) * (0.85 + 2 * b))
    ),
}
"""Each says whether a point is inside. y runs from -1 at the top to 1, and x from 0 in the middle to 1 at a side.

a and b bend the outline a little, until its panes come out in whole relics.
"""
BENDS = sorted(product([step / 100 for step in range(-12, 13, 3)], repeat=2), key=lambda bend: hypot(*bend))

SMALLEST, LARGEST, MOST_STRETCH = 6, 20, 1.5
MOST_PANES, MOST_PLACES, MOST_TRIES, DIVIDING_STEPS = 8, 4, 3000, 500


def shaped(name: str, size: Shape | None) -> Chart:
    """With no size, it is the smallest square that shows the shape. Raises RequestError if the size cannot."""
    rows, cols = size or (SMALLEST, SMALLEST)
    sizes = [(r, c) for r, c in all_cells((LARGEST + 1, LARGEST + 1)) if r == c or rows != cols]
    sizes.sort(key=lambda each: (abs(each[0] - rows) + abs(each[1] - cols), -sum(each)))
    window = next(filter(None, (_shaped(name, each) for each in sizes)))
    if size not in (None, window.shape):
        nearest = f"the nearest that can is {shape_name(window.shape)}"
        raise RequestError(f"`size`: {rows}×{cols} cannot show the {name} in whole relics; {nearest}")
    return window


@cache
def _shaped(name: str, size: Shape) -> Chart | None:
    if min(size) < SMALLEST or max(size) > MOST_STRETCH * min(size):
        return None
    rows, cols = size
    points = {(r, c): (abs(2 * c + 1 - cols) / cols, (2 * r + 1 - rows) / rows) for r, c in all_cells(size)}
    drawn = [frozenset(cell for cell, point in points.items() if OUTLINES[name](*point, *bend)) for bend in BENDS]
    # With an odd width and height, most outlines have an odd number of panes until the middle one is sealed.
    holed = [each - {(rows // 2, cols // 2)} for each in drawn if rows * cols % 2 and name != "heart"]
    for panes in dict.fromkeys([*drawn, *holed]):
        window = Chart(rows, cols, sorted(points.keys() - panes))
        # Without a sealed corner it is no shape, and a heart needs its notch.
        has_features = (0, 0) not in panes and (name == "heart") != ((0, cols // 2) in panes)
        if has_features and is_whole(panes, size) and count_divisions(window) == 2:
            return window
    return None


def count_divisions(window: Chart) -> int | None:
    """It counts up to two, which the seam rule needs to matter. It gives None if that takes long to tell."""
    if len(window.open_panes) % 4:
        return 0
    with suppress(OutOfBudgetError):
        relics = MarkerCandidates(window.shape, window.sealed)
        return len(list(islice(relics.search(relics.fitting, Budget(steps=DIVIDING_STEPS)), 2)))
    return None


def why_undividable(window: Chart) -> str | None:
    if (ways := count_divisions(window)) in (1, 2):
        return None
    import networkx  # Late, because it is slow to load.

    graph = networkx.grid_2d_graph(*window.shape).subgraph(window.open_panes)
    areas = sorted(map(sorted, networkx.connected_components(graph)))
    for area in (area for area in areas if len(area) % 4):
        where = f" around {cell_name(area[0])}" if len(areas) > 1 else ""
        return f"{plural(len(area), 'open pane')}{where} cannot be divided into fours"
    return None if ways is None else "this window cannot be divided into connected groups of four"


def nearest_windows(window: Chart, budget: Budget) -> Iterator[Chart]:
    """Those that keep the drawing's symmetry come first, and then those with the fewest panes sealed or opened."""
    shape, panes = window.shape, frozenset(window.open_panes)
    own = symmetries_of(shape, {(pane,): True for pane in window.sealed})
    yield from _edited(shape, panes, own, MOST_PANES, budget) if own else ()
    yield from _edited(shape, panes, (), MOST_PLACES, budget)


def _edited(
    shape: Shape, panes: frozenset[Cell], symmetries: Collection[Symmetry], most: int, budget: Budget
) -> Iterator[Chart]:
    def images(pane: Cell) -> frozenset[Cell]:
        found = {pane}
        for symmetry in sorted(symmetries):
            found = {image for each in found for (image,) in orbit(symmetry, shape, (each,))}
        return frozenset(found)

    # A pane that juts out, or a notch, changes the outline least.
    order = sorted(all_cells(shape), key=lambda one: sum((each in panes) == (one in panes) for each in neighbours(one)))
    places = list(dict.fromkeys(map(images, order)))
    for count in range(1, most + 1):
        small = [place for place in places if len(place) <= count]
        for several in range(1, min(count, MOST_PLACES) + 1):
            for chosen in islice(combinations(small, several), MOST_TRIES):
                new = panes.symmetric_difference(frozenset[Cell]().union(*chosen))
                if sum(map(len, chosen)) == count and new and len(new) % 4 == 0 and is_connected(new):
                    edited = Chart(*shape, [cell for cell in all_cells(shape) if cell not in new])
                    budget.spend()
                    if count_divisions(edited) == 2:
                        yield edited
