"""What has changed in a catalog, and the edges at which a chart could change, vanish or come out early."""

import errno
import json
import re
import shutil
import subprocess
from datetime import date
from pathlib import Path

import feedparser
import pytest
from markdown_it import MarkdownIt
from starlette.testclient import TestClient

import catalog
import gempin
from catalog import store
from gempin.web.atlas.live_catalog import LiveCatalog
from tests.support.helpers import GYOKU, MARKER, ROOT, git

CHARTS = catalog.charts("gyoku", 5)


def moss(number):
    return f"moss-gyoku-5x5-{number:03}"


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "Change the catalog")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def states(folder):
    return [(each.state, each.release and each.release.day) for each in catalog.Catalog(folder).entries(retired=True)]


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file() and path.name != ".lock"}


def line(chart=GYOKU, **keys):
    return json.dumps(chart.to_dict() | keys) + "\n"


@pytest.fixture
def plain(tmp_path, clock):
    folder = catalog.init(tmp_path / "own", "moss").folder
    catalog.add(folder, CHARTS[:4])
    git(tmp_path, "init", "--initial-branch", "main")
    commit(folder)
    return folder


@pytest.fixture
def own(plain):
    """Out with no date, out since the 10th, due on the 11th, and held. It is on the branch `side`."""
    catalog.release(plain, moss(1))
    catalog.schedule(plain, [moss(2), moss(3)], "today", undated="hold")
    commit(plain)
    git(plain, "checkout", "-b", "side")
    return plain


def test_diff_names_each_change_and_shows_no_code(own, cli):
    catalog.retire(own, moss(1))
    catalog.replace(own, moss(2), CHARTS[10])
    catalog.schedule(own, moss(3), "2027-01-20")
    catalog.release(own, moss(4))
    edit(own / "charts.jsonl", '"release":"2027-01-20"', '"release":"2027-01-20","title":"New"')
    ran = cli("catalog", "diff", "main", "--catalog", own, "--json")
    assert (ran.code, ran.objects) == (
        0,
        [
            {"id": moss(1), "change": "retired"},
            {"id": moss(2), "change": "replaced", "was": moss(2), "now": moss(5)},
            {"id": moss(3), "change": "dated", "was": "2027-01-11", "now": "2027-01-20"},
            {"id": moss(3), "change": "edited"},
            {"id": moss(4), "change": "released"},
            {"id": moss(5), "change": "added"},
        ],
    )
    for form in ([], ["--markdown"]):
        told = cli("catalog", "diff", "main", "--catalog", own, *form).out
        assert ("moved from 2027-01-11 to 2027-01-20" in told, "g5_" in told) == (True, False)
    commit(own)
    catalog.restore(own, moss(1))
    assert [str(each) for each in catalog.diff(own, "HEAD")] == [f"{moss(1)}: back on the list"]


def test_each_fault_fails_diff_and_against_and_force_allows_only_a_withdrawal(own, cli):
    def codes(*more):
        asked = "main", "--catalog", own, *more
        return cli("catalog", "diff", *asked).code, cli("catalog", "verify", "--against", *asked).code

    catalog.schedule(own, moss(2), "2027-02-01", force=True)
    assert (codes(), codes("--force")) == ((1, 1), (0, 0))
    for name in ("charts.jsonl", "pins.sha256"):
        (own / name).write_text("".join((own / name).read_text().splitlines(True)[:2]))
    catalog.add(own, [CHARTS[20]])
    assert codes("--force") == (1, 1)
    faults = [(each.id, each.change) for each in catalog.diff(own, "main") if each.is_fault]
    assert faults == [(moss(2), "withdrawn"), (moss(3), "rebound"), (moss(4), "gone")]


def test_a_branch_that_is_behind_has_lost_nothing_but_a_force_push_has(own):
    git(own, "checkout", "main")
    catalog.add(own, [CHARTS[10]])
    commit(own)
    pushed = git(own, "rev-parse", "HEAD").strip()
    git(own, "checkout", "side")
    assert (catalog.diff(own, "main"), bool(catalog.verify(own, against="main"))) == ([], True)
    catalog.add(own, [CHARTS[11]])
    assert "main has given this id to another chart" in str(*catalog.verify(own, against="main").faults)
    git(own, "checkout", ".")
    git(own, "branch", "--force", "main", "side")
    assert [(each.id, each.change) for each in catalog.diff(own, pushed)] == [(moss(5), "gone")]


