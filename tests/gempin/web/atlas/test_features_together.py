"""Where two features of the table meet: a hint and Undo, a dialog and Escape, a note and a relic."""

import json
import re

import pytest
from playwright.sync_api import expect

import catalog
import gempin
import gyoku
import marker
from marker.chart import relics_of
from tests.support.browser import (
    cell,
    click,
    hint,
    labels,
    marks,
    message,
    middle,
    mouse_drag,
    press,
    reply,
    second_tab,
    solve_by_keys,
    think,
)
from tests.support.helpers import GYOKU, MARKER

RELIC = [(0, 0), (1, 0), (2, 0), (2, 1)]


def hints(page):
    return expect(page.locator(".message:is(.hint, .mistake)"))


def test_escape_opens_the_question_and_does_not_close_it(visit, server):
    page = visit(f"{server.url}#gyoku-4x4-001")
    think(page, server, 0)
    cell(page, (0, 0)).click()
    for _ in range(3):
        page.keyboard.down("Escape")
    page.keyboard.up("Escape")
    press(page, "Tab", "Enter")
    expect(page.locator(".atlas")).to_be_visible()


@pytest.mark.parametrize(
    "change", [["z"], ["ArrowDown", "ArrowDown", "Space"], ["p", "Enter"]], ids=["undo", "elsewhere", "go back"]
)
def test_a_hint_stands_only_while_its_grounds_do(tray, change):
    cell(tray, (1, 2)).click()
    press(tray, "p")
    cell(tray, (0, 3)).click()
    hint(tray)
    press(tray, "ArrowLeft", "ArrowLeft", "ArrowLeft", "2")
    hints(tray).to_have_count(1)
    press(tray, *change)
    hints(tray).to_have_count(0)


def test_drawing_a_hint_keeps_the_draft(window):
    hint(window)
    mouse_drag(window, [(2, 3), (2, 2)])
    click(window, "Why?")
    click(window, "Draw it for me")
    assert marks(window) == "1##.1#..11dd#..."


def test_a_dimmed_number_is_part_of_the_history(tray):
    dimmed = expect(tray.locator(".number.done"))
    press(tray, "p", "t", "d")
    other = second_tab(tray)
    expect(other.locator(".number.done")).to_have_count(1)
    click(tray, "Restart")
    dimmed.to_have_count(0)
    expect(other.locator(".number.done")).to_have_count(0)
    press(tray, "z", "Space", "p")
    dimmed.to_have_count(1)
    expect(tray.locator("dialog")).to_contain_text("Going back takes away 1 gem and 1 dimmed number.")
    press(tray, "Enter")
    dimmed.to_have_count(0)


def test_a_save_with_its_dimmed_numbers_beside_the_log_opens(visit, site):
    attempt = {"log": [["tap", [0, 0]]], "millis": 5000, "done": ["top0", "left3"]}
    stored = json.dumps({"version": 1, "charts": {GYOKU.code: {"attempt": attempt}}})
    page = visit(f"{site}#{GYOKU.code}", f"localStorage['morass.gyokuseki.v1'] ??= {stored!r}")
    for left in (2, 1):
        expect(page.locator(".number.done")).to_have_count(left)
        assert marks(page)[0] == "*"
        press(page, "z")
        page.reload()


def test_space_is_a_tap_of_the_pencil(tray):
    click(tray, "Pencil")
    press(tray, "Space")
    assert marks(tray)[0] == "n"


def test_a_note_inside_or_beside_a_relic_can_be_seen(window):
    mouse_drag(window, RELIC)
    press(window, "a", "d", "d")
    expect(window.locator(".board .pencil.opposed")).to_have_count(2)
    assert "wall on the left seam, link on the right seam" in labels(window)[9]


def test_a_bad_draft_says_why_while_a_hint_is_open(window):
    hint(window)
    mouse_drag(window, [(3, 1), (3, 3), (2, 3)])
    assert marks(window).count("d") == 4
    message(window).to_contain_text(re.compile("needs exactly one counted pin.*Look at"))


def test_a_hint_turns_one_stage_for_each_deliberate_press(visit, site):
    page = visit(f"{site}#{GYOKU.code}")
    hint(page)
    for _ in range(30):
        page.keyboard.down("h")
    page.keyboard.up("h")
    message(page).to_contain_text("2 of 2")
    click(page, "Back")
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
    page.get_by_role("button", name="Hint").dblclick()
    message(page).to_contain_text("2 of 2 · Room for the stones")
    assert marks(page) == "." * 16
    press(page, "Escape")
    hints(page).to_have_count(0)
    expect(page.locator(".board")).to_be_visible()


