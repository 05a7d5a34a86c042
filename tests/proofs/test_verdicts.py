import subprocess
import sys

import pytest

import gempin
import gyoku
import marker
from marker.chart import relics_of
from tests.support.helpers import GYOKU, VERDICTS, janko


def test_every_test_chart_gets_its_verdict_and_number_of_solutions():
    assert len(VERDICTS) == 260
    for chart, expect in VERDICTS:
        result = gempin.verify(chart)
        found = gempin.solve(chart, limit=100_000)
        assert result.verdict == expect["verdict"], chart
        assert len(found) == expect["solutions"], chart
        assert found.complete, chart
        assert len(set(result.solutions)) == min(2, len(found))
        assert set(result.solutions) <= set(found)
        assert bool(result) == (len(found) == 1)


def test_published_puzzles_are_unique_and_solve_to_their_answers():
    assert len(janko()) == 140
    for chart, answer in janko():
        [solution] = gempin.solve(chart)
        assert gempin.verify(chart).solutions == (solution,)
        if chart.game == "gyoku":
            assert list(solution) == answer
        else:
            assert set(relics_of(solution)) == set(relics_of(answer))


def test_solutions_that_differ_by_one_stone_are_two():
    chart = gyoku.Chart(2, top=[1, None], right=[None, 1], bottom=[2, 1], left=[1, 2])
    assert set(gempin.verify(chart).solutions) == {("*.", "o*"), ("*o", "o*")}


def test_an_area_of_the_wrong_size_is_impossible_by_arithmetic():
    # The whole window has a multiple of four, but a wall cuts off five panes.
    wall = [(0, 3), (1, 2), (2, 0), (2, 1)]
    result = gempin.verify(marker.Chart(20, 20, sealed=wall, pins=[(9, 9)]), timeout=1e-9)
    assert result.verdict == "impossible"
    assert "5 open panes" in result.reason


def test_a_time_out_is_undecided():
    result = gempin.verify(GYOKU, timeout=1e-9)
    assert result.verdict == "undecided"
    assert not result
    assert result.solutions == ()


@pytest.mark.parametrize("timeout", [0, -1, float("nan")])
def test_a_time_limit_must_be_positive(timeout):
    with pytest.raises(ValueError, match="more than 0"):
        gempin.verify(GYOKU, timeout=timeout)


def test_solve_says_whether_there_are_more():
    blank = gyoku.Chart.from_numbers([None] * 8)
    assert [gempin.solve(blank, limit).complete for limit in (7, 8, 9)] == [False, True, True]
    assert gempin.solve(blank, timeout=1e-9) == gempin.Solutions((), complete=False, timed_out=True)


def test_a_unique_chart_s_proof_does_not_load_networkx():
    script = "import sys, catalog, proofs; assert all(map(proofs.verify, catalog.charts('marker')[::9]))"
    subprocess.run([sys.executable, "-c", f"{script}; assert 'networkx' not in sys.modules"], check=True)
