"""Whatever an editor does to a catalog, all that publishes shows just the charts that a simple model says are out."""

import json
import os
import subprocess
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import Phase, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from starlette.testclient import TestClient

import catalog
import gempin
from catalog.days import WEEKDAYS
from gempin.composing import weeks
from gempin.record_store import Records
from gempin.web.atlas import site_folder
from gempin.web.atlas.live_catalog import LiveCatalog
from gempin.web.atlas.referee import Referee
from gempin.web.atlas.server import RateLimit, make_app
from tests.support.helpers import git

RUNS = 3 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))
UNDATED = st.sampled_from(["hold", "keep"])
PICK = st.integers(0, 50)
SEED = st.integers(0, 2**40)


@dataclass
class Known:
    """What the model knows of a chart."""

    day: date | None = None
    released: bool = False
    retired: bool = False
    was_out: bool = False
    """When it was retired."""
    correction: str | None = None


class Editor(RuleBasedStateMachine):
    """Each rule does one thing to the catalog, and the same to the model. Charts go by their codes, as ids may move."""

    def __init__(self, root, cli, clock, timezone, hour):
        super().__init__()
        self.cli, self.clock, self.stack = cli, clock, ExitStack()
        # At this hour, the catalog's day is not that of UTC.
        clock.now = (datetime(2027, 1, 10, tzinfo=UTC) + timedelta(hours=hour)).timestamp()
        self.today, self.known, self.is_calendar = date(2027, 1, 10), {}, False
        self.settings = f'[site]\nurl = "https://moss.example/"\ntimezone = "{timezone}"\n'
        self.folder, self.site = self.new_catalog(root / "own", "moss"), root / "site"
        self.spare = {game: catalog.charts(game, 5) for game in ("gyoku", "marker")}
        self.published = {}
        git(self.folder, "init", "--initial-branch", "main")

    def new_catalog(self, folder, prefix):
        with (catalog.init(folder, prefix).folder / "catalog.toml").open("a") as file:
            file.write(self.settings)
        return folder

    @initialize()
    def start(self):
        self.add("gyoku")
        self.add("marker")
        self.start_server()
        referee = Referee(self.live.edition(), self.stack.enter_context(closing(Records(None))))
        self.web = self.stack.enter_context(TestClient(make_app(lambda: self.live.edition(), referee)))

    def start_server(self):
        self.live = LiveCatalog(catalog.Catalog(self.folder), None, print, self.clock.time)

    def teardown(self):
        self.stack.close()

    def is_out(self, code):
        chart = self.known[code]
        if not self.is_calendar:
            return True
        if chart.retired:
            return chart.was_out
        return chart.day <= self.today if chart.day else chart.released

    def ids(self):
        return {entry.chart.code: entry.id for entry in catalog.Catalog(self.folder).entries(retired=True)}

    def pick(self, order, wanted=lambda chart: not chart.retired):
        codes = [code for code, chart in self.known.items() if wanted(chart)]
        return codes[order % len(codes)] if codes else None

    def like(self, code):
        return self.spare["gyoku" if code[0] == "g" else "marker"].pop(0)

    def commit(self):
        git(self.folder, "add", "--all")
        git(self.folder, "commit", "--allow-empty", "--message", "Change the catalog")

    def becomes_calendar(self, undated):
        for chart in self.known.values() if undated == "keep" and not self.is_calendar else ():
            chart.released = chart.was_out = True
        self.is_calendar = True

    def leads_to(self, chart, code):
        return bool(chart.correction) and (
            chart.correction == code or self.leads_to(self.known[chart.correction], code)
        )

    def dated(self, code, day):
        chart = self.known[code]
        chart.day, chart.released = day, False
        chart.was_out &= bool(day and day <= self.today)
        for other in (other for other in self.known if self.known[other].correction == code):
            self.dated(other, day)

    def retired(self, code):
        chart = self.known[code]
        chart.was_out, chart.retired = self.is_out(code) if self.is_calendar else chart.released, True

    def replaced(self, code, correction):
        self.known[correction] = Known(self.known[code].day, self.known[code].released)
        self.retired(code)
        self.known[code].correction = correction

    @rule(game=st.sampled_from(["gyoku", "marker"]))
    def add(self, game):
        [added] = catalog.add(self.folder, [self.like(game)])
        self.known[added.chart.code] = Known()

    @rule(offset=st.integers(-2, 2), force=st.booleans(), seed=SEED, undated=UNDATED)
    def fill_days(self, offset, force, seed, undated):
        days = [self.today + timedelta(offset + each) for each in range(3)]
        taken = {chart.day for code, chart in self.known.items() if code[0] == "g" and not chart.retired}
        recipe, made = {"part": [{"game": "gyoku", "size": 6, "grade": "easy", "days": WEEKDAYS}]}, []
        asked = {"dates": (days[0], days[-1]), "force": force, "seed": seed, "undated": undated}
        gempin.compose(recipe, into=self.folder, on_chart=made.append, **asked)
        assert [each.release for each in made] == [d for d in days if d not in taken and (force or d >= self.today)]
        if made:
            self.becomes_calendar(undated)
        self.known |= {each.chart.code: Known(each.release) for each in made}

    @rule(first=PICK, second=PICK)
    def swap(self, first, second):
        first, second = self.pick(first), self.pick(second)
        if not first or first == second:
            return
        days, ids = (self.known[first].day, self.known[second].day), self.ids()
        if self.is_out(first) or self.is_out(second) or not any(days):
            with pytest.raises(catalog.CatalogError):
                catalog.swap(self.folder, ids[first], ids[second])
        else:
            catalog.swap(self.folder, ids[first], ids[second])
            self.dated(first, days[1])
            self.dated(second, days[0])

    @rule(order=PICK, offset=st.integers(-2, 4), force=st.booleans(), undated=UNDATED)
    def schedule(self, order, offset, force, undated):
        code = self.pick(order, lambda _: True)
        chart, day = self.known[code], self.today + timedelta(offset)
        needs_force = day != chart.day and (day < self.today or (chart.day and self.is_out(code)))
        if chart.retired or (needs_force and not force):
            with pytest.raises((ValueError, catalog.CatalogError)):
                catalog.schedule(self.folder, self.ids()[code], day, force=force, undated=undated)
            return
        catalog.schedule(self.folder, self.ids()[code], day, force=force, undated=undated)
        # A chart that it corrects was out until now, and moves with it.
        for older in self.known.values() if not self.is_calendar else ():
            older.was_out |= self.leads_to(older, code)
        self.becomes_calendar(undated)
        self.dated(code, day)

    @rule(order=PICK)
    def release(self, order):
        if code := self.pick(order, lambda chart: not chart.retired and not chart.day):
            catalog.release(self.folder, self.ids()[code])
            self.known[code].released = True

    @rule(order=PICK)
    def retire(self, order):
        if code := self.pick(order):
            catalog.retire(self.folder, self.ids()[code])
            self.retired(code)

    @rule(order=PICK)
    def replace(self, order):
        if code := self.pick(order):
            self.replaced(code, catalog.replace(self.folder, self.ids()[code], self.like(code)).chart.code)

    @rule(order=PICK)
    def restore(self, order):
        if code := self.pick(order, lambda chart: chart.retired):
            catalog.restore(self.folder, self.ids()[code])
            chart = self.known[code]
            day = chart.day if chart.was_out or (chart.day and chart.day > self.today) else None
            self.known[code] = Known(day, chart.was_out and not day)

    @rule(days=st.integers(1, 3))
    def pass_days(self, days):
        self.clock.pass_days(days)
        self.today += timedelta(days)

    def on_branch(self, name, *steps):
        git(self.folder, "checkout", name)
        for step in steps:
            step()
        self.commit()

    def fork(self):
        self.commit()
        git(self.folder, "branch", "--force", "side")

    def join(self, merges):
        git(self.folder, "checkout", "side")
        with suppress(subprocess.CalledProcessError):
            git(self.folder, "merge", "main" if merges else "side")
        catalog.rebase(self.folder, "main")
        self.commit()
        git(self.folder, "checkout", "-B", "main")

    @rule(order=PICK, corrects=st.booleans(), main_dates=st.booleans(), merges=st.booleans(), late=st.integers(0, 3))
    def work_on_two_branches(self, order, corrects, main_dates, merges, late):
        """One branch dates a chart while the other corrects or retires it. Both add charts, and days may pass."""
        if not (self.is_calendar and (code := self.pick(order))):
            return
        chart_id, day, correction = self.ids()[code], self.today + timedelta(2), self.like(code)
        steps = [
            lambda: (
                catalog.replace(self.folder, chart_id, correction)
                if corrects
                else catalog.retire(self.folder, chart_id)
            ),
            lambda: catalog.schedule(self.folder, chart_id, day, force=True),
        ]
        self.fork()
        for branch, step in zip(("side", "main") if main_dates else ("main", "side"), steps):
            self.on_branch(branch, step, lambda: self.add("marker"))
        self.pass_days(late)
        self.join(merges)
        # The public knows main alone. What was out there keeps its link, and what it retired unseen stays so.
        was_out = self.known[code].was_out
        if not main_dates:
            self.pass_days(-late)
            was_out = self.is_out(code)
            self.pass_days(late)
        self.dated(code, day)
        self.replaced(code, correction.code) if corrects else self.retired(code)
        self.known[code].was_out &= main_dates or was_out

    @rule(order=PICK, merges=st.booleans())
    def revert_a_date_between_two_rebases(self, order, merges):
        if not (self.is_calendar and (code := self.pick(order, lambda chart: not chart.retired))) or self.is_out(code):
            return
        self.fork()
        self.on_branch("main", lambda: catalog.schedule(self.folder, self.ids()[code], "today"))
        self.on_branch("side", lambda: self.add("marker"), lambda: catalog.rebase(self.folder, "main"))
        self.on_branch("main", lambda: git(self.folder, "revert", "--no-commit", "HEAD"))
        self.join(merges)

    @rule()
    def lose_a_published_chart(self):
        self.commit()
        for chart in (self.like("gyoku"), self.like("gyoku")):
            [added] = catalog.add(self.folder, [chart])
            catalog.release(self.folder, added.id)
            ran = self.cli("site", self.site, "--catalog", self.folder)
            git(self.folder, "checkout", ".")
        assert (ran.code, "another chart" in ran.err, chart.code in (self.site / "charts.json").read_text()) == (
            1,
            True,
            False,
        )
        assert self.cli("site", self.site, "--catalog", self.folder, "--force").code == 0

    @rule(to=st.sampled_from(["json", "prompt", "text", "code", "penpa", "janko", "list", "file"]))
    def carry_to_another_catalog(self, to):
        other = self.new_catalog(self.site.with_name(f"other-{len(list(self.site.parent.iterdir()))}"), "fern")
        if to == "list":
            text = self.cli("catalog", "list", "--retired", "--json", "--catalog", self.folder).out
        else:
            text = self.cli("convert", self.folder / "charts.jsonl", "--to", "json" if to == "file" else to).out
        self.cli(
            "catalog", "add", self.folder / "charts.jsonl" if to == "file" else "-", "--catalog", other, stdin=text
        )
        there = {entry.chart.code: entry for entry in catalog.Catalog(other).entries()}
        listed = {code for code, chart in self.known.items() if not chart.retired}
        assert {code for code in there if there[code].state == "out"} <= set(filter(self.is_out, listed))
        if to in ("json", "prompt", "list", "file"):
            expected = {code: (self.known[code].day, self.is_out(code)) for code in listed}
            assert {code: (entry.release, entry.state == "out") for code, entry in there.items()} == expected

    @rule()
    def preview(self):
        ran = self.cli("site", self.site, "--catalog", self.folder, "--date", "today+9")
        assert ran.code == (2 if self.is_calendar else 0)

    @invariant()
    def all_that_publishes_shows_just_what_is_out(self):
        ids, out = self.ids(), set(filter(self.is_out, self.known))
        assert {code: ids[code] for code in self.published} == self.published
        # The model withdraws a chart only where a rule asks for that. Even then, a site must be told.
        is_withdrawn = self.site.exists() and not named_in((self.site / "charts.json").read_text(), ids) <= out
        assert self.cli("site", self.site, "--catalog", self.folder).code == is_withdrawn
        if is_withdrawn:
            assert self.cli("site", self.site, "--catalog", self.folder, "--force").code == 0
            self.start_server()
        self.published |= {code: ids[code] for code in out}
        self.live.look()
        listed = {code for code in out if not self.known[code].retired}
        in_feed = {code for code in listed if self.known[code].day} or listed
        for name, expected in (("charts.json", out), ("scores.json", out), ("feed.xml", in_feed)):
            for text in ((self.site / name).read_text(), when_ready(self.web, name).text):
                assert named_in(text, ids) == expected, name
        files = [path for path in self.site.rglob("*") if path.suffix != ".png"]
        assert named_in("".join(str(path) + (path.read_text() if path.is_file() else "") for path in files), ids) == out
        assert {code for code in ids if self.web.get(f"/c/{ids[code]}/").text != self.web.get("/c/none/").text} == out
        starts = {code: self.web.post("/api/start", json={"player": "p" * 16, "chart": ids[code]}) for code in ids}
        assert {code for code, reply in starts.items() if reply.status_code != 404} == out

    @rule(by_dates=st.booleans())
    def print_it(self, by_dates):
        (sheet := Path("sheet.svg")).write_text("")
        self.cli("print", self.folder, "--answers", "-o", sheet, *["--dates", "today-99..today+99"] * by_dates)
        listed = {code for code, chart in self.known.items() if not chart.retired and (chart.day or not by_dates)}
        assert named_in(sheet.read_text(), self.ids()) == set(filter(self.is_out, listed))


