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
    """Exactly `total` cells count. A cell counts if it both holds a stone and is in sight.

    Invariant: after each cell, "at least k cells have counted so far" is
    - required, for k up to `needed`, since the cells that are left could not make up the total otherwise;
    - forbidden, for k above the total, and false anyway for k above the number of cells so far;
    - exactly the variable `at_least[k]`, for each k in between.

    For example, with three cells and a total of 1:
    - after the first, `at_least[1]` says that it counts;
    - after the second, a new `at_least[1]` says that one of the two does, and k = 2 is forbidden;
    - after the third, k = 1 is required, and k = 2 is forbidden again.
    """
    clauses: list[Clause] = formula.clauses
    at_least: dict[int, int] = {}
    needed = 0
    for cells, (stone, seen) in enumerate(zip(stones, in_sight), start=1):
        before, needed_before = at_least, needed
        at_least, needed = {}, max(0, total - (len(stones) - cells))
        for k in range(needed_before + 1, min(cells, total + 1) + 1):
            # k is reached now if it was `already`, or if it was `one_short` and this cell counts.
            # Where there is no variable for them, `already` is false and `one_short` is true.
            already = [before[k]] if k in before else []
            one_short = [before[k - 1]] if k - 1 in before else []
            no_gain = [-one_short[0], -stone, -seen] if one_short else [-stone, -seen]
            if k > total:  # Forbidden: this cell must not bring the count to k.
                clauses.append(no_gain)
            elif k <= needed:  # Required: unless k was reached already, this cell must count.
                clauses += [(*already, stone), (*already, seen)]
            else:
                now = at_least[k] = formula.variables = formula.variables + 1
                clauses.append((*no_gain, now))  # A gain reaches k.
                clauses += [(-now, *already, stone), (-now, *already, seen)]  # Reaching k anew takes this cell.
                if already:
                    clauses.append((-already[0], now))  # Once reached, k stays reached.
                if one_short:
                    clauses.append((-now, one_short[0]))  # One cell adds at most one.
