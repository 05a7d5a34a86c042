"""Finishing a sketch from the numbers' side, as a setter would: give a ? the number that forces most, and so on.

Where blanks leave a line one number or none, that number must be an extreme one. Changing a board a cell at a time
hardly ever gets there.
"""

from collections.abc import Sequence

from chartkit.budget import Budget
from chartkit.generating.rng import Rng
from gyoku.chart import Board, Numbers
from gyoku.search import GyokuCandidates

ROUNDS = 100
MOST_TAKEN_BACK = 5
NOISE = 3
"""Times the side: by how many candidates a number may be worse than the best, and still be chosen."""


def forced_board(final: Numbers, places: Sequence[int], allowed: int, rng: Rng, budget: Budget) -> Board | None:
    """A board, within the allowed candidates, that line reasoning finds once these places have their numbers."""
    best, least = list(final), None
    for _ in range(ROUNDS):
        numbers = list(best)
        for place in rng.shuffled(places)[: 2 + rng.below(MOST_TAKEN_BACK - 1)]:
            numbers[place] = None
        marks = GyokuCandidates(numbers)
        live = marks.settle(marks.start)
        for place in rng.shuffled(places):
            if live and numbers[place] is None:
                live = _give_number(numbers, place, live, allowed, rng, budget)
        if live and marks.is_solved(live):
            return marks.solution(live)
        if live and (least is None or live.bit_count() <= least + rng.below(3)):
            best, least = numbers, live.bit_count()
    return None


def _give_number(numbers: list[int | None], place: int, live: int, allowed: int, rng: Rng, budget: Budget) -> int:
    """Returns the candidates that are left, or 0 if no number fits."""
    size = len(numbers) // 4
    line = (size, 0, size, 0)[place // size] + place % size
    budget.spend(size)
    options = []
    for number in range(1, size + 1):
        numbers[place] = number
        marks = GyokuCandidates(numbers)
        if (left := marks.settle(live, marks.lines[line].cells)) and marks.settle(left & allowed, left & ~allowed):
            options.append((left.bit_count() + NOISE * size * rng.fraction(), number, left))
    _, numbers[place], left = min(options, default=(0, None, 0))
    return left
