"""The static site, its port of the engine, and what the browser keeps."""

import json
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

import catalog
import gempin
from gempin.web.atlas.edition import Edition
from gempin.web.atlas.site_folder import write_edition
from tests.support.browser import PHONE, cell, click, load, marks, other_site, press, skip_seconds, solve_by_keys
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, ROOT

KEY = "morass.gyokuseki.v1"
CHART = catalog.load("gyoku-4x4-001")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    write_edition(root / "some" / "path", Edition.of(catalog.Catalog(), date.max))
    with other_site(root) as address:
        yield f"{address}/some/path/"


def switch(page, setting):
    click(page, "Settings")
    click(page, setting)
    press(page, "Escape")


def test_the_site_plays_under_a_sub_path_and_keeps_only_the_first_time(visit, site):
    page = visit(site)
    card = page.locator(".card").first
    card.click()
    expect(page.locator(".eligibility")).to_have_text("Local-only: this site keeps no public records.")
    assert page.get_by_role("button", name="Hint").count() == 0
    press(page, "Escape")
    expect(card).to_contain_text("In progress")
    card.press("Enter")
    solve_by_keys(page, CHART)
    first = page.locator(".result-time").inner_text()
    click(page, "Play again")
    skip_seconds(page, 2)
    solve_by_keys(page, CHART)
    expect(page.locator("dialog")).to_contain_text(f"Your first time, {first}, stands.")
    page.locator("dialog").get_by_role("link", name="Atlas").click()
    page.reload()
    expect(card.locator(".facts")).to_have_text(f"✓ Solved in {first}")


def test_a_reload_keeps_the_board_its_history_and_its_time(visit, site):
    page = visit(f"{site}#{MARKER.code}")
    press(page, "Space", "ArrowDown", "Space")
    expect(page.locator(".clock")).not_to_have_text("0:00")
    page.reload()
    page.wait_for_selector(".board")
    assert marks(page)[:5] == "d##.d"
    assert page.locator(".clock").inner_text() != "0:00"
    press(page, "z")
    assert marks(page)[:5] == "d##.."
    assert page.evaluate("Object.keys(localStorage).sort()") == ["morass.running-times.v1", "morass.unique-marker.v1"]


def test_two_tabs_lose_nothing_of_each_other(visit, site):
    first = visit(f"{site}#{CHART.id}")
    same, other = first.context.new_page(), first.context.new_page()
    for page, name in ((same, CHART.id), (other, "gyoku-4x4-002")):
        page.goto(f"{site}#{name}")
        page.wait_for_selector(".board")
    press(first, "Space")
    expect(cell(same, (0, 0))).to_have_attribute("aria-label", "Row 1, column 1: gem")
    press(other, "2", "Space")
    press(same, "ArrowRight", "Space")
    expect(cell(first, (0, 1))).to_have_attribute("aria-label", "Row 1, column 2: gem")
    for page, expected in ((first, "**"), (other, "o.")):
        page.reload()
        page.wait_for_selector(".board")
        assert marks(page)[:2] == expected


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no', 'SecurityError') } })",
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_play_goes_on_without_storage(visit, site, script):
    page = visit(f"{site}#{CHART.id}", script)
    expect(page.locator("#notice")).to_contain_text("not saving")
    solve_by_keys(page, CHART)
    page.locator("dialog").get_by_role("link", name="Atlas").click()
    expect(page.locator(".card").first).to_contain_text("Solved")


def stored(entry, version=1):
    return json.dumps({"version": version, "charts": {CHART.code: entry, "other": {"first": {"millis": 5}}}})


@pytest.mark.parametrize(
    "damaged",
    [
        '{"version":1,"cha',
        "[]",
        stored({"first": "soon"}),
        stored({"attempt": {"log": [["tap", [9, 9]]], "millis": 1}}),
    ],
    ids=["cut", "wrong type", "bad time", "bad log"],
)
def test_damaged_progress_is_set_aside(visit, site, damaged):
    page = visit(f"{site}#{CHART.id}", f"localStorage.setItem({KEY!r}, {damaged!r})")
    expect(page.locator("#notice")).to_contain_text("set aside")
    press(page, "Space")
    kept = page.evaluate("({ ...localStorage })")
    assert (marks(page)[0], kept[f"{KEY}.damaged.1"], "other" in kept[KEY]) == ("*", damaged, "other" in damaged)


def test_progress_from_a_newer_site_is_left_alone(visit, site):
    page = visit(f"{site}#{CHART.id}", f"localStorage.setItem({KEY!r}, {stored({}, 2)!r})")
    press(page, "Space")
    assert (marks(page)[0], page.evaluate(f"localStorage.getItem({KEY!r})")) == ("*", stored({}, 2))


