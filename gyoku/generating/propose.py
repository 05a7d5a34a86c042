"""Proposes Gyokuseki charts. Nothing here counts as proof: every proposal goes on to the provers."""

from collections import ChainMap
from collections.abc import Hashable, Sequence
from itertools import product
from math import prod

from chartkit.budget import Budget
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.puzzle import Puzzle
from chartkit.solving.near_twins import turns
from gyoku.chart import Board, Chart, Numbers
from gyoku.generating import edits
from gyoku.generating.boards import BoardProposal, SketchProposal, forced_board, is_solved_by_pencil
from gyoku.generating.request_checks import Places, check_request, is_sparse, notes, own_board, places_of
from gyoku.rules import numbers_seen
from gyoku.search import GyokuCandidates

__all__ = ["check_request", "clue_count", "finishes", "notes", "propose", "traits"]


def clue_count(chart: Chart) -> int:
    return sum(number is not None for number in chart.numbers)


def traits(chart: Chart, solution: Board) -> list[Hashable]:
    """Where the gems lie, how many stones there are, and which numbers."""
    gems = min(tuple(list(row).index("*") for row in turned) for turned in turns(solution))
    numbers = tuple(sorted(filter(None, chart.numbers)))
    return [("gems", gems), ("stones", sum(row.count("o") for row in solution)), ("numbers", numbers)]


def propose(request: Request[Chart], rng: Rng, budget: Budget, near: Chart | None = None) -> Chart | None:
    """One try at a chart of the grade asked, or of any fair grade."""
    places = places_of(request)
    if request.start is not None:
        numbers: Numbers | None = numbers_seen(own_board(request))
    else:
        numbers = _unique_numbers(request, places, rng, budget, near)
    if numbers is None:
        return None
    if is_sparse(request):
        groups = rng.shuffled(places.optional)
        if near:
            # What it did without goes first, and what it needed at times too, so that the rest can shift.
            groups.sort(key=lambda group: near.numbers[group[0]] is not None and rng.happens(0.9))
        numbers = _thin(numbers, groups, request, budget)
        if request.theme.symmetry and None not in numbers and not (request.start or request.sketch):
            return None  # A full set of numbers has every symmetry, and shows none.
    return Chart.from_numbers(numbers, **(request.sketch.chart.credits if request.sketch else {}))


def finishes(request: Request[Chart], most: int) -> list[Puzzle] | None:
    assert request.sketch
    final, places = request.sketch.chart, places_of(request)
    groups = [[place] for place in sorted(places.kept) if not final.numbers[place]] + places.optional
    # For each group of places, the ways to fill it. Counting comes first, since there may be millions.
    blankable = places.optional if is_sparse(request) else []
    if prod(final.size ** len(group) + (group in blankable) for group in groups) > most:
        return None
    fillings: list[list[dict[int, int]]] = []
    for group in groups:
        fillings.append([dict(zip(group, each)) for each in product(range(1, final.size + 1), repeat=len(group))])
        if group in blankable:
            fillings[-1].append({})
    return [edits.with_clues(final, ChainMap(dict(edits.clues(final)), *chosen)) for chosen in product(*fillings)]


def _unique_numbers(
    request: Request[Chart], places: Places, rng: Rng, budget: Budget, near: Chart | None
) -> Numbers | None:
    size, grade = request.shape[0], request.grade
    board = SketchProposal(request.sketch, rng, budget) if request.sketch else BoardProposal(size, rng, budget)
    board.blanks = places.blanks
    if near:
        marks = GyokuCandidates.of(near)
        board.take(marks.solution(marks.reach(marks.start, "hard", budget)))
        board.change(board.free)
    elif isinstance(board, SketchProposal) and not _start(board, rng, budget):
        return None
    if not board.mend(request.mending_grade(size * size, rng)):
        return None
    # Thinning the numbers makes small charts hard often enough, and in more ways than roughening does.
    if (
        grade in ("medium", "hard")
        and not (is_sparse(request) and size <= 6)
        and not board.roughen(grade, request.is_hard_without_what_ifs)
    ):
        return None
    return board.numbers()


def _start(board: SketchProposal, rng: Rng, budget: Budget) -> bool:
    """Go to a first board that keeps to the sketch."""
    # Numbers that force most make plain boards, so they are left to sketches with many blanks.
    if not rng.happens(min(0.85, len(board.blanks) / board.size)):
        return board.move_within(board.allowed)
    final = [board.final.get(at) for at in range(4 * board.size)]
    places = [at for at, number in enumerate(final) if not number and at not in board.blanks]
    if found := forced_board(final, places, board.allowed, rng, budget):
        board.take(found)
    return bool(found)


def _thin(numbers: Numbers, groups: Sequence[Sequence[int]], request: Request[Chart], budget: Budget) -> Numbers:
    """Blank every group of numbers that the grade's reasoning can do without."""
    for group in groups:
        fewer = [None if index in group else number for index, number in enumerate(numbers)]
        if _is_solved(fewer, request, budget):
            numbers = fewer
    return numbers


def _is_solved(numbers: Numbers, request: Request[Chart], budget: Budget) -> bool:
    if request.is_hard_without_what_ifs:
        return is_solved_by_pencil(numbers, budget)
    marks = GyokuCandidates(numbers)
    return marks.is_solved(marks.reach(marks.start, request.grade or "hard", budget))
