"""A chart in another site's page."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

import catalog
from tests.support.browser import post_with_frame, solve_by_keys
from tests.support.helpers import GYOKU

CHART = catalog.load("gyoku-4x4-001")


@pytest.fixture
def post(serve, browser, blog, tmp_path):
    """Opens a post on a phone of 320 pixels, and gives the server, the page and its frame."""
    server = serve("--allow-embedding", blog)
    context = browser.new_context(viewport={"width": 320, "height": 640}, reduced_motion="reduce")

    def open_post(chart_id=CHART.id, change=lambda text: text):
        (tmp_path / "post.html").write_text(change(post_with_frame(server.url, chart_id)))
        page = context.new_page()
        page.goto(f"{blog}/post.html")
        frame = page.frames[1]
        frame.wait_for_selector(".cover")
        frame.keyboard = page.keyboard
        return server, page, frame

    yield open_post
    context.close()


@pytest.mark.parametrize("flag", ["allow-same-origin", ""], ids=["as documented", "denied storage"])
def test_it_is_covered_until_it_is_started_and_its_time_sets_no_record_there_or_on_the_site(post, flag):
    server, page, frame = post(change=lambda text: text.replace("allow-same-origin", flag))
    expect(page.locator("input")).to_be_focused()
    assert not frame.locator(".clock, .board, .plain-number, .bar:visible").count()
    frame.get_by_role("button", name="Start").press("Enter")
    expect(frame.locator(".eligibility")).to_have_text(re.compile("Local-only: .*(another page|this frame)"))
    fits = "[...document.querySelectorAll('html, .tools button, .status')].every(e => e.scrollWidth <= e.clientWidth)"
    assert (page.evaluate(fits), frame.evaluate(fits)) == (True, True)
    frame.get_by_role("grid").focus()
    solve_by_keys(frame, CHART)
    with closing(sqlite3.connect(server.records)) as database:
        assert database.execute("SELECT count(*) FROM attempts").fetchone() == (0,)
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="More charts").press("Enter")
    site = opened.value
    expect(site.locator(".card").first).to_contain_text("Seen in another page")
    assert site.url == f"{server.url}#gyoku"
    site.locator(".card").first.press("Enter")
    expect(site.locator(".eligibility")).to_have_text(re.compile("Local-only: you have seen this chart"))


def test_it_has_a_sound_switch_and_lets_the_page_around_it_scroll(post):
    _, page, frame = post()
    frame.get_by_role("button", name="Start").press("Enter")
    frame.get_by_role("switch", name="Sound").press("Enter")
    expect(frame.get_by_role("switch", name="Sound")).not_to_be_checked()
    frame.locator(".message").hover()
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 100")


def test_an_unknown_id_shows_no_atlas(post):
    *_, frame = post("gyoku-4x4-999")
    expect(frame.get_by_role("heading")).to_have_text("No chart here")
    assert not frame.locator(".card").count()


@pytest.mark.parametrize("name", [CHART.id, GYOKU.code], ids=["published", "by its code"])
def test_a_frame_that_may_keep_nothing_says_so_for_any_chart(post, name):
    *_, frame = post(name, lambda text: text.replace("allow-same-origin", ""))
    frame.get_by_role("button", name="Start").press("Enter")
    expect(frame.locator(".eligibility")).to_contain_text("nothing is saved")
