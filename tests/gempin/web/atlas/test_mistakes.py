"""A hint about mistakes is true of the board that the page draws for it."""

import os

import pytest
from playwright.sync_api import expect

import catalog
import gempin
import gyoku
import marker
from chartkit.bitsets import bits
from chartkit.games import kit_of
from chartkit.generating.rng import Rng
from chartkit.grid import all_cells
from marker.chart import all_seams, relics_of
from tests.support.browser import cell, hint, marks, message, press
from tests.support.step_checker import Lines, Window, check_step

BOARDS = 25 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))


def played(chart, rng):
    """Right and wrong pieces and notes, in any order."""
    game, [solution] = kit_of(chart).game(chart), gempin.solve(chart)
    for _ in range(4 + rng.below(10)):
        is_true = rng.happens(0.6)
        if chart.game == "gyoku":
            row, col = rng.choice(all_cells(chart.shape))
            signs = [may for may in (".", "o", "*", ".o", ".*", "o*") if (solution[row][col] in may) == is_true]
            game.draw([gyoku.CellMark((row, col), rng.choice(signs))])
        elif rng.happens(0.4):
            shapes = kit_of(chart).candidates(chart)
            valid = [shapes.placements.panes[each] for each in bits(shapes.start)]
            game.drag(sorted(rng.choice(relics_of(solution) if is_true else valid)) * 3)
            game.press("Delete")
        else:
            seam = rng.choice([each for each in all_seams(chart.shape) if set(each) <= set(chart.open_panes)])
            is_link = len({solution[row][col] for row, col in seam}) == 1
            game.draw([marker.SeamMark(seam, "link" if is_link == is_true else "wall")])
    return game


def checkers_page(chart, state, earlier):
    if chart.game == "gyoku":
        page = Lines(chart.to_dict())
        page.may |= {
            (row, col): sign for row, line in enumerate(state["rows"]) for col, sign in enumerate(line) if sign != "."
        }
        page.may |= {tuple(at): "." for at in state["notes"]}
        page.may |= {tuple(mark["cell"]): mark["may"] for mark in (*state.get("pencil", ()), *earlier)}
        return page
    page = Window(chart.to_dict())
    owner = {tuple(pane): order for order, relic in enumerate(state["relics"]) for pane in relic}
    for one, other in all_seams(chart.shape):
        if {one, other} <= page.open and {one, other} & owner.keys():
            page.drawn[frozenset([one, other])] = "link" if owner.get(one) == owner.get(other) else "wall"
    page.drawn |= {frozenset(map(tuple, mark["seam"])): mark["is"] for mark in (*state.get("pencil", ()), *earlier)}
    return page


def is_false(solution, chart, state):
    """For each mark that the board comes to, whether the solution goes against it."""
    page = checkers_page(chart, state, ())
    if chart.game == "gyoku":
        return [solution[row][col] not in may for (row, col), may in page.may.items()]
    return [(len({solution[r][c] for r, c in seam}) == 1) != (kind == "link") for seam, kind in page.drawn.items()]


@pytest.mark.parametrize("name", ["gyoku", "marker"])
def test_on_random_boards_every_step_holds_on_the_board_that_is_drawn_for_it(in_node, name):
    rng, checked = Rng(name), 0
    games = [played(rng.choice(catalog.charts(name, 4) + catalog.charts(name, 5)), rng) for _ in range(BOARDS)]
    mistakes = {game: found for game in games if (found := game.next_step(timeout=None)).kind == "mistake"}
    asked = [{"code": game.chart.code, "log": game.log, "reply": found.to_dict()} for game, found in mistakes.items()]
    for (game, found), boards in zip(mistakes.items(), in_node("drawnBoards", asked), strict=True):
        chart, [solution] = game.chart, gempin.solve(game.chart)
        assert "only a search" not in found.text
        for step, board in zip(found.to_dict()["steps"], boards, strict=True):
            assert not any(is_false(solution, chart, board["state"]))
            check_step(checkers_page(chart, board["state"], board["earlier"]), step)
            checked += 1
        game.rewind(found.rewind)
        assert not any(is_false(solution, chart, game.state()))
    assert min(checked, sum(len(found.wrong) > 1 for found in mistakes.values())) > BOARDS / 3


def test_the_page_hides_all_wrong_marks_for_the_reasons_and_goes_back_in_one_step(visit, site):
    page = visit(f"{site}#gyoku-4x4-049")
    for place in ((2, 0), (3, 1)):
        cell(page, place).click()
    board = marks(page)
    hint(page)
    message(page).to_contain_text("2 marks are wrong. Start with the first: take back a gem in r3c1.")
    expect(page.locator(".cells .mistaken")).to_have_count(2)
    press(page, "h")
    message(page).to_contain_text("Without the 2 wrong marks:")
    assert (marks(page), page.locator(".board .piece").count()) == ("." * 16, 0)
    page.get_by_role("button", name="Back", exact=True).press("Enter")
    page.get_by_role("button", name="Last right board").press("Enter")
    assert marks(page) == "." * 16
    press(page, "z")
    assert marks(page) == board


def test_one_undo_takes_back_all_that_a_hint_drew(window):
    cell(window, (0, 3)).click()
    press(window, "ArrowLeft")
    board = marks(window)
    hint(window)
    press(window, "h", "h")
    assert (marks(window).count("1"), marks(window)[3]) == (4, "d")
    press(window, "z")
    assert (marks(window), window.locator(".board .pencil").count()) == (board, 0)


def test_no_highlight_or_focus_ring_lies_over_a_pin_or_a_mark(window):
    hint(window)
    press(window, "h")
    on_top = """(all) => all.map((each) => {
        each.style.pointerEvents = "all";
        const { x, y, width, height } = each.getBoundingClientRect();
        return Boolean(each.getRootNode().elementFromPoint(x + width / 2, y + height / 2).closest(".marks"));
    })"""
    assert set(window.locator(".board :is(.head, .wall.suggested)").evaluate_all(on_top)) == {True}
