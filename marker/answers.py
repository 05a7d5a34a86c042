"""A solver's answer to a Unique Marker: how to ask for one, how to read it, and which rules it breaks."""

from collections import Counter
from collections.abc import Sequence

from chartkit.formats.text import Row
from chartkit.grid import cell_names
from chartkit.kit import BrokenRule
from marker.chart import Chart, Partition, partition_of, pin_name, relics_of
from marker.formats.text import OPEN, SEALED, grid_lines, read_relics
from marker.rules import RELIC_PANES, is_solution, relic_faults

__all__ = ["broken_rules", "is_solution", "read", "task"]

NO_RELIC = frozenset(["", ".", "-", "_", "?", "#", "null", "none", "nan"])
PERHAPS_SEALED = ("x", "0", "-1", "*")
"""Each is a relic's name if it stands mostly on open panes, or the sealed ones have another sign."""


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
            f"End your reply with the finished window: {rows} lines of {cols} entries, with a space between them. Give "
            "each relic a number of its own, and write that in each of its panes. Write # for a dark pane.",
        ]
    )


def read(chart: Chart, rows: Sequence[Row]) -> Partition:
    """`a` and `A` are one name, unless they have the panes of two relics, as in a window of more than 26."""
    on_open = Counter(rows[row].cells[col].lower() for row, col in chart.open_panes)
    on_sealed = Counter(rows[row].cells[col].lower() for row, col in chart.sealed)
    signs = set(NO_RELIC)
    if signs.isdisjoint(on_sealed):
        signs |= {sign for sign, count in on_sealed.most_common(1) if sign in PERHAPS_SEALED and count >= on_open[sign]}

    def name(cell: str) -> str:
        return cell if on_open[cell.lower()] >= 2 * RELIC_PANES - 1 and cell.lower() not in signs else cell.lower()

    return partition_of(chart.shape, read_relics([Row(row.line, tuple(map(name, row.cells))) for row in rows], signs))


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