def test_users_text_stays_text_in_the_markdown(own, cli):
    title = "<img src=x> **a** [b](https://c.example) `d` | @e #1 :x: &amp; ~~f~~ \\\n# g"
    edit(own / "charts.jsonl", '"grade"', f'"title":{json.dumps(title)},"grade"')
    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(cli("catalog", "diff", "main", "--catalog", own, "--markdown").out)
    )
    [text] = [each for each in tokens if each.type == "inline"][-1].children
    assert text.content.replace("\u2060", "") == f'{moss(1)}: title now "{title.replace(chr(10), " ")}"'
    assert not re.search(r"@e|#1|:x|https:/", text.content)


def test_a_site_is_not_written_over_one_whose_id_would_change(own, cli):
    for chart, code in ((CHARTS[10], 0), (CHARTS[11], 1)):
        git(own, "checkout", ".")
        catalog.release(own, catalog.add(own, [chart])[0].id)
        before, ran = files_in("site"), cli("site", "site", "--catalog", own)
        assert ran.code == code
    assert (files_in("site"), f"{moss(5)} (it names another chart" in ran.err) == (before, True)
    assert cli("site", "site", "--catalog", own, "--force").code == 0


def test_a_preview_does_not_go_over_a_live_site(own, cli):
    codes = [cli("site", "site", "--catalog", own, "--date", day).code for day in ("today+3", "today+4", "today")]
    before, ran = files_in("site"), cli("site", "site", "--catalog", own, "--date", "today+3")
    assert (codes, ran.code, files_in("site"), "no preview" in ran.err) == ([0, 0, 0], 2, before, True)


@pytest.mark.parametrize(
    "command",
    [
        ["catalog", "schedule", moss(1), "--start", "tomorrow", "--catalog"],
        ["catalog", "add", "dated.jsonl", "--catalog"],
        ["compose", "week.toml", "--dates", "..tomorrow", "--into"],
    ],
)
@pytest.mark.parametrize(("undated", "state"), [("keep", "out"), ("hold", "held")])
def test_a_first_date_must_say_what_becomes_of_the_other_charts(plain, cli, command, undated, state):
    Path("dated.jsonl").write_text(line(release="2027-01-11"))
    Path("week.toml").write_text('[[part]]\ngame = "gyoku"\nsize = 4\ngrade = "easy"\ndays = ["mon"]\n')
    before, ran = files_in(plain), cli(*command, plain)
    assert (ran.code, files_in(plain), "--undated keep" in ran.err) == (2, before, True)
    assert cli(*command, plain, "--undated", undated).code == 0
    assert (states(plain)[1:4], ("due", 11) in states(plain)) == ([(state, None)] * 3, True)


@pytest.mark.parametrize("room", range(4))
def test_a_first_date_on_a_full_disk_changes_nothing(plain, monkeypatch, room):
    before, writes = files_in(plain), [store.write_atomically] * room

    def write(*arguments):
        if not writes:
            raise OSError(errno.ENOSPC, "No space left on device")
        writes.pop()(*arguments)

    monkeypatch.setattr(store, "write_atomically", write)
    with pytest.raises(catalog.CatalogError, match="No space"):
        catalog.schedule(plain, moss(1), "tomorrow", undated="hold")
    assert files_in(plain) == before


@pytest.mark.parametrize("merges", [False, True])
def test_a_chart_that_came_out_while_its_correction_waited_keeps_its_link(own, clock, merges):
    catalog.replace(own, moss(3), CHARTS[10])
    commit(own)
    assert catalog.verify(own, against="main")
    clock.pass_days(1)
    if merges:
        git(own, "merge", "main")
    assert "catalog rebase main" in str(*catalog.verify(own, against="main").faults)
    catalog.rebase(own, "main")
    assert (states(own)[2::2], bool(catalog.verify(own, against="main"))) == ([("out", 11)] * 2, True)


@pytest.mark.parametrize("on", ["side", "main", "side after a merge"])
def test_a_second_rebase_does_not_bring_back_a_date_that_main_took_back(own, on):
    git(own, "checkout", "main")
    catalog.schedule(own, [moss(3), moss(4)], "today")
    commit(own)
    git(own, "checkout", "side")
    catalog.rebase(own, "main")
    git(own, "commit", "--all", "--message", "Rebase")
    git(own, "checkout", "main")
    git(own, "revert", "--no-edit", "HEAD")
    git(own, "checkout", on.split()[0])
    if on == "side after a merge":
        git(own, "merge", "main")
        assert "main has had the date 2027-01-10 and taken it back" in str(catalog.verify(own, against="main").faults)
    notes = catalog.rebase(own, "side" if on == "main" else "main").notes
    assert states(own)[2:] == [("due", 11), ("held", None)]
    assert notes[0] == f"{moss(3)}: main has taken back a release; main's '2027-01-11' stays, and '2027-01-10' gave way"


