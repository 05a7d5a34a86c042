"""Hints, and steps one at a time."""

import json

import pytest

import catalog
import gempin
import gyoku
import marker
from chartkit.bitsets import bits
from chartkit.games import kit_of
from chartkit.generating.rng import Rng
from marker.chart import relics_of
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, with_verdict
from tests.support.step_checker import check_solve


def half_played_with_a_mistake(chart, rng):
    """None if the chart has no valid relic that is wrong."""
    game = kit_of(chart).game(chart)
    [solution] = gempin.solve(chart)
    if isinstance(game, gyoku.Game):
        cells = [(row, col) for row in range(chart.size) for col in range(chart.size)]
        wrong = rng.choice([(row, col) for row, col in cells if solution[row][col] != "*"])
        game.tap(wrong)
        for row, col in cells[: len(cells) // 2]:
            if (row, col) != wrong:
                game.choose({"*": "gem", "o": "stone", ".": "clear"}[solution[row][col]])
                game.drag([(row, col)])
        return game
    relics = kit_of(chart).candidates(chart)
    others = [relics.placements.panes[each] for each in bits(relics.start ^ relics.set_of(relics_of(solution)))]
    if not others:
        return None
    game.drag((wrong := rng.choice(others)) * 3)
    for relic in relics_of(solution)[::2]:
        if relic.isdisjoint(wrong):
            game.drag(sorted(relic) * 3)
    return game


@pytest.mark.slow
def test_hints_alone_finish_every_fair_chart_also_after_a_mistake(unique_charts):
    for chart in unique_charts:
        if gempin.explain(chart).grade == "unfair":
            continue
        mistaken = half_played_with_a_mistake(chart, Rng(chart.code))
        for game in filter(None, (kit_of(chart).game(chart), mistaken)):
            kinds = []
            while not game.solved and len(kinds) < 200:
                hint = game.hint(timeout=None)
                assert set(hint.targets) <= set(hint.cells)
                kinds.append(hint.kind)
                game.follow(hint)
            assert game.solved, chart
            assert kinds.count("mistake") == (game is mistaken) == (kinds[0] == "mistake")


def test_a_hint_names_the_mistake_and_a_reason():
    game = gyoku.Game(GYOKU)
    game.tap((0, 0))
    hint = game.hint()
    assert (hint.kind, hint.targets, game.local_reasons) == ("mistake", ((0, 0),), ("hinted",))
    assert hint.text.startswith("Mistake: take back a gem in r1c1. Supposing it gone, there is no gem in r1c1: the 2 ")
    assert gyoku.Game(GYOKU).hint(timeout=1e-9).kind == "timeout"
    assert gyoku.Game(GYOKU).next_step(timeout=1e-9).kind == "timeout"


def test_a_hint_leads_with_what_to_place_and_is_short():
    for chart in catalog.charts("marker", 7) + catalog.charts("gyoku", 6):
        hint = kit_of(chart).game(chart).hint()
        assert hint.text.startswith("Place ")
        assert len(hint.text) <= 300, hint.text


@pytest.mark.parametrize("game", ["gyoku", "marker"])
@pytest.mark.slow
def test_one_step_after_another_solves_every_published_chart_and_passes_the_checker(game):
    for chart in catalog.charts(game):
        game, steps = kit_of(chart).game(chart), []
        while not game.solved:
            hint = game.next_step()
            [step] = hint.steps
            steps.append(step.to_dict())
            game.follow(hint)
        check_solve(chart.to_dict(), steps)
        assert type(game).replay(chart, json.loads(json.dumps(game.log))).solved


@pytest.mark.slow
def test_steps_finish_a_half_played_board_with_a_mistake(unique_charts):
    for chart in unique_charts[::3]:
        game = half_played_with_a_mistake(chart, Rng(chart.code))
        if game and gempin.explain(chart).grade != "unfair":
            assert game.next_step().kind == "mistake"
            for _ in range(400):
                game.follow(game.next_step())
            assert game.solved


@pytest.mark.parametrize(
    ("game", "right", "wrong"),
    [
        (gyoku.Game(GYOKU), gyoku.CellMark((0, 0), ".o"), gyoku.CellMark((0, 1), "o*")),
        (marker.Game(MARKER), marker.SeamMark(((0, 0), (1, 0)), "link"), marker.SeamMark(((2, 1), (2, 2)), "link")),
    ],
)
def test_a_wrong_note_is_pointed_out_first_and_rubbed_out_alone(game, right, wrong):
    game.draw([right, wrong])
    assert game.record_eligible
    assert game.hint().kind == "step"
    hint = game.next_step()
    assert (hint.kind, hint.notes) == ("mistake", (wrong,))
    game.follow(hint)
    assert game.pencil == (right,)
    game.undo()
    assert type(game).resume(game.save()).pencil == (right, wrong)


def test_a_relic_that_notes_have_settled_is_still_placed():
    game = marker.Game(MARKER)
    game.draw(mark for step in gempin.explain(MARKER).steps for mark in step.marks)
    assert not game.solved
    for _ in range(3):
        game.follow(game.next_step())
    assert game.solved


def test_a_hint_says_when_deduction_runs_out():
    game = gyoku.Game(AMBIGUOUS)
    while (hint := game.hint()).kind == "step":
        game.follow(hint)
    assert hint.kind == "stuck"
    assert "several solutions" in hint.text


def test_a_hint_says_when_the_chart_is_impossible():
    odd = marker.Chart(15, 15, pins=[(row, col) for row in range(0, 15, 2) for col in range(0, 15, 2)])
    for chart in [*with_verdict("impossible"), odd]:
        assert kit_of(chart).game(chart).hint(timeout=None).kind == "impossible", chart


def test_of_several_mistakes_the_first_made_is_explained_and_the_last_right_board_is_offered():
    game = gyoku.Game(catalog.load("gyoku-4x4-049"))
    game.tap((3, 1))
    game.undo()
    game.note(divmod("".join(gempin.solve(game.chart)[0]).index("."), 4))
    right = game.state()
    for cell in ((3, 1), (2, 0)):
        game.tap(cell)
    hint = game.next_step()
    assert ([each.cells for each in hint.wrong], hint.targets) == ([((3, 1),), ((2, 0),)], ((3, 1),))
    assert hint.text == "2 marks are wrong. Start with the first: take back a gem in r4c2."
    assert json.loads(json.dumps(hint.to_dict())) == hint.to_dict()
    game.rewind(hint.rewind)
    assert (game.state()["rows"], game.state()["notes"]) == (right["rows"], right["notes"])
    game.undo()
    assert game.next_step().wrong == hint.wrong


def test_a_wrong_note_beside_a_right_relic_is_set_against_that_relic():
    game = marker.Game(catalog.load("marker-7x7-020"))
    game.draw([marker.SeamMark(((1, 2), (2, 2)), "link")])
    game.drag([(1, 2), (1, 1), (1, 0), (2, 0)])
    hint = game.next_step()
    assert hint.steps == ()
    assert hint.text.endswith("It goes against the relic r2c1, r2c2, r2c3 and r3c1, which is right.")


@pytest.mark.parametrize("chart", [GYOKU, MARKER], ids=["gyoku", "marker"])
def test_following_a_hint_is_one_undo_step_and_an_aid(chart):
    asker, game = kit_of(chart).game(chart), kit_of(chart).game(chart)
    for ask in (asker.hint, asker.next_step):
        game.follow(ask())
        assert game.can_undo
        game.undo()
        assert (game.can_undo, game.local_reasons) == (False, ("hinted",))
