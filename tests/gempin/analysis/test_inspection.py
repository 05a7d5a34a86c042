from dataclasses import replace

import pytest

import gempin
import gyoku
import marker
from chartkit.games import kit_of
from chartkit.grid import cell_name
from marker.seam_rule import seam_pins
from tests.support.helpers import AMBIGUOUS, GYOKU, VERDICTS, with_verdict


@pytest.mark.parametrize("size", [4, 6, 8])
@pytest.mark.parametrize("grade", ["easy", "hard"])
@pytest.mark.slow
def test_erasing_a_needed_number_or_boundary_pin_always_has_a_one_edit_fix(size, grade):
    [numbers] = gempin.generate("gyoku", size, grade=grade, clues="sparse", seed=2)
    [window] = gempin.generate("marker", size, grade=grade, seed=2)
    edits = kit_of(numbers).edits
    erased = [edits.with_clues(numbers, clues) for _, _, clues in edits.removals(numbers)]
    for pin in seam_pins(window, gempin.solve(window)[0])[1]:
        erased.append(replace(window, seams=[seam for seam in window.seams if seam != pin]))
    broken = [chart for chart in erased if not gempin.verify(chart)]
    assert len(broken) >= 3
    for chart in broken:
        [fix] = gempin.inspect(chart, max_fixes=1, timeout=None).fixes
        assert len(fix.edits) == 1
        assert gempin.verify(fix.chart)


@pytest.mark.slow
def test_an_ambiguous_chart_gets_its_count_its_open_cells_and_proved_fixes():
    lengths = set()
    for chart in with_verdict("ambiguous"):
        found, solutions = gempin.inspect(chart, max_fixes=1, timeout=None), gempin.solve(chart, limit=10**5)
        assert (found.solution_count, found.count_complete) == (min(1000, len(solutions)), len(solutions) <= 1000)
        assert set(found.cells) == {
            cell for each in solutions for cell in kit_of(chart).differences(solutions[0], each)
        }
        assert all(gempin.verify(fix.chart) for fix in found.fixes)
        lengths.update(len(fix.edits) for fix in found.fixes)
    assert {1, 2} <= lengths


def test_open_cells_are_found_beyond_the_cap():
    found = gempin.inspect(gyoku.Chart.from_numbers([None] * 20), max_fixes=0)
    assert found.solution_count == 1000
    assert not found.count_complete
    assert len(found.cells) == 25


def test_conflicting_numbers_are_a_minimal_set():
    for chart in with_verdict("impossible", "gyoku"):
        edits, found = kit_of(chart).edits, gempin.inspect(chart, timeout=None)
        given = edits.clues(chart)
        names = dict(zip(given, (name for name, *_ in edits.removals(chart))))
        core = edits.with_clues(chart, {place: given[place] for place in given if names[place] in found.conflict})
        assert gempin.verify(core).verdict == "impossible"
        assert all(gempin.solve(edits.with_clues(core, fewer)) for _, _, fewer in edits.removals(core))
        assert all(gempin.verify(fix.chart) and len(fix.edits) == 1 for fix in found.fixes)


def can_cover(relics, panes, used=frozenset()):
    left = [pane for pane in panes if pane not in used]
    return not left or any(
        can_cover(relics, left, used | each) for each in relics if left[0] in each and not each & used
    )


def test_panes_that_cannot_be_covered_are_a_minimal_set():
    charts = [chart for chart in with_verdict("impossible", "marker") if "multiple" not in gempin.verify(chart).reason]
    assert len(charts) >= 10
    for chart in charts:
        found, valid = gempin.inspect(chart, max_fixes=0), kit_of(chart).candidates(chart)
        relics = [relic for relic, index in valid.placements.index.items() if valid.start >> index & 1]
        assert found.conflict == tuple(map(cell_name, found.cells))
        assert not can_cover(relics, found.cells)
        assert all(can_cover(relics, set(found.cells) - {pane}) for pane in found.cells)


def test_an_area_of_the_wrong_size_is_named_and_mended():
    found = gempin.inspect(marker.Chart(2, 3, sealed=[(0, 2)], pins=[(0, 0)], title="Five", id="old"))
    assert "5 open panes" in found.reason
    assert len(found.cells) == 5
    assert ("seal r2c3",) in [fix.edits for fix in found.fixes]
    assert found.fixes[0].chart.labels == {"title": "Five"}


@pytest.mark.slow
def test_a_unique_chart_says_whether_the_seam_rule_matters():
    for chart, expect in VERDICTS:
        if expect["verdict"] == "unique" and chart.game == "marker":
            assert gempin.inspect(chart).seam_rule_matters == expect["seam_rule_matters"], chart


def test_a_unique_chart_lists_the_numbers_that_could_go():
    found = gempin.inspect(GYOKU)
    spare = [
        at
        for at in range(16)
        if len(gempin.solve(gyoku.Chart.from_numbers([n if p != at else None for p, n in enumerate(GYOKU.numbers)])))
        == 1
    ]
    assert (found.grade, found.fixes, found.seam_rule_matters) == ("easy", [], None)
    assert len(found.removable) == len(spare) > 0


@pytest.mark.parametrize("code", ["g6_3a01nqyr56bncrn4sy", gyoku.Chart.from_numbers([None] * 20).code])
def test_a_chart_with_few_stones_or_no_numbers_still_gets_a_fix(code):
    found = gempin.inspect(*gempin.read(code), max_fixes=1, timeout=None)
    assert not found
    assert gempin.verify(found.fixes[0].chart)


@pytest.mark.parametrize("chart", [GYOKU, AMBIGUOUS])
def test_a_dispute_over_an_edited_chart_is_reported(monkeypatch, chart):
    disputed = gempin.Result("disputed", reason="they differ")
    monkeypatch.setattr("catalog.study.verify", lambda one, **_: gempin.verify(one) if one == chart else disputed)
    assert gempin.inspect(chart).verdict == "disputed"
