"""The rule checker: the rules of Unique Marker, read straight off a partition."""

from collections.abc import Iterator, Set

from chartkit.grid import Cell, as_rows
from chartkit.words import plural
from marker.chart import Chart, Pin, relics_of

RELIC_PANES = 4


def counted_pins(chart: Chart, panes: Set[Cell]) -> list[Pin]:
    """The pins that count for a group of panes. A seam pin needs both of its panes in the group."""
    return [pin for pin in chart.all_pins if pin[0] in panes and pin[-1] in panes]


def is_connected(panes: Set[Cell]) -> bool:
    unreached = set(panes)
    frontier = [unreached.pop()] if unreached else []
    for row, col in frontier:
        beside = unreached & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        unreached -= beside
        frontier += beside
    return not unreached


def relic_fault(chart: Chart, panes: Set[Cell]) -> str | None:
    """Why these open panes are no valid relic, in words for a player. None if they are one."""
    return next(relic_faults(chart, panes), None)


def relic_faults(chart: Chart, panes: Set[Cell]) -> Iterator[str]:
    if len(panes) != RELIC_PANES:
        yield f"A relic has four panes, and this has {len(panes)}."
    elif not is_connected(panes):
        yield "The four panes of a relic must be joined through their sides."
    if (count := len(counted_pins(chart, panes))) != 1:
        yield f"A relic needs exactly one counted pin, and this has {plural(count, 'counted pin')}."


def is_solution(chart: Chart, partition: object) -> bool:
    """Whether a partition, given as rows of labels with None for a sealed pane, keeps all the rules.

    Anything malformed does not.
    """
    if not (rows := as_rows(partition, chart.shape)):
        return False
    try:
        relics = relics_of(rows)
    except TypeError:  # A label that cannot be hashed, such as a list.
        return False
    covered = set().union(*relics)
    return covered == set(chart.open_panes) and not any(relic_fault(chart, relic) for relic in relics)
