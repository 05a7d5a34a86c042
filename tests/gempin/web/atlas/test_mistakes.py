"""What a hint says is true of the board that the page draws beside it, or is said to be supposed."""

import os
import re
from collections import Counter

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
from tests.support.helpers import GYOKU
from tests.support.step_checker import Lines, Window, check_step

BOARDS = 25 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))


def played(chart, rng, truth):
    """Right and wrong pieces and notes, in any order."""
    game, [solution] = kit_of(chart).game(chart), gempin.solve(chart)
    for _ in range(4 + rng.below(10)):
        is_true = rng.happens(truth)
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


SUPPOSED = re.compile("Suppose |Supposing |With that supposed, |Then: ")
NO_CLAIM = re.compile(
    r"(Look at .*|Something follows there|Nothing follows directly|Try supposing something where the board is lit"
    r"|It takes \d+ steps (to see why|with a pencil)|Place [^:]*(: your notes have settled it)?"
    r"|Mistake: [^:]*|\d+ marks are wrong|Start with the first: .*|It goes against .*, which is right)\."
)


def confirmed(text, steps, page):
    """Counts the sentences that state a fact. Each must be a step's own, and that step must hold on this page."""
    sentences = re.split(r"(?<=\.) ", re.sub("^Without the (mistake|. wrong marks): ", "", text))
    facts = [each for each in sentences if not SUPPOSED.match(each) and not NO_CLAIM.fullmatch(each)]
    for fact in facts:
        check_step(page.copy(), next(step for step in steps if step["text"].startswith(fact)))
    return len(facts)


def boards_before_what_ifs(chart):
    game = kit_of(chart).game(chart)
    while not game.solved:
        found = kit_of(chart).game.replay(chart, game.log).game.next_step()
        if found.steps[0].chain:
            yield kit_of(chart).game.replay(chart, game.log).game
        game.follow(found)


@pytest.mark.parametrize("name", ["gyoku", "marker"])
def test_on_random_boards_every_sentence_holds_on_the_board_that_is_drawn_for_it(in_node, name):
    rng, charts, checked = Rng(name), catalog.charts(name, 4) + catalog.charts(name, 5), Counter()
    games = [played(rng.choice(charts), rng, truth) for truth in (1, 0.85, 0.6) for _ in range(BOARDS)]
    games += boards_before_what_ifs(catalog.charts(name, 5)[-1])
    hints = {game: game.next_step(timeout=None) for game in games if not game.solved}
    asked = [{"code": game.chart.code, "log": game.log, "reply": found.to_dict()} for game, found in hints.items()]
    for (game, found), stages in zip(hints.items(), in_node("stages", asked), strict=True):
        chart, [solution], steps = game.chart, gempin.solve(game.chart), found.to_dict()["steps"]
        for order, stage in enumerate(stages):
            assert not (order and any(is_false(solution, chart, stage["state"])))
            if stage["supposed"]:
                assert SUPPOSED.match(re.sub("^Without .*?: ", "", stage["text"])), stage
                checked["supposed"] += 1
            else:
                page = checkers_page(chart, stage["state"], stage["earlier"])
                checked[min(2, len(found.wrong))] += confirmed(stage["text"], steps, page)
        # This one ignores notes, and stands beside no picture but the player's pieces.
        whole, pieces = game.hint(timeout=None), game.state() | {"notes": [], "pencil": []}
        confirmed(whole.text, whole.to_dict()["steps"], checkers_page(chart, pieces, ()))
        if found.wrong:
            game.rewind(found.rewind)
            assert not any(is_false(solution, chart, game.state()))
    assert min(checked[kind] for kind in (0, 1, 2, "supposed")) > BOARDS / 5, checked


def test_a_what_ifs_ending_is_not_told_as_a_fact():
    tray, window = gyoku.Game(catalog.load("gyoku-5x5-055")), marker.Game(catalog.load("marker-6x6-036"))
    tray.tap((0, 4))
    tray.tap((2, 3))
    window.drag([(0, 0), (0, 1), (0, 2), (0, 3)])
    for game in (tray, window):
        found = game.next_step()
        assert (found.kind, "cannot" in found.text.partition("upposed")[0]) == ("mistake", False)


def test_while_a_reason_shows_another_board_a_trace_counts_on_that_and_a_tap_changes_nothing(visit, site):
    page = visit(f"{site}#gyoku-4x4-049")
    cell(page, (2, 0)).click()
    board = marks(page)
    hint(page)
    press(page, "h", "t", "t", "t", "t")
    message(page).to_contain_text("left of row 3 sees 0 circles so far, and no gem")
    cell(page, (0, 0)).click()
    assert marks(page) == board
    message(page).to_contain_text("Here is your own again, unchanged.")


def test_going_back_to_the_last_right_board_says_what_right_work_it_takes(visit, site):
    page, [solution] = visit(f"{site}#gyoku-4x4-049"), gempin.solve(catalog.load("gyoku-4x4-049"))
    for place in ((2, 0), (0, solution[0].index("*"))):
        cell(page, place).click()
    hint(page)
    page.get_by_role("button", name="Last right board").press("Enter")
    expect(page.locator("dialog[open]")).to_contain_text("going back takes away 1 ")
    page.get_by_role("button", name="Go back to it").press("Enter")
    assert marks(page) == "." * 16


def test_paper_gets_no_mark_of_a_hint_and_a_gem_on_the_way_to_a_stone_keeps_the_hint(tray):
    game = gyoku.Game(GYOKU)
    while not (stones := [mark.cell for mark in game.next_step().notes if mark.may == "o"]):
        game.follow(game.next_step())
        hint(tray)
        press(tray, "h", "h")
    hint(tray)
    press(tray, "h")
    suggested = tray.locator(".board .suggested")
    expect(suggested.first).to_be_attached()
    tray.emulate_media(media="print")
    expect(suggested).to_have_count(0)
    tray.emulate_media(media="screen")
    cell(tray, stones[0]).click()
    assert marks(tray)[4 * stones[0][0] + stones[0][1]] == "*"
    expect(tray.locator(".message.hint")).to_be_visible()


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
