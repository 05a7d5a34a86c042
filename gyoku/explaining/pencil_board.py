"""Gyokuseki with a pencil. A place is a row or a column, and a mark strikes some of the three things in a cell."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chartkit.bitsets import bits
from chartkit.explaining.reasoner import ANY, BROKEN, Page, Reasoner
from chartkit.grid import Cell, cell_name
from chartkit.solving.candidates import EVERYTHING
from chartkit.words import listing
from gyoku.chart import Chart, Side, place_name
from gyoku.explaining.marks import CellMark
from gyoku.search import PLANES, GyokuCandidates, struck_in_line


class Number(NamedTuple):
    name: str
    """Such as `the 3 left of row 2`."""
    stones: int
    forwards: bool

    def before(self, cells: int, place: int) -> int:
        """Those of the cells that lie between this number's edge and the place."""
        return cells & place - 1 if self.forwards else cells & -2 * place

    def nearest(self, cells: int) -> int:
        return cells & -cells if self.forwards else 1 << cells.bit_length() - 1


class PencilBoard(Reasoner):
    candidates: GyokuCandidates

    def __init__(self, chart: Chart) -> None:
        self.candidates = candidates = GyokuCandidates.of(chart)
        self.split, self.join, self.lines = candidates.split, candidates.join, candidates.lines
        self.size = chart.size
        self.reach = candidates.in_line
        self.place_at = range(2 * chart.size)
        self.place_bits = [1 << place for place in self.place_at]
        sides: list[tuple[Side, Side]] = [("left", "right"), ("top", "bottom")]
        self.numbers = [
            [
                Number(f"the {number} {place_name(side, index)}", number - 1, side == pair[0])
                for side in pair
                if (number := chart.side(side)[index])
            ]
            for pair in sides
            for index in range(chart.size)
        ]

    def line(self, page: Page, place: int) -> tuple[int, int, int]:
        """The cells of a line that may be empty, a stone and a gem."""
        live, cells, area = page.live, self.lines[place].cells, self.candidates.area
        return live & cells, live >> area & cells, live >> 2 * area & cells

    def line_name(self, place: int) -> str:
        return f"{'column' if place >= self.size else 'row'} {place % self.size + 1}"

    def at(self, cells: int) -> list[Cell]:
        return [divmod(at, self.size) for at in bits(cells)]

    def names(self, cells: int, last: str = "and") -> str:
        """Four or more in a row are named by their ends."""
        if cells.bit_count() < 4:
            return listing([cell_name(cell) for cell in self.at(cells)], last)
        names, left = [], set(self.at(cells))
        for row, col in sorted(left):
            if (row, col) in left:
                run = max((_run(left, (row, col), step) for step in ((0, 1), (1, 0))), key=len)
                run = run if len(run) > 3 else run[:1]
                left -= set(run)
                names.append(" to ".join(map(cell_name, sorted({run[0], run[-1]}))))
        return listing(names, last)

    def draw(self, page: Page, marks: int) -> Page:
        return Page(page.drawn | marks, page.live & ~marks)

    def implied(self, page: Page, place: int, deep: bool) -> int:
        struck = struck_in_line(self.candidates.area, self.lines[place], page.live & self.reach[place], False)
        return BROKEN if struck == EVERYTHING else struck

    def looks(self, page: Page, struck: int, deep: bool, among: int = ANY) -> Iterator[tuple[int, int]]:
        if self.avoids:
            yield from super().looks(page, struck, deep, among)
            return
        live, area, lines = page.live, self.candidates.area, self.lines
        for place, reach in enumerate(self.reach):
            if reach & struck and (new := struck_in_line(area, lines[place], live & reach, False)):
                yield place, new

    def distinct_places(self, page: Page) -> int:
        return (1 << 2 * self.size) - 1

    def touched(self, page: Page, marks: int, sights: Iterable[int]) -> dict[int, int]:
        return {0: sum([bit for reach, bit in zip(self.reach, self.place_bits) if reach & marks])}

    def first(self, cells: int) -> Cell:
        return divmod((cells & -cells).bit_length() - 1, self.size)

    def suppositions(self, page: Page) -> Iterator[tuple[int, int]]:
        for candidate in reversed(list(bits(page.live))):
            if others := page.live ^ self.candidates.assume(page.live, candidate):
                yield others, 1 << candidate

    def marks(self, page: Page, draws: int) -> tuple[CellMark, ...]:
        left = self.split(page.live & ~draws)
        empty, stone, gem = self.split(draws)
        return tuple(
            CellMark(divmod(at, self.size), "".join(sign for sign, cells in zip(PLANES, left) if cells >> at & 1))
            for at in bits(empty | stone | gem)
        )

    def last_cell(self, draws: int) -> Cell:
        empty, stone, gem = self.split(draws)
        return divmod((empty | stone | gem).bit_length() - 1, self.size)

    def bits_of(self, mark: CellMark) -> int:
        cell = 1 << mark.cell[0] * self.size + mark.cell[1]
        return self.join(*(0 if sign in mark.may else cell for sign in PLANES))


def _run(cells: set[Cell], start: Cell, step: Cell) -> list[Cell]:
    run = [start]
    while (following := (run[-1][0] + step[0], run[-1][1] + step[1])) in cells:
        run.append(following)
    return run
