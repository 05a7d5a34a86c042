"""Sketches are read, and their facts are what all solutions share."""

from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import gempin
import gyoku
import marker
from chartkit.budget import Budget
from chartkit.errors import ChartError
from chartkit.games import chart_from_code, kit_of
from chartkit.grid import all_cells
from chartkit.sketch import Sketch, as_sketch
from gempin.analysis.facts import facts_of
from gyoku.chart import number_places
from marker.chart import all_seams, partition_of
from tests.support.helpers import AMBIGUOUS, brute_force, gyoku_charts, marker_charts, tilings

GYOKU_SKETCH = "gyoku\n  2 ? - ?\n? . . . . -\n? . * . . ?\n? . . . . 2\n- o _ . . ?\n  ? ? ? -\n"
MARKER_SKETCH = "marker\no o ? ?\n. . ? ?\n. . ? ?\n? ? ? o\nseams: r3c1-r3c2\n"


@st.composite
def sketches(draw):
    if draw(st.booleans()):
        chart = draw(marker_charts())
        unfinished = draw(st.sets(st.sampled_from(chart.open_panes), min_size=1))
        pins = [pin for pin in chart.all_pins if unfinished.isdisjoint(pin)]
        return Sketch(marker.Chart.from_pins(chart.shape, chart.sealed, pins), frozenset(unfinished))
    chart = draw(gyoku_charts())
    blanks = frozenset(place for place, number in zip(number_places(chart.size), chart.numbers) if not number)
    fixed = draw(st.dictionaries(st.sampled_from(all_cells(chart.shape)), st.sampled_from("*o."), max_size=2))
    return Sketch(chart, blanks, tuple(gyoku.CellMark(*each) for each in fixed.items()))


def solutions_of(sketch):
    chart = sketch.chart
    if chart.game == "gyoku":
        return [b for b in brute_force(chart) if all(b[m.cell[0]][m.cell[1]] == m.may for m in sketch.fixed)]

    def is_possible(relic):
        count = sum(relic.issuperset(pin) for pin in chart.all_pins)
        return count == 1 or (count == 0 and relic & sketch.unfinished)

    return [partition_of(chart.shape, each) for each in tilings(set(chart.open_panes)) if all(map(is_possible, each))]


def shared_by(chart, solutions):
    if chart.game == "gyoku":
        held = {(row, col): {each[row][col] for each in solutions} for row, col in all_cells(chart.shape)}
        return {gyoku.CellMark(c, "".join(s for s in ".o*" if s in may)) for c, may in held.items() if len(may) < 3}
    return {
        marker.SeamMark(((a, b), (c, d)), kind)
        for ((a, b), (c, d)), kind in product(all_seams(chart.shape), ("wall", "link"))
        if {(a, b), (c, d)} <= set(chart.open_panes)
        if all((each[a][b] == each[c][d]) == (kind == "link") for each in solutions)
    }


@settings(max_examples=150)
@given(sketches() | gyoku_charts() | marker_charts())
@pytest.mark.slow
def test_facts_are_what_all_solutions_share_and_the_reasoned_ones_are_those_of_the_steps(given):
    sketch = as_sketch(given)
    solutions, found = solutions_of(sketch), gempin.inspect(given, max_fixes=0)
    assert (found.verdict == "impossible") == (not solutions)
    if found.verdict in ("ambiguous", "unfinished"):
        assert found.facts_complete
        assert set(found.facts) == shared_by(sketch.chart, solutions)
        differences = kit_of(sketch.chart).differences
        assert set(found.cells) == {cell for other in solutions for cell in differences(solutions[0], other)}
        steps = gempin.explain(given, so_far=True).steps
        drawn = {mark.cells: mark for mark in (*sketch.fixed, *(mark for step in steps for mark in step.marks))}
        assert set(drawn.values()) == set(found.facts_by_reasoning)


def test_facts_need_no_count_of_the_solutions():
    found = gempin.inspect(chart_from_code("g6_0mb3rp1zv3h45k6zqm"), max_fixes=0)
    assert not found.count_complete
    assert sum(len(mark.may) == 1 for mark in found.facts) == 12


