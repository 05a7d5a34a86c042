"""Whatever an editor does to a catalog, all that publishes shows just the charts that a simple model says are out."""

import json
import os
import random
import subprocess
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date, timedelta

import pytest
from starlette.testclient import TestClient

import catalog
import gempin
from catalog.days import WEEKDAYS
from gempin.composing import weeks
from gempin.record_store import Records
from gempin.web.atlas import site_folder
from gempin.web.atlas.live_catalog import LiveCatalog
from gempin.web.atlas.rate_limit import RateLimit
from gempin.web.atlas.referee import Referee
from gempin.web.atlas.server import make_app
from tests.support.helpers import git

RUNS = int(os.environ.get("GEMPIN_RANDOM_RUNS", 4))
STEPS = 20


@dataclass
class Known:
    """What the model knows of a chart."""

    day: date | None = None
    released: bool = False
    retired: bool = False
    was_out: bool = False
    """When it was retired."""
    correction: str | None = None


class Editor:
    """Each step does one thing to the catalog, and the same to the model. Charts go by their codes, as ids may move."""

    def __init__(self, folder, clock, rng):
        self.folder, self.clock, self.rng = folder, clock, rng
        self.spare = rng.sample(catalog.charts("gyoku", 4, "easy") + catalog.charts("marker", 4, "easy"), 42)
        self.known, self.is_calendar, self.today = {}, False, date(2027, 1, 10)

    def is_out(self, code):
        chart = self.known[code]
        if not self.is_calendar:
            return True
        if chart.retired:
            return chart.was_out
        return chart.day <= self.today if chart.day else chart.released

    def ids(self):
        return {entry.chart.code: entry.id for entry in catalog.Catalog(self.folder).entries(retired=True)}

    def pick(self, wanted=lambda chart: not chart.retired):
        return self.rng.choice([code for code, chart in self.known.items() if wanted(chart)] or [None])

    def new_chart(self):
        return self.spare.pop()

    def add(self):
        [added] = catalog.add(self.folder, [self.new_chart()])
        self.known[added.chart.code] = Known()

    def compose(self):
        part = {"game": "gyoku", "size": 5, "count": 1, "grade": "easy", "tags": [str(len(self.known))]}
        [chart] = gempin.compose({"part": [part]}, seed=self.rng.getrandbits(53), into=self.folder)
        self.known[chart.code] = Known()

    def fill_days(self):
        first, force = self.today + timedelta(self.rng.randint(-2, 2)), self.rng.random() < 0.3
        days = [first + timedelta(offset) for offset in range(3)]
        taken = {chart.day for code, chart in self.known.items() if code[0] == "g" and not chart.retired}
        recipe, made = {"part": [{"game": "gyoku", "size": 5, "grade": "easy", "days": WEEKDAYS}]}, []
        asked = {"dates": (days[0], days[-1]), "force": force, "seed": self.rng.getrandbits(53)}
        gempin.compose(recipe, into=self.folder, on_chart=made.append, **asked)
        assert [each.release for each in made] == [d for d in days if d not in taken and (force or d >= self.today)]
        self.known |= {each.chart.code: Known(each.release) for each in made}
        self.is_calendar |= bool(made)

    def swap(self):
        first, second = self.pick(), self.pick()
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

    def schedule(self):
        code, force = self.pick(lambda _: True), self.rng.random() < 0.4
        chart, day = self.known[code], self.today + timedelta(self.rng.randint(-2, 4))
        needs_force = day != chart.day and (day < self.today or (chart.day and self.is_out(code)))
        if chart.retired or (needs_force and not force):
            with pytest.raises((ValueError, catalog.CatalogError)):
                catalog.schedule(self.folder, self.ids()[code], day, force=force)
        else:
            catalog.schedule(self.folder, self.ids()[code], day, force=force)
            self.dated(code, day)

    def dated(self, code, day):
        self.is_calendar = True
        self.known[code].day, self.known[code].released = day, False
        self.known[code].was_out &= bool(day and day <= self.today)
        for other, chart in self.known.items():
            if chart.correction == code:
                self.dated(other, day)

    def release(self):
        if code := self.pick(lambda chart: not chart.retired and not chart.day):
            catalog.release(self.folder, self.ids()[code])
            self.known[code].released = True

    def retire(self):
        if code := self.pick():
            catalog.retire(self.folder, self.ids()[code])
            self.retired(code)

    def retired(self, code):
        chart = self.known[code]
        chart.was_out, chart.retired = self.is_out(code) if self.is_calendar else chart.released, True

    def replace(self):
        if code := self.pick():
            self.replaced(code, catalog.replace(self.folder, self.ids()[code], self.new_chart()).chart.code)

    def replaced(self, code, correction):
        self.known[correction] = Known(self.known[code].day, self.known[code].released)
        self.retired(code)
        self.known[code].correction = correction

    def restore(self):
        if code := self.pick(lambda chart: chart.retired):
            catalog.restore(self.folder, self.ids()[code])
            chart = self.known[code]
            day = chart.day if chart.was_out or (chart.day and chart.day > self.today) else None
            self.known[code] = Known(day, chart.was_out and not day)

    def pass_days(self):
        days = self.rng.randint(1, 3)
        self.clock.pass_days(days)
        self.today += timedelta(days)

    def rebase(self):
        """One branch puts a chart off while the other corrects or retires it. Both add charts."""
        if not (code := self.pick()):
            return
        chart_id, day, correction = self.ids()[code], self.today + timedelta(5), self.new_chart()
        corrects = self.rng.random() < 0.7
        steps = [
            lambda: catalog.schedule(self.folder, chart_id, day, force=True),
            lambda: (
                catalog.replace(self.folder, chart_id, correction)
                if corrects
                else catalog.retire(self.folder, chart_id)
            ),
        ]
        self.rng.shuffle(steps)
        self.commit()
        git(self.folder, "branch", "--force", "side")
        for branch, step in zip(("main", "side"), steps):
            git(self.folder, "checkout", branch)
            step()
            self.add()
            self.commit()
        if self.rng.random() < 0.5:
            with suppress(subprocess.CalledProcessError):
                git(self.folder, "merge", "main")
        catalog.rebase(self.folder, "main")
        self.commit()
        git(self.folder, "checkout", "-B", "main")
        self.dated(code, day)
        if corrects:
            self.replaced(code, correction.code)
        else:
            self.retired(code)

    def commit(self):
        git(self.folder, "add", "--all")
        git(self.folder, "commit", "--allow-empty", "--message", "Change the catalog")


