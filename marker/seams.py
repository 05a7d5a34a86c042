"""Whether the seam rule matters on a chart."""

from dataclasses import replace
from itertools import islice

from chartkit.budget import Budget
from chartkit.puzzle import Solution
from marker.chart import Chart, Seam, relics_of
from marker.search import Relics


def seam_pins(chart: Chart, solution: Solution) -> tuple[list[Seam], list[Seam]]:
    """The counted seam pins and the boundary pins. One beside a sealed pane is neither."""
    counted: list[Seam] = []
    boundary: list[Seam] = []
    for seam in chart.seams:
        first, second = (solution[row][col] for row, col in seam)
        if first is not None and second is not None:
            (counted if first == second else boundary).append(seam)
    return counted, boundary


def seam_rule_fault(chart: Chart, solution: Solution, budget: Budget) -> str | None:
    """Why the seam rule does not matter on a chart with this one solution. None if it does."""
    counted, boundary = seam_pins(chart, solution)
    if not counted:
        return "its solution has no counted seam pin"
    if not boundary:
        return "it has no boundary pin"
    relics = Relics.of(replace(chart, seams=[seam for seam in chart.seams if seam not in boundary]))
    # Trying the known relics first finds a nearby rival at once, where blind search can take seconds.
    solutions = relics.search(relics.start, budget, prefer=relics.set_of(relics_of(solution)))
    if len(list(islice(solutions, 2))) < 2:
        return "it is still unique without its boundary pins"
    return None
