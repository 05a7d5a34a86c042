"""Charts of any size with random clues, and randomness that Hypothesis can shrink."""

from hypothesis import strategies as st

import gyoku
import marker
from chartkit.generating.rng import Rng
from chartkit.grid import all_cells
from marker.chart import all_seams


class DrawnRng(Rng):
    """Hypothesis makes each choice, so a failure shrinks to few and early ones."""

    def __init__(self, data):
        self.below = lambda limit: data.draw(st.integers(0, limit - 1))
        self.fraction = lambda: (99 - self.below(100)) / 100


@st.composite
def rngs(draw):
    return DrawnRng(draw(st.data()))


def random_chart(game, rows, cols, rng):
    share = rng.choice([0, 0.2, 0.6, 1])
    if game == "gyoku":
        return gyoku.Chart.from_numbers([1 + rng.below(rows) if rng.happens(share) else None for _ in range(4 * rows)])
    kinds = {pane: rng.choice("#o") for pane in all_cells((rows, cols))[1:] if rng.happens(share)}
    sealed, pins = ([pane for pane in kinds if kinds[pane] == kind] for kind in "#o")
    return marker.Chart(rows, cols, sealed, pins, [seam for seam in all_seams((rows, cols)) if rng.happens(share / 3)])
