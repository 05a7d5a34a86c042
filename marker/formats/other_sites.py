"""Unique Marker as janko.at and Penpa+ hold it."""

from chartkit.errors import ChartError
from chartkit.formats.penpa import to_link
from chartkit.formats.penpa.board import PenpaBoard
from chartkit.formats.text import JankoChart
from chartkit.grid import all_cells
from chartkit.puzzle import Solution
from marker.about import RULES
from marker.chart import Chart, all_seams
from marker.formats.text import from_rows, grid_lines

JANKO_NAME = "yonmasu"

ADVICE = (
    "a Unique Marker chart has only black or grey panes, and circles in panes or on seams, "
    "and an answer belongs in Solution mode"
)


def to_janko(chart: Chart) -> list[str]:
    if chart.seams:
        raise ChartError(f"janko.at's Yonmasu has no seam pins, and this chart has {len(chart.seams)}")
    return ["problem", *grid_lines(chart, "-", "x")]


def from_janko(sections: JankoChart) -> Chart:
    if others := sorted(sections.rows.keys() - {"problem"}):
        raise ChartError(f'a Yonmasu has no "{others[0]}"', sections.line)
    return from_rows(sections.take("problem", *sections.shape), [], sections.labels)


def to_penpa(chart: Chart, partition: Solution | None = None) -> str:
    answer = None
    if partition:
        borders = [seam for seam in all_seams(chart.shape) if len({partition[row][col] for row, col in seam}) == 2]
        sealed = set(chart.sealed)
        answer = to_link.Answer(
            edges=[seam for seam in borders if sealed.isdisjoint(seam)],
            given_edges=[seam for seam in borders if not sealed.isdisjoint(seam)],
        )
    tool = to_link.Tool("edgesub", "sol_loopedge")
    return to_link.link(chart, " ".join(RULES), tool, answer, shaded=chart.sealed, dots=chart.all_pins)


def recognises_penpa(penpa: PenpaBoard) -> bool:
    return bool(penpa.of_kind("circle", "shade"))


def from_penpa(penpa: PenpaBoard) -> Chart:
    dark = [thing for thing in penpa.of_kind("shade", "hole") if len(thing.site) == 1 and penpa.is_on_board(thing)]
    pins = [circle for circle in penpa.of_kind("circle") if len(circle.site) <= 2 and penpa.is_on_board(circle)]
    sealed = {thing.site[0] for thing in dark}
    penpa.allow_only([*dark, *pins, *penpa.outlines(set(all_cells(penpa.shape)) - sealed)], ADVICE)
    penpa.require_alike([pin for pin in pins if len(pin.site) == 1], "draw the pins alike")
    penpa.require_alike([pin for pin in pins if len(pin.site) == 2], "draw the pins alike")
    return Chart.from_pins(penpa.shape, sealed, [pin.site for pin in pins], **penpa.credits)
