"""Unique Marker in Penpa+: a circle is a pin, and a pane that is shaded or cut out is sealed."""

from chartkit.grid import all_cells
from chartkit.penpa import writer
from chartkit.penpa.drawn import Drawn
from chartkit.puzzle import Solution
from marker.about import RULES
from marker.chart import Chart, all_seams

ADVICE = (
    "a Unique Marker chart has only black or grey panes, and circles in panes or on seams, "
    "and an answer belongs in Solution mode"
)


def link(chart: Chart, partition: Solution | None = None) -> str:
    answer = None
    if partition:
        borders = [seam for seam in all_seams(chart.shape) if len({partition[row][col] for row, col in seam}) == 2]
        sealed = set(chart.sealed)
        answer = writer.Answer(
            edges=[seam for seam in borders if sealed.isdisjoint(seam)],
            given_edges=[seam for seam in borders if not sealed.isdisjoint(seam)],
        )
    tool = writer.Tool("edgesub", "sol_loopedge")
    return writer.link(chart, " ".join(RULES), tool, answer, shaded=chart.sealed, dots=chart.all_pins)


def recognises(drawn: Drawn) -> bool:
    return bool(drawn.of_kind("circle", "shade"))


def from_drawn(drawn: Drawn) -> Chart:
    dark = [thing for thing in drawn.of_kind("shade", "hole") if len(thing.site) == 1 and drawn.is_on_board(thing)]
    pins = [circle for circle in drawn.of_kind("circle") if len(circle.site) <= 2 and drawn.is_on_board(circle)]
    sealed = {thing.site[0] for thing in dark}
    drawn.allow_only([*dark, *pins, *drawn.outlines(set(all_cells(drawn.shape)) - sealed)], ADVICE)
    drawn.require_alike([pin for pin in pins if len(pin.site) == 1], "draw the pins alike")
    drawn.require_alike([pin for pin in pins if len(pin.site) == 2], "draw the pins alike")
    return Chart.from_pins(drawn.shape, sealed, [pin.site for pin in pins], **drawn.credits)
