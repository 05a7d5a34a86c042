"""What both games share: history, the clock, records, saves and replays."""

import json
import tracemalloc

import pytest

import chartkit
import gempin
import gyoku
import marker
from chartkit.games import kit_of
from chartkit.grid import all_cells
from marker.chart import all_seams, relics_of
from scripts import make_vectors
from tests.support.helpers import GYOKU, MARKER, joined_order, python


class FakeClock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture(params=[GYOKU, MARKER], ids=["gyoku", "marker"])
def game(request, clock):
    return kit_of(request.param).game(request.param, clock=clock)


def by_pointer(game):
    [solution] = gempin.solve(game.chart)
    if isinstance(game, marker.Game):
        for pane in (pane for relic in relics_of(solution) for pane in joined_order(relic)):
            assert game.tap(pane) is None
        return
    # A stone takes two taps and is a gem in between, so the real gems come last.
    for mark, taps in (("o", 2), ("*", 1)):
        for row, col in all_cells(game.chart.shape) * taps:
            assert solution[row][col] != mark or game.tap((row, col)) is None


def by_keys(game):
    [solution] = gempin.solve(game.chart)
    if isinstance(game, marker.Game):
        for relic in relics_of(solution):
            for pane in joined_order(relic):
                while game.focus != pane:
                    game.press("ArrowRight" if game.focus < pane else "ArrowLeft")
                game.press(" ")
            game.press("Enter")
        return
    for row, marks in enumerate(solution):
        for mark in marks[:: -1 if row % 2 else 1]:
            for key in ({"*": "1", "o": "2", ".": "0"}[mark], " ", "ArrowLeft" if row % 2 else "ArrowRight"):
                game.press(key)
        game.press("ArrowDown")


@pytest.mark.parametrize("play", [by_pointer, by_keys])
def test_every_unique_chart_can_be_played_to_the_end(unique_charts, play):
    for chart in unique_charts:
        game = kit_of(chart).game(chart)
        play(game)
        replay = type(game).replay(chart, json.loads(json.dumps(game.log)))
        assert game.solved
        assert game.record_eligible
        assert replay.solved
        assert not replay.aided


@pytest.mark.parametrize(("key", "shift"), [("z", True), ("Z", True), ("y", False), ("Y", False)])
def test_z_undoes_and_shift_z_or_y_redoes(game, key, shift):
    empty = str(game)
    game.tap((0, 0))
    played = str(game)
    game.press("Z")
    assert (str(game), game.undo().reason) == (empty, "no-undo")
    game.press(key, shift)
    assert (str(game), game.redo().reason) == (played, "no-redo")


def test_a_new_move_ends_redo_but_an_idle_one_does_not(game):
    game.tap((0, 0))
    game.undo()
    for idle in (game.restart, lambda: game.clear((0, 0)), lambda: game.press("ArrowDown"), lambda: game.drag([])):
        idle()
    assert not game.can_undo
    assert game.can_redo
    game.tap((1, 0))
    assert not game.can_redo


def test_undo_reverses_a_restart_and_neither_resets_the_clock_or_eligibility(game, clock):
    game.tap((0, 0))
    played = str(game)
    game.hint()
    clock.now += 5
    game.restart()
    game.undo()
    assert (str(game), game.elapsed, game.local_reasons) == (played, 5, ("hinted",))


def test_solving_freezes_the_board_and_stops_the_clock(game, clock):
    clock.now += 7
    by_pointer(game)
    clock.now += 10**6
    solved = game.state()
    assert {move().reason for move in (game.undo, game.restart, lambda: game.clear((0, 0)))} == {"solved"}
    assert game.hint().kind == "solved"
    assert game.state() == solved
    assert game.elapsed == 7
    assert game.record_eligible


def test_an_attempt_expires_after_24_hours_even_if_the_clock_turns_back(game, clock):
    clock.now += 24 * 3600
    assert game.record_eligible
    clock.now += 1
    assert game.local_reasons == ("expired",)
    clock.now = 0
    assert game.elapsed == 24 * 3600 + 1
    assert not game.record_eligible


@pytest.mark.parametrize("cell", [(4, 0), (0, -1), (0,), "ab", (0.0, 1), (True, 0), None])
def test_a_cell_off_the_board_raises_and_changes_nothing(game, cell):
    before = game.state()
    for move in (game.tap, game.clear, lambda cell: game.drag([(0, 0), cell])):
        with pytest.raises(ValueError, match="row, column"):
            move(cell)
    assert game.state() == before


