import json
import re
import signal
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2
import pytest
from starlette.testclient import TestClient

import catalog
import marker
from catalog.entry import Entry
from chartkit.games import kit_of
from gempin.record_store import Records, RecordsError
from gempin.web.atlas import server
from gempin.web.atlas.edition import Edition
from gempin.web.atlas.referee import LEAST_SECONDS, Referee
from gempin.web.atlas.server import make_app
from gempin.web.common import replays
from gempin.web.common.http import MAX_BODY, listen
from tests.support.browser import solving_log
from tests.support.helpers import MARKER

CHART = catalog.load("marker-4x4-001")
PLAYER = "player-0123456789"


LOG = solving_log(CHART)


class Desk:
    """The server's routes, with a clock that the test turns."""

    def __init__(self, path, chart=CHART):
        self.now = 1_000_000.0
        self.records = Records(path)
        cards = [Entry(CHART.id, chart, "easy")]
        referee = Referee(Edition(cards), self.records, lambda: self.now)
        self.client = TestClient(make_app(lambda: Edition(cards), referee, server.RateLimit(lambda: self.now)))

    def post(self, route, player=PLAYER, **body):
        return self.client.post(
            f"/api/{route}",
            content=json.dumps({"player": player, **body}),
            headers={"Content-Type": "application/json"},
        )

    def start(self, player=PLAYER):
        return self.post("start", player, chart=CHART.id).json()["attempt"]

    def solve(self, seconds, player=PLAYER, log=LOG, between=lambda: None):
        self.attempt = self.start(player)
        between()
        self.now += seconds
        return self.post("finish", player, attempt=self.attempt, log=log).json()

    def best(self):
        return self.client.get("/api/records").json()["records"].get(CHART.id)


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path / "records.sqlite3")
    yield desk
    desk.records.close()


def test_the_server_times_a_solve_and_stops_before_the_nickname(desk):
    assert desk.solve(12.345) == {
        "verified": True,
        "reason": None,
        "message": None,
        "millis": 12345,
        "is_best": True,
        "best": {"millis": 12345, "name": None},
    }
    desk.now += 100
    desk.post("name", attempt=desk.attempt, name="  <b>Zoe\u0308</b>\n")
    assert desk.best() == {"millis": 12345, "name": "<b>Zoë</b>"}


def test_only_a_faster_time_takes_the_record(desk):
    verdicts = [desk.solve(seconds, f"{PLAYER}{order}") for order, seconds in enumerate((10, 11, 10, 9))]
    assert [(each["verified"], each["is_best"]) for each in verdicts] == [
        (True, True),
        (True, False),
        (True, False),
        (True, True),
    ]