def test_version_1_progress_opens(visit, site):
    entry = {"first": {"millis": 61_500}, "attempt": {"log": [["tap", [0, 1]]], "millis": 125_000, "tab": "a"}}
    page = visit(f"{site}#{CHART.id}", f"localStorage.setItem({KEY!r}, {stored(entry)!r})")
    expect(page.locator(".times")).to_have_text("Your first 1:01.5")
    assert (marks(page)[:2], page.locator(".clock").inner_text()[:2]) == (".*", "2:")


COUNT_TONES = (
    "window.tones = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { window.tones++ }"
)


def test_sound_is_one_setting_for_both_games(visit, site):
    page = visit(f"{site}#{GYOKU.code}", COUNT_TONES)
    press(page, "Space")
    tones = page.evaluate("tones")
    switch(page, "Sound")
    page.goto(f"{site}#{MARKER.code}")
    page.wait_for_selector(".board .marker-art")
    press(page, "Space")
    assert tones > 0
    assert page.evaluate("tones") == tones
    assert page.evaluate("localStorage['morass.sound.v1']") == "false"


@pytest.mark.parametrize("system", ["reduce", "no-preference"])
def test_motion_follows_the_system_until_the_player_chooses(visit, site, system):
    def moves():
        press(page, "Delete", "Space")
        return page.locator(".fresh").evaluate("piece => getComputedStyle(piece).animationDuration") != "0s"

    page = visit(f"{site}#{GYOKU.code}", reduced_motion=system)
    assert moves() == (system != "reduce")
    switch(page, "Reduce motion")
    page.reload()
    page.wait_for_selector(".board")
    assert moves() == (system == "reduce")


def test_a_bad_link_says_so_wherever_the_page_is_scrolled(visit, site):
    page = visit(f"{site}#{GYOKU.code[:-1]}")
    page.mouse.wheel(0, 3000)
    page.wait_for_function("() => scrollY > 0")
    expect(page.locator("#lost")).to_be_in_viewport()


@pytest.mark.parametrize("tail", [".", ")", "%20", ").%20"])
def test_a_link_may_take_some_of_its_sentence_along(visit, site, tail):
    expect(visit(f"{site}#{GYOKU.code}{tail}").locator(".board")).to_be_visible()


@pytest.mark.parametrize(("game", "clue"), [("gyoku", "text"), ("marker", ".pin")])
def test_a_card_shows_no_clue_until_its_chart_is_opened(visit, site, game, clue):
    page = visit(f"{site}#{game}")
    assert page.locator(f".card {clue}").count() == 0
    page.locator(".card").first.click()
    page.get_by_role("link", name="Atlas").click()
    expect(page.locator(f".card:has({clue})")).to_have_count(1)


def test_the_atlas_filters_and_keeps_its_place_and_its_settings_in_reach(visit, site):
    page = visit(site, **PHONE)
    click(page, "Hard")
    expect(page.locator(".card:visible")).to_have_count(len(catalog.charts("gyoku", grade="hard")))
    page.evaluate("scrollTo(0, 2000)")
    page.reload()
    page.wait_for_function("() => scrollY === 2000")
    expect(page.locator(".card:visible")).to_have_count(len(catalog.charts("gyoku", grade="hard")))
    expect(page.get_by_role("button", name="Settings")).to_be_in_viewport()


def test_a_chart_opened_by_code_gets_a_card_and_the_last_chart_a_next_one(visit, site):
    page = visit(f"{site}#{GYOKU.code}")
    page.goto(f"{site}#gyoku-6x6-060")
    expect(page.locator("#place")).to_contain_text("No. 60")
    solve_by_keys(page, catalog.load("gyoku-6x6-060"))
    expect(page.get_by_role("link", name="Next chart")).to_have_attribute("href", "#gyoku-4x4-001")
    page.goto(f"{site}#gyoku")
    click(page, "Unsolved")
    expect(page.locator(".card:visible")).to_have_count(180)
    expect(page.locator(".card").first).to_have_attribute("href", f"#{GYOKU.code}")


def test_a_chart_solved_in_one_tab_stops_in_the_other(visit, site):
    first = visit(f"{site}#{CHART.id}")
    second = first.context.new_page()
    second.goto(first.url)
    second.wait_for_selector(".board")
    solve_by_keys(first, CHART)
    expect(second.locator(".message")).to_have_text("Solved in another tab.")
    expect(second.locator(".clock")).to_have_text(first.locator(".result-time").inner_text())


