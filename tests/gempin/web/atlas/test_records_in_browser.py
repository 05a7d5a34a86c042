import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect

import catalog
from tests.support.browser import (
    PHONE,
    click,
    hint,
    intercept,
    load,
    marks,
    message,
    press,
    records,
    second_tab,
    skip_seconds,
    solve_by_keys,
    solving_log,
    think,
)
from tests.support.helpers import GYOKU, wait_for

CHART = catalog.load("gyoku-4x4-001")
WINDOW = catalog.load("marker-4x4-001")
NAME = "<i>Zoë</i> & 玉"


def dialog(page):
    return expect(page.locator("dialog"))


@pytest.mark.parametrize("chart", [CHART, WINDOW], ids=["gyoku", "marker"])
def test_a_record_appears_on_the_card_and_beside_the_clock_in_a_second_browser(visit, server, chart):
    page = visit(f"{server.url}#{chart.id}")
    think(page, server)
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
    think(page, server)
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("Signed as Quartz")
    assert records(server)[WINDOW.id]["name"] == "Quartz"


def leave_and_return(page):
    press(page, "Escape")
    page.get_by_role("button", name="Leave").press("Enter")
    page.locator(".card").first.press("Enter")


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
    think(page, server)
    spoil(page)
    expect(page.locator(".eligibility")).to_contain_text(reason)
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("This time is local-only")
    expect(page.locator(".times")).to_contain_text("Your first")
    assert records(server) == {}


def test_a_trace_and_a_note_are_no_aids(visit, server):
    page = visit(f"{server.url}#{CHART.id}")
    think(page, server)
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
    expect(page.locator(".eligibility")).to_have_text("Local-only: the server could not be reached when you began.")
    click(page, "Hint")
    expect(page.locator(".message")).to_contain_text("No hint")
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("This time is local-only")


def test_a_finish_that_did_not_arrive_is_sent_on_the_next_visit_and_the_first_time_stands(visit, server):
    page = visit(f"{server.url}#{WINDOW.id}")
    think(page, server)
    intercept(page, "**/api/finish", lambda route: route.abort())
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("Your time is local until it answers")
    first = page.locator(".result-time").inner_text()
    page.locator("dialog").get_by_role("link", name="Atlas").click()
    expect(page.locator(".card .waiting")).to_contain_text("public time runs on")
    page.reload()
    page.unroute("**/api/finish")
    expect(page.locator("#news")).to_contain_text("Verified")
    expect(page.locator(".card .best")).to_contain_text("by Anonymous")
    expect(page.locator(".card .waiting")).to_have_count(0)
    expect(page.locator(".card .first")).to_contain_text(f"✓ Solved in {first[:3]}")


def test_a_slow_start_gives_no_head_start(visit, server):
    page, held = visit(server.url), []
    intercept(page, "**/api/start", lambda route: held.append(route))
    page.locator(".card").first.click()
    expect(page.locator(".eligibility")).to_contain_text("Can set a record")
    skip_seconds(page, 5)
    wait_for(lambda: page.title() and held)  # Playwright runs a handler only during a call.
    held[0].continue_()
    think(page, server)
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("Verified")
    assert records(server)[CHART.id]["millis"] >= 4000


def test_a_cancelled_hint_that_the_server_gave_still_counts(visit, server):
    page, held = visit(f"{server.url}#{CHART.id}"), []
    intercept(page, "**/api/step", lambda route: held.append(route))
    click(page, "Hint")
    wait_for(lambda: page.title() and held)
    click(page, "Cancel")
    held[0].continue_()
    expect(page.locator(".eligibility")).to_contain_text("the server gave a hint")
    assert page.locator(".message.hint").count() == 0


def test_a_late_hint_does_not_undo_later_moves(visit, server):
    page, held = visit(f"{server.url}#{CHART.id}"), []
    intercept(page, "**/api/step", lambda route: held.append(route))
    with page.expect_request("**/api/step"):
        click(page, "Hint")
    press(page, "Escape")  # The first only stops the waiting.
    leave_and_return(page)
    page.wait_for_selector(".board")
    press(page, "Space")
    with page.expect_request_finished():
        held[0].continue_()
    page.evaluate("fetch('api/records').then(() => null)")  # The hint's reply has been handled by the time this one is.
    page.reload()
    page.wait_for_selector(".board")
    assert marks(page)[0] == "*"


def verified(visit, server):
    page = visit(f"{server.url}#{WINDOW.id}")
    think(page, server)
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("Verified")
    return page


def signed(server, page):
    # Asking the page lets Playwright serve the routes that it holds.
    return wait_for(lambda: page.title() and records(server).get(WINDOW.id, {}).get("name"))


def reload_when_back(page, server):
    page.goto("about:blank")
    server.start()
    page.goto(f"{server.url}#{WINDOW.id}")