def test_facts_that_are_cut_short_say_so_and_are_true():
    sketch = as_sketch(chart_from_code("g6_0mb3rp1zv3h45k6zqm"))
    whole, cut = facts_of(sketch, Budget()), facts_of(sketch, Budget(steps=6))
    assert whole.complete
    assert not cut.complete
    may = {mark.cell: set(mark.may) for mark in whole.marks}
    assert cut.marks
    assert all(may[mark.cell] <= set(mark.may) for mark in cut.marks)


@pytest.mark.parametrize("text", [GYOKU_SKETCH, MARKER_SKETCH])
def test_only_inspect_and_explain_so_far_take_a_sketch(cli, text, tmp_path):
    for command in (["verify"], ["explain"], ["solve"], ["print", "-o", "out.pdf"], ["convert", "--to", "code"]):
        ran = cli(*command, "-", stdin=text)
        assert ran.code == 2
        assert "--from FILE" in ran.err
    with pytest.raises(ChartError, match="sketch"):
        gempin.parse(text)
    ran = cli("inspect", "-", "--json", "-o", "facts.svg", stdin=text)
    assert (ran.code, ran.objects[0]["verdict"], ran.objects[0]["facts_complete"]) == (1, "unfinished", True)
    assert ran.objects[0]["facts"]
    assert ">?<" in (tmp_path / "facts.svg").read_text()
    for name in ("steps.html", "steps.pdf"):
        ran = cli("explain", "-", "--so-far", "--json", "-o", name, stdin=text)
        assert ran.code == 1
        assert ran.objects[0]["steps"]
        assert (tmp_path / name).exists()


@pytest.mark.parametrize("text", [GYOKU_SKETCH, MARKER_SKETCH])
def test_a_sketch_reads_the_same_from_a_spreadsheet(text):
    sheet = "\n".join(line if ":" in line else line.replace("  ", " ").replace(" ", ",") for line in text.split("\n"))
    assert gempin.parse_sketch(sheet) == gempin.parse_sketch(text)


def test_an_ambiguous_chart_has_steps_only_on_request():
    assert not gempin.explain(AMBIGUOUS).steps
    found = gempin.explain(AMBIGUOUS, so_far=True)
    assert found.steps
    assert (found.verdict, found.grade, bool(found)) == ("ambiguous", None, False)


def test_too_few_pins_are_named_first_and_need_no_solver():
    assert "needs 8 relics and has 6 pins" in gempin.verify(chart_from_code("m6x6_1cktpmey7jcr100000000004bf8y")).reason
    pins = [cell for cell in all_cells((20, 20)) if cell[0] % 2 == cell[1] % 2 == 0]
    assert gempin.verify(marker.Chart(20, 20, pins=pins[1:]), timeout=1e-6).verdict == "impossible"
    parted = marker.Chart(2, 5, sealed=[(0, 2), (1, 2)], pins=[(0, 0), (1, 1)], seams=[((0, 2), (0, 3))])
    assert gempin.verify(parted).reason == "the area around r1c4 needs 1 relic and has 0 pins"


def test_fixes_that_a_catalog_would_take_come_first():
    fixes = gempin.inspect(chart_from_code("m5x5_001ak4dd0000000gzbpc"), max_fixes=50).fixes
    matters = [fix.seam_rule_matters for fix in fixes]
    assert set(matters) == {True, False}
    assert matters == sorted(matters, reverse=True)
    assert [fix.grade for fix in fixes] == [gempin.explain(fix.chart).grade for fix in fixes]


def test_a_dash_in_a_sketchs_grid_is_refused_since_it_may_mean_empty():
    with pytest.raises(ChartError, match="write _"):
        gempin.parse_sketch(GYOKU_SKETCH.replace("_", "-"))


def test_a_fixed_cell_reads_in_a_sheet_whose_other_cells_are_empty():
    sketch = gempin.parse_sketch("gyoku\n,1,?,3,1,\n1,,,,,2\n2,,,,,1\n2,o,,,,3\n3,,,,,2\n,4,2,1,3,\n")
    assert (sketch.fixed, sketch.unfinished) == ((gyoku.CellMark((2, 0), "o"),), {(-1, 1)})
