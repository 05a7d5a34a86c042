"""Unique Marker in the terminal. A seam pin is a diamond on its seam, and a relic has no lines inside."""

from collections.abc import Collection

from chartkit.grid import Cell, is_inside
from chartkit.puzzle import Solution
from chartkit.text import junction
from marker.chart import Chart, relics_of

PIN, SEAM_PIN = "●", "◆"


def picture(chart: Chart, partition: Solution | None = None, marked: Collection[Cell] = ()) -> str:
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


def differences(first: Solution, second: Solution) -> list[Cell]:
    """The panes whose relics differ."""
    return sorted(pane for relic in set(relics_of(first)) - set(relics_of(second)) for pane in relic)
