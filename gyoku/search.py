"""The fast solver: Gyokuseki's candidates as bits, and local reasoning by counting.

A set of candidates is three planes of size×size bits, in reading order: the cells that may be empty,
those that may hold a stone, and those that may hold a gem.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from chartkit.solving.candidates import EVERYTHING, Candidates
from gyoku.chart import EMPTY, GEM, STONE, Board, Chart, Numbers

PLANES = (EMPTY, STONE, GEM)


class Line(NamedTuple):
    cells: int
    near: int | None
    """The stones that must lie before the gem, seen from the left or the top. None for a blank."""
    far: int | None


@cache
def line_masks(size: int) -> tuple[int, ...]:
    """The cells of each row, then of each column."""
    row = (1 << size) - 1
    column = sum(1 << size * step for step in range(size))
    return (*(row << size * index for index in range(size)), *(column << index for index in range(size)))


@cache
def _line_candidates(size: int) -> tuple[int, ...]:
    return tuple(cells | cells << size**2 | cells << 2 * size**2 for cells in line_masks(size))


class GyokuCandidates(Candidates):
    def __init__(self, numbers: Numbers) -> None:
        """`numbers` come in the order of `Chart.numbers`."""
        self.size = n = len(numbers) // 4
        self.area = n * n
        self.plane = (1 << self.area) - 1
        self.start = (1 << 3 * self.area) - 1
        stones = [None if number is None else number - 1 for number in numbers]
        near, far = stones[3 * n :] + stones[:n], stones[n : 3 * n]
        self.lines = list(map(Line, line_masks(n), near, far))
        self.in_line = _line_candidates(n)
        """For each line, its candidates."""

    @classmethod
    def of(cls, chart: Chart) -> "GyokuCandidates":
        return cls(chart.numbers)

    def split(self, live: int) -> tuple[int, int, int]:
        """The cells that may be empty, may hold a stone, and may hold a gem."""
        return live & self.plane, live >> self.area & self.plane, live >> 2 * self.area & self.plane

    def join(self, empty: int = 0, stone: int = 0, gem: int = 0) -> int:
        return empty | stone << self.area | gem << 2 * self.area

    def settle(self, live: int, changed: int = EVERYTHING) -> int:
        return self._settle(live, changed, easy=False)

    def settle_easy(self, live: int) -> int:
        return self._settle(live, EVERYTHING, easy=True)

    def _settle(self, live: int, changed: int, easy: bool) -> int:
        # A line never needs a second look at its own changes, so rows and columns take turns.
        lines = list(zip(self.in_line, self.lines))
        turn, waiting = lines[: self.size], lines[self.size :]
        carried = changed
        while changed or carried:
            for its_own, line in turn:
                if its_own & changed and (struck := struck_in_line(self.area, line, live & its_own, easy)):
                    if struck == EVERYTHING:
                        return 0
                    live ^= struck
                    carried |= struck
            turn, waiting, changed, carried = waiting, turn, carried, 0
        return live

    def assume(self, live: int, candidate: int) -> int:
        cell = 1 << candidate % self.area
        return live & ~self.join(cell, cell, cell) | 1 << candidate

    def is_solved(self, live: int) -> bool:
        return live.bit_count() == self.area

    def choices(self, live: int) -> int:
        empty, stone, gem = self.split(live)
        if gem.bit_count() > self.size:
            open_lines = (places for line in self.lines if (places := gem & line.cells) & places - 1)
            return self.join(gem=min(open_lines, key=int.bit_count))
        cell = empty & stone & -(empty & stone)
        return self.join(cell, cell)

    def solution(self, live: int) -> Board:
        _, stone, gem = self.split(live)
        marks = "".join([PLANES[(stone >> at & 1) + 2 * (gem >> at & 1)] for at in range(self.area)])
        return tuple(marks[start : start + self.size] for start in range(0, self.area, self.size))


@lru_cache(maxsize=2**15)
def struck_in_line(area: int, line: Line, candidates: int, easy: bool) -> int:
    """Those of a line's candidates that occur in no filling of it, or EVERYTHING if it has none."""
    cells = line.cells
    empty, stone, gem = narrow_line(*line, candidates & cells, candidates >> area & cells, candidates >> 2 * area)
    # A beginner infers stones and gaps only once the line's gem has its place.
    if easy and gem & gem - 1:
        return (candidates >> 2 * area ^ gem) << 2 * area
    return candidates ^ (empty | stone << area | gem << 2 * area) if gem else EVERYTHING


def narrow_line(
    cells: int, near: int | None, far: int | None, empty: int, stone: int, gem: int
) -> tuple[int, int, int]:
    """The marks that occur in some filling of one line, found by trying each place for its gem.

    Counting the sure and the possible stones on each side of the gem avoids a table of fillings,
    which would double with each size.
    """
    if only_gem := cells & ~(empty | stone):
        gem = 0 if only_gem & only_gem - 1 else gem & only_gem
    sure = stone & ~empty
    keep_empty = keep_stone = keep_gem = 0
    while gem:
        place = gem & -gem
        gem ^= place
        before = cells & place - 1
        after = cells ^ before ^ place
        empties = stones = before | after
        if near is not None:
            least, most = (sure & before).bit_count(), (stone & before).bit_count()
            if least > near:
                break
            if most < near:
                continue
            if least == near:
                stones ^= before & ~sure
            if most == near:
                empties ^= before & stone
        if far is not None:
            least, most = (sure & after).bit_count(), (stone & after).bit_count()
            if most < far:
                break
            if least > far:
                continue
            if least == far:
                stones ^= after & ~sure
            if most == far:
                empties ^= after & stone
        keep_empty |= empties
        keep_stone |= stones
        keep_gem |= place
    return empty & keep_empty, stone & keep_stone, keep_gem
