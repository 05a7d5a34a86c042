"""Unique Marker in the terminal. A seam pin is a diamond on its seam, and a relic has no lines inside."""

from collections.abc import Collection, Sequence

from chartkit.drawing.terminal import junction
from chartkit.explaining.steps import Mark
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
    sealed, pins = set(chart.sealed), set(chart.all_pins)

    def is_drawn(first: Cell, second: Cell) -> bool:
        touches_window = is_inside(first, chart.shape) or is_inside(second, chart.shape)
        return touches_window and second not in owner.get(first, ())

    def corner(row: int, col: int) -> str:
        a, b, c, d = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        return junction(is_drawn(a, b), is_drawn(c, d), is_drawn(a, c), is_drawn(b, d))

    def above(row: int, col: int) -> str:
        seam = (row - 1, col), (row, col)
        line = "─" if is_drawn(*seam) else " "
        return line + (SEAM_PIN if seam in pins else line) + line

    def left_of(row: int, col: int) -> str:
        seam = (row, col - 1), (row, col)
        return SEAM_PIN if seam in pins else "│" if is_drawn(*seam) else " "

    def inside(pane: Cell) -> str:
        symbol = PIN if (pane,) in pins else " "
        return "███" if pane in sealed else f"[{symbol}]" if pane in marked else f" {symbol} "

    lines = []
    columns = range(chart.cols)
    for row in range(chart.rows + 1):
        lines.append("".join(corner(row, col) + above(row, col) for col in columns) + corner(row, chart.cols))
        if row < chart.rows:
            lines.append("".join(left_of(row, col) + inside((row, col)) for col in columns) + "│")
    return "\n".join(lines)


def note_sign(note: SeamMark, has_pin: bool) -> str:
    is_above = note.seam[0][1] == note.seam[1][1]
    sign = (ABOVE if is_above else BESIDE)[note.kind][0]
    return f"{sign[1]}{SEAM_PIN}{sign[1]}" if has_pin else sign


def differences(first: Solution, second: Solution) -> list[Cell]:
    """The panes whose relics differ."""
    return sorted(pane for relic in set(relics_of(first)) - set(relics_of(second)) for pane in relic)


def sketch_picture(sketch: Sketch[Chart], reasoned: Sequence[Mark], searched: Sequence[Mark]) -> str:
    """Only the seams that are decided are drawn."""
    chart = sketch.chart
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
