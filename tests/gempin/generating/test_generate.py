import os
import subprocess
from dataclasses import replace

import pytest

import catalog
import gempin
from catalog.study import Study
from chartkit.solving.candidates import FAIR_GRADES
from gempin.generating import climbing, supply
from marker.chart import relics_of
from marker.placements import placements
from marker.rules import is_connected
from marker.seam_rule import seam_pins
from tests.support.helpers import GEMPIN, GYOKU, GYOKU_SOLUTION, MARKER, MARKER_SOLUTION


def proved_grade(chart):
    return Study(chart).grade if gempin.verify(chart) else None


def check_gyoku(chart, clues):
    [board] = gempin.verify(chart).solutions
    assert 0.3 <= "".join(board).count("o") / (chart.size**2 - chart.size) <= 0.8
    assert (None in chart.numbers) == (clues == "sparse")


def check_marker(chart):
    """Returns the chart without each of its boundary pins in turn."""
    [solution] = gempin.verify(chart).solutions
    counted, boundary = seam_pins(chart, solution)
    assert counted
    assert boundary
    assert len(counted) + len(boundary) == len(chart.seams)
    assert gempin.verify(replace(chart, seams=counted)).verdict == "ambiguous"
    assert is_connected(set(chart.open_panes))
    assert 4 * len(chart.sealed) <= chart.rows * chart.cols
    shapes = placements(chart.shape)
    assert len({shapes.names[shapes.index[relic]] for relic in relics_of(solution)}) > 1
    return [replace(chart, seams=[seam for seam in chart.seams if seam != pin]) for pin in boundary]


@pytest.mark.parametrize("size", range(4, 13))
@pytest.mark.parametrize("grade", FAIR_GRADES)
@pytest.mark.slow
def test_every_size_yields_every_grade(size, grade):
    for clues in ("all", "sparse"):
        [chart] = gempin.generate("gyoku", size, grade=grade, clues=clues, seed=size)
        assert (chart.size, proved_grade(chart)) == (size, grade)
        check_gyoku(chart, clues)
    [chart] = gempin.generate("marker", size, grade=grade, seed=size)
    assert (chart.shape, proved_grade(chart)) == ((size, size), grade)
    for fewer in check_marker(chart)[:4]:
        assert proved_grade(fewer) not in FAIR_GRADES[: FAIR_GRADES.index(grade) + 1]


@pytest.mark.parametrize(("size", "sealed"), [(4, None), (5, 1), (6, 8), (7, None), ((4, 9), 4), ((6, 8), None)])
def test_without_a_grade_every_boundary_pin_is_needed_for_uniqueness(size, sealed):
    for chart in gempin.generate("marker", size, count=8, sealed=sealed, seed=1):
        assert sealed in (None, len(chart.sealed))
        assert proved_grade(chart) in FAIR_GRADES
        assert {gempin.verify(fewer).verdict for fewer in check_marker(chart)} == {"ambiguous"}


def test_a_run_has_no_twins_and_avoids_the_excluded():
    first = list(gempin.generate("gyoku", 4, count=150, seed=3))
    more = list(gempin.generate("gyoku", 4, count=20, seed=3, exclude=[chart.mirrored() for chart in first]))
    assert len({chart.twin_key for chart in first + more}) == 170


@pytest.mark.parametrize("game", ["gyoku", "marker"])
@pytest.mark.slow
def test_a_seed_gives_the_same_bytes_whatever_the_jobs_and_hash_seed(game):
    def output(seed, jobs, hash_seed):
        command = [*GEMPIN, "generate", game, "--size", "4", "--count", "90", "--seed", seed, "--jobs", jobs]
        return subprocess.run(
            command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": hash_seed}
        ).stdout

    assert output("5", "1", "1") == output("5", "2", "2") != output("6", "1", "1")


@pytest.mark.slow
def test_a_request_that_cannot_be_met_keeps_what_it_made_and_says_why(monkeypatch):
    monkeypatch.setattr(supply, "MOST_PATIENCE", 3)
    made = []
    with pytest.raises(gempin.ShortfallError, match="twins"):
        made.extend(gempin.generate("gyoku", 4, count=15, grade="hard", seed=1))
    assert 1 <= len(made) <= 14
    assert {proved_grade(chart) for chart in made} == {"hard"}


