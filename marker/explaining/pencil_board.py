"""Unique Marker with a pencil. A place is an open pane, and its shapes are the valid relics over it that respect the
walls and links drawn."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import and_

from chartkit.bitsets import bits
from chartkit.explaining.reasoner import BROKEN, Page, Reasoner
from chartkit.grid import Cell
from marker.chart import Chart
from marker.explaining.marks import SeamMark
from marker.explaining.pane_bits import PaneBits
from marker.search import MarkerCandidates

LARGEST_POCKET = 16
"""Nobody counts more panes than this to find a step."""

MOST_WEIGHED = 10
"""Nor tries more shapes than this, each against its neighbours."""


class PencilBoard(Reasoner):
    candidates: MarkerCandidates

    def __init__(self, chart: Chart, unfinished: Collection[Cell] = ()) -> None:
        self.candidates = relics = MarkerCandidates.of(chart)
        relics.start = relics.possible(chart.all_pins, unfinished)
        self.panes = panes = PaneBits(chart, unfinished)
        self.places = relics.panes
        self.pane_sets = relics.placements.pane_bits
        self.reach = [cover & relics.start for cover in relics.covers]
        self._covers = {panes.set_of([pane]).bit_length() - 1: cover for pane, cover in zip(self.places, self.reach)}
        self._outlines = {relic: panes.outline(self.pane_sets[relic]) for relic in bits(relics.start)}
        self._around: dict[int, list[tuple[int, int]]] = {}
        self._shared: dict[int, int] = {}
        self._blocking: dict[int, int] = {}
        self._allowed = {}
        for index, (first, second) in panes.seam_at.items():
            one, other = relics.placements.covering[first], relics.placements.covering[second]
            self._allowed[index] = relics.start & ~(one & other)
            self._allowed[index + 2 * panes.area] = relics.start & ~(one ^ other)
        self._sides = [panes.border(self.pane(place)) for place in range(len(self.places))]
        # A shape reaches three panes from its own, and may strand one that is a fourth away.
        self.deep_reach = self._spread_out(self.reach, 4)

    def _spread_out(self, relics: Sequence[int], distance: int) -> list[int]:
        """For each place, what the places within this many steps have between them."""
        place_of = {pane: place for place, pane in enumerate(self.places)}
        pairs = [(place_of[first], place_of[second]) for first, second in self.panes.seam_at.values()]
        spread = list(relics)
        for _ in range(distance):
            before = list(spread)
            for first, second in pairs:
                spread[first] |= before[second]
                spread[second] |= before[first]
        return spread

    def pane(self, place: int) -> int:
        row, col = self.places[place]
        return 1 << row * self.panes.cols + col

    def shapes(self, page: Page, place: int) -> int:
        return page.live & self.reach[place]

    def shared(self, page: Page, shapes: int) -> int:
        """The new marks that all of these shapes would draw."""
        if shapes not in self._shared:
            marks, left = -1, shapes
            while left and marks:
                marks &= self._outlines[left.bit_length() - 1]
                left ^= 1 << left.bit_length() - 1
            self._shared[shapes] = marks
        return self._shared[shapes] & ~page.drawn

    def threatened(self, page: Page, struck: int) -> int:
        """The shapes that overlap all that are left for a pane that has lost some."""
        overlapping, found = self.candidates.placements.overlapping, 0
        for cover in self.reach:
            if cover & struck:
                shapes = page.live & cover
                if shapes not in self._blocking:
                    self._blocking[shapes] = reduce(and_, (overlapping[shape] for shape in bits(shapes)), -1)
                found |= self._blocking[shapes] ^ shapes
        return found & page.live

    def stranded_by(self, page: Page, shape: int) -> list[int]:
        """The panes beside a shape that it would leave with no shape of their own."""
        if shape not in self._around:
            own = self.pane_sets[shape]
            beside = self.panes.beside(self.panes.border(own)) & ~own
            self._around[shape] = [(at, self._covers[at]) for at in bits(beside)]
        left = page.live & self.candidates.placements.apart[shape]
        return [at for at, cover in self._around[shape] if not left & cover]

    def shut_in(self, page: Page, place: int) -> int:
        """The pane's pocket, if it is walled in, small, and cannot be divided into relics by plain counting."""
        panes = self.panes
        unwalled = panes.seams & ~page.drawn
        pocket = panes.flood(self.pane(place), unwalled, LARGEST_POCKET)
        size = pocket.bit_count()
        pins = (pocket & (panes.pinned_panes | panes.unfinished)).bit_count() + (
            panes.inner(pocket) & panes.pinned_seams & unwalled
        ).bit_count()
        return pocket if size <= LARGEST_POCKET and (size % 4 or 4 * pins < size) else 0

    def draw(self, page: Page, marks: int) -> Page:
        live = page.live
        for mark in bits(marks):
            live &= self._allowed[mark]
        return Page(page.drawn | marks, live)

    def look(self, page: Page, place: int, deep: bool) -> int:
        shapes = page.live & self.reach[place]
        if deep and shapes & shapes - 1:
            # Any pocket has a pane with a wall beside it.
            if page.drawn & self._sides[place] and self.shut_in(page, place):
                return BROKEN
            if shapes.bit_count() <= MOST_WEIGHED:
                for shape in bits(shapes):
                    if self.stranded_by(page, shape):
                        shapes ^= 1 << shape
        return self.shared(page, shapes) if shapes else BROKEN

    def suppositions(self, page: Page) -> Iterator[tuple[int, int]]:
        for index in bits(self.panes.undecided(page.drawn)):
            wall, link = 1 << index, self.panes.as_links(1 << index)
            yield from ((link, wall), (wall, link))

    def marks(self, page: Page, draws: int) -> tuple[SeamMark, ...]:
        seam_at = self.panes.seam_at
        walls = [SeamMark(seam_at[index], "wall") for index in bits(self.panes.walls(draws))]
        return tuple(sorted(walls + [SeamMark(seam_at[index], "link") for index in bits(self.panes.links(draws))]))

    def last_cell(self, draws: int) -> Cell:
        seams = self.panes.walls(draws) | self.panes.links(draws)
        return divmod((seams & self.panes.open | seams >> self.panes.area).bit_length() - 1, self.panes.cols)

    def bits_of(self, mark: SeamMark) -> int:
        seam = 1 << self.panes.index_of(mark.seam)
        return seam if mark.kind == "wall" else self.panes.as_links(seam)
