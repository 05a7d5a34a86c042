"""The playing screen: a board that holds still, gestures, the pencil, and hints in stages."""

import re

import pytest
from playwright.sync_api import expect

import catalog
import gempin
from marker.chart import relics_of
from tests.support.browser import (
    PHONE,
    cell,
    click,
    labels,
    marks,
    message,
    middle,
    mouse_drag,
    press,
    reply,
    solve_by_keys,
    touch_drag,
)
from tests.support.helpers import GYOKU, MARKER, joined_order, wait_for


def touch(page):
    session = page.context.new_cdp_session(page)

    def send(kind, *points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    return send


@pytest.mark.parametrize(("width", "height"), [(320, 560), (360, 640), (560, 320), (1366, 650)])
@pytest.mark.parametrize("chart_id", ["gyoku-6x6-001", "marker-7x7-030"])
def test_everything_fits_and_no_message_moves_the_board(visit, site, chart_id, width, height):
    page = visit(f"{site}#{chart_id}", viewport={"width": width, "height": height})
    place = page.locator(".board").bounding_box()
    assert place["width"] > 200
    click(page, "Hint")
    reply(page).click()
    if chart_id.startswith("gyoku"):
        mouse_drag(page, [(0, 0), (0, 5), (5, 5), (5, 0)])
        click(page, "Check")
        click(page, "Pencil")
    assert page.locator(".board").bounding_box() == place
    for part in page.locator(".bar :is(a, button), .board, .tools button:visible, .message, .replies button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth + 1"), part.inner_text()


def test_help_covers_no_tab_on_the_smallest_screen(visit, site):
    page = visit(site, viewport={"width": 320, "height": 560})
    tab, help_button = page.locator(".tab").last.bounding_box(), page.get_by_role("button", name="Help").bounding_box()
    assert tab["x"] + tab["width"] <= help_button["x"]


def test_a_second_finger_cancels_the_stroke_and_zooms(visit, site):
    page = visit(f"{site}#{GYOKU.code}", **PHONE)
    send, (x, y) = touch(page), middle(page, (1, 1))
    send("Start", (x - 70, y))
    send("Move", (x, y))
    send("Start", (x, y), (x + 30, y))
    for spread in range(0, 80, 8):
        send("Move", (x - spread, y), (x + 30 + spread, y))
    send("End")
    page.wait_for_function("() => visualViewport.scale > 1")
    assert marks(page) == "." * 16


def test_a_finger_may_rest_before_it_drags_and_tap_undo_right_after(visit, site):
    page = visit(f"{site}#{GYOKU.code}", **PHONE)
    send, undo = touch(page), page.get_by_role("button", name="Undo").bounding_box()
    for rests in (True, False, False, False):
        send("Start", middle(page, (1, 0)))
        if rests:
            wait_for(lambda: marks(page)[4] == "x")  # The long press shows its note.
        x, y = middle(page, (1, 0))
        for step in range(1, 9):
            send("Move", (x + 26 * step, y))
        send("End")
        assert marks(page)[4:8] == "****"
        page.touchscreen.tap(undo["x"] + 10, undo["y"] + 10)
        expect(page.locator(".board .piece")).to_have_count(0)


def double_click(page, target, arrived):
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    # The page's own clock is not under test, so a slow machine must not turn this into two single clicks.
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0, configurable: true })")
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        arrived()


def test_a_double_click_plays_no_move_on_the_next_screen(visit, site):
    page = visit(f"{site}#marker")
    double_click(page, page.locator(".card").nth(2), lambda: page.wait_for_selector(".board"))
    empty = marks(page)
    assert "d" not in empty
    press(page, "Space", "r")
    double_click(page, page.locator("dialog .primary"), lambda: expect(page.locator("dialog")).to_be_hidden())
    assert marks(page) == empty
    solve_by_keys(page, catalog.load("marker-4x4-003"))
    # The buttons move down as the verdict comes in.
    expect(page.locator("dialog.result")).to_contain_text(re.compile("Verified|local-only"))
    double_click(page, page.locator("dialog .primary"), lambda: expect(page.locator("#place")).to_contain_text("No. 4"))
    assert "d" not in marks(page)