def test_a_grade_is_never_lowered_in_silence(monkeypatch):
    monkeypatch.setattr(climbing, "TRIES_A_CHART", 20)
    with pytest.raises(gempin.ShortfallError, match="no hard 4×4 chart with 4 sealed"):
        next(gempin.generate("marker", 4, grade="hard", sealed=4, seed=1))


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("sudoku", {"size": 4}, "gyoku and marker"),
        ("gyoku", {"size": 21}, "4 to 20"),
        ("gyoku", {"size": "six"}, "is no size"),
        ("gyoku", {"size": (4, 5)}, "square"),
        ("gyoku", {"size": 4, "sealed": 4}, "only Unique Marker"),
        ("gyoku", {"size": 4, "grade": "unfair"}, "easy, medium and hard"),
        ("gyoku", {"size": 4, "count": 0}, "count"),
        ("gyoku", {"size": 5, "start": GYOKU_SOLUTION}, "4×4"),
        ("gyoku", {"size": 4, "jobs": 0}, "jobs"),
        ("gyoku", {"size": 4, "scheduler": 8786}, "scheduler"),
        ("gyoku", {"size": 4, "exclude": [4]}, "a source is a chart"),
        ("gyoku", {"size": 4, "exclude": ["gyoku-4x4-999"]}, "no chart with the id"),
        ("gyoku", {"start": 4}, "list of rows"),
        ("gyoku", {"start": "*.\n*."}, "one gem"),
        ("marker", {"size": 4, "clues": "sparse"}, "only Gyokuseki"),
        ("marker", {"size": 5, "sealed": 4}, "1 or 5"),
    ],
)
def test_a_senseless_request_is_refused_at_once(game, options, cause):
    with pytest.raises(gempin.RequestError, match=cause):
        gempin.generate(game, **options)


def test_a_filled_board_gets_its_numbers():
    assert list(gempin.generate("gyoku", start=GYOKU_SOLUTION)) == [GYOKU]
    for chart in gempin.generate(
        "gyoku", start="Gyokuseki\no . . *\n..*o\n*.oo\no*oo\n", clues="sparse", count=3, seed=1
    ):
        assert None in chart.numbers
        assert gempin.verify(chart).solutions == (GYOKU_SOLUTION,)


@pytest.mark.parametrize(
    "start", [MARKER_SOLUTION, "Draft\naxxb\naxbb\naacb\nxccc", "marker\n1,#,#,2\n1,#,2,2\n1,1,3,2\n#,3,3,3"]
)
def test_a_partition_gets_pins(start):
    for chart in gempin.generate("marker", start=start, count=3, seed=1):
        assert gempin.verify(chart).solutions == (MARKER_SOLUTION,)


@pytest.mark.parametrize("start", [". x x .\n. x . .\n. . . .\nx . . .", ",#,#,\n,#,,\n,,,\n#,,,\n"])
def test_a_window_keeps_its_shape(start):
    [chart] = gempin.generate("marker", start=start, seed=1)
    assert chart.sealed == MARKER.sealed
    assert gempin.verify(chart)


@pytest.mark.parametrize(
    ("game", "start", "error", "cause"),
    [
        ("gyoku", ["*o..", ".*..", "..*.", "...o"], gempin.ChartError, "row 4 needs one gem"),
        ("gyoku", ["*.o.", ".*.o", "o.*.", ".o.q"], gempin.ChartError, "'q'"),
        ("gyoku", ["*.o.", ".*.o", "..*.", "...*"], gempin.ShortfallError, "another board has all the same numbers"),
        ("marker", "aabb\naabb\nabcc\ndddd", gempin.ChartError, "not four joined"),
        ("marker", "...\n...\n...", gempin.ShortfallError, "9 open panes cannot be divided"),
        ("marker", ".#..\n#...\n....\n..##", gempin.ShortfallError, "1 open pane around r1c1 cannot be divided"),
        ("marker", "....\n####\n....", gempin.ShortfallError, "only one way"),
    ],
)
def test_a_start_that_will_not_do_says_why(game, start, error, cause):
    with pytest.raises(error, match=cause):
        next(gempin.generate(game, start=start, seed=1))


def test_a_chart_may_be_excluded_by_its_id_or_code(monkeypatch):
    monkeypatch.setattr(supply, "MOST_PATIENCE", 3)
    [board] = gempin.solve(chart := catalog.load("gyoku-4x4-001"))
    for exclude in ([chart.id], chart.id, [chart.code]):
        with pytest.raises(gempin.ShortfallError, match="twins"):
            next(gempin.generate("gyoku", start=board, exclude=exclude))
