"""Finishing a sketch, and generating to a theme."""

import pytest
from hypothesis import given, settings, strategies as st

import gempin
import gyoku
import marker
from chartkit.sketch import Sketch
from gempin.cli import console
from gyoku.chart import number_places
from tests.support.helpers import GYOKU
from tests.support.random_charts import rngs

CORNERS = "o . . . . o\n. . . . . .\n. . # # . .\n. . # # . .\n. . . . . .\no . . . . o\n"


def clues(chart):
    return len(chart.all_pins) if chart.game == "marker" else sum(map(bool, chart.numbers))


def has(symmetry, chart):
    if chart.game == "gyoku":
        chart = gyoku.Chart.from_numbers([number and 1 for number in chart.numbers])
    turned = chart.transposed().mirrored()
    return chart == {"mirror": chart.mirrored(), "quarter-turn": turned}.get(symmetry, turned.transposed().mirrored())


def techniques(steps):
    return {name for step in steps for name in (step.technique, *techniques(step.chain))}


@settings(max_examples=12)
@given(st.integers(0, 11), rngs())
def test_a_gyokuseki_with_parts_taken_out_is_finished_and_keeps_the_rest(seed, rng):
    [chart] = gempin.generate("gyoku", 4 + seed % 3, seed=seed, clues=rng.choice(["all", "sparse"]))
    board = gempin.solve(chart)[0]
    shown = [at for at, number in enumerate(chart.numbers) if number]
    gone = rng.shuffled(shown)[: 1 + rng.below(len(shown))]
    final = gyoku.Chart.from_numbers([None if at in gone else number for at, number in enumerate(chart.numbers)])
    fixed = tuple(gyoku.CellMark((at, at), board[at][at]) for at in range(rng.below(4)))
    sketch = Sketch(final, frozenset(number_places(chart.size)[at] for at in gone), fixed)
    [made] = gempin.generate("gyoku", start=sketch, seed=seed)
    [answer] = gempin.verify(made).solutions
    assert all(answer[at][at] == board[at][at] for at in range(len(fixed)))
    assert all(new if at in gone else new == final.numbers[at] for at, new in enumerate(made.numbers))


@settings(max_examples=12)
@given(st.integers(0, 11), rngs())
def test_a_window_with_parts_taken_out_is_finished_and_keeps_the_rest(seed, rng):
    [chart] = gempin.generate("marker", 4 + seed % 4, seed=seed, grade=rng.choice(["easy", "medium", "hard"]))
    gone = frozenset(rng.shuffled(chart.open_panes)[: 1 + rng.below(len(chart.open_panes))])
    final = [pin for pin in chart.all_pins if gone.isdisjoint(pin)]
    sketch = Sketch(marker.Chart.from_pins(chart.shape, chart.sealed, final, title="Mine"), gone)
    [made] = gempin.generate("marker", start=sketch, seed=seed)
    assert gempin.verify(made)
    assert (made.sealed, made.title) == (chart.sealed, "Mine")
    assert [pin for pin in made.all_pins if gone.isdisjoint(pin)] == final


def test_a_start_with_no_question_mark_keeps_its_clues(cli):
    [made] = cli("generate", "marker", "--from", "-", "--symmetry", "mirror", "--json", stdin=CORNERS).objects
    assert all(corner in made["pins"] for corner in ([0, 0], [0, 5], [5, 0], [5, 5]))
    start = gyoku.Chart.from_code("g4_05z825416zj6")
    [made] = gempin.parse(cli("generate", "gyoku", "--from", start.code, "--seed", 1).out)
    assert all(old in (None, new) for old, new in zip(start.numbers, made.numbers))


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "mirror"])
@pytest.mark.parametrize(("game", "size"), [("gyoku", 5), ("gyoku", 6), ("marker", 6), ("marker", 7)])
def test_charts_have_the_symmetry_asked_for(game, size, symmetry):
    charts = list(gempin.generate(game, size, count=3, seed=1, symmetry=symmetry))
    assert [has(symmetry, chart) for chart in charts] == [True] * 3
    assert game == "marker" or all(None in chart.numbers for chart in charts)


