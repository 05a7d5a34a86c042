"""A site of one's own: its settings, release dates, a catalog that changes under a server, and frames."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime

import httpx2
import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

import catalog
import gempin
from catalog import ids
from gempin.record_store import Records
from gempin.web.atlas import routes
from gempin.web.atlas.edition import Edition
from gempin.web.atlas.live_catalog import LiveCatalog
from gempin.web.atlas.referee import Referee
from gempin.web.atlas.server import make_app
from gempin.web.common import http
from tests.support.browser import at_first, click, intercept, solve_by_keys, solving_log
from tests.support.helpers import AMBIGUOUS, MARKER, wait_for

CHARTS = [catalog.load(f"gyoku-4x4-{number:03}") for number in (50, 1, 30, 2, 3)]
IDS = [f"moss-gyoku-4x4-{number:03}" for number in range(1, 6)]
MARKUP = "<b>苔</b> & co"


@pytest.fixture
def own(tmp_path):
    folder = catalog.init(tmp_path / "own", "moss").folder
    catalog.add(folder, [replace(chart, tags=[MARKUP] if at != 1 else []) for at, chart in enumerate(CHARTS[:4])])
    return folder


def set_site(folder, lines):
    path = folder / "catalog.toml"
    path.write_text(path.read_text(encoding="utf-8").split("[site]")[0] + f"[site]\n{lines}\n", encoding="utf-8")


def test_before_its_day_nothing_of_a_chart_reaches_a_player(own, cli, clock, tmp_path):
    set_site(own, 'timezone = "Asia/Tokyo"')
    catalog.release(own, IDS[0])
    catalog.replace(own, IDS[0], CHARTS[4])
    catalog.schedule(own, [IDS[3], IDS[4]], "2027-01-30", undated="hold")
    secrets, now = (IDS[4], CHARTS[4].code), [datetime(2027, 1, 30, 14, 59, 59, tzinfo=UTC).timestamp()]
    live = LiveCatalog(catalog.Catalog(own), None, print, lambda: now[0])

    def all_that_is_given(client, day):
        cli("site", tmp_path / day, "--catalog", own, "--date", day)
        files = [path for path in (tmp_path / day).rglob("*") if path.is_file()]
        served = "".join(client.get(f"/{path.relative_to(tmp_path / day).as_posix()}").text for path in files)
        body = {"player": "p" * 16, "chart": IDS[4], "name": "N", "attempt": "x", "code": CHARTS[0].code, "log": []}
        for route in ("start", "name", "standing", "finish", "hint", "step"):
            served += client.post(f"/api/{route}", json=body).text
        return served + client.get("/api/records").text, "".join(path.read_text("utf-8") for path in files)

    with closing(Records(tmp_path / "db")) as records:
        with records.transaction() as db:
            db.execute("INSERT INTO records VALUES (1, ?, ?, 1, NULL, 2e9, 0)", (IDS[4], ids.fingerprint(CHARTS[4])))
        client = TestClient(make_app(live.edition, Referee(live.edition(), records)))
        for given in all_that_is_given(client, "2027-01-30"):
            assert [each in given for each in (*secrets, IDS[3])] == [False, False, True]
        unreleased, unknown = (client.post("/api/start", json={"player": "p" * 16, "chart": i}) for i in (IDS[4], "x"))
        assert (unreleased.status_code, unreleased.text) == (404, unknown.text)
        now[0] += 1
        for given in all_that_is_given(client, "2027-01-31"):
            assert [each in given for each in (*secrets, IDS[0])] == [True, True, False]
        assert client.post("/api/start", json={"player": "q" * 16, "chart": IDS[4]}).json()["eligible"]


def test_a_correction_keeps_the_date_and_dates_follow_the_order_given(own, cli, clock):
    ran = cli(
        "catalog",
        "schedule",
        IDS[2],
        IDS[0],
        "--start",
        "2027-02-27",
        "--every",
        2,
        "--undated",
        "hold",
        "--catalog",
        own,
    )
    assert ran.out == f"{IDS[2]}  2027-02-27\n{IDS[0]}  2027-03-01\n"
    catalog.replace(own, IDS[0], CHARTS[4])
    assert catalog.Catalog(own).entry(IDS[4]).release == date(2027, 3, 1)
    assert cli("catalog", "list", "--json", "--catalog", own).objects[1]["release"] == "2027-02-27"
    assert catalog.verify(own)


@pytest.mark.parametrize(
    ("site", "arguments", "said"),
    [
        ("", [IDS[0], "--start", "31/01/2027"], "like 2027-01-31"),
        ("", [IDS[0], "--start", "2027-02-30"], "2027-02-30 is no date"),
        ("", [IDS[0], IDS[4], "--start", "2027-01-31"], f"no chart with the id '{IDS[4]}'"),
        ("", [IDS[0], IDS[0], "--start", "2027-01-31"], "named twice"),
        ("", [IDS[0], IDS[1], "--start", "9999-12-31"], "would be after"),
        ('timezone = "Europe/Pariss"', [IDS[0], "--start", "2027-01-31"], "did you mean Europe/Paris?"),
        ('titel = "Mine"', [IDS[0], "--start", "2027-01-31"], "has no key 'titel'"),
        ("title = 5", [IDS[0], "--start", "2027-01-31"], "must be text"),
    ],
)
def test_a_bad_setting_names_its_cause_and_changes_nothing(own, cli, tmp_path, site, arguments, said):
    set_site(own, site)
    before = (own / "charts.jsonl").read_bytes()
    ran = cli("catalog", "schedule", *arguments, "--catalog", own)
    assert (ran.code, said in ran.err, (own / "charts.jsonl").read_bytes()) == (2, True, before)
    if site:
        assert (cli("site", "out", "--catalog", own).code, (tmp_path / "out").exists()) == (2, False)
        assert not catalog.verify(own)


def test_a_change_that_does_not_hold_is_not_served_and_is_told_once(own):
    told = []
    live = LiveCatalog(catalog.Catalog(own), None, told.append)
    files = {name: (own / name).read_text() for name in ("charts.jsonl", "pins.sha256")}
    line = AMBIGUOUS.to_dict() | {"id": IDS[4], "code": AMBIGUOUS.code, "grade": "easy"}
    for name, added in zip(files, (json.dumps(line), ids.fingerprint_line(IDS[4], AMBIGUOUS))):
        (own / name).write_text(f"{files[name]}{added}\n")
    for _ in range(2):
        live.look()
    for name, content in files.items():
        (own / name).write_text(content.split("\n", 1)[1])
    live.look()
    assert [each.split(": ", 1)[1] for each in told] == [
        f"{IDS[4]}: ambiguous",
        f"players know {IDS[0]}, and it is no longer in the catalog; if you mean that, start the server again",
    ]
    assert [card.id for card in live.edition().cards] == IDS[:4]


def test_the_front_page_its_filters_and_a_chart_added_while_serving(own, serve, visit, check_access):
    set_site(own, f'title = "{MARKUP}"\nintro = "One {MARKUP}\\n\\nTwo"')
    catalog.release(own, IDS[:2])
    catalog.schedule(own, [IDS[3], IDS[2]], "2026-06-01", force=True)
    server = serve("--catalog", own)
    page = visit(server.url, permissions=["clipboard-read", "clipboard-write"])
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator(".intro")).to_have_text([f"One {MARKUP}", "Two"])
    expect(page.locator(".today")).to_have_attribute("href", f"#{IDS[2]}")
    page.get_by_label("Tag").select_option(MARKUP)
    intercept(
        page, "**/scores.json", at_first(2, lambda route: route.fulfill(status=202, headers={"Retry-After": "0"}))
    )
    with page.expect_response(lambda reply: reply.url.endswith("/scores.json") and reply.status == 200):
        click(page, "Easiest first")
    by_score = sorted((2, 3), key=lambda at: gempin.explain(CHARTS[at]).score)
    for place, at in enumerate([*by_score, 0]):
        expect(page.locator(".card:visible").nth(place)).to_have_attribute("href", f"#{IDS[at]}")
    check_access(page)
    page.goto(f"{server.url}#today")
    page.wait_for_selector(".board")
    solve_by_keys(page, CHARTS[2])
    expect(page.get_by_role("link", name="Next chart")).to_have_attribute("href", f"#{IDS[0]}")
    page.get_by_role("button", name="Copy my time").press("Enter")
    expect(page.locator(".copied")).to_contain_text("Copied")
    line = page.evaluate("navigator.clipboard.readText()")
    assert (line.startswith(f"{MARKUP}, Gyokuseki, Tue 2 Jun 2026 (4×4): solved in 0:"), line.split()[-1]) == (
        True,
        f"{server.url}#{IDS[2]}",
    )
    catalog.add(own, [CHARTS[4]])
    catalog.release(own, IDS[4])
    wait_for(lambda: IDS[4] in httpx2.get(f"{server.url}charts.json", trust_env=False).text)
    page.goto(f"{server.url}#{IDS[4]}")
    expect(page.locator("#place")).to_contain_text("No. 5")


def test_framing_is_forbidden_unless_it_is_allowed(serve, cli):
    for arguments, allowed in (
        ([], "'none'"),
        (["--allow-embedding", "https://blog.example/"], "https://blog.example"),
    ):
        policy = httpx2.get(serve(*arguments).url, trust_env=False).headers["Content-Security-Policy"]
        assert policy.endswith(f"frame-ancestors {allowed}")
    for origin in ("*", "blog.example", "https://a.example/post", "https://a.example; script-src *"):
        assert cli("serve", "--allow-embedding", origin).code == 2


def test_a_play_test_takes_what_is_out_unless_asked_and_keeps_nothing(own, cli, clock, tmp_path, monkeypatch):
    catalog.schedule(own, IDS[:2], "today", undated="hold")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    shown = []
    monkeypatch.setattr(http, "serve", lambda app, *_: shown.append(TestClient(app).get("/charts.json").json()))
    for arguments in ([own], [own, "--unreleased"], ["--catalog", own, "--unreleased"], [IDS[1], "--catalog", own]):
        assert "no times are kept" in cli("serve", *arguments, "--port", 0).err
    assert [[chart["id"] for chart in data["charts"]] for data in shown] == [IDS[:1], IDS[:4], IDS[:4], [IDS[1]]]
    assert not (tmp_path / "data").exists()


def test_no_time_from_a_play_test_or_from_before_its_day_is_a_public_record(own, clock, cli, tmp_path):
    [window] = catalog.add(own, [MARKER])
    log = solving_log(MARKER)

    def solve(player, seconds, starter, finisher=None):
        token = starter.start(routes.Start(player, window.id))["attempt"]
        clock.now += seconds
        return (finisher or starter).finish(routes.Finish(player, token, log), clock.now)["is_best"]

    def referee(**options):
        return Referee(Edition.of(catalog.Catalog(own), date(2027, 1, 11)), records, clock.time, **options)

    with closing(Records(tmp_path / "db")) as records:
        assert solve("early", 10, referee())
        catalog.schedule(own, window.id, "tomorrow", undated="hold")
        clock.pass_days(1)
        assert solve("tester", 20, referee(is_play_test=True))
        assert not solve("tester with an unsent finish", 25, referee(is_play_test=True), referee())
        assert referee().bests() == {}
        assert solve("player", 30, referee())
        assert [each.bests()[window.id]["millis"] for each in (referee(), referee(is_play_test=True))] == [
            30_000,
            20_000,
        ]
    listed = cli("records", "list", "--all", "--records", tmp_path / "db").out.splitlines()
    assert [line.endswith("(play-test)") for line in listed] == [False, True, True, False]


@pytest.mark.parametrize("folder", ["own", ".", "own/../own"])
def test_a_site_is_not_written_where_a_catalog_would_be_uploaded_with_it(own, cli, folder):
    ran = cli("site", folder, "--catalog", own)
    assert (ran.code, "would be published too" in ran.err, list(own.parent.rglob("index.html"))) == (2, True, [])
