"""A daily site: its days, its feed and link previews, and being written again and again."""

import io
import json
import os
import time
from dataclasses import replace
from datetime import UTC, datetime
from html.parser import HTMLParser

import feedparser
import pytest
from PIL import Image
from playwright.sync_api import expect
from starlette.testclient import TestClient

import catalog
import gempin
from gempin.web.assets import assets_of
from tests.support.browser import PHONE, at_first, other_site, solve_by_keys
from tests.support.helpers import GYOKU, MARKER

MARKUP = '</title><b>"苔"</b> & \\ co'
URL = "https://xn--rtsel-gra.example/t%C3%A4glich/"
OLD, NEW, DUE = (f"moss-gyoku-4x4-00{number}" for number in (1, 2, 3))
WINDOW = "moss-marker-4x4-001"


@pytest.fixture
def own(tmp_path, clock):
    """It is the 10th, until 15:00 UTC."""
    folder = catalog.init(tmp_path / "own", "moss").folder
    text = json.dumps(MARKUP, ensure_ascii=False)
    with (folder / "catalog.toml").open("a", encoding="utf-8") as settings:
        settings.write(f'[site]\ntitle = {text}\nintro = {text}\ntimezone = "Asia/Tokyo"\n')
        settings.write('url = "https://rätsel.example/täglich"\n')
    first, last = catalog.charts("gyoku", 4)[:2]
    catalog.add(folder, [replace(first, title=MARKUP + "\x0b", author=MARKUP), GYOKU, last, MARKER])
    for chart_id, day in ((OLD, "2026-12-31"), (NEW, "today"), (WINDOW, "today"), (DUE, "tomorrow")):
        catalog.schedule(folder, chart_id, day, force=True, undated="hold")
    gempin.site(tmp_path / "site", catalog=folder)
    return folder


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class Tags(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.names, self.meta = set(), {}
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)
        known = dict(attributes)
        self.meta[known.get("property") or known.get("name")] = known.get("content")


def test_the_feed_and_the_previews_keep_text_as_text_and_show_no_clue(own, tmp_path):
    files = files_in(tmp_path / "site")
    feed = feedparser.parse(files["feed.xml"])
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", MARKUP)
    assert [entry.link for entry in feed.entries] == [f"{URL}c/{each}/" for each in (WINDOW, NEW, OLD)]
    assert (feed.entries[2].title, feed.entries[2].published) == (
        f"Gyokuseki, Thursday, 31 December 2026: {MARKUP}",
        "2026-12-30T15:00:00+00:00",
    )
    front, page, other = (Tags(files[f"{place}index.html"]) for place in ("", f"c/{OLD}/", f"c/{NEW}/"))
    assert (front.meta["og:title"], front.meta["description"]) == (MARKUP, MARKUP)
    assert (page.meta["og:url"], MARKUP in page.meta["og:description"]) == (f"{URL}c/{OLD}/", True)
    assert "b" not in front.names | page.names | Tags(files["404.html"]).names
    assert page.meta["og:image"] == other.meta["og:image"]
    assert Image.open(io.BytesIO(files[page.meta["og:image"].removeprefix(URL)])).size == (1200, 630)
    holding = {name for name in files if catalog.Catalog(own).load(OLD).code.encode() in (files[name] or b"")}
    assert holding == {"scores.json", "charts.json"}


def test_writing_again_removes_only_its_own_files_and_leaves_nothing_of_a_later_day(own, cli, tmp_path):
    site = tmp_path / "site"
    (site / "CNAME").write_text("mine")
    (site / "c" / "notes.txt").write_text("mine")
    before = files_in(site)
    assert DUE in gempin.site(site, catalog=own, date="tomorrow", force=True)
    gempin.site(site, catalog=own)
    assert files_in(site) == before
    gempin.site(site, catalog=own, date="0001-01-01", force=True)
    assert ([path.name for path in (site / "c").iterdir()], (site / "previews").exists()) == (["notes.txt"], False)
    (site / "gempin-files.json").write_text('["../own/charts.jsonl"]')
    assert ("is damaged" in cli("site", site, "--catalog", own).err, (own / "charts.jsonl").exists()) == (True, True)


def test_a_folder_s_own_files_are_kept_and_a_site_with_no_manifest_is_replaced(own, cli, tmp_path):
    (host := tmp_path / "host" / "atlas" / "static").mkdir(parents=True)
    for name in ("404.html", "feed.xml", "index.html", "atlas/static/main.js"):
        (host.parents[1] / name).write_text("before")
    (tmp_path / "host" / "charts.json").write_text('{"format":"gempin-site","charts":[]}')
    assert "feed.xml is not part of a Gempin site" in cli("site", "host", "--catalog", own).err
    (tmp_path / "host" / "feed.xml").unlink()
    assert cli("site", "host", "--catalog", own).code == 0
    assert [name for name, content in files_in(tmp_path / "host").items() if content == b"before"] == ["404.html"]


@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_404_page_that_the_owner_wrote_over_ours_stays(own, tmp_path, is_replaced):
    page, settings = tmp_path / "site" / "404.html", own / "catalog.toml"
    if is_replaced:
        page.write_text("mine")
    gempin.site(page.parent, catalog=own)
    settings.write_bytes(settings.read_bytes().replace(b"url =", b"# url ="))
    gempin.site(page.parent, catalog=own)
    assert files_in(page.parent).get("404.html") == (b"mine" if is_replaced else None)


