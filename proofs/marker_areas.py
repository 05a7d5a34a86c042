"""Area arithmetic. SAT solvers are slow to see that panes do not come out in fours, or that pins are too few."""

from collections.abc import Iterator

from chartkit.grid import Cell, cell_name, neighbours
from chartkit.words import plural
from marker.chart import Chart
from proofs.formulas import Objection


def areas(chart: Chart) -> Iterator[list[Cell]]:
    """Each connected area of open panes. A relic lies wholly in one."""
    # Walked here because importing networkx takes longer than proving fifty charts.
    unvisited = set(chart.open_panes)
    for first in chart.open_panes:
        if first in unvisited:
            unvisited.remove(first)
            area = [first]
            for pane in area:
                beside = unvisited.intersection(neighbours(pane))
                unvisited -= beside
                area += beside
            yield sorted(area)


def objection(chart: Chart) -> Objection | None:
    all_areas = list(areas(chart))
    for area in all_areas:
        if len(area) % 4:
            text = f"the area around {cell_name(area[0])} has {plural(len(area), 'open pane')}, not a multiple of four"
            return Objection(text, tuple(area))
    for area in all_areas:
        # Each relic counts a pin of its own, and only a pin that lies wholly inside it.
        relics, inside = len(area) // 4, set(area)
        pins = sum(inside.issuperset(pin) for pin in chart.all_pins)
        if pins < relics:
            text = f"the area around {cell_name(area[0])} needs {plural(relics, 'relic')} and has {plural(pins, 'pin')}"
            return Objection(text, tuple(area))
    return None
