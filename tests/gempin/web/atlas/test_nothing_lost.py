"""A player loses no record, note or lesson unasked, and passes no time off as better than it was."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import catalog
from tests.support.browser import (
    cell,
    click,
    hint,
    labels,
    load,
    marks,
    middle,
    press,
    second_tab,
    skip_seconds,
    solve_by_keys,
)
from tests.support.helpers import GYOKU, ROOT

CHART = catalog.load("gyoku-4x4-001")


def enter(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


@pytest.mark.parametrize("way", ["Escape", "Atlas", "The lessons"])
def test_leaving_before_the_first_mark_asks_first(visit, site, way):
    page = visit(f"{site}#{CHART.id}")
    if way == "The lessons":
        click(page, "Help")
    press(page, way) if way == "Escape" else page.get_by_role("link", name=way).press("Enter")
    expect(page.locator("dialog")).to_contain_text("Leave this chart?")
    enter(page, "Stay")
    expect(page.locator(".eligibility")).to_contain_text("Can set a record")


def test_a_shared_time_says_how_it_was_set_and_the_first_outlasts_a_reload(tray):
    def copied(name):
        enter(tray, name)
        expect(tray.locator(".copied bdi")).to_be_visible()
        line = tray.locator(".copied bdi").inner_text()
        press(tray, "Escape")
        return line.partition("solved in ")[2].partition(". http")[0][4:]

    hint(tray)
    press(tray, "Escape")
    solve_by_keys(tray, GYOKU)
    assert copied("Copy my time") == ", with hints"
    tray.reload()
    assert copied("Copy my first time") == ", with hints"
    tray.get_by_role("grid").focus()
    solve_by_keys(tray, GYOKU)
    assert copied("Copy my time") == ", on a replay"


def test_a_progress_file_has_the_lessons_and_leaves_a_solved_chart_solved_but_keeps_its_half_done_board(visit, site):
    page = visit(f"{site}#{GYOKU.code}", """localStorage["morass.lessons.v1"] = '["gyoku-rules"]'""")
    press(page, "x")
    click(page, "Settings")
    with page.expect_download() as download:
        enter(page, "Save progress")
    content = Path(download.value.path()).read_bytes()
    assert json.loads(content)["charts"][GYOKU.code]["attempt"]["log"]
    other = visit(f"{site}#{GYOKU.code}")
    solve_by_keys(other, GYOKU)
    other.get_by_role("dialog").get_by_role("link", name="Atlas").press("Enter")
    other.wait_for_selector(".atlas")
    load(other, content).to_contain_text(re.compile("A second board is kept for 1 chart.* Now done: 1 lesson."))
    expect(other.locator(".card .first")).to_have_count(1)
    expect(other.locator(".card .begun")).to_have_count(0)
    other.goto(f"{site}#{GYOKU.code}")
    enter(other, "Other board")
    expect(cell(other, (0, 0))).to_have_accessible_name(re.compile("noted as empty"))


def test_no_gem_and_no_stone_make_empty_and_a_press_that_drifts_places_no_gem(tray):
    press(tray, "n", "s", "ArrowRight", "s")
    click(tray, "Pencil")
    cell(tray, (0, 1)).click()
    assert marks(tray)[:2] == "xx"
    press(tray, "1")
    tray.clock.install()
    for drift, place in ((10, (1, 0)), (25, (1, 1))):
        x, y = middle(tray, place)
        tray.mouse.move(x, y)
        tray.mouse.down()
        tray.mouse.move(x + drift, y)
        tray.clock.run_for(600)
        tray.mouse.up()
    assert marks(tray)[4:6] == "xx"


def test_with_wall_in_hand_a_right_click_rubs_out_the_wall_and_lifts_no_relic(window):
    hint(window)
    press(window, "h", "h")
    click(window, "Wall")
    notes, (x, y), (next_x, _) = window.locator(".pencil").count(), middle(window, (2, 1)), middle(window, (2, 2))
    window.mouse.click(0.6 * x + 0.4 * next_x, y, button="right")
    assert (marks(window).count("1"), window.locator(".pencil").count()) == (4, notes - 1)


def test_the_chosen_tool_shows_under_forced_colours_and_paper_gets_a_white_board_alone(tray):
    def style(selector, name):
        return tray.locator(selector).first.evaluate("(each, name) => getComputedStyle(each)[name]", name)

    tray.emulate_media(forced_colors="active")
    assert style(".brush[aria-pressed=true]", "backgroundColor") != style(
        ".brush[aria-pressed=false]", "backgroundColor"
    )
    tray.emulate_media(forced_colors="none", media="print")
    assert (style(".velvet", "fill"), tray.locator("button:visible:not(.number-button)").count()) == (
        "rgb(255, 255, 255)",
        0,
    )


def test_a_filter_that_matches_nothing_says_so_and_a_static_sites_help_has_no_hint(cli, visit, blog):
    catalog.add(catalog.init(".own", "moss").folder, [GYOKU])
    cli("site", "site", "--catalog", ".own")
    page = visit(f"{blog}/site/")
    click(page, "Hard")
    expect(page.locator(".no-match")).to_contain_text("No chart matches")
    for game in ("gyoku", "marker"):
        page.goto(f"{blog}/site/#{game}")
        enter(page, "Help")
        assert "hint" not in page.locator("dialog").inner_text().lower()


@pytest.mark.parametrize("release", ["1.0", "1.2.0", "1.3.0"])
def test_what_a_release_left_in_the_browser_opens_whole(visit, site, release):
    """Each file has the storage after play on that release's own site, and what its page then showed."""
    kept = json.loads((ROOT / f"tests/data/stored/browser-progress-{release}.json").read_text())
    page = visit(site, f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(kept['storage'])})")
    for chart_id, time in kept["first"].items():
        expect(page.locator(f'.card[href="#{chart_id}"] .first')).to_contain_text(time)
    for chart_id, board in kept["boards"].items():
        page.goto(f"{site}#{chart_id}")
        expect(page.locator(f".board .{chart_id.split('-')[0]}-art").first).to_be_visible()
        # 1.2.0 told of a note beside a relic only from its other pane.
        cells = [re.sub(r"^(relic.*?), wall.*", r"\1", each) if release == "1.2.0" else each for each in labels(page)]
        assert {"cells": cells, "dimmed": page.locator(".number.done").count()} == board
        assert page.locator(".flag.set").count() == (release != "1.0")
        press(page, *"z" * 20)
        assert not any(label.startswith(("gem", "stone", "noted", "relic", "in the")) for label in labels(page))
    assert "damaged" not in page.evaluate("Object.keys(localStorage).join()")