def test_a_deleted_catalog_is_not_taken_for_the_bundled_one(own, cli):
    git(own.parent, "rm", "-r", "own")
    for command in (["verify", "--against"], ["diff"]):
        ran = cli("catalog", *command, "main")
        assert (ran.code, "main has a catalog in own, and it is not here" in ran.err) == (1, True)


def test_a_correction_keeps_its_days_game_and_says_how_it_differs(own, cli):
    ran = cli("catalog", "replace", moss(3), MARKER.code, "--catalog", own)
    assert (ran.code, "is the Gyokuseki of 2027-01-11" in ran.err, len(states(own))) == (1, True, 4)
    ran = cli("catalog", "replace", moss(4), "marker-4x4-040", "--catalog", own)
    assert re.findall("replaces: (.*)", ran.err) == [
        "its game is Unique Marker, not Gyokuseki",
        "its size is 4×4, not 5×5",
        "its grade is hard, not easy",
    ]
    for keys, code in (({"release": "2027-01-12"}, 2), ({"state": "held"}, 2), ({"release": "2027-01-11"}, 0)):
        assert cli("catalog", "replace", moss(3), "-", "--catalog", own, stdin=line(**keys)).code == code


@pytest.mark.parametrize(
    "keys",
    [
        *(
            {"release": day}
            for day in ("2090-3-4", "2090/03/04", "2090-03-04T00:00:00.000", "2090-03-04 00:00:00+01:00")
        ),
        *({"release": day} for day in ("4 Mar 2090", "March 4, 2090", 3792268800000)),
        {"release": 3792268800000.0, "state": None},
        {" Release": "2090-03-04", "State": "out"},
    ],
)
def test_a_date_is_read_in_each_spelling_that_has_one_meaning(cli, keys):
    folder = catalog.init("own", "moss").folder
    assert cli("catalog", "add", "-", "--catalog", folder, stdin=line(**keys)).code == 0
    assert [(each.state, each.release) for each in catalog.Catalog(folder).entries()] == [("due", date(2090, 3, 4))]
    [converted] = cli("convert", "-", "--to", "json", stdin=line(**keys)).objects
    assert (converted["release"], converted["state"]) == ("2090-03-04", "due")


@pytest.mark.parametrize(
    "keys",
    [
        *(
            {"release": day}
            for day in ("03/04/2090", "2090-03-04T17:00:00Z", "2090-02-30", 3792268800, 20900304, True, [])
        ),
        *({key: "2090-03-04"} for key in ("release_date", "relase", "date")),
        {"state": "embargoed"},
        {"state": "held", "release": "2090-03-04"},
        {"release": "2090-03-04", "RELEASE": "2020-01-01"},
    ],
)
def test_a_date_or_a_state_in_doubt_is_refused_by_all_that_could_publish_it(own, cli, keys):
    for command in (
        ["catalog", "add", "-", "--catalog", own],
        ["catalog", "replace", moss(1), "-", "--catalog", own],
        ["convert", "-", "--to", "code"],
        ["print", "-", "-o", "out.svg"],
    ):
        ran = cli(*command, stdin=line(**keys))
        assert (ran.code, GYOKU.code in ran.out, "-:1: " in ran.err) == (2, False, True), command
    assert (len(states(own)), Path("out.svg").exists()) == (4, False)
    assert cli("verify", "-", stdin=line(**keys)).code == 0


def test_a_date_counts_in_the_catalogs_timezone(cli, clock):
    folder = catalog.init("own", "moss").folder
    with (folder / "catalog.toml").open("a") as settings:
        settings.write('[site]\ntimezone = "America/Los_Angeles"\n')
    clock.now += 13 * 3600  # 17:00 on the 10th there, and the 11th in UTC.
    lines = [line(CHARTS[0], release="2027-01-10"), line(CHARTS[1], release="2027-01-11"), line(state="Held")]
    cli("catalog", "add", "-", "--catalog", folder, stdin="".join(lines))
    assert states(folder) == [("out", 10), ("due", 11), ("held", None)]
    assert "1 chart is left out" in cli("print", "-", "-o", "out.svg", stdin=lines[1]).err


