"""What a writer must know of the charts that a catalog already has, by game and size."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from catalog import ids
from catalog.entry import Entry
from chartkit.puzzle import Puzzle, Solution
from chartkit.solving.near_twins import NearTwins

Solve = Callable[[Puzzle], Solution | None]


class Shelf:
    """The charts of one game and size, whichever way round they lie. Retired ones count too."""

    def __init__(self, prefix: str, entries: Iterable[Entry], solve: Solve) -> None:
        self.numbering = ids.Numbering(prefix)
        self.twins: dict[str, Entry] = {}
        """By twin key."""
        self.near_twins = NearTwins()
        for entry in entries:
            self.add(entry, solve(entry.chart))

    def add(self, entry: Entry, solution: Solution | None) -> None:
        self.numbering.take(entry.id)
        self.twins[entry.chart.twin_key] = entry
        if solution:
            self.near_twins.add(entry.id, solution)


class Shelves:
    """Each shelf is worked out when it is first needed."""

    def __init__(self, prefix: str, entries: Iterable[Entry], solve: Solve) -> None:
        self._prefix, self._solve = prefix, solve
        self._entries: defaultdict[object, list[Entry]] = defaultdict(list)
        self._shelves: dict[object, Shelf] = {}
        for entry in entries:
            self._entries[_kind(entry.chart)].append(entry)

    def of(self, chart: Puzzle) -> Shelf:
        if (kind := _kind(chart)) not in self._shelves:
            self._shelves[kind] = Shelf(self._prefix, self._entries[kind], self._solve)
        return self._shelves[kind]


def _kind(chart: Puzzle) -> object:
    return chart.game, *sorted(chart.shape)
