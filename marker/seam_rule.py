"""Whether the seam rule matters on a chart."""

from collections.abc import Callable
from dataclasses import replace

from chartkit.puzzle import Solution
from marker.chart import Chart, Seam


def seam_pins(chart: Chart, solution: Solution) -> tuple[list[Seam], list[Seam]]:
    """The counted seam pins and the boundary pins. One beside a sealed pane is neither."""
    counted: list[Seam] = []
    boundary: list[Seam] = []
    for seam in chart.seams:
        first, second = (solution[row][col] for row, col in seam)
        if first is not None and second is not None:
            (counted if first == second else boundary).append(seam)
    return counted, boundary


def seam_rule_fault(chart: Chart, solution: Solution, is_ambiguous: Callable[[Chart], bool]) -> str | None:
    """Why the seam rule does not matter on a chart with this one solution. None if it does."""
    counted, boundary = seam_pins(chart, solution)
    if not counted:
        return "its solution has no counted seam pin"
    if not boundary:
        return "it has no boundary pin"
    if not is_ambiguous(replace(chart, seams=[seam for seam in chart.seams if seam not in boundary])):
        return "it is still unique without its boundary pins"
    return None
