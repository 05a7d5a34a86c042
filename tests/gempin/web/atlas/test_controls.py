"""Every row of both control tables, in Chromium."""

import pytest
from playwright.sync_api import expect

import catalog
from tests.support.browser import (
    PHONE,
    cell,
    click,
    focus,
    labels,
    marks,
    message,
    middle,
    mouse_drag,
    press,
    solve_by_keys,
    solve_by_pointer,
    touch_drag,
)
from tests.support.helpers import GYOKU, MARKER, wait_for


@pytest.mark.parametrize("chart_id", ["gyoku-5x5-030", "marker-5x5-020"])
@pytest.mark.parametrize("way", ["mouse", "touch", "keys"])
def test_a_chart_is_solved_and_then_frozen(visit, site, chart_id, way):
    page = visit(f"{site}#{chart_id}", **PHONE if way == "touch" else {})
    if way == "keys":
        solve_by_keys(page, catalog.load(chart_id))
    else:
        solve_by_pointer(
            page, catalog.load(chart_id), lambda target: target.tap() if way == "touch" else target.click()
        )
    expect(page.locator("dialog.result")).to_be_visible()
    solved = marks(page)
    press(page, "Escape", "z", "Delete")
    cell(page, (2, 2)).click(button="right")
    assert marks(page) == solved


def test_gyokuseki_taps_cycle_with_each_brush(tray):
    def tapped():
        cell(tray, (0, 1)).click()
        return marks(tray)[1]

    assert [tapped() for _ in range(3)] == ["*", "o", "."]
    click(tray, "Stone")
    assert [tapped() for _ in range(4)] == ["o", "*", ".", "o"]
    click(tray, "Clear")
    assert (tapped(), focus(tray)) == (".", 1)


def test_gyokuseki_a_fast_drag_skips_no_cell_and_is_one_undo_step(tray):
    cell(tray, (0, 0)).click()
    mouse_drag(tray, [(0, 0), (0, 3), (3, 3)])
    assert (marks(tray), focus(tray)) == ("****...*...*...*", 15)
    cell(tray, (0, 2)).click(button="right")
    assert marks(tray)[:4] == "**.*"
    press(tray, "z", "z")
    assert marks(tray) == "*" + "." * 15
    press(tray, "Shift+Z", "y")
    assert marks(tray) == "**.*...*...*...*"


def test_gyokuseki_a_mouse_may_rest_before_it_drags(tray):
    tray.mouse.move(*middle(tray, (0, 0)))
    tray.mouse.down()
    wait_for(lambda: marks(tray)[0] == "x")  # The long press shows its note.
    tray.mouse.move(*middle(tray, (0, 3)))
    tray.mouse.up()
    assert marks(tray)[:4] == "****"


def test_gyokuseki_by_touch_a_drag_paints_and_a_long_press_notes(visit, site):
    page = visit(f"{site}#{GYOKU.code}", **PHONE)
    touch_drag(page, [(1, 0), (1, 3)])
    expect(cell(page, (1, 3))).to_have_attribute("aria-label", "Row 2, column 4: gem")
    touch_drag(page, [(0, 0)], hold=lambda: page.wait_for_selector(".board .note", state="attached"))
    expect(cell(page, (0, 0))).to_have_attribute("aria-label", "Row 1, column 1: noted as empty")
    assert marks(page)[:8] == "x...****"


def test_gyokuseki_a_number_traces_its_sightline(tray):
    press(tray, "2", "Space")
    tray.get_by_label("Trace the 2 left of row 1").click()
    message(tray).to_have_text("The 2 left of row 1 sees 1 circle so far, and no gem.")
    assert tray.locator(".sight").count() == 4
    press(tray, "1", "ArrowRight", "Enter")
    message(tray).to_have_text("The 2 left of row 1 sees 2 circles, the gem included.")
    assert tray.locator(".sight").count() == 2
    press(tray, "t", "t")
    message(tray).to_contain_text("above column 2")


def test_gyokuseki_keys(tray):
    press(tray, "ArrowUp", "ArrowLeft", "Space", "2", *["ArrowRight"] * 5, "Enter", "ArrowDown", "x")
    assert (marks(tray)[:8], focus(tray)) == ("*..o...x", 7)
    expect(tray.get_by_role("button", name="Stone")).to_have_attribute("aria-pressed", "true")
    press(tray, "X", "ArrowUp", "Backspace", "ArrowLeft", "Space", "0", "Space", "1", "Space", "Delete")
    assert marks(tray) == "*" + "." * 15


