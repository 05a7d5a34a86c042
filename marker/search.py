"""The fast solver: Unique Marker's candidates are its valid relics, one bit each."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence

from chartkit.bitsets import bits, union
from chartkit.budget import Budget
from chartkit.grid import Cell, Shape, all_cells
from chartkit.solving.candidates import EVERYTHING, Candidates
from marker.chart import Chart, Partition, Pin, partition_of
from marker.placements import placements


class MarkerCandidates(Candidates):
    def __init__(self, shape: Shape, sealed: Sequence[Cell], pins: Iterable[Pin] = ()) -> None:
        self.shape, self.sealed = shape, sealed
        self.placements = placements(shape)
        shut = set(sealed)
        self.panes = [pane for pane in all_cells(shape) if pane not in shut]
        self.covers = [self.placements.covering[pane] for pane in self.panes]
        self.fitting = self.placements.every & ~self._over(sealed)
        """The placements that lie on open panes, whatever their pins."""
        self.start = self.valid(pins)

    @classmethod
    def of(cls, chart: Chart) -> "MarkerCandidates":
        return cls(chart.shape, chart.sealed, chart.all_pins)

    def _over(self, panes: Iterable[Cell]) -> int:
        return union(self.placements.covering[pane] for pane in panes)

    def valid(self, pins: Iterable[Pin], unfinished: Collection[Cell] = ()) -> int:
        """The relics that would be valid with these pins, and those that count none but may yet get one in a sketch."""
        once, twice = self.tally(pins)
        if unfinished:
            once |= self._over(unfinished)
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
        overlapping, apart, single = self.placements.overlapping, self.placements.apart, self.placements.single
        changed &= self.placements.every
        while changed:
            before = live
            for cover in self._covers_near(changed):
                if cover & changed:
                    options = live & cover
                    if not options:
                        return 0
                    # Suspects overlap the first option and the last, which lie furthest apart.
                    suspects = (live ^ options) & overlapping[options.bit_length() - 1]
                    if suspects:
                        suspects &= overlapping[(options & -options).bit_length() - 1]
                    while suspects:
                        suspect = suspects.bit_length() - 1
                        # An option that clears one suspect usually clears many.
                        if clearing := options & apart[suspect]:
                            suspects &= overlapping[clearing.bit_length() - 1]
                        else:
                            suspects ^= single[suspect]
                            live ^= single[suspect]
            changed = before ^ live
        return live

    def settle_easy(self, live: int) -> int:
        """A pane that is in all the relics of another pane is in no other relic."""
        covering, panes = self.placements.covering, self.placements.panes
        changed = self.placements.every
        while changed:
            before = live
            for cover in self._covers_near(changed):
                if cover & changed:
                    options = live & cover
                    if not options:
                        return 0
                    for pane in panes[options.bit_length() - 1]:
                        if (its_own := live & covering[pane]) != options and its_own & options == options:
                            live ^= its_own ^ options
            changed = before ^ live
        return live

    def _covers_near(self, relics: int) -> list[int]:
        """A stretch of `covers` that takes in every pane of these relics."""
        # Relics are numbered by their first pane, and reach three rows down from it at most.
        first = self.placements.panes[(relics & -relics).bit_length() - 1][0]
        row, col = self.placements.panes[relics.bit_length() - 1][0]
        return self.covers[bisect_left(self.panes, first) : bisect_left(self.panes, (row + 3, col + 1))]

    def assume(self, live: int, candidate: int) -> int:
        return live & ~self.placements.overlapping[candidate] | 1 << candidate

    def is_solved(self, live: int) -> bool:
        return live.bit_count() * 4 == len(self.panes)

    def choices(self, live: int) -> int:
        return min((options for cover in self.covers if (options := live & cover) & options - 1), key=int.bit_count)

    def rival(self, live: int, answer: int, budget: Budget) -> int:
        """The relics in which some solution within `live` differs from the answer, which is not within it. 0 if none.

        Only panes that have lost their relic of the answer are branched on, so the search stays where the change is.
        """
        stack = [(live, EVERYTHING)]
        while stack:
            budget.spend()
            if not (live := self.settle(*stack.pop())):
                continue
            torn = [options for cover in self.covers if not (options := live & cover) & answer]
            if not (undecided := [options for options in torn if options & options - 1]):
                return union(torn)
            candidate = min(undecided, key=int.bit_count).bit_length() - 1
            assumed = self.assume(live, candidate)
            stack += [(live ^ 1 << candidate, 1 << candidate), (assumed, live ^ assumed)]
        return 0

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
