import pytest

import marker
from tests.support.helpers import MARKER

# The window:   . # # .     with seam pins on r2c4-r3c4, r3c4-r4c4 and r4c2-r4c3
#               o # . .
#               . . . .
#               # . . .
RELIC = [(0, 0), (1, 0), (2, 0), (2, 1)]
PINLESS = [(1, 2), (2, 2), (2, 1), (2, 0)]


@pytest.fixture
def game():
    return marker.Game(MARKER)


def tap_all(game, panes):
    return [game.tap(pane) for pane in panes]


def test_a_tap_adds_a_pane_that_touches_the_draft(game):
    assert tap_all(game, RELIC[:2]) == [None, None]
    before = game.state()
    assert [refusal.reason for refusal in tap_all(game, [(2, 1), (1, 1)])] == ["apart", "sealed"]
    assert (game.state(), game.draft) == (before, set(RELIC[:2]))


def test_the_fourth_pane_places_a_valid_relic(game):
    tap_all(game, RELIC)
    assert (game.relics, game.draft) == ((frozenset(RELIC),), set())


@pytest.mark.parametrize(("panes", "pins"), [(PINLESS, 0), ([(0, 3), (1, 3), (2, 3), (3, 3)], 2)])
def test_an_invalid_draft_stays_with_its_pin_count_and_takes_no_fifth(game, panes, pins):
    tap_all(game, panes)
    assert (game.relics, game.draft, game.draft_pins) == ((), set(panes), pins)
    assert f"{pins} counted pins" in game.draft_fault
    assert game.tap((3, 2)).reason == "draft-full"


def test_a_valid_relic_outside_the_solution_is_accepted(game):
    game.drag([(1, 0), (2, 0), (2, 1), (2, 2)])
    assert len(game.relics) == 1


def test_a_drag_only_adds_skips_what_it_may_not_take_and_ends_at_a_relic(game):
    game.drag([(0, 0), (0, 1), (3, 3), (1, 0), (0, 0), (2, 0), (2, 1), (2, 2)])
    assert (game.relics, game.draft, game.focus) == ((frozenset(RELIC),), set(), (2, 1))
    assert game.drag([(1, 0), (2, 0)]).reason == "taken"
    game.undo()
    assert game.relics == ()
    assert game.draft == set()
    assert not game.can_undo


def test_a_tap_removes_a_draft_pane_even_if_that_splits_it(game):
    tap_all(game, [(2, 0), (2, 1), (2, 2), (2, 1)])
    assert game.draft == {(2, 0), (2, 2)}
    tap_all(game, [(1, 0), (1, 2)])
    assert (game.relics, game.draft_pins) == ((), 1)
    assert "joined" in game.press("Enter").message


def test_a_tap_selects_a_relic_and_lift_frees_it(game):
    assert game.lift().reason == "no-selection"
    tap_all(game, [*RELIC, (3, 3), (1, 0)])
    assert (game.selected, game.draft) == (set(RELIC), {(3, 3)})
    game.lift()
    assert (game.relics, game.selected, game.draft) == ((), None, {(3, 3)})


def test_undoing_a_selected_relic_drops_the_selection(game):
    tap_all(game, [*RELIC, (1, 0)])
    game.undo()
    assert (game.selected, len(game.draft)) == (None, 3)


def test_a_right_click_removes_a_draft_pane_or_lifts_a_relic(game):
    tap_all(game, [*RELIC, (3, 3), (3, 2)])
    game.clear((3, 3))
    game.clear((2, 0))
    assert (game.relics, game.draft) == ((), {(3, 2)})


def test_left_and_right_reach_every_open_pane_and_stop_at_the_ends(game):
    forwards = [game.focus, *(game.press("ArrowRight") or game.focus for _ in range(12))]
    assert forwards == [*MARKER.open_panes, (3, 3)]
    assert [game.press("ArrowLeft") or game.focus for _ in range(12)] == [*MARKER.open_panes[-2::-1], (0, 0)]


def test_up_and_down_stay_in_the_column_and_jump_sealed_panes():
    game = marker.Game(marker.Chart(4, 2, sealed=[(0, 0), (1, 1), (2, 1)]))
    assert [game.focus, *(game.press(f"Arrow{key}") or game.focus for key in ("Down", "Down", "Up", "Up"))] == [
        (0, 1),
        (3, 1),
        (3, 1),
        (0, 1),
        (0, 1),
    ]


def test_space_never_places_and_enter_does(game):
    assert game.press("Enter").reason == "no-relic"
    for key in (" ", " ", " ", "ArrowDown", " ", "ArrowDown", " ", "ArrowRight", " "):
        game.press(key)
    assert (game.relics, game.draft) == ((), set(RELIC))
    game.press("Enter")
    game.press(" ")
    assert game.relics == (game.selected,) == (frozenset(RELIC),)


@pytest.mark.parametrize("key", ["Backspace", "Delete"])
def test_backspace_empties_the_draft_and_z_undoes_draft_edits(game, key):
    tap_all(game, [*RELIC, (3, 3), (3, 2)])
    assert [game.press(each) or len(game.draft) for each in (key, "z", "z")] == [0, 2, 1]
    assert len(game.relics) == 1


def test_restart_empties_the_window_but_r_and_escape_are_the_front_ends(game):
    tap_all(game, [*RELIC, (3, 3)])
    before = game.state()
    assert [game.press(key) for key in ("r", "R", "Escape")] == [None] * 3
    assert game.state() == before
    game.restart()
    assert (game.relics, game.draft) == ((), set())


def test_a_counted_pin_lights_up_and_a_boundary_pin_stays_dark(game):
    game.drag([(0, 3), (1, 3), (1, 2), (2, 3)])
    game.drag([(3, 3), (3, 2)])
    assert game.lit_pins == {((1, 3), (2, 3))}
    game.tap((3, 1))
    assert game.lit_pins == {((1, 3), (2, 3)), ((3, 1), (3, 2))}


def test_a_seam_pin_beside_a_sealed_pane_never_counts():
    game = marker.Game(marker.Chart(2, 3, sealed=[(0, 2), (1, 2)], pins=[(0, 0)], seams=[((0, 1), (0, 2))]))
    game.drag([(0, 0), (0, 1), (1, 1), (1, 0)])
    assert game.solved


def test_a_key_takes_a_seam_from_wall_to_link_to_nothing_and_the_rules_ignore_it():
    game = marker.Game(MARKER)
    assert [game.press("s") or [note.kind for note in game.pencil] for _ in range(4)] == [
        ["wall"],
        ["link"],
        [],
        ["wall"],
    ]
    assert [game.press(key).reason for key in "wad"] == ["no-seam"] * 3
    game.drag([(0, 0), (1, 0), (2, 0), (2, 1)])
    assert (len(game.relics), len(game.pencil)) == (1, 1)
    game.restart()
    assert game.pencil == ()