def test_gyokuseki_check_and_restart(tray):
    click(tray, "Check")
    message(tray).to_have_text("No rule is broken so far.")
    mouse_drag(tray, [(0, 0), (0, 1)])
    click(tray, "Check")
    message(tray).to_contain_text("Row 1 has 2 gems: r1c1 and r1c2.")
    expect(tray.locator(".clock")).not_to_have_text("0:00")
    click(tray, "Restart")
    assert marks(tray) == "." * 16
    assert tray.locator(".clock").inner_text() != "0:00"
    click(tray, "Undo")
    assert marks(tray)[:2] == "**"


# The window:   . # # .
#               o # . .
#               . . . .
#               # . . .
RELIC = [(0, 0), (1, 0), (2, 0), (2, 1)]


def tap_all(page, panes):
    for pane in panes:
        cell(page, pane).click()


def test_marker_taps_draft_refuse_and_place(window):
    tap_all(window, [(0, 0), (2, 2)])
    message(window).to_have_text("That pane shares no side with the draft.")
    tap_all(window, [(1, 0), (2, 0), (1, 0)])
    assert marks(window) == "d##..#..d...#..."
    tap_all(window, [(1, 0), (2, 1)])
    assert (marks(window), labels(window)[4]) == ("1##.1#..11..#...", "relic 1, lit pin")


def test_marker_an_invalid_draft_stays_and_takes_no_fifth(window):
    mouse_drag(window, [(0, 3), (3, 3)])
    message(window).to_contain_text("this has 2 counted pins")
    tap_all(window, [(3, 2)])
    message(window).to_contain_text("already has four panes")
    press(window, "Enter")
    message(window).to_contain_text("exactly one counted pin")
    assert marks(window) == ".##d.#.d...d#..d"


@pytest.mark.parametrize("touch", [False, True])
def test_marker_a_drag_ends_when_a_relic_is_placed(visit, site, touch):
    page = visit(f"{site}#{MARKER.code}", **PHONE if touch else {})
    (touch_drag if touch else mouse_drag)(page, [(0, 0), (2, 0), (2, 3)])
    message(page).to_contain_text("1 of 3 relics")
    assert marks(page) == "1##.1#..11..#..."
    click(page, "Undo")
    assert marks(page) == ".##..#......#..."


def test_marker_selecting_lifting_and_right_clicks(window):
    tap_all(window, [*RELIC, (3, 3), (3, 2), (1, 0)])
    assert "selected" in labels(window)[0]
    assert marks(window)[-2:] == "dd"
    click(window, "Lift relic")
    assert marks(window) == ".##..#......#.dd"
    press(window, "z")
    for pane in ((3, 3), (2, 1)):
        cell(window, pane).click(button="right")
    assert marks(window) == ".##..#......#.d."


def test_marker_a_counted_pin_lights_up_and_a_boundary_pin_stays_dark(window):
    tap_all(window, [(0, 3), (1, 3), (1, 2), (2, 3), (3, 3)])
    assert labels(window)[11] == "relic 1, lit pin on the top seam, pin on the bottom seam"
    assert (window.locator(".board .pin.lit").count(), window.locator(".board .pin").count()) == (1, 4)


def test_marker_keys(window):
    path = [
        press(window, key) or focus(window)
        for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowUp")
    ]
    assert path == [0, 3, 4, 6, 6]
    press(window, "Space", "Backspace", "Space", "Delete", "ArrowLeft", "ArrowUp", "Space", "Space", "Space")
    press(window, "ArrowDown", "Space", "ArrowDown", "Space", "ArrowRight", "Space")
    assert marks(window) == "d##.d#..dd..#..."
    press(window, "Enter", "Space")
    assert labels(window)[9] == "relic 1, selected"
    press(window, "z", "z")
    assert marks(window) == "d##.d#..d...#..."


@pytest.mark.parametrize(
    "ask", [lambda page: press(page, "r"), lambda page: click(page, "Restart")], ids=["key", "button"]
)
def test_marker_restart_asks_first(window, ask):
    tap_all(window, RELIC)
    ask(window)
    press(window, "Escape")
    assert "1" in marks(window)
    ask(window)
    press(window, "Enter")
    assert "1" not in marks(window)
    press(window, "z")
    assert "1" in marks(window)


@pytest.mark.parametrize("chart", [GYOKU, MARKER], ids=["gyoku", "marker"])
def test_escape_closes_the_help_and_then_goes_to_the_atlas(visit, site, chart):
    page = visit(f"{site}#{chart.code}", **PHONE)
    click(page, "Help")
    headings = ["The goal", "How a chart ends", "Controls", "Times and records", "About the game"]
    expect(page.locator("dialog h3")).to_have_text(headings)
    assert page.locator("dialog figure").locator(".sight, .pin.lit").count() == 3
    press(page, "Escape")
    expect(page.locator("dialog")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "Escape")
    expect(page.locator(".card")).to_have_count(len(catalog.charts(chart.game)) + 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "Tab", "Tab", "ArrowDown", "Escape")