def test_keys_work_after_a_click_on_the_message_and_the_menu_key_acts_on_the_focus(tray):
    for place in ((2, 2), (0, 0)):
        cell(tray, place).click()
    press(tray, "ContextMenu")
    assert marks(tray) == "..........*....."
    tray.locator(".message").click()
    press(tray, "ArrowRight", "Space")
    assert marks(tray)[1] == "*"


def test_a_wall_stroke_may_start_on_the_outer_lead(window):
    click(window, "Wall")
    box = cell(window, (3, 2)).bounding_box()
    window.mouse.move(box["x"], box["y"] + box["height"] + 4)
    window.mouse.down()
    window.mouse.move(box["x"], middle(window, (2, 2))[1] + box["height"] / 2, steps=3)
    window.mouse.up()
    assert "wall on the left seam" in labels(window)[14]


def wrong_first_moves(chart):
    """Boards with one mistake each."""
    [solution] = gempin.solve(chart)
    if chart.game == "gyoku":
        cells = [(row, col) for row in range(chart.size) for col in range(chart.size)]
        return [[("draw", [{"cell": at, "may": may}])] for at in cells for may in ".*" if solution[at[0]][at[1]] != may]
    inside = [(a, b) for relic in relics_of(solution) for a in relic for b in relic if b == (a[0], a[1] + 1)]
    return [[("draw", [{"seam": seam, "is": "wall"}])] for seam in inside]


@pytest.mark.parametrize("chart_id", ["gyoku-5x5-055", "marker-6x6-038"])
def test_every_mistake_gets_a_reason_in_words_that_can_be_followed(chart_id):
    chart = catalog.load(chart_id)
    for log in wrong_first_moves(chart):
        found = (gyoku if chart.game == "gyoku" else marker).Game.replay(chart, log).game.next_step(timeout=None)
        assert (found.kind, bool(found.steps), "nothing in" in found.text) == ("mistake", True, False), log


@pytest.mark.parametrize(("width", "height"), [(320, 568), (640, 360)])
@pytest.mark.parametrize("chart_id", ["gyoku-6x6-058", "marker-6x6-038"])
def test_every_stage_of_a_long_hint_fits_is_counted_and_can_be_closed(visit, site, chart_id, width, height):
    chart = catalog.load(chart_id)
    Game = (gyoku if chart.game == "gyoku" else marker).Game  # noqa: N806
    log = max(wrong_first_moves(chart)[::4], key=lambda each: len(Game.replay(chart, each).game.next_step().text))
    stored = json.dumps({"version": 1, "charts": {chart.code: {"attempt": {"log": log, "millis": 1}}}})
    script = f"localStorage['morass.gyokuseki.v1'] = localStorage['morass.unique-marker.v1'] = {stored!r}"
    page = visit(f"{site}#{chart_id}", script, viewport={"width": width, "height": height})
    hint(page)
    stages = int(re.search(r"1 of (\d+)", page.locator(".heading").inner_text())[1])
    for stage in range(1, stages + 1):
        message(page).to_contain_text(f"{stage} of {stages} · ")
        overflowing = "all => all.filter(p => p.scrollHeight > p.clientHeight + 1 || p.scrollWidth > p.clientWidth + 1)"
        assert (
            page.locator(".message, .replies, .replies button").evaluate_all(f"{overflowing}.map(p => p.innerText)")
            == []
        )
        assert page.locator(".replies button").last.inner_text() == "Hide"
        if stage < stages:
            press(page, "h")
    click(page, "Key")
    expect(page.locator("dialog")).to_contain_text("only supposed")
    assert reply(page).text_content() == "Take it back"


def test_next_chart_follows_the_filters_which_combine(visit, site):
    first, second = catalog.charts("gyoku", 4, "hard")[-1], catalog.charts("gyoku", 5, "hard")[0]
    page = visit(site)
    for name in ("Hard", "Unsolved"):
        click(page, name)
    page.goto(f"{site}#{first.id}")
    page.wait_for_selector(".board")
    solve_by_keys(page, first)
    expect(page.get_by_role("link", name="Next chart")).to_have_attribute("href", f"#{second.id}")
    page.goto(f"{site}#gyoku")
    expect(page.locator(".card:visible")).to_have_count(len(catalog.charts("gyoku", grade="hard")) - 1)


def test_charts_opened_by_link_can_be_told_apart_and_motion_says_whose_it_is(visit, site):
    page = visit(f"{site}#{MARKER.code}")
    page.goto(f"{site}#{MARKER.mirrored().code}")
    expect(page.locator("#place")).to_contain_text(MARKER.mirrored().code[-4:])
    page.goto(f"{site}#marker")
    assert len(set(page.locator(".card .name", has_text="Unpublished").all_inner_texts())) == 2
    click(page, "Settings")
    expect(page.locator("dialog")).to_contain_text("for Unique Marker only")
