"""Unique Marker as a CP-SAT model.

The answer is which relics are chosen. Each of the 19 fixed tetrominoes slides over the window, its pins are
added up, and every open pane lies in exactly one chosen relic.
"""

from collections.abc import Set
from functools import cache
from typing import NamedTuple

from chartkit.grid import Cell, Shape, all_cells, is_inside
from chartkit.puzzle import Solution
from marker.chart import Chart, Partition, Pin, partition_of, relics_of
from proofs.formulas import Model

DRAWINGS = """
    xxxx  x/x/x/x  xx/xx
    xxx/.x.  .x./xxx  x./xx/x.  .x/xx/.x
    xx./.xx  .xx/xx.  x./xx/.x  .x/xx/x.
    xxx/x..  xxx/..x  x../xxx  ..x/xxx  xx/x./x.  xx/.x/.x  x./x./xx  .x/.x/xx
"""
TETROMINOES = [
    [(row, col) for row, line in enumerate(drawing.split("/")) for col, mark in enumerate(line) if mark == "x"]
    for drawing in DRAWINGS.split()
]


class Placement(NamedTuple):
    panes: frozenset[Cell]
    sites: frozenset[Pin]
    """The places where a pin would count for it: its panes, and the seams between them."""


@cache
def placements(shape: Shape) -> list[Placement]:
    """Every tetromino at every place inside a window."""
    found = []
    for tetromino in TETROMINOES:
        for top, left in all_cells(shape):
            panes = frozenset((top + row, left + col) for row, col in tetromino)
            if all(is_inside(pane, shape) for pane in panes):
                right = {((row, col), (row, col + 1)) for row, col in panes if (row, col + 1) in panes}
                below = {((row, col), (row + 1, col)) for row, col in panes if (row + 1, col) in panes}
                found.append(Placement(panes, frozenset([*((pane,) for pane in panes), *right, *below])))
    return found


def model(chart: Chart) -> Model:
    sealed, pins = set(chart.sealed), set(chart.all_pins)

    # One variable for each valid relic: four open panes with exactly one counted pin.
    relics = [panes for panes, sites in placements(chart.shape) if sealed.isdisjoint(panes) and len(sites & pins) == 1]

    # Every open pane lies in exactly one chosen relic.
    over: dict[Cell, list[int]] = {pane: [] for pane in chart.open_panes}
    for variable, relic in enumerate(relics):
        for pane in relic:
            over[pane].append(variable)

    def encode(partition: Solution) -> set[int] | None:
        wanted = set(relics_of(partition))
        true = {variable for variable, relic in enumerate(relics) if relic in wanted}
        return true if len(true) == len(wanted) else None

    def decode(true: Set[int]) -> Partition:
        return partition_of(chart.shape, [relics[variable] for variable in true])

    return Model(len(relics), encode, decode, exactly_one=list(over.values()))