def when_ready(web, name):
    while (reply := web.get(f"/{name}")).status_code == 202:
        pass
    return reply


def named_in(text, ids):
    return {code for code in ids if code in text or ids[code] in text}


@pytest.mark.parametrize(("timezone", "hour"), [("America/Los_Angeles", 25), ("Asia/Tokyo", -2)])
@pytest.mark.slow
def test_a_random_editor_never_shows_a_chart_early_nor_hides_one_that_is_out(
    cli, clock, tmp_path_factory, monkeypatch, timezone, hour
):
    monkeypatch.setattr(site_folder, "static_files", lambda _: {})  # They are the same for every catalog.
    monkeypatch.setattr(weeks, "SAMPLES", 2)
    monkeypatch.setattr(RateLimit, "allows", lambda *_: True)
    run_state_machine_as_test(
        lambda: Editor(tmp_path_factory.mktemp("editor"), cli, clock, timezone, hour),
        settings=settings(max_examples=RUNS, stateful_step_count=20, phases=[Phase.generate]),
    )


@pytest.mark.parametrize("route", ["its folder", "its file", "its list", "a folder above", "a copy"])
def test_print_takes_only_what_is_out_unless_it_is_asked(cli, clock, tmp_path, route):
    own = catalog.init(tmp_path / "above" / "own", "moss").folder
    ids = [added.id for added in catalog.add(own, catalog.charts("gyoku", 4)[:3])]
    catalog.schedule(own, ids[:2], "today", undated="hold")
    source = {"its folder": own, "its file": own / "charts.jsonl", "its list": "-", "a folder above": "above"}.get(
        route, "c.json"
    )
    cli("convert", own, "--to", "json", "-o", "c.json")
    listed = cli("catalog", "list", "--json", "--catalog", own).out

    def printed(folder, *arguments):
        ran = cli("print", *arguments, "--each", folder, stdin=listed)
        return sorted(path.stem for path in (tmp_path / folder).iterdir()), "2 charts are left out" in ran.err

    assert printed("a", source) == (ids[:1], True)
    assert printed("b", source, "--unreleased") == (ids, False)
    assert printed("c", *ids[1:], "--catalog", own) == (ids[1:], False)
    assert "2 charts are left out" in gempin.print_charts(catalog.Catalog(own), "d.svg")[0]
    assert json.loads(listed.splitlines()[1])["state"] == "due"
