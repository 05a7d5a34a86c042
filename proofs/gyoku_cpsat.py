"""Gyokuseki as a CP-SAT model.

A number is stated once for each place of its gem: if the gem is there, the stones between it and the edge
add up to one less than the number.
"""

from collections.abc import Set

from chartkit.grid import all_cells
from chartkit.puzzle import Solution
from gyoku.chart import EMPTY, GEM, STONE, Board, Chart
from proofs.formulas import Model


def model(chart: Chart) -> Model:
    span = range(chart.size)
    stone = {cell: 2 * at for at, cell in enumerate(all_cells(chart.shape))}
    gem = {cell: variable + 1 for cell, variable in stone.items()}

    def encode(board: Solution) -> set[int]:
        stones = {stone[row, col] for row, col in stone if board[row][col] == STONE}
        return stones | {gem[row, col] for row, col in gem if board[row][col] == GEM}

    def decode(true: Set[int]) -> Board:
        marks = {cell: STONE if stone[cell] in true else GEM if gem[cell] in true else EMPTY for cell in stone}
        return tuple("".join(marks[row, col] for col in span) for row in span)

    found = Model(2 * len(stone), encode, decode)
    # A cell holds at most one circle.
    found.at_most_one = [(stone[cell], gem[cell]) for cell in stone]
    rows = [([(row, col) for col in span], chart.left[row], chart.right[row]) for row in span]
    columns = [([(row, col) for row in span], chart.top[col], chart.bottom[col]) for col in span]
    for cells, first_number, last_number in rows + columns:
        # A line has exactly one gem.
        found.exactly_one.append([gem[cell] for cell in cells])
        # Wherever it is, a number sees that gem and the stones before it.
        stones = [stone[cell] for cell in cells]
        for place, cell in enumerate(cells):
            if first_number is not None:
                found.sums.append((gem[cell], stones[:place], first_number - 1))
            if last_number is not None:
                found.sums.append((gem[cell], stones[place + 1 :], last_number - 1))
    return found
