"""The fast solver: Unique Marker's candidates are its valid relics, one bit each."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import partial

from chartkit.bitsets import bits
from chartkit.grid import Cell, Shape, all_cells
from chartkit.memo import Memo
from chartkit.solving.candidates import EVERYTHING, Candidates
from marker.chart import Chart, Partition, Pin, partition_of
from marker.placements import Placements, placements


def _allowed_beside(placements: Placements, options: int) -> int:
    """Given the relics that are left for one pane: all relics but the others that overlap each of those."""
    overlapping, blocking, left = placements.overlapping, placements.every, options
    while left:
        last = left.bit_length() - 1
        blocking &= overlapping[last]
        left ^= placements.single[last]
    return placements.every ^ blocking | options


def _easily_allowed_beside(placements: Placements, options: int) -> int:
    """The part of that which a beginner sees: a pane that is in each of those relics is in no other."""
    taken = 0
    for pane in placements.panes[options.bit_length() - 1]:
        if options & placements.covering[pane] == options:
            taken |= placements.covering[pane]
    return placements.every ^ taken | options


class MarkerCandidates(Candidates):
    def __init__(self, shape: Shape, sealed: Sequence[Cell], pins: Iterable[Pin] = ()) -> None:
        self.shape, self.sealed = shape, sealed
        self.placements = placements(shape)
        shut = set(sealed)
        self.panes = [pane for pane in all_cells(shape) if pane not in shut]
        self.covers = [self.placements.covering[pane] for pane in self.panes]
        self.fitting = self.placements.every
        """The placements that lie on open panes, whatever their pins."""
        for pane in sealed:
            self.fitting &= ~self.placements.covering[pane]
        self.start = self.valid(pins)
        self.allowed_beside = Memo(partial(_allowed_beside, self.placements))
        self._easily_allowed_beside = Memo(partial(_easily_allowed_beside, self.placements))

    @classmethod
    def of(cls, chart: Chart) -> "MarkerCandidates":
        return cls(chart.shape, chart.sealed, chart.all_pins)

    def valid(self, pins: Iterable[Pin]) -> int:
        """The relics that would be valid with these pins."""
        once, twice = self.tally(pins)
        return self.fitting & once & ~twice

    def possible(self, pins: Iterable[Pin], unfinished: Iterable[Cell]) -> int:
        """The relics of a sketch: the valid ones, and those that count no pin but may yet get one."""
        once, twice = self.tally(pins)
        for pane in unfinished:
            once |= self.placements.covering[pane]
        return self.fitting & once & ~twice

    def tally(self, pins: Iterable[Pin]) -> tuple[int, int]:
        """The placements that count at least one of these pins, and those that count at least two."""
        once = twice = 0
        counting = self.placements.counting
        for pin in pins:
            twice |= once & counting[pin]
            once |= counting[pin]
        return once, twice

    def settle(self, live: int, changed: int = EVERYTHING) -> int:
        return self._settle(live, changed, self.allowed_beside)

    def settle_easy(self, live: int) -> int:
        return self._settle(live, EVERYTHING, self._easily_allowed_beside)

    def _settle(self, live: int, changed: int, allowed_beside: Memo) -> int:
        changed &= self.fitting
        while changed:
            before = live
            for cover in self.covers[self.places_of(changed)]:
                if cover & changed:
                    if not (options := live & cover):
                        return 0
                    live &= allowed_beside[options]
            changed = before ^ live
        return live

    def places_of(self, relics: int) -> slice:
        """A stretch of `panes` that holds all of these relics, of which there must be some."""
        # Relics are numbered by their first pane, and reach three rows down at most.
        first = self.placements.panes[(relics & -relics).bit_length() - 1][0]
        row, col = self.placements.panes[relics.bit_length() - 1][0]
        return slice(bisect_left(self.panes, first), bisect_left(self.panes, (row + 3, col + 1)))

    def assume(self, live: int, candidate: int) -> int:
        return live & ~self.placements.overlapping[candidate] | 1 << candidate

    def is_solved(self, live: int) -> bool:
        return live.bit_count() * 4 == len(self.panes)

    def choices(self, live: int) -> int:
        return min((options for cover in self.covers if (options := live & cover) & options - 1), key=int.bit_count)

    def is_hopeless(self, live: int) -> bool:
        # Relics that overlap, directly or through others, fill an area that must come out in fours.
        overlapping, pane_bits = self.placements.overlapping, self.placements.pane_bits
        while live:
            frontier, area = live & -live, 0
            while frontier:
                live ^= frontier
                reached = 0
                for relic in bits(frontier):
                    reached |= overlapping[relic]
                    area |= pane_bits[relic]
                frontier = reached & live
            if area.bit_count() % 4:
                return True
        return False

    def solution(self, live: int) -> Partition:
        return partition_of(self.shape, [self.placements.panes[relic] for relic in bits(live)])

    def set_of(self, relics: Iterable[frozenset[Cell]]) -> int:
        return sum(1 << self.placements.index[relic] for relic in relics)
