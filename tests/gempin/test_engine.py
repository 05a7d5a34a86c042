"""The engine as a program drives it, without asking which game it has."""

import copy
import io
import runpy
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings, strategies as st
from PIL import Image

import catalog
import gempin
import gyoku
import marker
from chartkit import SaveError
from chartkit.grid import all_cells
from chartkit.playing.saves import Save
from gempin.web.atlas.referee import least_seconds
from scripts.make_vectors import CHARTS, random_move
from tests.support.helpers import GYOKU, MARKER, ROOT
from tests.support.random_charts import rngs

EXAMPLES = ROOT / "docs" / "example"
SMALL = st.sampled_from([chart for chart in CHARTS if chart.shape[0] < 5])


def played(chart, rng):
    game = gempin.new_game(chart, clock=lambda: 0)
    for _ in range(rng.below(15)):
        game.play(random_move(chart, rng))
    return game


@settings(max_examples=25)
@given(SMALL, rngs())
def test_place_accepts_exactly_the_placements_in_both_languages(in_node, chart, rng):
    game, cells = played(chart, rng), all_cells(chart.shape)
    pieces = [(cell, kind) for cell in cells for kind in ("gem", "stone")]
    pieces = pieces if chart.game == "gyoku" else list(combinations(cells, 4))
    refusals = []
    for piece in pieces:
        refusals.append(refusal := (twin := game.copy()).place(piece))
        assert len(twin.log) == len(game.log) + (not refusal)
        assert not refusal or twin.state() == game.state()
    assert [piece for piece, refusal in zip(pieces, refusals) if not refusal] == game.placements()
    [ported] = in_node("refusals", [{"code": chart.code, "log": game.log, "pieces": pieces}])
    assert ported == [refusal and vars(refusal) for refusal in refusals]


@given(SMALL, rngs(), st.sampled_from([copy.copy, copy.deepcopy, gempin.Game.copy]))
def test_a_copy_and_its_original_never_affect_each_other(chart, rng, copied):
    games = [game := played(chart, rng), copied(game)]
    alone = [game.replay(chart, game.log).game for _ in games]
    for _ in range(12):
        which, move = rng.below(2), random_move(chart, rng)
        assert games[which].play(move) == alone[which].play(move)
        assert [(each.state(), each.log) for each in games] == [(each.state(), each.log) for each in alone]


def test_solving_a_copy_leaves_the_original_s_clock_running():
    now = 0
    twin = (game := gempin.new_game(GYOKU, clock=lambda: now)).copy()
    while not twin.solved:
        twin.follow(twin.hint())
    now = 5
    assert (game.elapsed, twin.elapsed, twin.placements()) == (5, 0, [])


def test_a_relic_is_placed_in_any_order_and_takes_the_time_of_a_drag():
    game, panes = gempin.new_game(catalog.load("marker-7x7-001")), [(1, 5), (2, 4), (2, 5), (3, 4)]
    assert game.place([*panes, panes[0]]).message == "A pane is named twice."
    assert (game.place(panes), game.relics, game.place(set(panes)).reason) == (None, (frozenset(panes),), "taken")
    assert least_seconds(game.log * 99) == least_seconds([("drag", panes)] * 99)
    assert least_seconds([("place", (0, 0), "gem")] * 99) == least_seconds([("drag", [(0, 0)])] * 99)


class Four:
    def __index__(self):
        return 4


@pytest.mark.parametrize("four", [np.int64(4), np.uint8(4), Four()])
def test_any_whole_number_is_taken_and_kept_as_python_s(four):
    assert list(gempin.generate("marker", (four, 4), count=four, seed=four)) == list(
        gempin.generate("marker", 4, count=4, seed=4)
    )
    assert catalog.charts("gyoku", four) == catalog.charts("gyoku", 4)
    assert gyoku.Chart(four, *[[four] * 4] * 4).code == gyoku.Chart(4, *[[4] * 4] * 4).code
    assert marker.Chart(four, 5, pins=[(0, four)]) == marker.Chart(4, 5, pins=[(0, 4)])
    assert len(gempin.solve(GYOKU, limit=four)) == 1
    game = gempin.new_game(catalog.load("gyoku-5x5-001"))
    assert (game.tap((four, four)), game.dim("top", four), game.drag(np.array([[0, 0], [0, 1]]))) == (None,) * 3
    assert game.trace("top", four) == game.trace("top", 4)
    assert gempin.resume(game.save()).log == (("tap", (4, 4)), ("dim", "top", 4), ("drag", ((0, 0), (0, 1))))


@pytest.mark.parametrize("one", [True, np.True_, np.float64(1)])
def test_a_truth_value_or_a_fraction_is_no_whole_number(one):
    with pytest.raises(ValueError, match=r"not a \(row, column"):
        gempin.new_game(GYOKU).tap((one, 0))
    with pytest.raises(gempin.RequestError, match="seed"):
        gempin.generate("gyoku", 4, seed=one)


@pytest.mark.parametrize("name", ["gyoku-5x5-060", "marker-5x5-040"])
def test_every_hint_changes_the_text_and_the_pictures(name):
    game, seen = gempin.new_game(catalog.load(name)), []
    while not game.solved:
        hint = game.next_step()
        assert game.text(hint=hint).count("(") == len(set(hint.cells))
        game.follow(hint)
        seen.append((str(game), gempin.picture(game)))
    assert [len(set(each)) for each in zip(*seen)] == [len(seen)] * 2
    assert game.text(labels=True).split()[:2] == ["c1", "c2"]
    assert Image.open(io.BytesIO(gempin.picture(game, "png"))).getpixel((2, 2)) == (255,) * 4


def test_a_save_of_no_game_is_a_save_error():
    with pytest.raises(SaveError, match="sudoku"):
        gempin.resume(Save({"game": "sudoku"}, [], 0.0).dumps())


def test_the_engine_needs_no_other_package():
    script = (EXAMPLES / "player.py").read_text() + "gempin.picture(game)"
    ran = subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.count("c1  c2") == 2
    assert ran.returncode == 0, ran.stderr
    assert (ROOT / "docs/engine.md").read_text().split("```")[1].removeprefix("python") in script


@pytest.mark.parametrize("chart", [GYOKU, MARKER])
def test_the_environment_passes_gymnasium_s_check_and_rewards_a_solution(chart):
    env = runpy.run_path(EXAMPLES / "environment.py")["ChartEnv"](chart)
    check_env(env, skip_render_check=True)
    env.reset()
    answer = gempin.new_game(chart)
    while not answer.solved:
        answer.follow(answer.hint())
    if chart is GYOKU:
        cells = zip(all_cells(chart.shape), "".join(answer.rows))
        pieces = [(cell, "gem" if sign == "*" else "stone") for cell, sign in cells if sign != "."]
    else:
        pieces = [tuple(sorted(relic)) for relic in answer.relics]
    assert [env.step(env.pieces.index(piece))[1:3] for piece in pieces][-2:] == [(0, False), (1, True)]


@pytest.mark.slow
def test_the_examples_pass_a_strict_type_check():
    names = [str(EXAMPLES / name) for name in ("player.py", "environment.py")]
    ran = subprocess.run([sys.executable, "-m", "mypy", "--strict", *names], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
