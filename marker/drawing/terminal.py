"""Unique Marker in the terminal. A seam pin is a diamond on its seam, and a relic has no lines inside."""

from collections.abc import Collection, Sequence

from chartkit.drawing.terminal import junction, stamped
from chartkit.grid import Cell, is_inside
from chartkit.puzzle import Solution
from chartkit.sketch import UNFINISHED, Sketch
from marker.chart import Chart, Seam, relics_of
from marker.explaining.marks import SeamMark

PIN, SEAM_PIN = "●", "◆"

ABOVE = {"wall": ("━━━", "╍╍╍"), "link": (" ║ ", " ┊ ")}

BESIDE = {"wall": (" ┃ ", " ╏ "), "link": ("═══", "┄┄┄")}
"""How a seam is drawn: if reasoning reaches its mark, and if only search does."""

SKETCH_KEY = "━━━ wall   ═══ link (one relic)   ╍╍╍ ┄┄┄ the same, but they need search"


def text_picture(chart: Chart, partition: Solution | None = None, marked: Collection[Cell] = ()) -> str:
    """The chart, with the relics of `partition` on it and brackets around the `marked` panes."""
    owner = {pane: relic for relic in relics_of(partition or ()) for pane in relic}

    def is_drawn(first: Cell, second: Cell) -> bool:
        touches_window = is_inside(first, chart.shape) or is_inside(second, chart.shape)
        return touches_window and second not in owner.get(first, ())

    def corner(row: int, col: int) -> str:
        a, b, c, d = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        return junction(is_drawn(a, b), is_drawn(c, d), is_drawn(a, c), is_drawn(b, d))

    def above(row: int, col: int) -> str:
        return corner(row, col) + ("───" if is_drawn((row - 1, col), (row, col)) else "   ")

    lines, columns = [], range(chart.cols)
    for row in range(chart.rows + 1):
        lines.append("".join(above(row, col) for col in columns) + corner(row, chart.cols))
        lines.append("".join("│   " if is_drawn((row, col - 1), (row, col)) else "    " for col in columns) + "│")
    pins = [(pin, f" {SEAM_PIN if pin[1:] else PIN} ") for pin in chart.all_pins]
    panes = [*(((pane,), "[ ]") for pane in marked), *(((pane,), "███") for pane in chart.sealed)]
    return stamped("\n".join(lines[:-1]), [*pins, *panes])


def note_sign(chart: Chart, note: SeamMark, needs_search: bool = False) -> tuple[Seam, str]:
    is_above = note.seam[0][1] == note.seam[1][1]
    sign = (ABOVE if is_above else BESIDE)[note.kind][needs_search]
    return note.seam, f"{sign[1]}{SEAM_PIN}{sign[1]}" if note.seam in chart.seams else sign


def differences(first: Solution, second: Solution) -> list[Cell]:
    """The panes whose relics differ."""
    return sorted(pane for relic in set(relics_of(first)) - set(relics_of(second)) for pane in relic)


def sketch_picture(sketch: Sketch[Chart], reasoned: Sequence[SeamMark], searched: Sequence[SeamMark]) -> str:
    notes = [note_sign(sketch.chart, mark, mark in searched) for mark in (*reasoned, *searched)]
    return stamped(text_picture(sketch.chart), [*notes, *(([pane], f" {UNFINISHED} ") for pane in sketch.unfinished)])
