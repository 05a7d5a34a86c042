"""Charts of any size with random clues."""

import gyoku
import marker
from chartkit.grid import all_cells
from marker.chart import all_seams


def random_chart(game, rows, cols, rng):
    share = rng.choice([0, 0.2, 0.6, 1])
    if game == "gyoku":
        return gyoku.Chart.from_numbers([1 + rng.below(rows) if rng.happens(share) else None for _ in range(4 * rows)])
    kinds = {pane: rng.choice("#o") for pane in all_cells((rows, cols))[1:] if rng.happens(share)}
    sealed, pins = ([pane for pane in kinds if kinds[pane] == kind] for kind in "#o")
    return marker.Chart(rows, cols, sealed, pins, [seam for seam in all_seams((rows, cols)) if rng.happens(share / 3)])