def test_z_undoes_on_a_cyrillic_layout(tray):
    press(tray, "Space")
    tray.get_by_role("grid").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "bubbles": True})
    assert marks(tray) == "." * 16


def test_gyokuseki_notes_by_mouse_touch_and_keys(visit, site):
    page = visit(f"{site}#{GYOKU.code}", **PHONE)
    press(page, "s")
    click(page, "Pencil")
    touch_drag(page, [(1, 0), (1, 3)])
    expect(page.locator(".board .note")).to_have_count(5)
    click(page, "Circle")
    mouse_drag(page, [(2, 0), (2, 1)])
    cell(page, (2, 1)).click()
    press(page, "1")
    cell(page, (3, 3)).click()
    page.reload()
    page.wait_for_selector(".board")
    assert marks(page) == "s...nnnnc......*"


def test_walls_and_links_by_mouse_touch_and_keys(visit, site):
    page = visit(f"{site}#{MARKER.code}", **PHONE)
    press(page, "s", "s")
    click(page, "Link")
    touch_drag(page, [(1, 0), (2, 0), (2, 1)])
    expect(page.locator(".board .link")).to_have_count(3)
    click(page, "Wall")
    box = cell(page, (2, 1)).bounding_box()
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    page.mouse.move(box["x"], bottom)
    page.mouse.down()
    page.mouse.move(right, bottom + 3)
    page.mouse.move(right - 3, box["y"])
    page.mouse.up()
    assert labels(page)[9] == "free, link on the left seam, wall on the right seam, wall on the bottom seam"
    page.touchscreen.tap(right - 4, box["y"] + box["height"] / 2)
    expect(page.locator(".board .wall")).to_have_count(1)
    assert "d" not in marks(page)


def test_a_hint_comes_in_stages_and_stays_until_its_marks_are_made(window):
    click(window, "Hint")
    message(window).to_contain_text("Look at r1c1")
    expect(window.locator(".suggested")).to_have_count(0)
    click(window, "Why?")
    message(window).to_contain_text("Make a relic of r1c1, r2c1, r3c1 and r3c2")
    expect(window.locator(".board.ruled")).to_be_visible()
    for pane in [(0, 0), (1, 0), (2, 0), (2, 1)]:
        expect(window.locator(".message.hint")).to_be_visible()
        cell(window, pane).click()
    expect(window.locator(".message.hint")).to_have_count(0)


@pytest.mark.parametrize("chart_id", ["gyoku-4x4-055", "marker-4x4-040"])
def test_hints_draw_a_hard_chart_to_its_end_and_step_through_its_what_if(visit, site, chart_id):
    page, said = visit(f"{site}#{chart_id}", **PHONE), []
    while not page.locator(".board.solved").count():
        press(page, "h")
        page.wait_for_selector(".message.hint")
        while reply(page).inner_text() != "Draw it for me":
            press(page, "h")
            said.append((page.locator(".message").inner_text(), page.locator(".supposed").count()))
        press(page, "h")
    assert any(text.startswith("Suppose") and shown == 1 for text, shown in said)
    assert any(text.startswith("Then:") and shown > 1 for text, shown in said)


@pytest.mark.parametrize(("key", "advice"), [("Space", "take back a gem in r1c1"), ("x", "rub out the note")])
def test_a_mistake_looks_unlike_a_suggestion_and_is_taken_back(tray, key, advice):
    press(tray, key, "h")
    expect(tray.locator(".message.mistake")).to_contain_text(advice)
    expect(tray.locator(".mistaken")).to_have_count(1)
    while reply(tray).inner_text() != "Take it back":
        reply(tray).click()
    click(tray, "Take it back")
    assert marks(tray) == "." * 16