@pytest.mark.parametrize(
    ("seconds", "log", "reason"),
    [
        (10, LOG[:-1], "unsolved"),
        (10, [["hint"], *LOG], "hinted"),
        (0.9, LOG, "too-fast"),
        (10, [["tap", CHART.open_panes[0]], ["undo"]] * 100 + LOG, "too-fast"),
        (-5, LOG, "too-fast"),
        (24 * 3600 + 1, LOG, "expired"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_finish_that_does_not_count(desk, seconds, log, reason):
    verdict = desk.solve(seconds, log=log)
    assert not verdict["verified"]
    assert verdict["reason"] == reason
    assert desk.best() is None
    assert desk.post("name", attempt=desk.attempt, name="Quartz").status_code == 409


def test_a_start_that_reached_the_server_late_is_not_blamed_on_the_player(desk):
    verdict = desk.post("finish", attempt=desk.start(), log=LOG, millis=30_000).json()
    assert (verdict["verified"], verdict["reason"], "person" in verdict["message"]) == (False, "late-start", False)


def test_a_checked_attempt_does_not_count(tmp_path):
    chart = catalog.load("gyoku-4x4-001")
    game = kit_of(chart).game(chart)
    game.check()
    while not game.solved:
        game.follow(kit_of(chart).game.replay(chart, game.log).game.hint())
    assert Desk(tmp_path / "records.sqlite3", chart).solve(60, log=game.log)["reason"] == "checked"


def test_the_server_remembers_a_hint_that_the_log_leaves_out(desk):
    hints = []
    verdict = desk.solve(10, between=lambda: hints.append(desk.post("hint", code=CHART.code, log=[]).json()))
    assert (hints[0]["kind"], verdict["reason"]) == ("step", "hinted")
    desk.post("hint", f"{PLAYER}2", code=CHART.code, log=[])
    assert desk.solve(10, f"{PLAYER}2")["reason"] == "second-attempt"


def test_opening_a_chart_again_spoils_both_attempts_for_good(desk):
    assert desk.solve(10, between=desk.start)["reason"] == "resumed"
    stale = desk.attempt
    desk.now += 10**7
    assert desk.solve(10)["reason"] == "second-attempt"
    assert desk.post("finish", attempt=stale, log=LOG).json()["reason"] == "unknown-attempt"


def test_the_same_finish_again_is_harmless_and_another_is_refused(desk):
    first = desk.solve(10)
    desk.now += 50
    assert desk.post("finish", attempt=desk.attempt, log=LOG).json() == first
    assert desk.post("finish", attempt=desk.attempt, log=LOG[::-1]).json()["reason"] == "used-attempt"
    assert desk.post("finish", f"{PLAYER}2", attempt=desk.attempt, log=LOG).status_code == 404
    assert len(desk.records.all()) == 1


@pytest.mark.parametrize(("own", "recorded"), [(1, 10_000), (12_000, 12_000)])
def test_the_browsers_clock_can_only_lengthen_a_time(desk, own, recorded):
    attempt = desk.start()
    desk.now += 10
    assert desk.post("finish", attempt=attempt, log=LOG, millis=own).json()["millis"] == recorded


def test_a_record_belongs_to_an_id_together_with_its_pin(desk):
    desk.solve(10)
    changed = Desk(desk.records.path, MARKER)
    assert changed.best() is None
    assert changed.solve(20, log=solving_log(MARKER))["is_best"]
    assert (desk.best()["millis"], changed.best()["millis"]) == (10_000, 20_000)


@pytest.mark.parametrize(
    "name", ["", "   ", "x" * 25, "a\x1bb", "a\u202eb", "\ud800", "\u200b", "\u3164", None], ids=ascii
)
def test_a_bad_nickname_is_refused(desk, name):
    desk.solve(10)
    assert (desk.post("name", attempt=desk.attempt, name=name).status_code, desk.best()["name"]) == (400, None)


def test_bad_requests_get_a_reason_and_use_up_no_attempt(desk):
    attempt = desk.start()
    as_json = {"Content-Type": "application/json"}
    replies = [
        (desk.client.post("/api/start", content="{}"), 415),
        (desk.client.post("/api/start", content="[" * 10**5, headers=as_json), 400),
        (desk.client.post("/api/start", content=" " * (MAX_BODY + 1), headers=as_json), 413),
        (desk.client.get("/api/start"), 405),
        (desk.client.get("/nothing.js"), 404),
        (desk.post("start", "short", chart=CHART.id), 400),
        (desk.post("start", chart="marker-4x4-999"), 404),
        (desk.post("finish", attempt="unknown", log=LOG), 404),
        (desk.post("finish", attempt=attempt), 400),
        (desk.post("finish", attempt=attempt, log=LOG, millis="1"), 400),
        (desk.post("finish", attempt=attempt, log=[["undo"]] * 20_001), 400),
        (desk.post("hint", code="m4x4_1", log=[]), 400),
    ]
    assert [(reply.status_code, set(reply.json())) for reply, _ in replies] == [
        (s, {"reason", "message"}) for _, s in replies
    ]
    desk.now += 10
    assert desk.post("finish", attempt=attempt, log=LOG).json()["verified"]


@pytest.mark.slow
def test_the_rate_limit_refuses_and_recovers(desk):
    statuses = [desk.client.get("/api/records").status_code for _ in range(server.BURST + 1)]
    desk.now += 1
    assert (set(statuses[:-1]), statuses[-1], desk.client.get("/api/records").status_code) == ({200}, 429, 200)


def test_pages_have_a_strict_policy_and_the_database_no_token_or_address(desk):
    policy = desk.client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert "*" not in policy
    desk.solve(10)
    assert not any(each.encode() in desk.records.path.read_bytes() for each in (PLAYER, desk.attempt, "testclient"))


def test_the_operator_lists_and_removes_records(desk, cli):
    for order, seconds in enumerate((20, 10)):
        desk.solve(seconds, f"{PLAYER}{order}")
    where = "--records", desk.records.path
    [best] = cli("records", "list", "--json", *where).objects
    assert (best["millis"], len(cli("records", "list", CHART.id, "--all", *where).out.splitlines())) == (10_000, 2)
    assert [cli("records", "remove", best["number"], *where).code for _ in range(2)] == [0, 2]
    assert desk.best()["millis"] == 20_000


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version = 3", "newer"), ("application_id = 7", "another program")]
)
def test_a_newer_or_foreign_database_is_left_alone(desk, pragma, cause):
    with closing(sqlite3.connect(desk.records.path)) as db:
        db.execute(f"PRAGMA {pragma}")
    before = desk.records.path.read_bytes()
    with pytest.raises(RecordsError, match=cause):
        Records(desk.records.path)
    assert desk.records.path.read_bytes() == before


def test_50_finishes_at_once_leave_the_fastest_and_a_kill_loses_none(server):
    with httpx2.Client(base_url=f"{server.url}api/", trust_env=False, timeout=60) as client:

        def post(route, order, **body):
            return client.post(route, json={"player": f"{PLAYER}{order}", **body}).json()

        attempts = [post("start", order, chart=CHART.id)["attempt"] for order in range(51)]
        server.backdate_attempts(LEAST_SECONDS)
        with ThreadPoolExecutor(50) as threads:
            verdicts = list(
                threads.map(lambda order: post("finish", order, attempt=attempts[order], log=LOG), range(50))
            )
        server.kill()
        server.start()
        times = sorted(verdict["millis"] for verdict in verdicts if verdict["verified"])
        assert (len(times), client.get("records").json()["records"][CHART.id]["millis"]) == (50, times[0])
        with closing(Records(server.records)) as records:
            assert [record.millis for record in records.all()] == times
        assert post("finish", 50, attempt=attempts[50], log=LOG)["verified"]


def test_a_port_in_use_is_an_error_and_ctrl_c_stops_the_server(server, cli):
    ran = cli("serve", "--port", server.url.split(":")[-1].strip("/"), "--records", "other.sqlite3")
    assert ran.code == 2
    assert "cannot listen" in ran.err
    assert httpx2.get(server.url, trust_env=False).status_code == 200
    server.process.send_signal(signal.SIGINT)
    server.process.communicate(timeout=60)
    assert server.process.returncode == 130


def test_the_database_waits_for_the_disk(desk):
    with desk.records.transaction() as db:
        assert [db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("synchronous", "fullfsync")] == [3, 1]


def test_a_small_reply_is_not_held_back():
    listener, _ = listen("127.0.0.1", 0)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as connection:
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize(("header", "status"), [("{}", 304), ("W/{}", 304), ('"a", W/{}', 304), ('W/"a"', 200)])
def test_a_known_tag_spares_the_file(desk, header, status):
    known = header.format(desk.client.get("/").headers["ETag"])
    assert desk.client.get("/", headers={"If-None-Match": known}).status_code == status


def test_only_what_has_a_version_in_its_address_is_cached_for_good(desk):
    page = desk.client.get("/")
    script = desk.client.get(address := re.search(r'src="(.*?main.js)"', page.text)[1])
    assert (page.headers["Cache-Control"], "immutable" in script.headers["Cache-Control"]) == ("no-cache", True)
    assert desk.client.get(re.sub(r"assets/\w+", "assets/0123456789", address)).status_code == 404


def test_a_step_comes_with_its_marks_and_the_old_hint_keeps_its_keys(desk):
    hint, step = (desk.post(route, code=CHART.code, log=[]).json() for route in ("hint", "step"))
    assert set(hint) == {"kind", "text", "cells", "targets", "marks"}
    assert step["notes"] == step["step"]["marks"] != []


@pytest.mark.parametrize("route", ["hint", "step"])
def test_a_hint_that_timed_out_costs_nothing(desk, monkeypatch, route):
    monkeypatch.setattr(replays, "HINT_SECONDS", 1e-9)
    kinds = []
    verdict = desk.solve(10, between=lambda: kinds.append(desk.post(route, code=CHART.code, log=[]).json()["kind"]))
    assert (kinds, verdict["reason"]) == (["timeout"], None)


def test_slow_hints_keep_no_other_waiting(desk, monkeypatch):
    slow, release, reasoner = threading.Semaphore(0), threading.Event(), marker.Game._reasoner_type

    def held(chart):
        if chart == MARKER:
            slow.release()
            assert release.wait(60)
        return reasoner(chart)

    monkeypatch.setattr(marker.Game, "_reasoner_type", held)
    with desk.client, ThreadPoolExecutor(3) as threads:
        waiting = [threads.submit(desk.post, "hint", code=MARKER.code, log=[]) for _ in range(3)]
        assert all(slow.acquire(timeout=20) for _ in waiting)
        assert desk.post("hint", code=CHART.code, log=[]).json()["kind"] == "step"
        assert not any(each.done() for each in waiting)
        release.set()


def test_a_holder_and_nobody_else_can_sign_long_after(desk):
    desk.solve(10)
    desk.now += 10**8
    assert desk.post("start", chart=CHART.id).json()["own"] == {"millis": 10_000, "name": None}
    assert desk.post("name", f"{PLAYER}2", chart=CHART.id, name="Flint").status_code == 409
    assert desk.post("name", chart=CHART.id, name="Quartz").json()["best"]["name"] == "Quartz"


def test_scores_are_worked_out_in_the_background_and_once(monkeypatch):
    may_go_on, scored = threading.Event(), []

    def held_back(card):
        assert may_go_on.wait(30)
        scored.append(card.chart)
        return 7

    monkeypatch.setattr("gempin.web.atlas.server.score_of_card", held_back)
    monkeypatch.setattr("gempin.web.atlas.server.SCORES_WAIT", 0.01)
    edition = Edition([Entry(CHART.id, CHART, "easy")])
    with closing(Records(None)) as records, TestClient(make_app(lambda: edition, Referee(edition, records))) as web:
        assert [web.get(path).status_code for path in ("/scores.json", "/charts.json", "/scores.json")] == [
            202,
            200,
            202,
        ]
        may_go_on.set()
        while (reply := web.get("/scores.json")).status_code == 202:
            pass
    assert (reply.json(), scored) == ({CHART.code: 7}, [CHART])
