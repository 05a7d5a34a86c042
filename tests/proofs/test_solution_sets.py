"""A certificate is only as good as its encoding, so whole solution sets are compared with brute force."""

from collections import Counter

import pytest
from hypothesis import given, settings

import gempin
import gyoku
from catalog.solving import grade_of
from chartkit.budget import Budget
from chartkit.grid import all_cells
from gyoku.rules import numbers_seen
from marker.search import Relics
from marker.shapes import FIXED_SHAPES
from proofs.cpsat import CpSolver
from proofs.judges import judges_of
from proofs.marker_cpsat import TETROMINOES
from proofs.sat import SatSolver
from tests.helpers import any_marker_charts, brute_force, filled_boards, gyoku_charts, marker_charts, tilings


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


def test_the_known_counts_of_4x4_gyokuseki():
    boards = Counter(tuple(numbers_seen(board)) for board in filled_boards(4))
    unique = [gyoku.Chart.from_numbers(numbers) for numbers, count in boards.items() if count == 1]
    assert (boards.total(), len(boards), len(unique)) == (98_304, 66_486, 45_930)
    seen, grades = set(), Counter()
    for chart in unique:
        if chart not in seen:
            seen.update(chart.twins())
            grades[grade_of(chart, Budget())] += 1
    assert (grades.total(), grades["hard"], grades["unfair"]) == (5904, 14, 0)


@pytest.mark.parametrize(("shape", "count"), [((4, 4), 117), ((4, 5), 454), ((4, 6), 2003)])
def test_the_known_counts_of_tilings(shape, count):
    window = Relics(shape, [])
    assert len(list(window.search(window.fitting, Budget()))) == count
    assert len(list(tilings(set(all_cells(shape))))) == count


def test_both_lists_of_shapes_are_the_19_tetrominoes():
    assert sorted(map(tuple, TETROMINOES)) == sorted({panes for _, panes in FIXED_SHAPES})
    assert len(TETROMINOES) == 19