def play_again_when_back(page, server):
    server.start()
    click(page, "Play again")


@pytest.mark.parametrize("go_on", [reload_when_back, play_again_when_back, lambda page, server: server.start()])
def test_a_finish_outlasts_an_outage_and_is_settled_before_a_new_start(visit, server, go_on):
    page = visit(f"{server.url}#{WINDOW.id}")
    think(page, server)
    server.kill()
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("your public time runs on")
    go_on(page, server)
    expect(page.locator("body")).to_contain_text("this is the new public best")
    assert WINDOW.id in records(server)


def test_a_holder_can_sign_after_a_reload(visit, server):
    page = verified(visit, server)
    page.reload()
    click(page, "Sign your time")
    page.get_by_label("Your nickname").fill("Quartz")
    press(page, "Enter")
    dialog(page).to_contain_text("Signed as Quartz")
    assert signed(server, page) == "Quartz"


def test_a_solved_board_keeps_its_result_and_focus_and_disables_its_tools(visit, server):
    page = visit(f"{server.url}#{CHART.id}")
    think(page, server)
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text("Verified")
    press(page, "Escape", "t", "ArrowUp")
    expect(page.locator(".cells .focus")).to_have_count(1)
    for name in ("Restart", "Check", "Hint"):
        expect(page.get_by_role("button", name=name, exact=True)).to_have_attribute("aria-disabled", "true")
    click(page, "Show the result")
    expect(page.get_by_label("Your nickname")).to_be_visible()


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    ("mishap", "standing", "outcome"),
    [
        (lambda route: route.abort(), "Can set a record", "Verified"),
        (lambda route: route.fulfill(json={"kind": "timeout"}), "Can set a record", "Verified"),
        (lose_the_answer, "the server gave a hint, though it never arrived", "local-only"),
    ],
    ids=["never asked", "timed out", "answer lost"],
)
def test_the_page_tells_the_truth_about_a_hint_that_did_not_come(visit, server, mishap, standing, outcome):
    page = visit(f"{server.url}#{CHART.id}")
    think(page, server)
    intercept(page, "**/api/step", mishap)
    click(page, "Hint")
    message(page).to_contain_text(re.compile("no hint", re.IGNORECASE))
    expect(page.locator(".eligibility")).to_contain_text(standing)
    solve_by_keys(page, CHART)
    dialog(page).to_contain_text(outcome)


def test_leaving_asks_first_when_a_record_is_at_stake(visit, server):
    page = visit(f"{server.url}#{CHART.id}")
    think(page, server, 0)
    press(page, "Space", "Escape")
    dialog(page).to_contain_text("cannot set a public record")
    press(page, "Escape")
    page.get_by_role("link", name="Atlas").click()
    click(page, "Leave")
    expect(page.locator(".card").first).to_contain_text("In progress")


def test_the_atlas_says_what_an_outage_hides_and_when_it_is_over(visit, server):
    page = visit(server.url)
    expect(page.locator(".no-best").first).to_be_visible()
    server.kill()
    page.locator(".card").first.click()
    page.wait_for_selector(".board")
    expect(page.locator(".eligibility")).to_contain_text("could not be reached")
    press(page, "Escape")
    expect(page.locator(".atlas .small[role=status]")).to_contain_text("public bests may be out of date")
    server.start()
    expect(page.locator(".atlas .small[role=status]")).to_be_empty()