def test_a_resumed_game_has_its_history_and_time_and_is_local_only(game, clock):
    game.tap((0, 0))
    game.tap((1, 0))
    game.undo()
    clock.now += 12.5
    saved = game.save()
    clock.now += 500
    resumed = type(game).resume(saved, clock=clock)
    clock.now += 1
    assert (resumed.elapsed, resumed.state()) == (13.5, game.state() | {"local_reasons": ["resumed"]})
    resumed.redo()
    assert type(game).resume(json.loads(resumed.save())).state() == resumed.state()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"version": None}, "damaged"),
        ({"format": "other"}, "not a saved"),
        ({"log": [["tap", [2, 2]]]}, "checksum"),
        ({"elapsed": 3.0}, "checksum"),
        ({"elapsed": -1}, "no elapsed time"),
        ({"elapsed": "1"}, "no elapsed time"),
        ({"elapsed": 10**400}, "no elapsed time"),
        ({"chart": None}, "damaged"),
    ],
)
def test_a_damaged_or_newer_save_raises(game, change, cause):
    with pytest.raises(chartkit.SaveError, match=cause):
        type(game).resume(json.dumps(json.loads(game.save()) | change))


def test_a_cut_save_or_one_of_the_other_game_raises():
    saved = gyoku.Game(GYOKU).save()
    for text in (saved[:-9], "", "[" * 10**5, b"\xff", saved):
        with pytest.raises(chartkit.SaveError):
            marker.Game.resume(text)


@pytest.mark.parametrize(
    "log",
    [
        None,
        "undo",
        [[]],
        [None],
        [["save"]],
        [[["tap"]]],
        [["tap"]],
        [["tap", [9, 9]]],
        [["undo", 1]],
        [["drag", 5]],
        [["press", 1, False]],
        [["brush", "mop"]],
        [["draw", [{}]]],
        [["draw", [{"cell": [0, 0], "may": "*o"}]]],
        [["rub-out", [{"seam": [[0, 0], [0, 1]], "is": "wall"}]]],
        [["draw", [{"seam": [[0, 0], [1, 0]], "is": []}]]],
        [["undo"]] * 20_001,
        [["drag", [[0, 0]] * 20_001]],
    ],
    ids=lambda log: repr(log)[:30],
)
def test_a_malformed_or_long_log_raises(game, log):
    with pytest.raises(chartkit.LogError):
        type(game).replay(game.chart, log)


def test_a_replay_knows_an_aid_and_an_unsolved_board():
    replay = gyoku.Game.replay(GYOKU, [["tap", [0, 0]], ["check"], ["undo"], ["undo"]])
    assert not replay.solved
    assert replay.aided
    assert replay.moves == 3


def test_a_game_takes_only_its_own_charts():
    with pytest.raises(TypeError, match=r"gyoku\.Chart"):
        gyoku.Game(MARKER)


def test_both_games_play_with_the_solvers_blocked():
    ran = python(
        """
import sys
sys.modules.update(ortools=None, pysat=None)
import catalog, gyoku, marker
for game in (gyoku.Game(catalog.load("gyoku-6x6-060")), marker.Game(catalog.load("marker-7x7-040"))):
    while not game.solved:
        game.follow(game.hint())
    print(type(game).resume(game.save()).solved)
"""
    )
    assert (ran.stdout, ran.stderr) == ("True\nTrue\n", "")


def test_the_stored_vectors_are_the_engines():
    assert make_vectors.FILE.read_text() == make_vectors.text()
    steps = [step for vector in make_vectors.vectors() for step in vector["steps"]]
    assert len({step["refusal"]["reason"] for step in steps if step["refusal"]}) == 13


def test_an_attempt_whose_log_is_too_long_to_replay_is_local_only():
    game = marker.Game(MARKER)
    game.drag([(0, 0)] * chartkit.MAX_LOG_LENGTH)
    assert game.record_eligible
    assert marker.Game.replay(MARKER, game.log).moves == 1
    game.undo()
    assert game.local_reasons == ("overlong",)


def test_going_back_to_a_checkpoint_is_one_undo_step_and_no_aid(game):
    assert game.go_back().reason == "no-checkpoint"
    game.tap((0, 0))
    game.checkpoint()
    before = str(game)
    game.tap((1, 0))
    game.tap((2, 0))
    guessed = str(game)
    assert game.record_eligible
    game = type(game).resume(game.save())
    game.go_back()
    assert str(game) == before
    game.undo()
    assert str(game) == guessed


@pytest.mark.parametrize(
    "chart", [gyoku.Chart.from_numbers([None] * 80), marker.Chart(20, 20)], ids=["gyoku", "marker"]
)
def test_a_replay_keeps_no_whole_board_for_each_move(chart):
    if chart.game == "gyoku":
        marks = [{"cell": cell, "may": may} for may in (".o", "o*") for cell in all_cells(chart.shape)]
    else:
        marks = [{"seam": seam, "is": kind} for kind in ("wall", "link") for seam in all_seams(chart.shape)]
    log = [["draw", [marks[at % len(marks)]]] for at in range(chartkit.MAX_LOG_LENGTH // 5)]
    tracemalloc.start()
    try:
        replay = kit_of(chart).game.replay(chart, log)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert replay.moves == len(log)
    assert peak < 50e6 / 5