def test_the_clock_can_be_hidden_until_the_solve(visit, site):
    page = visit(f"{site}#{CHART.id}")
    switch(page, "Hide the clock")
    expect(page.locator(".clock")).to_be_hidden()
    solve_by_keys(page, CHART)
    expect(page.locator(".clock")).to_be_visible()


def test_progress_goes_to_a_file_and_is_merged_elsewhere_without_loss(visit, site):
    home = visit(f"{site}#{CHART.id}")
    solve_by_keys(home, CHART)
    home.goto(f"{site}#{GYOKU.code}")
    expect(home.locator("#place")).to_contain_text("Unpublished")
    press(home, "Space")
    click(home, "Settings")
    with home.expect_download() as download:
        click(home, "Save progress")

    away = visit(f"{site}#{GYOKU.code}")
    press(away, "2", "Space")
    load(away, Path(download.value.path()).read_bytes()).to_contain_text("Now solved: 1 chart. A second board is kept")
    press(away, "Escape")
    for expected in "o*o":
        expect(cell(away, (0, 0))).to_have_attribute("aria-label", re.compile("stone" if expected == "o" else "gem"))
        away.get_by_role("button", name="Other board").press("Enter")
    away.goto(f"{site}#gyoku")
    expect(away.locator(".card .first")).to_have_count(1)


def test_a_progress_file_of_version_1_loads_and_a_damaged_one_changes_nothing(visit, site):
    page, content = visit(site), (ROOT / "tests/data/stored/progress-file-v1.json").read_bytes()
    load(page, content[:-9]).to_contain_text("Nothing was changed")
    press(page, "Escape")
    load(page, content).to_have_text("Now solved: 1 chart. Further on than here: 1 chart.")
    press(page, "Escape")
    load(page, content).to_have_text("The file had nothing that is not here already.")
    expect(page.locator(".card .first")).to_have_text("✓ Solved in 1:01.5")


def test_sound_resumes_after_an_interruption(visit, site):
    script = """Object.defineProperty(AudioContext.prototype, 'state', { get: () => 'interrupted' });
        AudioContext.prototype.resume = () => { window.resumed = true }"""
    page = visit(f"{site}#{GYOKU.code}", script)
    press(page, "Space")
    assert page.evaluate("window.resumed")


def test_serving_a_file_play_tests_it_and_keeps_titles_as_text(visit, serve, tmp_path):
    title = "<img src=x onerror=alert(1)>"
    (tmp_path / "mine.jsonl").write_text(gempin.convert(replace(AMBIGUOUS, title=title, id="__proto__"), "json"))
    page = visit(serve(tmp_path / "mine.jsonl").url)
    expect(page.locator(".card")).to_contain_text([title])
    expect(page.locator(".card")).to_contain_text("ambiguous")
    page.locator(".card").click()
    expect(page.locator(".unproved")).to_have_text("Not proved: this chart has several solutions.")
    click(page, "Help")
    expect(page.locator("dialog")).to_contain_text("may have several solutions")
    press(page, "Escape")
    click(page, "Hint")
    expect(page.locator(".message.hint")).to_be_visible()
    assert page.locator("img").count() == 0
    assert page.locator(".subject").count() > 0


def test_the_site_holds_no_answer_and_overwrites_only_its_own_files(cli, tmp_path_factory):
    own = catalog.init(tmp_path_factory.mktemp("own"), "moss").folder
    catalog.add(own, [GYOKU, MARKER])
    assert [cli("site", "out", "--catalog", own).code for _ in range(2)] == [0, 0]
    assert {key for card in json.loads(Path("out/charts.json").read_text())["charts"] for key in card} == {
        "id",
        "code",
        "grade",
    }
    Path("index.html").write_text("mine")
    assert (cli("site", ".", "--catalog", own).code, Path("index.html").read_text()) == (2, "mine")


def test_the_link_of_a_replaced_chart_still_plays_it_and_offers_the_newest(visit, serve, tmp_path):
    own = catalog.init(tmp_path / "own", "moss").folder
    [old] = catalog.add(own, [GYOKU])
    newest = catalog.replace(own, catalog.replace(own, old.id, catalog.load("gyoku-5x5-001")).id, MARKER)
    page = visit(f"{serve('--catalog', own).url}#{old.id}")
    expect(page.locator(".board .number")).to_have_count(16)
    page.get_by_role("link", name="Play the new one").click()
    page.get_by_role("button", name="Leave").press("Enter")
    expect(page.locator(".board .pin")).to_have_count(len(MARKER.all_pins))
    assert (page.url.split("#")[1], page.locator("#lost").inner_text()) == (newest.id, "")
