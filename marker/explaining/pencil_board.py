"""Unique Marker with a pencil. A place is an open pane, and its shapes are the valid relics over it that respect the
walls and links drawn."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, reduce
from operator import and_

from chartkit.bitsets import bits
from chartkit.explaining.reasoner import ANY, BROKEN, Page, Reasoner
from chartkit.grid import Cell
from marker.chart import Chart
from marker.explaining.marks import SeamMark
from marker.explaining.pane_bits import PaneBits, outlines
from marker.search import MarkerCandidates

LARGEST_POCKET = 16
"""Nobody counts more panes than this to find a step."""

MOST_WEIGHED = 10
"""Nor tries more shapes than this, each against its neighbours."""


class PencilBoard(Reasoner):
    candidates: MarkerCandidates

    def __init__(self, chart: Chart, unfinished: Collection[Cell] = ()) -> None:
        self.candidates = relics = MarkerCandidates.of(chart)
        relics.start = relics.valid(chart.all_pins, unfinished)
        self.panes = panes = PaneBits(chart, unfinished)
        self.places = relics.panes
        self.pane_sets = relics.placements.pane_bits
        self.reach = [cover & relics.start for cover in relics.covers]
        self.place_bits = [1 << row * chart.cols + col for row, col in self.places]
        self.place_at = {bit.bit_length() - 1: place for place, bit in enumerate(self.place_bits)}
        self._outlines, self._single = outlines(chart.shape), relics.placements.single
        self._every_mark = panes.seams | panes.as_links(panes.seams)
        self._around: dict[int, dict[int, int]] = {}
        self._blocking: dict[int, int] = {}
        self._allowed = {}
        for index, (first, second) in panes.seam_at.items():
            one, other = relics.placements.covering[first], relics.placements.covering[second]
            self._allowed[index] = relics.start & ~(one & other)
            self._allowed[index + 2 * panes.area] = relics.start & ~(one ^ other)
        self._groups: tuple[int, dict[int, tuple[int, list[int]]]] = -1, {}
        """The marks that were last asked about, and the groups that have been worked out for them."""
        self._stranding = 0, 0, 0

    @cached_property
    def deep_reach(self) -> list[int]:
        """A shape reaches three panes from its own, and may strand one that is a fourth away."""
        place_of = {pane: place for place, pane in enumerate(self.places)}
        pairs = [(place_of[first], place_of[second]) for first, second in self.panes.seam_at.values()]
        spread = list(self.reach)
        for _ in range(4):
            before = list(spread)
            for first, second in pairs:
                spread[first] |= before[second]
                spread[second] |= before[first]
        return spread

    def group_at(self, page: Page, place: int) -> tuple[int, list[int]]:
        """The group of a place, and the groups across its undecided seams."""
        if self._groups[0] != page.drawn:
            self._groups = page.drawn, {}
        if place not in (known := self._groups[1]):
            group = self.panes.group(page.drawn, self.place_bits[place])
            known[place] = group, self.panes.next_groups(page.drawn, group)
        return known[place]

    def distinct_places(self, page: Page) -> int:
        """Without the panes that are linked to the one on their left or above them."""
        panes = self.panes
        links = panes.links(page.drawn)
        return panes.open & ~((links & panes.open) << 1 | links >> panes.area << panes.cols)

    def touched(self, page: Page, marks: int, sights: Iterable[int]) -> dict[int, int]:
        """A sight of 0 takes in the groups at the marks, and those next to a group that has grown."""
        panes = self.panes
        grown = panes.group(page.drawn, panes.beside(panes.links(marks)))
        reached = grown | panes.beside(panes.walls(marks) | panes.border(grown) & panes.undecided(page.drawn))
        found, so_far = {}, 0
        for sight in sorted(sights):
            reached = panes.within(sight - so_far, reached)
            found[sight], so_far = panes.group(page.drawn, reached), sight
        return found

    def shapes(self, page: Page, place: int) -> int:
        return page.live & self.reach[place]

    def shared(self, page: Page, shapes: int) -> int:
        """The new marks that all of these shapes would draw."""
        # The first shape and the last lie furthest apart, so those two mostly show that there are none.
        outlines, single = self._outlines, self._single
        marks = outlines[(shapes & -shapes).bit_length() - 1] & (self._every_mark ^ page.drawn)
        while marks and shapes:
            marks &= outlines[last := shapes.bit_length() - 1]
            shapes ^= single[last]
        return marks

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
        left = page.live & self.candidates.placements.apart[shape]
        return [at for at, cover in self._beside(shape).items() if not left & cover]

    def _beside(self, shape: int) -> dict[int, int]:
        """The panes beside a shape, each with its valid relics."""
        if shape not in self._around:
            own = self.pane_sets[shape]
            beside = self.panes.beside(self.panes.border(own)) & ~own
            self._around[shape] = {at: self.reach[self.place_at[at]] for at in bits(beside)}
        return self._around[shape]

    def stranding(self, page: Page, shapes: int) -> int:
        """Those of the shapes that would strand a pane. The panes of one shape all ask, so the answers are kept."""
        live, tried, found = self._stranding if self._stranding[0] == page.live else (page.live, 0, 0)
        apart, waiting = self.candidates.placements.apart, shapes ^ shapes & tried
        while waiting:
            waiting ^= (single := self._single[shape := waiting.bit_length() - 1])
            left = live & apart[shape]
            for cover in self._beside(shape).values():
                if not left & cover:
                    found |= single
                    break
        self._stranding = live, tried | shapes, found
        return shapes & found

    def shut_in(self, page: Page, place: int) -> int:
        """The pane's pocket, if it is walled in, small, and cannot be divided into relics by plain counting."""
        panes = self.panes
        unwalled = panes.seams & ~page.drawn
        pocket = panes.flood(self.place_bits[place], unwalled, LARGEST_POCKET)
        size = pocket.bit_count()
        pins = (pocket & (panes.pinned_panes | panes.unfinished)).bit_count() + (
            panes.inner(pocket) & panes.pinned_seams & unwalled
        ).bit_count()
        return pocket if size <= LARGEST_POCKET and (size % 4 or 4 * pins < size) else 0

    def draw(self, page: Page, marks: int) -> Page:
        live, allowed, left = page.live, self._allowed, marks
        while left:
            mark = left.bit_length() - 1
            live &= allowed[mark]
            left ^= 1 << mark
        return Page(page.drawn | marks, live)

    def implied(self, page: Page, place: int, deep: bool) -> int:
        shapes = page.live & self.reach[place]
        if deep and shapes & shapes - 1:
            # Any pocket has a pane with a wall beside it.
            if page.drawn & self.panes.border(self.place_bits[place]) and self.shut_in(page, place):
                return BROKEN
            if shapes.bit_count() <= MOST_WEIGHED:
                shapes ^= self.stranding(page, shapes)
        return self.shared(page, shapes) if shapes else BROKEN

    def looks(self, page: Page, struck: int, deep: bool, among: int = ANY) -> Iterator[tuple[int, int]]:
        if deep or self.avoids:
            yield from super().looks(page, struck, deep, among)
            return
        # This is `look` again, since most of the time of a what-if goes here.
        live, place_bits, shared = page.live, self.place_bits, self.shared
        for place, reach in enumerate(self.reach):
            if reach & struck and place_bits[place] & among:
                if not (shapes := live & reach):
                    yield place, BROKEN
                elif new := shared(page, shapes):
                    yield place, new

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