def test_check_is_calm_about_unfinished_lines_and_survives_a_trace(tray):
    cell(tray, (0, 3)).click()
    click(tray, "Check")
    message(tray).to_contain_text("No rule is broken so far.")
    expect(tray.locator(".message.warning, .number.wrong")).to_have_count(0)
    expect(tray.locator(".number.unfinished")).to_have_count(2)
    mouse_drag(tray, [(3, 3), (3, 0), (2, 0)])
    message(tray).to_have_text("6 gems placed, but only 4 belong on the board.")
    click(tray, "Check")
    faults = tray.locator(".clash").count()
    press(tray, "t")
    expect(tray.locator(".sight").first).to_be_visible()
    assert tray.locator(".clash").count() == faults > 0


def test_a_checkpoint_and_a_done_number_outlast_a_reload(tray):
    press(tray, "Space", "t")
    click(tray, "Mark as done")
    tray.get_by_label("Trace the 2 left of row 1").click(button="right")
    press(tray, "p", "ArrowRight", "Space")
    tray.reload()
    click(tray, "Checkpoint")
    click(tray, "Go back to it")
    assert marks(tray)[:2] == "*."
    expect(tray.locator(".number.done")).to_have_count(2)


def test_marker_deselects_explains_a_partly_refused_drag_and_forgets_the_warning(window):
    mouse_drag(window, [(0, 0), (2, 0), (2, 1)])
    for selected in (1, 0):
        cell(window, (0, 0)).click()
        expect(window.locator(".selected")).to_have_count(selected)
    mouse_drag(window, [(2, 3), (2, 1)])
    message(window).to_have_text("That pane is already in a relic.")
    press(window, "ArrowRight")
    message(window).to_contain_text("Draft: 2 of 4")


def test_lifting_a_relic_recolours_no_other(visit, site):
    chart = catalog.load("marker-7x7-001")
    page = visit(f"{site}#{chart.id}")
    relics = [sorted(relic) for relic in relics_of(gempin.solve(chart)[0])][:-1]
    for pane in (pane for relic in relics for pane in joined_order(relic)):
        page.mouse.click(*middle(page, pane))

    def colours():
        return set(page.locator(".relic").evaluate_all("all => all.map(r => r.classList[1] + r.getAttribute('d'))"))

    before = colours()
    assert len(before) == len(relics)
    for relic in relics:
        page.mouse.click(*middle(page, relic[0]), button="right")
        assert colours() < before


@pytest.mark.parametrize(
    ("chart", "word", "absent"), [(GYOKU, "A circle is", "draft"), (MARKER, "The draft is", "Check")]
)
def test_help_defines_its_own_games_words(visit, site, chart, word, absent):
    page = visit(f"{site}#{chart.code}")
    click(page, "Help")
    expect(page.locator("dialog")).to_contain_text(word)
    expect(page.locator("dialog")).not_to_contain_text(absent)


def test_two_digits_stay_inside_their_disc(visit, site):
    page = visit(f"{site}#{GYOKU.from_numbers([12] * 48).code}")
    text, disc = (page.locator(f".number {part}").first.bounding_box() for part in ("text", "circle"))
    assert text["width"] < 0.9 * disc["width"]


@pytest.mark.parametrize("chart_id", ["gyoku-4x4-002", "marker-4x4-002"])
def test_axe_finds_nothing_serious_on_any_screen(visit, site, check_access, chart_id):
    page = visit(f"{site}#{chart_id.split('-')[0]}", **PHONE)
    click(page, "Hard")
    check_access(page)
    page.goto(f"{site}#{chart_id}")
    page.wait_for_selector(".board")
    for name in ("Help", "Settings"):
        click(page, name)
        check_access(page)
        press(page, "Escape")
    press(page, "h")
    click(page, "Why?")
    check_access(page)
    page.get_by_role("grid").focus()
    solve_by_keys(page, catalog.load(chart_id))
    page.wait_for_selector("dialog.result")
    check_access(page)
