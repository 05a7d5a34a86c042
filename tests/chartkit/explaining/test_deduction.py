"""Explanations, grades and scores."""

import copy
import re
from itertools import islice

import pytest
from hypothesis import given, settings, strategies as st

import catalog
import gempin
from catalog.study import Study
from chartkit.budget import Budget
from chartkit.explaining.deduction import deduce
from chartkit.games import KITS, kit_of
from tests.support.helpers import GYOKU, MARKER, VERDICTS, with_verdict
from tests.support.random_charts import random_chart, rngs
from tests.support.step_checker import check_solve


def checked(chart):
    """The steps as JSON, and whether they finish the chart."""
    steps = [step.to_dict() for step in Study(chart).steps]
    return steps, check_solve(chart.to_dict(), steps)


def with_chains(steps):
    for step in steps:
        yield step
        yield from with_chains(step.get("chain", []))


@pytest.mark.parametrize("game", KITS)
@pytest.mark.slow
def test_every_step_of_every_published_chart_passes_the_checker(game):
    for chart in catalog.charts(game):
        steps, is_finished = checked(chart)
        assert is_finished, chart.id
        what_ifs = [step for step in with_chains(steps) if step["technique"] == "what-if"]
        assert len(what_ifs) <= 4, chart.id
        assert all(step in steps for step in what_ifs), chart.id


@pytest.mark.parametrize(
    ("size", "grade"), [(5, "hard"), (8, "medium"), (8, "hard"), (10, "hard"), (12, "easy"), (12, "hard")]
)
@pytest.mark.parametrize(("game", "options"), [("gyoku", {"clues": "sparse"}), ("marker", {})])
def test_every_step_of_a_seeded_chart_passes_the_checker(game, options, size, grade):
    for chart in gempin.generate(game, size, grade=grade, count=4 if size < 10 else 1, seed=2, **options):
        assert checked(chart)[1], chart.code


@pytest.mark.slow
def test_the_steps_of_a_fair_chart_finish_it_and_those_of_any_other_are_sound(unique_charts):
    for chart in [*unique_charts, *with_verdict("ambiguous")[::4]]:
        assert checked(chart)[1] == (gempin.explain(chart).grade not in (None, "unfair")), chart


def test_where_a_page_cannot_hold_what_the_grade_remembers_what_ifs_nest():
    steps, is_finished = checked(next(gempin.read(NESTING)))
    assert is_finished
    assert any("chain" in inner for step in steps for inner in step.get("chain", []))


NESTING = "m9x9_0013scx3vettejw3swy86gy22bgt00002g00g00g0000041g0200000jsxp"


def wrong_versions(steps):
    """Each with one fault: a step out of its turn, a mark turned round, no evidence, or a chain cut short."""
    yield [steps[len(steps) // 2], *steps]
    for at, step in enumerate(steps):
        changed = copy.deepcopy(step)
        mark = changed["marks"][0]
        mark |= (
            {"is": "link" if mark["is"] == "wall" else "wall"}
            if "is" in mark
            else {"may": "*" if mark["may"] != "*" else "o"}
        )
        yield [*steps[:at], changed]
        if "chain" in step:
            yield [*steps[:at], step | {"chain": step["chain"][1:]}]
        else:
            yield [*steps[:at], step | {"focus": []}]


@pytest.mark.parametrize("chart_id", ["gyoku-4x4-055", "marker-6x6-040"])
def test_the_checker_rejects_a_wrong_step(chart_id):
    chart = catalog.load(chart_id)
    for steps in wrong_versions(checked(chart)[0]):
        with pytest.raises((AssertionError, KeyError, ValueError)):
            check_solve(chart.to_dict(), steps)


def test_a_step_leads_with_the_cells_that_it_marks():
    for chart in catalog.charts()[::5]:
        for step in with_chains(checked(chart)[0]):
            named = [
                [int(row) - 1, int(col) - 1] for row, col in re.findall(r"r(\d+)c(\d+)", step["text"].split(":")[0])
            ]
            if step["marks"]:
                assert named, step
                assert all(cell in step["cells"] for cell in named), step


def test_a_1_sees_no_stone():
    assert "the 1 right of row 1 sees no stone" in " ".join(
        map(str, gempin.explain(catalog.load("gyoku-4x4-007")).steps)
    )


def test_no_step_of_a_large_chart_is_too_long():
    for chart in (GYOKU.from_numbers([1, 20, 2, 19] * 20), GYOKU.from_numbers([10] * 40 + [None] * 40)):
        reasoner = kit_of(chart).reasoner(chart)
        assert all(len(step.text.split()) <= 45 for step in islice(deduce(reasoner, reasoner.blank, Budget()), 30))


@pytest.mark.slow
def test_grades_agree_with_the_reasoning_that_each_chart_needs():
    allowed = {"local": ("easy", "medium"), "what-if": ("hard",)}
    for chart, expect in VERDICTS:
        found = gempin.explain(chart)
        assert found.verdict == expect["verdict"]
        assert found.grade in (allowed.get(expect["reasoning"], ("unfair",)) if "reasoning" in expect else (None,))


@pytest.mark.slow
def test_turning_or_mirroring_changes_neither_grade_nor_score():
    for chart in [MARKER, *with_verdict("unique")[::4]]:
        assert len({(found.grade, found.score) for found in map(gempin.explain, chart.twins())}) == 1


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("game", KITS)
@settings(max_examples=8)
@given(size=st.integers(5, 8), seed=st.integers(0, 10**6))
def test_every_twin_has_the_same_score(game, grade, size, seed):
    [chart] = gempin.generate(game, size, grade=grade, seed=seed)
    [score] = set(map(gempin.score, chart.twins()))
    assert score > 0


@given(st.sampled_from(list(KITS)), st.integers(2, 5), st.integers(2, 5), rngs())
def test_twins_that_reasoning_cannot_solve_get_stuck_after_the_same_work(game, rows, cols, rng):
    chart = random_chart(game, rows, cols, rng)
    if gempin.solve(chart):
        assert len({(Study(twin).score, gempin.score(twin)) for twin in chart.twins()}) == 1


def test_a_chain_goes_on_to_a_true_contradiction_where_two_looks_of_one_round_disagreed():
    steps, is_finished = checked(next(gempin.read("m8x8_01jscfwne5qn75gp8dzv000002800a0g00000g08000jszh")))
    assert is_finished
    assert not any("of the 0 " in step["text"] for step in with_chains(steps))
