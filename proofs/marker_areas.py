"""Area arithmetic. SAT solvers are slow to see that panes do not come out in fours, or that pins are too few."""

from chartkit.grid import Cell, cell_name
from chartkit.words import plural
from marker.chart import Chart
from proofs.formulas import Objection


def areas(chart: Chart) -> list[list[Cell]]:
    """These are the connected areas of open panes, in reading order. A relic lies wholly in one."""
    import networkx  # Late, because importing it takes longer than proving fifty charts.

    window = networkx.grid_2d_graph(chart.rows, chart.cols)
    window.remove_nodes_from(chart.sealed)
    return sorted(map(sorted, networkx.connected_components(window)))


def objection(chart: Chart) -> Objection | None:
    all_areas = areas(chart)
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