def test_a_record_is_set_through_a_proxy_at_a_sub_path(visit, server):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            assert self.path.startswith("/some/games/")
            url = server.url + self.path.removeprefix("/some/games/")
            answer = httpx2.request(self.command, url, content=body, headers=dict(self.headers), trust_env=False)
            self.send_response(answer.status_code)
            for header in answer.headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer.content)

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            """Nothing is logged."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        url = f"http://127.0.0.1:{proxy.server_port}/some/games/"
        verified(visit, SimpleNamespace(url=url, backdate_attempts=server.backdate_attempts))
        proxy.shutdown()
    assert WINDOW.id in records(server)


def test_a_finish_that_version_1_left_waiting_is_verified(visit, server):
    token = "a" * 32
    started = httpx2.post(f"{server.url}api/start", json={"player": token, "chart": WINDOW.id}, trust_env=False).json()
    server.backdate_attempts(1.5)
    unsent = {"attempt": started["attempt"], "log": solving_log(WINDOW), "millis": 1400}
    stored = {"version": 1, "charts": {WINDOW.code: {"first": {"millis": 1400}, "unsent": unsent}}}
    script = f"""localStorage['morass.unique-marker.v1'] = {json.dumps(stored)!r};
        localStorage['morass.player.v1'] = JSON.stringify({{ token: '{token}', name: 'Quartz' }})"""
    page = visit(f"{server.url}#{WINDOW.id}", script)
    expect(page.locator("#news")).to_contain_text("Verified")
    assert records(server)[WINDOW.id]["name"] == "Quartz"


def finished_in_an_outage(visit, server):
    """With the atlas open in a second tab. Both can be let through to the server one at a time."""
    page = visit(f"{server.url}#{WINDOW.id}")
    other = second_tab(page, f"{server.url}#marker")
    think(page, server)
    for tab in (page, other):
        intercept(tab, "**/api/{finish,name}", lambda route: route.abort())
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("cannot be reached")
    return page, other


def test_every_tab_learns_the_result_and_nothing_is_sent_before_it_is_submitted(visit, server):
    page, other = finished_in_an_outage(visit, server)
    names = []
    other.on("request", lambda request: request.url.endswith("name") and names.append(request.post_data_json["name"]))
    other.unroute_all()
    dialog(page).to_contain_text("this is the new public best")
    page.get_by_label("Your nickname").press_sequentially("Qua")
    expect(other.locator(".card .best").first).to_contain_text("Anonymous")
    assert "Qua" not in page.evaluate("JSON.stringify(localStorage)")
    page.get_by_label("Your nickname").press_sequentially("rtz\n")
    dialog(page).to_contain_text("Signed as Quartz")
    expect(page.locator(".status .best")).to_contain_text("Quartz")
    assert names == ["Quartz"]


def test_a_time_can_be_signed_after_playing_again_in_an_outage(visit, server):
    page, _ = finished_in_an_outage(visit, server)
    for name in ("Play again", "Sign your time"):
        page.get_by_role("button", name=name).press("Enter")
    page.get_by_label("Your nickname").press_sequentially("Quartz\n")
    dialog(page).to_contain_text("It will be signed as Quartz")
    page.unroute_all()
    assert signed(server, page) == "Quartz"
    dialog(page).to_contain_text("Signed as Quartz")
    expect(page.get_by_role("button", name="Sign your time")).to_have_count(0)


def test_the_form_reopens_with_the_latest_name_and_a_signed_time_is_not_offered_again(visit, server):
    page = verified(visit, server)
    for name in ("Quartz", "Jade"):
        page.get_by_label("Your nickname").fill(name)
        press(page, "Enter")
        dialog(page).to_contain_text(f"Signed as {name}")
        press(page, "Escape")
        page.get_by_role("button", name="Show the result").press("Enter")
        expect(page.get_by_label("Your nickname")).to_have_value(name)
    with page.expect_response("**/api/start"):
        page.reload()
    expect(page.locator(".status .best")).to_contain_text("Jade")
    expect(page.get_by_role("button", name="Sign your time")).to_have_count(0)


def test_loading_equal_moves_keeps_the_longer_time_and_the_dimmed_numbers_and_ends_the_record(visit, server):
    page = visit(f"{server.url}#{CHART.id}")
    think(page, server, 0)
    press(page, "Space")
    attempt = {"log": [["press", " ", False]], "millis": 600_000, "done": ["top0"]}
    file = {"format": "gempin-progress", "version": 1, "charts": {CHART.code: {"attempt": attempt}}}
    load(page, json.dumps(file).encode()).to_have_text("Further on than here: 1 chart.")
    expect(page.locator(".clock")).to_contain_text("10:0")
    expect(page.locator(".number.done")).to_have_count(1)
    expect(page.locator(".eligibility")).to_contain_text("resumed")


def test_next_chart_asks_about_a_nickname_that_is_typed_and_not_signed(visit, server):
    page = verified(visit, server)
    page.get_by_label("Your nickname").fill("Quartz")
    page.get_by_role("dialog").get_by_role("link", name="Next chart").press("Enter")
    with page.expect_response("**/api/name"):
        page.get_by_role("button", name="Sign and go on").press("Enter")
    expect(page).to_have_url(re.compile("002$"))
    assert records(server)[WINDOW.id]["name"] == "Quartz"


def test_a_late_finish_says_why_it_has_two_times(visit, server):
    page = visit(f"{server.url}#{WINDOW.id}")
    think(page, server)
    server.backdate_attempts(60)
    solve_by_keys(page, WINDOW)
    dialog(page).to_contain_text("which includes the wait for the server")
    expect(page.locator(".status .first")).to_contain_text(re.compile(r"0:\S+ \(1:\S+ with the wait for the server"))


def test_on_a_phone_a_notice_covers_no_button_of_the_table(visit, server):
    page = visit(f"{server.url}#{WINDOW.id}", **PHONE)
    hint(page)
    page.evaluate("importAsset('common/static/page.js').then(({ notify }) => notify('news', 'Some news. '.repeat(12)))")
    notice, replies = (page.locator(each).bounding_box() for each in ("#news", ".tools"))
    assert notice["y"] + notice["height"] < replies["y"]
