"""Area arithmetic. SAT solvers are slow to see that panes do not come out in fours."""

from chartkit.grid import Cell, cell_name, neighbours
from chartkit.words import plural
from marker.chart import Chart
from proofs.forms import Objection


def odd_area(chart: Chart) -> list[Cell]:
    """The first connected area of open panes whose size is no multiple of four, or nothing."""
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
            if len(area) % 4:
                return sorted(area)
    return []


def objection(chart: Chart) -> Objection | None:
    if area := odd_area(chart):
        text = f"the area around {cell_name(area[0])} has {plural(len(area), 'open pane')}, not a multiple of four"
        return Objection(text, tuple(area))
    return None
