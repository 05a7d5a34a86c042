"""A solver's answer to a Unique Marker: how to ask for one, how to read it, and which rules it breaks."""

import re
from collections import Counter
from collections.abc import Sequence

from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row
from chartkit.grid import cell_names
from chartkit.kit import BrokenRule
from marker.chart import Chart, Partition, partition_of, pin_name, relics_of
from marker.formats.text import OPEN, SEALED, grid_lines
from marker.rules import RELIC_PANES, is_solution, relic_faults

__all__ = ["HAS_NUMBERS_AROUND", "MARK_WORDS", "broken_rules", "is_solution", "read", "task", "write"]

HAS_NUMBERS_AROUND = False
MARK_WORDS: Sequence[str] = ()

NO_RELIC = frozenset(["", *".·-–—−_?#█", "null", "none", "nan", "<na>"])
SEALED_SIGN = re.compile(r"x|0|-1|\W")
"""It is a relic's name instead if it stands mostly on open panes."""
NAME = re.compile(r"-?\d+|[^\W\d_]+\d*|.")


def task(chart: Chart) -> str:
    rows, cols = chart.shape
    seams = ", ".join(map(pin_name, chart.seams))
    return "\n".join(
        [
            f"The window has {rows} rows and {cols} columns. Below, . is an open pane, o is an open pane with a pin "
            "in it, and # is a dark pane.",
            "",
            *grid_lines(chart, OPEN, SEALED),
            "",
            "A seam is the side that two panes share. r2c3 means row 2 from the top and column 3 from the left.",
            f"These seams have a pin: {seams}." if seams else "No seam has a pin.",
            "",
            f"The answer is the finished window: {rows} lines of {cols} entries, with a space between them. Give "
            "each relic a number of its own, and write that in each of its panes. Write # for a dark pane.",
        ]
    )


def write(partition: Partition) -> str:
    return "\n".join(" ".join(SEALED if relic is None else str(relic + 1) for relic in row) for row in partition)


def read(chart: Chart, rows: Sequence[Row]) -> Partition:
    """`a` and `A` are one name, unless they have the panes of two relics, as in a window of more than 26."""
    # pandas writes a whole number as 2.0, and NumPy as 2.
    grid = [[re.sub(r"(?<=\d)\.0*$", "", cell) for cell in row.cells] for row in rows]
    on_open = Counter(grid[row][col].lower() for row, col in chart.open_panes)
    on_sealed = Counter(grid[row][col].lower() for row, col in chart.sealed)
    signs = NO_RELIC | {sign for sign in on_sealed if SEALED_SIGN.fullmatch(sign) and on_sealed[sign] >= on_open[sign]}
    for row, cells in zip(rows, grid):
        for cell in (cell for cell in cells if cell.lower() not in signs):
            # In doubt, a stray sign or word would become one more relic, and make a right answer wrong.
            if not NAME.fullmatch(cell) or (cell[1:].isalpha() and on_open[cell.lower()] == 1):
                raise ChartError(f"{quote(cell)} does not seem to be a relic's name", row.line)
            if not on_open[cell.lower()] and NO_RELIC.isdisjoint(on_sealed) and len(on_sealed) == 1:
                raise ChartError(f"{quote(cell)} could be a relic or mean a sealed pane; write # for one", row.line)

    def name(cell: str) -> str | None:
        is_two_relics = on_open[cell.lower()] >= 2 * RELIC_PANES - 1
        return None if cell.lower() in signs else cell if is_two_relics else cell.lower()

    return partition_of(chart.shape, relics_of(map(name, cells) for cells in grid))


def broken_rules(chart: Chart, partition: Partition) -> list[BrokenRule]:
    relics = relics_of(partition)
    covered = frozenset().union(*relics)
    found = []
    for panes, rule in (
        (set(chart.open_panes) - covered, "Every open pane must be in a relic."),
        (covered.intersection(chart.sealed), "A sealed pane belongs to no relic."),
    ):
        found += [BrokenRule(rule, tuple(sorted(panes)), cell_names(panes))] if panes else []
    for relic in relics:
        found += [BrokenRule(fault, tuple(sorted(relic)), cell_names(relic)) for fault in relic_faults(chart, relic)]
    return found
