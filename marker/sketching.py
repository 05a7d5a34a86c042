"""An unfinished Unique Marker chart, and what it forces. A relic with no pin is possible if it may still get one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chartkit.bitsets import bits
from chartkit.grid import Cell
from chartkit.reasoning import Page
from chartkit.sketch import UNFINISHED, Sketch
from chartkit.steps import Mark
from chartkit.symmetry import Site
from marker.chart import Chart, Seam
from marker.marks import SeamMark
from marker.picture import PIN, SEAM_PIN
from marker.reasoner import MarkerReasoner

KEY = "━━━ wall   ═══ link (one relic)   ╍╍╍ ┄┄┄ the same, but they need search"

ABOVE = {"wall": ("━━━", "╍╍╍"), "link": (" ║ ", " ┊ ")}
BESIDE = {"wall": (" ┃ ", " ╏ "), "link": ("═══", "┄┄┄")}
"""How a seam is drawn: if reasoning reaches its mark, and if only search does."""


def final_chart(sketch: Sketch) -> Chart:
    assert isinstance(sketch.chart, Chart)
    return sketch.chart


def reasoner(sketch: Sketch) -> MarkerReasoner:
    return MarkerReasoner(final_chart(sketch), sketch.unfinished)


def loosened(chart: Chart) -> Sketch:
    return Sketch(chart, frozenset(chart.open_panes))


def reopened(sketch: Sketch, site: Site) -> Sketch:
    chart = final_chart(sketch)
    without = Chart.from_pins(chart.shape, chart.sealed, [pin for pin in chart.all_pins if pin != site])
    return Sketch(without, sketch.unfinished | (set(site) - {*without.pins, *without.sealed}))


def fullest(sketch: Sketch) -> Chart:
    chart = final_chart(sketch)
    return replace(chart, pins=sorted({*chart.pins, *sketch.unfinished}))


def clauses(board: MarkerReasoner, page: Page) -> Iterator[Sequence[int]]:
    """Each pane is in some relic, and a relic draws its outline. No seam is both a wall and a link."""
    panes = board.panes
    for seam in bits(panes.seams):
        yield -1 - seam, -1 - seam - 2 * panes.area
    yield from ([bit + 1] for bit in bits(page.drawn))
    chosen = {relic: variable for variable, relic in enumerate(bits(page.live), start=4 * panes.area + 1)}
    for relic, variable in chosen.items():
        yield from ((-variable, bit + 1) for bit in bits(board.shared(page, 1 << relic)))
    for place in range(len(board.places)):
        yield [chosen[relic] for relic in bits(board.shapes(page, place))]


def picture(sketch: Sketch, reasoned: Sequence[Mark], searched: Sequence[Mark]) -> str:
    """Only the seams that are decided are drawn."""
    chart = final_chart(sketch)
    panes, sealed, pins = set(chart.open_panes), set(chart.sealed), set(chart.all_pins)
    marks = {
        mark.seam: (mark.kind, ink)
        for ink, some in enumerate((reasoned, searched))
        for mark in some
        if isinstance(mark, SeamMark)
    }

    def seam_of(seam: Seam, signs: dict[str, tuple[str, str]]) -> str:
        kind, ink = marks.get(seam, ("", 0)) if panes.issuperset(seam) else ("wall", 0)
        sign = signs[kind][ink] if kind else "   "
        return f"{sign[1]}{SEAM_PIN}{sign[1]}" if seam in pins else sign

    def inside(pane: Cell) -> str:
        return "█" if pane in sealed else PIN if (pane,) in pins else UNFINISHED if pane in sketch.unfinished else " "

    lines, columns = [], range(chart.cols)
    for row in range(chart.rows + 1):
        lines.append("".join(f"·{seam_of(((row - 1, col), (row, col)), ABOVE)}" for col in columns) + "·")
        line = "".join(seam_of(((row, col - 1), (row, col)), BESIDE) + inside((row, col)) for col in columns)
        lines.append(line[1:].replace(" █ ", "███") + " ┃")
    return "\n".join(lines[:-1])