@pytest.mark.parametrize("other_chart", [CHART, GYOKU])
def test_an_idle_tab_keeps_its_time_without_writing_any_board(visit, site, other_chart):
    """A tab sees another's moves a moment late, so whatever it wrote of them could undo one."""
    page = visit(f"{site}#{CHART.id}")
    other = second_tab(page, f"{site}#{other_chart.code}")
    other.clock.install()
    other.reload()
    other.wait_for_selector(".board")
    boards = "localStorage['morass.gyokuseki.v1']"
    before = other.evaluate(boards)
    other.clock.fast_forward("05:00")
    assert other.evaluate(boards) == before
    expect(second_tab(other).locator(".clock")).to_contain_text("5:")


def test_time_on_another_site_is_not_added_when_the_browser_keeps_the_page(caching_browser, site):
    page = caching_browser.new_page()
    page.goto(f"{site}#{GYOKU.code}")
    page.wait_for_selector(".board")
    press(page, "x")
    skip_seconds(page, 6)
    # The page is kept as it is, so its own listener can stand in for the minute that passes meanwhile.
    page.evaluate("""() => addEventListener("pageshow", ({ persisted }) => {
        const { now } = Date;
        sessionStorage.wasKept = persisted;
        Date.now = () => now() + 60_000;
    })""")
    page.goto(f"{site}charts.json")
    with page.expect_event("load"):
        page.evaluate("history.back()")
    expect(page.locator(".clock")).to_have_text(re.compile(r"^0:(0[6-9]|[12]\d)"))
    assert page.evaluate("sessionStorage.wasKept") == "true"


@pytest.mark.parametrize(("keys", "mark"), [("cn", "o"), ("cs", "*"), ("nc", "o"), ("sc", "*")])
def test_a_circle_and_another_note_make_what_they_leave(tray, keys, mark):
    press(tray, *keys)
    assert marks(tray)[0] == mark


def progress_file(attempt):
    return json.dumps(
        {"format": "gempin-progress", "version": 1, "charts": {GYOKU.code: {"attempt": attempt}}}
    ).encode()


def test_a_loaded_board_does_not_take_the_time_of_an_empty_one(tray):
    skip_seconds(tray, 600)
    tray.reload()
    load(tray, progress_file({"log": [["tap", [0, 3]]], "millis": 5000})).to_contain_text("1 chart")
    expect(tray.locator(".clock")).to_contain_text("0:0")
    assert (marks(tray)[3], tray.locator(".clock").inner_text()[:2]) == ("*", "0:")
