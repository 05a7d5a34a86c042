"""A certificate is only as good as its encoding, so whole solution sets are compared with brute force."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings

import gempin
import gyoku
from catalog.study import Study
from chartkit.budget import Budget
from chartkit.grid import all_cells
from gyoku.rules import numbers_seen
from marker.placements import FIXED_SHAPES
from marker.search import MarkerCandidates
from proofs.cpsat import CpSolver
from proofs.judges import judges_of
from proofs.marker_cpsat import TETROMINOES
from proofs.rup import Propagator
from proofs.sat import SatSolver
from tests.support.helpers import any_marker_charts, brute_force, filled_boards, gyoku_charts, marker_charts, tilings


def cnf_solutions(formula):
    found = []
    with SatSolver(formula.clauses, Budget()) as solver:
        while (true := solver.solve()) is not None:
            found.append(formula.decode(true))
            solver.add(formula.blocking(true))
    return found


def cp_sat_solutions(model):
    solver, found = CpSolver(model, Budget()), []
    while (true := solver.find(found)) is not None:
        found.append(true)
    return [model.decode(true) for true in found]


@pytest.mark.parametrize("charts", [gyoku_charts(), marker_charts() | any_marker_charts()], ids=["gyoku", "marker"])
@pytest.mark.slow
def test_all_judges_have_the_same_solutions(charts):
    verdicts = Counter()

    @settings(max_examples=250)
    @given(charts)
    def compare(chart):
        judges, expected = judges_of(chart), Counter(brute_force(chart))
        # As Counters, so that a solution spelt in two ways shows too.
        assert Counter(cnf_solutions(judges.formula(chart))) == expected
        assert Counter(cp_sat_solutions(judges.model(chart))) == expected
        assert Counter(gempin.solve(chart, limit=10**6)) == expected
        verdict = ("impossible", "unique", "ambiguous")[min(2, len(expected))]
        assert gempin.verify(chart).verdict == verdict
        verdicts[verdict] += 1

    compare()
    assert min(verdicts[each] for each in ("impossible", "unique", "ambiguous")) >= 15, verdicts


@pytest.mark.slow
def test_the_known_counts_of_4x4_gyokuseki():
    boards = Counter(tuple(numbers_seen(board)) for board in filled_boards(4))
    unique = [gyoku.Chart.from_numbers(numbers) for numbers, count in boards.items() if count == 1]
    assert (boards.total(), len(boards), len(unique)) == (98_304, 66_486, 45_930)
    seen, grades = set(), Counter()
    for chart in unique:
        if chart not in seen:
            seen.update(chart.twins())
            grades[Study(chart).grade] += 1
    assert (grades.total(), grades["hard"], grades["unfair"]) == (5904, 14, 0)


@pytest.mark.parametrize(("shape", "count"), [((4, 4), 117), ((4, 5), 454), ((4, 6), 2003)])
def test_the_known_counts_of_tilings(shape, count):
    window = MarkerCandidates(shape, [])
    assert len(list(window.search(window.fitting, Budget()))) == count
    assert len(list(tilings(set(all_cells(shape))))) == count


def test_both_lists_of_shapes_are_the_19_tetrominoes():
    assert sorted(map(tuple, TETROMINOES)) == sorted({panes for _, panes in FIXED_SHAPES})
    assert len(TETROMINOES) == 19


def boards_around(size):
    """Every filling of the first row, in a board that is otherwise as bare as it can be."""
    for gem, stones in product(range(size), product(".o", repeat=size - 1)):
        first = "".join((*stones[:gem], "*", *stones[gem:]))
        yield (first, *("." * col + "*" + "." * (size - 1 - col) for col in range(size) if col != gem))


def cnf_test(chart):
    formula = judges_of(chart).formula(chart)
    propagator = Propagator(formula.variables, formula.clauses)

    def holds(board):
        marks = "".join(board)
        planes = [each == mark for mark in "*o" for each in marks]
        # Propagation fixes the other variables from the board.
        known = len(propagator.trail)
        found = propagator.assume(at if true else -at for at, true in enumerate(planes, start=1))
        found = found and formula.holds(set(propagator.trail))
        while len(propagator.trail) > known:
            propagator.true[propagator.trail.pop()] = False
        return found

    return holds


def model_test(chart):
    model = judges_of(chart).model(chart)

    def holds(board):
        true = model.encode(board)
        return (
            all(len(true.intersection(group)) == 1 for group in model.exactly_one)
            and all(len(true.intersection(group)) <= 1 for group in model.at_most_one)
            and all(len(true.intersection(terms)) == total for given, terms, total in model.sums if given in true)
        )

    return holds


@pytest.mark.parametrize("size", range(2, 9))
@pytest.mark.parametrize("side", ["left", "right", "top", "bottom"])
def test_both_encodings_judge_every_filling_of_a_line_as_the_rule_checker_does(size, side):
    boards = list(boards_around(size))
    if side in ("top", "bottom"):
        boards = [tuple(map("".join, zip(*board))) for board in boards]
    blank = dict.fromkeys(("top", "right", "bottom", "left"), (None,) * size)
    for number in range(1, size + 1):
        chart = gyoku.Chart(size, **blank | {side: [number, *[None] * (size - 1)]})
        expected = [gyoku.is_solution(chart, board) for board in boards]
        assert set(expected) == {True, False}
        assert list(map(cnf_test(chart), boards)) == expected
        assert list(map(model_test(chart), boards)) == expected