@pytest.mark.parametrize("to", ["text", "code", "janko", "penpa"])
def test_a_form_with_no_marks_takes_only_what_is_out_unless_it_is_asked(own, cli, to):
    for sources, more, count in (([own], [], 2), ([moss(3)], [], 0), ([own], ["--unreleased"], 4)):
        ran = cli("convert", *sources, "--to", to, "--catalog", own, *more)
        assert (ran.code, gempin.parse(ran.out) if count else []) == (0 if more else 2, CHARTS[:count])


def test_a_retired_chart_does_not_come_back_in_another_catalog(own, cli):
    catalog.retire(own, moss(1))
    shutil.copy(own / "charts.jsonl", "copy.jsonl")
    for order, source in enumerate((own / "charts.jsonl", "copy.jsonl")):
        other = catalog.init(f"other{order}", "fern").folder
        assert "left out as retired: 1 chart" in cli("catalog", "add", source, "--catalog", other).err
        assert [entry.chart for entry in catalog.Catalog(other).entries(retired=True)] == CHARTS[1:4]


def test_the_server_follows_a_chart_that_is_put_off_but_not_one_that_loses_its_day(own, clock):
    told = []
    live = LiveCatalog(catalog.Catalog(own), None, told.append, clock.time)
    edit(own / "charts.jsonl", ',"public":true', "")
    live.look()
    assert (len(live.edition().cards), f"players know {moss(1)}, and it was out" in told[-1]) == (2, True)
    git(own, "checkout", ".")
    catalog.schedule(own, moss(2), "2027-02-01", force=True)
    live.look()
    assert [card.id for card in live.edition().cards] == [moss(1)]


def test_a_feed_keeps_its_ids_and_times_wherever_and_whenever_it_is_built(plain, clock):
    def feed(name):
        settings = (plain / "catalog.toml").read_text().partition("[site]")[0]
        (plain / "catalog.toml").write_text(f'{settings}[site]\nurl = "https://{name}.example/"\n')
        gempin.site(plain.parent / name, catalog=plain)
        found = feedparser.parse((plain.parent / name / "feed.xml").read_bytes())
        return (
            found.feed.id,
            found.feed.updated,
            [(each.id, each.updated, each.get("published")) for each in found.entries],
        )

    first = feed("one")
    clock.pass_days(3)
    assert (feed("two"), {published for *_, published in first[2]}) == (first, {None})
    catalog.schedule(plain, [moss(1), moss(2)], "today-1", force=True, undated="keep")
    _, updated, entries = feed("two")
    catalog.replace(plain, moss(1), CHARTS[10])
    _, corrected, [newest, correction] = feed("two")
    assert (corrected > updated, newest, correction[1] > entries[1][1]) == (True, entries[0], True)
    assert correction[2] == entries[1][2] == "2027-01-12T00:00:00+00:00"


def test_a_link_without_its_slash_is_sent_on_by_a_relative_address(own, tmp_path):
    with TestClient(gempin.app(catalog=own, records=tmp_path / "times.db"), follow_redirects=False) as web:
        assert web.get(f"/c/{moss(1)}").headers["location"] == f"./{moss(1)}/"


@pytest.mark.slow
def test_the_nightly_steps_give_each_deployment_a_commit_of_its_own(cli, clock, tmp_path):
    [workflow] = re.findall(r"(?ms)^```yaml\n(.*?)^```", (ROOT / "docs" / "publishing.md").read_text())
    [script] = re.findall(r"run: \|\n((?: {10}.*\n)+)", workflow)
    Path("week.toml").write_text('[[part]]\ngame = "gyoku"\nsize = 5\ngrade = "easy"\ndays = ["mon", "tue"]\n')
    catalog.init("daily", "moss")
    git(tmp_path, "init", "--initial-branch", "main")
    git(tmp_path, "init", "--bare", ".git/remote")
    commit(tmp_path)
    git(tmp_path, "push", "--set-upstream", ".git/remote", "main")
    commits = set()
    for _ in range(4):
        commits.add(git(tmp_path / ".git" / "remote", "rev-parse", "main"))
        assert "seed" not in cli("compose", "week.toml", "--into", "daily", "--dates", "..today+3").err
        subprocess.run(["bash", "-ec", script], check=True, capture_output=True)
        clock.pass_days(1)
    assert (len(commits), workflow.count("cron:")) == (4, 2)
