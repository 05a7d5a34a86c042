"""A window's panes, seams and marks as bits, and what can be seen at a glance from the walls and links drawn.

A set of panes has one bit for each, in reading order. A set of seams has two such planes: the seams to the right of
each pane, then those below. Marks are two sets of seams: the walls, then the links.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from chartkit.bitsets import bits
from chartkit.grid import Cell, Shape
from marker.chart import Chart, Pin, Seam, all_seams
from marker.placements import placements


class PaneBits:
    def __init__(self, chart: Chart, unfinished: Iterable[Cell] = ()) -> None:
        self.cols, self.area = chart.cols, chart.rows * chart.cols
        self.open = self.set_of(chart.open_panes)
        between_open = filter(set(chart.sealed).isdisjoint, all_seams(chart.shape))
        self.seam_at = {self.index_of(seam): seam for seam in between_open}
        self.seams = sum(1 << index for index in self.seam_at)
        self.unfinished = self.set_of(unfinished)
        """The panes of a sketch that may still get a pin."""
        self.pinned_panes = self.set_of(chart.pins)
        self.pinned_seams = sum(1 << self.index_of(seam) for seam in chart.seams) & self.seams

    def set_of(self, panes: Iterable[Cell]) -> int:
        return sum(1 << row * self.cols + col for row, col in panes)

    def cells(self, panes: int) -> list[Cell]:
        return [divmod(at, self.cols) for at in bits(panes)]

    def first(self, panes: int) -> Cell:
        return divmod((panes & -panes).bit_length() - 1, self.cols)

    def index_of(self, seam: Seam) -> int:
        (row, col), (other_row, _) = seam
        return row * self.cols + col + self.area * (row != other_row)

    def walls(self, marks: int) -> int:
        return marks & self.seams

    def links(self, marks: int) -> int:
        return marks >> 2 * self.area

    def as_links(self, seams: int) -> int:
        return seams << 2 * self.area

    def undecided(self, marks: int) -> int:
        return self.seams & ~marks & ~self.links(marks)

    def inner(self, panes: int) -> int:
        return (panes & panes >> 1 | (panes & panes >> self.cols) << self.area) & self.seams

    def border(self, panes: int) -> int:
        return (panes ^ panes >> 1 | (panes ^ panes >> self.cols) << self.area) & self.seams

    def outline(self, panes: int) -> int:
        """The marks that make these panes one relic."""
        return self.border(panes) | self.as_links(self.inner(panes))

    def beside(self, seams: int) -> int:
        """The panes on both sides of these seams."""
        right, below = seams & self.open, seams >> self.area
        return right | right << 1 | below | below << self.cols

    def within(self, distance: int, panes: int) -> int:
        for _ in range(distance):
            if panes == self.open:
                break
            panes |= self.beside(self.border(panes))
        return panes

    def flood(self, panes: int, through: int, most: int) -> int:
        """All that these panes reach through these seams. It stops once that is more than `most`."""
        right, below, cols = through & self.open, through >> self.area, self.cols
        while panes.bit_count() <= most:
            grown = panes | (panes & right) << 1 | panes >> 1 & right | (panes & below) << cols | panes >> cols & below
            if grown == panes:
                break
            panes = grown
        return panes

    def group(self, marks: int, panes: int) -> int:
        """These panes, and all that are linked to them."""
        return self.flood(panes, marks >> 2 * self.area, self.area)

    def next_groups(self, marks: int, group: int) -> list[int]:
        """The groups across this one's undecided seams."""
        links = self.links(marks)
        across, linked = self.beside(self.border(group) & ~(marks | links)) & ~group, self.beside(links)
        found = []
        while across:
            pane = across & -across
            found.append(self.flood(pane, links, self.area) if pane & linked else pane)
            across &= ~found[-1]
        return found

    def count_pins(self, panes: int) -> int:
        return (panes & self.pinned_panes).bit_count() + (self.inner(panes) & self.pinned_seams).bit_count()

    def pins(self, panes: int) -> list[Pin]:
        """The pins that would count for these panes."""
        on_seams = [self.seam_at[index] for index in bits(self.inner(panes) & self.pinned_seams)]
        return [*((pane,) for pane in self.cells(panes & self.pinned_panes)), *on_seams]

    def routes(self, marks: int, group: int) -> Iterator[int]:
        """Each way in which a group with no pin can grow until it counts one or may get one, within four panes."""
        if group & self.unfinished:
            yield group
            return
        waiting, seen = [group], {group}
        for panes in waiting:
            for other in self.next_groups(marks, panes):
                grown = panes | other
                if grown not in seen and grown.bit_count() <= 4 and not self.inner(grown) & marks:
                    seen.add(grown)
                    if (count := self.count_pins(grown)) == 1 or (not count and grown & self.unfinished):
                        yield grown
                    elif not count and grown.bit_count() < 4:
                        waiting.append(grown)


@lru_cache(maxsize=8)
def outlines(shape: Shape) -> list[int]:
    """For each placement, the marks that make it a relic in a window with nothing sealed."""
    return list(map(PaneBits(Chart.from_pins(shape, (), ())).outline, placements(shape).pane_bits))