@pytest.mark.parametrize(
    ("game", "needs", "avoids", "most"),
    [("gyoku", "circle-count", "what-if", 16), ("marker", "what-if", "odd-area", 12)],
)
@pytest.mark.slow
def test_the_parts_of_a_theme_combine_and_give_the_same_charts_on_two_workers(game, needs, avoids, most):
    theme = {"symmetry": "half-turn", "needs": [needs], "avoids": [avoids], "score": (60, 400), "max_clues": most}
    charts = list(gempin.generate(game, 6, count=2, seed=3, **theme))
    for chart in charts:
        found = gempin.explain(chart)
        assert has("half-turn", chart)
        assert needs in [step.technique for step in found.steps]
        assert avoids not in techniques(found.steps)
        assert 60 <= found.score <= 400
        assert clues(chart) <= most
    assert list(gempin.generate(game, 6, count=2, seed=3, jobs=2, **theme)) == charts


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("marker --size 5 --symmetry quarter-turn", "6×6 works"),
        ("marker --size 6x8 --symmetry quarter-turn", "half-turn fits"),
        ("marker --size 6 --symmetry half-turn --sealed 0", "can have 4 sealed"),
        ("marker --size 6 --sealed 0 --max-clues 9", "least to try is 10"),
        ("marker --from - --max-clues 8", "least to try is 9"),
        ("gyoku --size 6 --max-clues 5", "least to try is 6"),
        ("gyoku --size 6 --clues all --max-clues 20", "least to try is 24"),
        ("gyoku --size 6 --grade easy --needs what-if", "a hard one can"),
        ("gyoku --size 6 --needs only-pin", "choose from one-gem"),
        ("gyoku --size 6 --needs what-if --avoids what-if", "drop one"),
        ("gyoku --size 6 --score 90..40", "try 40..90"),
        ("gyoku --size 6 --score high", "like 40..90"),
    ],
)
def test_a_request_that_arithmetic_rules_out_is_refused_with_one_that_is_not(cli, arguments, said):
    ran = cli("generate", *arguments.split(), stdin=CORNERS)
    assert (ran.code, ran.out) == (2, "")
    assert said in ran.err


def test_a_sketch_that_nothing_can_finish_is_refused_with_the_reason():
    with pytest.raises(gempin.ShortfallError, match="nothing can finish"):
        gempin.generate("marker", start="o o . ?\no . . ?")
    with pytest.raises(gempin.RequestError, match="needs one at r1c4"):
        gempin.generate("marker", start="o ? ? .\n? ? ? ?\n? ? ? ?\n? ? ? ?", symmetry="mirror")
    for unfinished in ("? - - -\n" + "- . . . . -\n" * 4, "1 - - -\n" + "- . . . o -\n" + "- . . . . -\n" * 3):
        with pytest.raises(gempin.ShortfallError, match="blank at both ends"):
            gempin.generate("gyoku", start=f"{unfinished}- - - -")
    with pytest.raises(gempin.RequestError, match="another begins"):
        gempin.generate("marker", start="marker\no ?\n? ?\n" * 2)
    with pytest.raises(gempin.RequestError, match="start for gyoku"):
        gempin.generate("marker", start=GYOKU)


@pytest.mark.slow
def test_a_time_limit_keeps_what_is_made_and_a_log_hears_of_progress(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(console, "LINE_EVERY", 0.2)
    assert gempin.verify(GYOKU)  # Loads the solvers, which could take up all the time.
    ran = cli("generate", "gyoku", "--size", 6, "--count", 10**6, "--timeout", 2, "--jobs", 1, "-o", "some.txt")
    assert ran.code == 3
    assert "time limit of 2 s ran out" in ran.err
    assert "of 1000000 after" in ran.err
    assert gempin.parse((tmp_path / "some.txt").read_text())


def test_without_a_theme_pins_are_not_crowded_and_no_corner_is_bare():
    for chart in (*gempin.generate("marker", 4, count=20, seed=1), *gempin.generate("marker", 7, count=20, seed=1)):
        assert len(chart.all_pins) <= len(chart.open_panes) / 2
        for twin in chart.twins():
            assert any(max(pane) < 3 for pane in (*twin.sealed, *(pin[-1] for pin in twin.all_pins)))


@pytest.mark.parametrize("game", ["gyoku", "marker"])
@pytest.mark.slow
def test_the_largest_size_is_generated(game):
    [chart] = gempin.generate(game, 20, seed=1)
    assert chart.shape == (20, 20)