def test_the_server_gives_the_same_pages_and_says_that_the_calendar_ends(own, tmp_path, monkeypatch, clock):
    monkeypatch.setattr("gempin.web.atlas.live_catalog.LiveCatalog._today", lambda _: catalog.Catalog(own).site.today())
    client = TestClient(gempin.app(catalog=own, records=tmp_path / "db", on_note=(told := []).append))
    for name, content in files_in(tmp_path / "site").items():
        if content and name.endswith(("index.html", ".xml", ".png")):
            assert client.get(name.removesuffix("index.html")).content == content, name
    assert (client.get(f"c/{DUE}/").status_code, "1 day left" in told[0]) == (404, True)


@pytest.fixture
def daily(own, tmp_path, visit):
    with other_site(tmp_path / "site") as address:
        page = visit(f"{address}/", permissions=["clipboard-read", "clipboard-write"], **PHONE)
        page.clock.install(time=datetime(2027, 1, 10, 14, 50, tzinfo=UTC))
        page.reload()
        yield page, f"{address}/"


def test_today_is_said_only_until_midnight_in_the_catalog_s_timezone(daily, own, tmp_path, check_access):
    page, _ = daily
    expect(page.locator(".today")).to_have_text("Today's chart, Sun 10 Jan 2027Gyokuseki 4×4 · ◆ easy")
    expect(page.get_by_role("heading", level=2)).to_contain_text(["January 2027", "December 2026"])
    check_access(page)
    page.clock.fast_forward("11:00")
    expect(page.locator(".today b")).to_have_text("The newest chart, Sun 10 Jan 2027")
    gempin.site(tmp_path / "site", catalog=own, date="tomorrow", force=True)
    # The test's web server compares dates by the second.
    os.utime(tmp_path / "site" / "charts.json", (time.time() + 60,) * 2)
    page.clock.fast_forward("02:00")
    expect(page.locator(".today b")).to_have_text("Today's chart, Mon 11 Jan 2027")


def test_each_link_to_a_day_and_an_early_one(daily):
    page, address = daily
    for link in ("#today", "#2027-01-10"):
        page.goto(address + link)
        expect(page.locator(".today")).to_contain_text(["Gyokuseki", "Unique Marker"])
    for link, said in (
        (DUE, "That chart is not out yet"),
        ("2027-01-11", "The chart of Mon 11 Jan 2027 is not out yet."),
        ("moss-gyoku-4x4-999", "That chart is not out yet"),
        ("2027-01-05", "Tue 5 Jan 2027 has no chart."),
    ):
        page.goto(f"{address}#{link}")
        expect(page.locator("#lost")).to_contain_text(said)
    for link, chart_id in (("#today-marker", WINDOW), ("#2026-12-31", OLD), (f"c/{NEW}/", NEW)):
        page.goto(address + link, wait_until="commit")
        expect(page).to_have_url(f"{address}#{chart_id}")
    page.wait_for_selector(".board")
    solve_by_keys(page, GYOKU)
    page.get_by_role("button", name="Copy my time").press("Enter")
    expect(page.locator(".copied")).to_contain_text(f"{MARKUP}, Gyokuseki, Sun 10 Jan 2027 (4×4): solved in")
    expect(page.locator(".copied")).to_contain_text(f". {URL}c/{NEW}/")


def test_a_cached_page_whose_scripts_have_gone_is_fetched_anew_but_only_once(own, tmp_path, visit):
    old = (tmp_path / "site" / "index.html").read_text("utf-8").replace(assets_of("atlas"), "assets/old")
    with other_site(tmp_path / "site") as address:
        page = visit(f"{address}/")
        page.route("**/?a", at_first(1, lambda route: route.fulfill(body=old, content_type="text/html")))
        page.goto(f"{address}/?a", wait_until="commit")
        page.wait_for_selector(".atlas")
        page.route("**/?b", lambda route: route.fulfill(body=old, content_type="text/html"))
        page.goto(f"{address}/?b", wait_until="commit")
        expect(page.locator("#loading")).to_contain_text("could not be loaded")


def test_easiest_first_sorts_across_months_and_a_month_that_is_filtered_away_has_no_button(daily):
    page, _ = daily
    page.get_by_text("Archive").click()
    page.get_by_role("button", name="Hard", exact=True).press("Enter")
    expect(page.get_by_role("button", name="January 2027")).to_be_disabled()
    for name in ("All", "Easiest first"):
        page.get_by_role("button", name=name, exact=True).press("Enter")
    expect(page.get_by_role("heading", level=2)).to_contain_text(["4×4"])
    expect(page.locator("section:visible")).to_have_count(1)
    expect(page.locator("section .card")).to_have_count(2)


def test_an_embedded_day_leads_back_to_the_choice_of_game(daily):
    page, address = daily
    page.goto(f"{address}?embed#today")
    page.locator(".today").first.press("Enter")
    page.get_by_role("link", name="Other game").press("Enter")
    expect(page.locator(".today")).to_contain_text(["Gyokuseki", "Unique Marker"])
