"""Gyokuseki as a CP-SAT model.

A number is stated once for each place of its gem: if the gem is there, the stones between it and the edge
add up to one less than the number.
"""

from collections.abc import Set

from chartkit.puzzle import Solution
from gyoku.chart import Board, Chart
from proofs.forms import Model


def model(chart: Chart) -> Model:
    n = chart.size
    # Each cell has two variables side by side: its stone, then its gem.
    grid = [[2 * (row * n + col) for col in range(n)] for row in range(n)]

    def encode(board: Solution) -> set[int]:
        marked = ((grid[row][col], board[row][col]) for row in range(n) for col in range(n))
        return {stone + (mark == "*") for stone, mark in marked if mark != "."}

    def decode(true: Set[int]) -> Board:
        return tuple("".join("o" if s in true else "*" if s + 1 in true else "." for s in row) for row in grid)

    found = Model(2 * n * n, encode, decode)
    found.at_most_one = [(stone, stone + 1) for row in grid for stone in row]
    columns = [list(column) for column in zip(*grid)]
    for lines, forwards, backwards in ((grid, chart.left, chart.right), (columns, chart.top, chart.bottom)):
        for line, forward, backward in zip(lines, forwards, backwards):
            found.exactly_one.append([stone + 1 for stone in line])
            for place, stone in enumerate(line):
                if forward is not None:
                    found.sums.append((stone + 1, line[:place], forward - 1))
                if backward is not None:
                    found.sums.append((stone + 1, line[place + 1 :], backward - 1))
    return found
