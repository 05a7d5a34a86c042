from itertools import product

import pytest

import gyoku
from gyoku.rules import conflicts
from tests.support.helpers import AMBIGUOUS, GYOKU

EMPTY = ("....",) * 4


@pytest.fixture
def game():
    return gyoku.Game(GYOKU)


@pytest.mark.parametrize(("key", "cycle"), [("1", "*o.*"), ("2", "o*.o")])
def test_a_tap_cycles_with_the_brush(game, key, cycle):
    game.press(key)
    assert "".join(game.tap((1, 2)) or game.rows[1][2] for _ in cycle) == cycle


@pytest.mark.parametrize("taps", [0, 1, 2])
def test_the_clear_brush_erases(game, taps):
    for _ in range(taps):
        game.tap((0, 0))
    game.press("0")
    game.tap((0, 0))
    assert game.rows == EMPTY


def test_a_drag_paints_every_cell_without_cycling_as_one_step(game):
    game.tap((0, 0))
    game.drag([(0, 0), (0, 1), (1, 1), (0, 1)])
    assert (game.rows[:2], game.focus) == (("**..", ".*.."), (0, 1))
    game.undo()
    assert game.rows[:2] == ("*...", "....")
    game.press("0")
    game.drag([(0, 1), (0, 0)])
    assert game.rows == EMPTY


def test_a_trace_runs_to_the_nearest_gem_and_is_no_aid(game):
    game.drag([(0, 2), (0, 3)])
    game.choose("stone")
    game.drag([(0, 0), (1, 0)])
    assert game.trace("left", 0) == gyoku.Trace(((0, 0), (0, 1), (0, 2)), 2, 2, ends_at_gem=True)
    assert game.trace("right", 0).cells == ((0, 3),)
    assert game.trace("bottom", 0) == gyoku.Trace(((3, 0), (2, 0), (1, 0), (0, 0)), 2, 2, ends_at_gem=False)
    assert game.record_eligible


@pytest.mark.parametrize(("side", "index"), [("up", 0), ("left", 4), ("left", -1)])
def test_tracing_a_number_that_is_not_there_raises(game, side, index):
    with pytest.raises(ValueError, match="no number"):
        game.trace(side, index)


def test_a_right_click_erases(game):
    game.drag([(2, 2), (2, 3)])
    game.clear((2, 2))
    assert game.rows[2] == "...*"


def test_arrows_move_the_focus_without_wrapping(game):
    keys = ["Up", "Left", "Right", "Down", "Right", "Right", "Right", "Down", "Down", "Down", "Left", "Up"]
    path = [game.press(f"Arrow{key}") or game.focus for key in keys]
    assert path == [(0, 0), (0, 0), (0, 1), (1, 1), (1, 2), (1, 3), (1, 3), (2, 3), (3, 3), (3, 3), (3, 2), (2, 2)]
    game.tap((1, 0))
    assert game.focus == (1, 0)


def test_digits_choose_the_brush(game):
    assert [game.brush, *(game.press(key) or game.brush for key in "201")] == ["gem", "stone", "clear", "gem"]
    assert not game.can_undo


@pytest.mark.parametrize("tap", [" ", "Enter"])
@pytest.mark.parametrize("erase", ["Backspace", "Delete"])
def test_keys_tap_and_erase_the_focused_cell(game, tap, erase):
    game.press("ArrowRight")
    assert [game.press(key) or game.rows[0] for key in (tap, tap, erase)] == [".*..", ".o..", "...."]


def test_check_lists_second_gems_and_wrong_numbers(game):
    game.drag([(0, 0), (0, 3)])
    assert [(each.text, each.side) for each in game.check()] == [
        ("Row 1 has 2 gems: r1c1 and r1c4.", None),
        ("The 2 above column 1 sees 1 circle.", "top"),
        ("The 2 below column 1 sees 1 circle.", "bottom"),
        ("The 4 below column 4 sees 1 circle.", "bottom"),
    ]


def test_check_is_an_aid_even_when_it_finds_nothing(game):
    game.choose("stone")
    game.tap((0, 0))
    assert (game.check(), game.local_reasons) == ([], ("checked",))
    game.drag([(1, col) for col in range(4)])
    assert game.check()[0].text == "Row 2 has no place left where its gem fits."


def test_restart_erases_marks_and_notes(game):
    game.tap((0, 0))
    game.note((1, 1))
    game.restart()
    assert (game.rows, game.notes) == (EMPTY, set())


def test_x_toggles_a_note_on_an_empty_cell(game):
    assert [game.press(key) or game.notes for key in "xXx"] == [{(0, 0)}, set(), {(0, 0)}]
    game.tap((0, 0))
    assert game.notes == set()
    assert game.note((0, 0)).reason == "not-empty"
    assert game.record_eligible


@pytest.mark.parametrize("solution", [("o..*", "..*o", "*.oo", "o*oo"), ("..o*", "..*o", "*.oo", "o*oo")])
def test_any_solution_of_an_ambiguous_chart_solves_it_whatever_the_notes(solution):
    game = gyoku.Game(AMBIGUOUS)
    game.note((0, 1))
    for brush, mark in (("stone", "o"), ("gem", "*")):
        assert not game.solved
        game.choose(brush)
        game.drag((row, col) for row in range(4) for col in range(4) if solution[row][col] == mark)
    assert game.solved


def test_each_note_has_a_key_and_replaces_the_one_before():
    game = gyoku.Game(GYOKU)
    seen = [game.press(key) or [note.may for note in game.pencil] for key in "nCsxxnn"]
    assert seen == [[".o"], ["o*"], [".*"], ["."], [], [".o"], []]


def test_a_line_is_broken_exactly_if_no_way_of_filling_it_holds():
    for left, right in product([None, 1, 2, 3, 4], repeat=2):
        chart = gyoku.Chart(4, [None] * 4, [right, None, None, None], [None] * 4, [left, None, None, None])
        good = [
            row
            for row in map("".join, product(".o*", repeat=4))
            if row.count("*") == 1
            and all(n in (None, part.count("o") + 1) for n, part in zip((left, right), row.split("*")))
        ]
        for row in map("".join, product(".o*", repeat=4)):
            found = conflicts(chart, (row, "....", "....", "...."))
            can_be_filled = any(all(own in (".", sign) for own, sign in zip(row, filled)) for filled in good)
            assert any(conflict.broken for conflict in found) != can_be_filled, (left, row, right)


def test_right_gems_alone_break_no_line():
    game = gyoku.Game(GYOKU)
    game.drag([(0, 3), (1, 2), (2, 0), (3, 1)])
    assert {conflict.broken for conflict in game.check()} == {False}


def test_a_dimmed_number_is_an_undo_step_and_no_aid():
    game = gyoku.Game(gyoku.Chart.from_numbers([1, None, *[1] * 6]))
    assert (game.dim("top", 0), game.dim("top", 1).reason) == (None, "no-number")
    game.tap((0, 0))
    resumed = gyoku.Game.resume(game.save())
    assert (resumed.dimmed, game.state()["dimmed"], game.record_eligible) == ({("top", 0)}, [["top", 0]], True)
    game.restart()
    assert not game.dimmed
    with pytest.raises(ValueError, match="not a row or column"):
        game.dim("top", 2)
