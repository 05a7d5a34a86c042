"""An unfinished Gyokuseki chart, and what it forces. A number that is still to come says nothing yet."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from chartkit.bitsets import bits, union
from chartkit.budget import Budget
from chartkit.explaining.reasoner import Page
from chartkit.grid import Cell, Site
from chartkit.sketch import Sketch
from gyoku.chart import Chart, number_places
from gyoku.explaining.reasoner import GyokuReasoner


def reasoner(sketch: Sketch[Chart]) -> GyokuReasoner:
    return GyokuReasoner(sketch.chart)


def hidden_rival(board: GyokuReasoner, sketch: Sketch, answer: int, budget: Budget) -> tuple[int, list[Cell]] | None:
    """A number sees up to its gem and no further. The second need not have the marks that the sketch fixes."""
    marks, size, gems = board.candidates, board.size, board.split(answer)[2]
    seen = 0
    for row, col in sketch.unfinished:
        line = board.lines[row if 0 <= row < size else size + col].cells
        gem = gems & line
        seen |= line & (2 * gem - 1 if min(row, col) < 0 else -gem)
    for other in marks.search(answer | marks.start & ~board.join(seen, seen, seen), budget, answer):
        if other != answer:
            empty, stone, gem = board.split(answer ^ other)
            differing = empty | stone | gem
            lines = union(line.cells for line in board.lines if line.cells & differing)
            # While the gems stay, other stones change no number's view of these.
            cause = lines if gem else differing | gems & lines
            return board.join(cause, cause, cause) & ~answer, board.at(differing)
    return None


def loosened(chart: Chart) -> Sketch:
    return Sketch(chart, frozenset(p for p, number in zip(number_places(chart.size), chart.numbers) if not number))


def reopened(sketch: Sketch[Chart], site: Site) -> Sketch:
    chart = sketch.chart
    places = number_places(chart.size)
    numbers = [None if (place,) == site else number for place, number in zip(places, chart.numbers)]
    fixed = tuple(mark for mark in sketch.fixed if mark.cells != site)
    return Sketch(Chart.from_numbers(numbers), sketch.unfinished | set(places).intersection(site), fixed)


def fullest(sketch: Sketch[Chart]) -> Chart:
    return sketch.chart


def clauses(board: GyokuReasoner, page: Page) -> Iterator[Sequence[int]]:
    """A mark strikes a candidate, so a cell holds a thing where that variable is false."""
    area = board.size**2
    holds = [(-1 - at, -1 - area - at, -1 - 2 * area - at) for at in range(area)]
    yield from ([bit + 1] for bit in bits(page.drawn))
    gems = [[holds[at][2] for at in bits(line.cells)] for line in board.lines]
    for exactly_one in (*holds, *gems):
        yield exactly_one
        yield from combinations([-each for each in exactly_one], 2)
    fresh = count(3 * area + 1)
    for line in board.lines:
        cells = [holds[at] for at in bits(line.cells)]
        for stones, inward in ((line.near, cells), (line.far, cells[::-1])):
            if stones is not None:
                yield from _sightline(inward, stones, fresh)


def _sightline(cells: Sequence[tuple[int, int, int]], stones: int, fresh: Iterator[int]) -> Iterator[Sequence[int]]:
    """Walk in from the edge. `wanted[k]` says that the gem is still ahead, with k more stones before it."""
    wanted = {stones: next(fresh)}
    yield [wanted[stones]]
    for passed, (empty, stone, gem) in enumerate(cells, start=1):
        room = len(cells) - passed
        then = {k: next(fresh) for k in range(max(0, stones - passed), min(stones + 1, room))}
        for k, state in wanted.items():
            for held, left in ((empty, k), (stone, k - 1)):
                yield [-state, -held, then[left]] if left in then else [-state, -held]
            if k:
                yield [-state, -gem]
        wanted = then