def when_ready(web, name):
    while (reply := web.get(f"/{name}")).status_code == 202:
        pass
    return reply


def named_in(text, ids):
    return {code for code in ids if code in text or ids[code] in text}


@pytest.mark.parametrize("seed", range(RUNS))
@pytest.mark.slow
def test_a_random_editor_never_shows_a_chart_early_nor_hides_one_that_is_out(cli, clock, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(site_folder, "static_files", lambda _: {})  # They are the same for every catalog.
    monkeypatch.setattr(weeks, "SAMPLES", 2)
    monkeypatch.setattr(RateLimit, "allows", lambda *_: True)
    folder, rng = catalog.init(tmp_path / "own", "moss").folder, random.Random(seed)
    with (folder / "catalog.toml").open("a") as settings:
        settings.write('[site]\nurl = "https://moss.example/"\n')
    git(folder, "init", "--initial-branch", "main")
    editor = Editor(folder, clock, rng)
    editor.add()
    live = LiveCatalog(catalog.Catalog(folder), None, print, clock.time)
    steps = ["add", "compose", "release", "retire", "replace", "restore", "rebase", "swap"]
    steps += ["schedule", "pass_days", "fill_days"] * 2
    with closing(Records(None)) as records, TestClient(make_app(live.edition, Referee(live.edition(), records))) as web:
        for step in rng.choices(steps, k=STEPS):
            getattr(editor, step)()
            ids, out = editor.ids(), set(filter(editor.is_out, editor.known))
            live.look()
            listed = {code for code in out if not editor.known[code].retired}
            in_feed = {code for code in listed if editor.known[code].day} or listed
            if rng.random() < 0.2:  # A preview of a later day must leave no trace.
                assert cli("site", "site", "--catalog", folder, "--date", "today+9").code == 0
            assert cli("site", "site", "--catalog", folder).code == 0
            for name, expected in (("charts.json", out), ("scores.json", out), ("feed.xml", in_feed)):
                for text in ((tmp_path / "site" / name).read_text(), when_ready(web, name).text):
                    assert named_in(text, ids) == expected, (step, name)
            files = [path for path in (tmp_path / "site").rglob("*") if path.suffix != ".png"]
            everything = "".join(str(path) + (path.read_text() if path.is_file() else "") for path in files)
            assert named_in(everything, ids) == out, step
            assert {code for code in ids if (tmp_path / "site" / "c" / ids[code]).exists()} == out, step
            pages = {code: web.get(f"/c/{ids[code]}/") for code in ids}
            assert {code for code in ids if pages[code].text != web.get("/c/none/").text} == out, step
            starts = {code: web.post("/api/start", json={"player": "p" * 16, "chart": ids[code]}) for code in ids}
            assert {code for code, reply in starts.items() if reply.status_code != 404} == out, step
            (sheet := tmp_path / "sheet.svg").write_text("")
            dates = rng.choice([[], ["--dates", "today-30..today+30"]])
            cli("print", folder, "--answers", "-o", sheet, *dates)
            assert named_in(sheet.read_text(), ids) == {c for c in listed if editor.known[c].day or not dates}, step


@pytest.mark.parametrize("route", ["its folder", "its file", "its list", "a folder above", "a copy"])
def test_print_takes_only_what_is_out_unless_it_is_asked(cli, clock, tmp_path, route):
    own = catalog.init(tmp_path / "above" / "own", "moss").folder
    ids = [added.id for added in catalog.add(own, catalog.charts("gyoku", 4)[:3])]
    catalog.schedule(own, ids[:2], "today")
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
