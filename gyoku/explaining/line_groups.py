"""Groups of lines whose gems fit only into as many crossing lines.

networkx could find them, but hints must run where nothing else is installed, as in a browser.
"""

from collections.abc import Sequence

Crossings = Sequence[Sequence[int]]
"""For each row and column, the lines that cross it in a cell that may hold a gem."""


def tight_groups(crossings: Crossings) -> list[tuple[tuple[int, ...], list[int]]]:
    """The smallest such group around each line, with the lines that it uses up. Empty if the gems cannot all fit."""
    partner: dict[int, int] = {}
    if not all(line in partner or _match(line, crossings, partner, set()) for line in range(len(crossings))):
        return []
    groups = set()
    for start in range(len(crossings)):
        # A line needs the lines that are matched with its crossings. All that it needs, in turn, is a group.
        group = [start]
        for line in group:
            group += [partner[other] for other in crossings[line] if partner[other] not in group]
        groups.add(tuple(sorted(group)))
    return [(group, sorted(partner[line] for line in group)) for group in sorted(groups)]


def _match(line: int, crossings: Crossings, partner: dict[int, int], tried: set[int]) -> bool:
    """Give the line a crossing of its own, moving other lines on to another of theirs if need be."""
    for other in crossings[line]:
        if other not in tried:
            tried.add(other)
            if other not in partner or _match(partner[other], crossings, partner, tried):
                partner[line], partner[other] = other, line
                return True
    return False
