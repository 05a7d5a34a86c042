"""Gyokuseki as a CNF.

A number is stated without regard to where its gem is: walking in from the edge, a counter goes up on each
stone that the gem does not hide, and must end one short of the number.
"""

from collections.abc import Iterator, Sequence, Set

from chartkit.grid import all_cells, cell_name
from gyoku.chart import Board, Chart, Side
from proofs.formulas import Clause, Formula


def encode(chart: Chart) -> Formula:
    size = chart.size
    area = size * size

    # The cell at reading position i (from 1) has the gem variable i and the stone variable area + i.
    def decode(true: Set[int]) -> Board:
        marks = ["*" if at in true else "o" if area + at in true else "." for at in range(1, area + 1)]
        return tuple("".join(marks[start : start + size]) for start in range(0, area, size))

    def meanings() -> Iterator[str]:
        return (f"{mark} in {cell_name(cell)}" for mark in ("gem", "stone") for cell in all_cells(chart.shape))

    formula = Formula(2 * area, 2 * area, [(-at, -area - at) for at in range(1, area + 1)], decode, meanings)
    lines: list[tuple[Side, Side, int, range]] = []
    for index in range(size):
        lines.append(("left", "right", index, range(index * size + 1, (index + 1) * size + 1)))
        lines.append(("top", "bottom", index, range(index + 1, area + 1, size)))
    for near, far, index, gems in lines:
        beyond = _one_gem(formula, gems)
        stones = [area + gem for gem in gems]
        # The cell at the far end is never before the gem, so each count leaves it out.
        for side, in_line, in_sight in (
            (near, stones[:-1], beyond),
            (far, stones[:0:-1], [-later for later in reversed(beyond)]),
        ):
            if (number := chart.side(side)[index]) is not None:
                first = len(formula.clauses)
                _count_in_sight(formula, in_line, in_sight, number - 1)
                formula.parts[side, index] = range(first, len(formula.clauses))
    return formula


def _one_gem(formula: Formula, gems: Sequence[int]) -> list[int]:
    """Give a line exactly one gem. Returns, for each cell but the last, "the gem lies beyond this cell"."""
    clauses = formula.clauses
    beyond = [-gems[0]]
    if len(gems) == 2:
        clauses += [(gems[0], gems[1]), (-gems[0], -gems[1])]
    for place, gem in enumerate(gems[1:-1], start=1):
        earlier = beyond[-1]
        if place == len(gems) - 2:
            later = gems[-1]
        else:
            later = formula.variables = formula.variables + 1
        clauses += [(-later, earlier), (-gem, earlier), (-gem, -later), (-earlier, gem, later)]
        beyond.append(later)
    return beyond


def _count_in_sight(formula: Formula, stones: Sequence[int], in_sight: Sequence[int], total: int) -> None:
    """Exactly `total` cells both hold a stone and are in sight.

    `reached[k]` means "at least k such cells so far". Only counts that are still open have a variable:
    below `least` the total could not be met any more, so they must hold, and above `total` they must not.
    """
    clauses: list[Clause] = formula.clauses
    reached: dict[int, int] = {}
    least = 0
    for step, (stone, seen) in enumerate(zip(stones, in_sight), start=1):
        was, was_least = reached, least
        reached, least = {}, max(0, total - (len(stones) - step))
        for count in range(was_least + 1, min(step, total + 1) + 1):
            # now ↔ same ∨ (fewer ∧ stone ∧ seen). A missing `same` is false; a missing `fewer` is true.
            same = (was[count],) if count in was else ()
            fewer = was.get(count - 1)
            gain = (-fewer, -stone, -seen) if fewer else (-stone, -seen)
            if count > total:
                clauses.append(gain)
            elif count <= least:
                clauses += [(*same, stone), (*same, seen)]
            else:
                now = reached[count] = formula.variables = formula.variables + 1
                clauses += [(*gain, now), (-now, *same, stone), (-now, *same, seen)]
                if same:
                    clauses.append((-same[0], now))
                if fewer:
                    clauses.append((-now, fewer))
