import httpx2
import pytest
from playwright.sync_api import expect

import catalog
from tests.gempin.atlas.playing import click, marks, press, solve_by_keys, think
from tests.helpers import GYOKU

CHART = catalog.load("gyoku-4x4-001")
WINDOW = catalog.load("marker-4x4-001")
NAME = "<i>Zoë</i> & 玉"


def records(server):
    return httpx2.get(f"{server.url}api/records", trust_env=False).json()["records"]


def dialog(page):
    return expect(page.locator("dialog"))


@pytest.mark.parametrize("chart", [CHART, WINDOW], ids=["gyoku", "marker"])
def test_a_record_appears_on_the_card_and_beside_the_clock_in_a_second_browser(visit, server, chart):
    page = visit(f"{server.url}#{chart.id}")
    think(page)
    solve_by_keys(page, chart)
    dialog(page).to_contain_text("this is the new public best")
    before_signing = records(server)[chart.id]
    page.get_by_label("Your nickname").fill(NAME)
    press(page, "Enter")
    dialog(page).to_contain_text(f"Signed as {NAME}")
    assert records(server) == {chart.id: before_signing | {"name": NAME}}

    second = visit(f"{server.url}#{chart.game}")
    best = second.locator(".card").first.locator(".best")
    expect(best).to_contain_text(f"by {NAME}")
    on_the_card = best.inner_text()
    best.click()
    expect(second.locator(".status .best")).to_have_text(on_the_card)
    assert second.locator("i").count() == 0


def test_a_returning_player_signs_without_being_asked(visit, server):
    player = "localStorage['morass.player.v1'] = JSON.stringify({ token: 'a'.repeat(32), name: 'Quartz' })"
    page = visit(f"{server.url}#{WINDOW.id}", player)
    think(page)
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("Signed as Quartz")
    assert records(server)[WINDOW.id]["name"] == "Quartz"


def leave_and_return(page):
    press(page, "Escape")
    page.locator(".card").first.click()


def open_a_second_tab(page):
    page.context.new_page().goto(page.url)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda page: click(page, "Check"), "you used Check"),
        (lambda page: click(page, "Hint"), "you took a hint"),
        (lambda page: page.reload(), "resumed"),
        (leave_and_return, "resumed"),
        (open_a_second_tab, "resumed"),
    ],
    ids=["check", "hint", "reload", "atlas", "second tab"],
)
def test_help_or_a_break_keeps_a_time_local(visit, server, spoil, reason):
    page = visit(f"{server.url}#{CHART.id}")
    think(page)
    spoil(page)
    expect(page.locator(".eligibility")).to_contain_text(reason)
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("This time is local-only")
    expect(page.locator(".times")).to_contain_text("Your first")
    assert records(server) == {}


def test_a_trace_and_a_note_are_no_aids(visit, server):
    page = visit(f"{server.url}#{CHART.id}")
    think(page)
    press(page, "t", "x", "x")
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("Verified")


def test_a_link_with_a_code_has_no_records_unless_it_is_published(visit, server):
    expect(visit(f"{server.url}#{GYOKU.code}").locator(".eligibility")).to_contain_text("no public records")
    expect(visit(f"{server.url}#{CHART.code}").locator(".status .best")).to_have_text("No public best yet")


def test_play_goes_on_when_the_server_is_gone(visit, server):
    page = visit(server.url)
    server.kill()
    page.locator(".card").first.click()
    expect(page.locator(".eligibility")).to_have_text("Local-only: the server cannot be reached.")
    click(page, "Hint")
    expect(page.locator(".message")).to_contain_text("No hint")
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("This time is local-only")


def test_a_finish_that_did_not_arrive_is_sent_on_the_next_visit_and_the_first_time_stands(visit, server):
    page = visit(f"{server.url}#{WINDOW.id}")
    think(page)
    page.route("**/api/finish", lambda route: route.abort())
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("Your time is local until it answers")
    first = page.locator(".result-time").inner_text()
    page.unroute("**/api/finish")
    page.locator("dialog").get_by_role("link", name="Atlas").click()
    page.reload()
    expect(page.locator(".card .best")).to_contain_text("by Anonymous")
    expect(page.locator(".card .first")).to_have_text(f"✓ Solved in {first}")


def test_a_slow_start_gives_no_head_start(visit, server):
    page, held = visit(server.url), []
    page.route("**/api/start", lambda route: held.append(route))
    page.locator(".card").first.click()
    think(page)
    held[0].continue_()
    think(page)
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("Verified")
    assert records(server)[CHART.id]["millis"] >= 4000


def test_a_late_hint_does_not_undo_later_moves(visit, server):
    page, held = visit(f"{server.url}#{CHART.id}"), []
    page.route("**/api/hint", lambda route: held.append(route))
    click(page, "Hint")
    leave_and_return(page)
    page.wait_for_selector(".board")
    press(page, "Space")
    with page.expect_request_finished():
        held[0].continue_()
    page.wait_for_timeout(200)
    page.reload()
    page.wait_for_selector(".board")
    assert marks(page)[0] == "*"
