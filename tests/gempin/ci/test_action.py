"""The steps of action.yml on a shallow clone, and what a public log may show."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

import catalog
import gempin
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, ROOT, git

SECOND = "moss-gyoku-4x4-002"
STEP = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def line(path, number):
    return path.read_text().splitlines(keepends=True)[number - 1]


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "--allow-empty", "-m", "Change")
    return git(folder, "rev-parse", "HEAD").strip()


@pytest.fixture
def origin(tmp_path):
    catalog.add(catalog.init(tmp_path / "origin" / "own", "moss").folder, catalog.charts("gyoku", 4)[:14])
    git(tmp_path / "origin", "init", "-b", "main")
    commit(tmp_path / "origin")
    return tmp_path / "origin"


def run_action(origin, event, before="", **inputs):
    """As GitHub does: a clone of depth 1, and the step's own command and variables."""
    clone, temporary = origin.parent / "clone", origin.parent / "runner"
    git(origin.parent, "clone", "--depth=1", origin.as_uri(), clone)
    (temporary / "gempin").mkdir(parents=True)
    (temporary / "gempin" / "bin").symlink_to(Path(sys.executable).parent)
    context = {f"inputs.{name}": value for name, value in ({"catalog": "own"} | inputs).items()}
    context |= {"github.event.before": before, "github.event.repository.default_branch": "main"}
    given = {name: context.get(value.strip("${ }"), "") for name, value in STEP["env"].items()}
    given |= {"GITHUB_EVENT_NAME": event, "GITHUB_BASE_REF": "main" * (event == "pull_request")}
    given |= {"GITHUB_REF": git(origin, "symbolic-ref", "HEAD").strip(), "GITHUB_WORKSPACE": clone}
    given |= {"GITHUB_ACTION_PATH": ROOT, "RUNNER_TEMP": temporary, "GITHUB_STEP_SUMMARY": temporary / "summary"}
    (temporary / "summary").touch()
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    ran = subprocess.run(["bash", "-ec", STEP["run"]], cwd=clone, env=os.environ | given, **streams)
    assert len(ran.stdout.splitlines()) < 12 or "charts" in inputs, ran.stdout
    return (
        ran.returncode,
        re.findall(r"(?m)^::error (.*?)title=Gempin::(.*)", ran.stdout),
        (temporary / "summary").read_text(),
    )


def drop_both(charts, pins):
    for path in (charts, pins):
        edit(path, line(path, 2), "")


MISTAKES = {
    "a hand edit": (
        lambda charts, _: edit(charts, '"top":[1,2,2,2]', '"top":[1,2,3,2]'),
        "charts.jsonl,line=2,",
        rf'{SECOND}: number 3 of "top" was edited.*change the 3 above column 3 to 2.*catalog replace {SECOND}',
    ),
    "a typo": (
        lambda charts, _: edit(charts, '"top":[1,2,2,2]', '"top":[1,2,2,2'),
        "charts.jsonl,line=2,",
        f"{SECOND}: bad JSON at column",
    ),
    "conflict markers": (
        lambda charts, _: edit(charts, (own := line(charts, 2)), f"<<<<<<< HEAD\n{own}=======\n{own}>>>>>>> main\n"),
        "charts.jsonl,line=2,",
        "conflict markers.*catalog rebase",
    ),
    "a line deleted": (lambda charts, _: edit(charts, line(charts, 2), ""), "pins.sha256,line=2,", "catalog retire"),
    "both lines deleted": (drop_both, "charts.jsonl,", f"{SECOND}: it is no longer in the catalog"),
    "a line doubled": (
        lambda charts, _: edit(charts, line(charts, 2), line(charts, 2) * 2),
        "charts.jsonl,line=3,",
        "line 2 has this id too",
    ),
    "an id edited": (lambda charts, _: edit(charts, "-002", "-020"), "charts.jsonl,line=2,", f"id is {SECOND}"),
    "a fingerprint cut": (lambda _, pins: edit(pins, line(pins, 2), line(pins, 2)[1:]), "pins.sha256,line=2,", SECOND),
    "a file deleted": (lambda charts, _: charts.unlink(), "", "charts.jsonl: it is missing"),
    "a renamed folder": (lambda charts, _: shutil.move(charts.parent, charts.parent.with_name("new")), "", "to new"),
}


@pytest.mark.slow
@pytest.mark.parametrize("event", ["pull_request", "push"])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_is_one_annotation_on_its_line(origin, event, mistake):
    make, place, said = MISTAKES[mistake]
    before = commit(origin)
    git(origin, "checkout", *(["-b", "change"] if event == "pull_request" else []))
    make(origin / "own" / "charts.jsonl", origin / "own" / "pins.sha256")
    commit(origin)
    commit(origin)
    code, [(where, text)], _ = run_action(origin, event, before)
    assert (code > 0, where) == (True, place and f"file=own/{place}")
    assert re.search(said, text)


@pytest.mark.slow
@pytest.mark.parametrize("event", ["pull_request", "push"])
@pytest.mark.parametrize("clashes", [False, True])
def test_a_branch_that_is_behind_fails_only_if_it_took_the_same_id(origin, event, clashes):
    git(origin, "branch", "stale")
    catalog.add(origin / "own", [GYOKU])
    commit(origin)
    git(origin, "checkout", "stale")
    catalog.add(origin / "own", [catalog.load("gyoku-4x4-050") if clashes else MARKER])
    code, found, summary = run_action(origin, event, commit(origin), catalog="")
    assert (code, [where for where, _ in found]) == ((1, ["file=own/charts.jsonl,line=15,"]) if clashes else (0, []))
    assert "15 charts" in summary
    assert "1 added" in summary
    assert ("catalog rebase origin/main" in summary) == clashes


@pytest.mark.slow
def test_loose_charts_are_checked_too_and_a_pattern_that_finds_none_fails(origin):
    (origin / "my drafts").mkdir()
    (origin / "my drafts" / "a,b.txt").write_text(f"{GYOKU.code}\n{AMBIGUOUS.code}\n")
    commit(origin)
    code, found, _ = run_action(origin, "push", "0" * 40, catalog="", charts="my drafts/*.txt\nlost/*.txt\n")
    assert (code, [where for where, _ in found]) == (2, ["file=my drafts/a%2Cb.txt,line=2,", ""])


def test_several_mistakes_are_each_told_once_with_file_and_line_in_every_form(cli, origin):
    charts = origin / "own" / "charts.jsonl"
    edit(charts, line(charts, 5), line(charts, 5).replace('"size"', "size"))
    MISTAKES["a hand edit"][0](charts, None)
    edit(charts, line(charts, 7), line(charts, 7).replace("easy", "hard"))
    asked = "catalog", "verify", "--catalog", charts.parent, "--against", "main"
    ran = cli(*asked, "--junit", "report.xml")
    assert sorted(re.findall(r"(?m)^.*jsonl:(\d+): moss", ran.out)) == ["2", "5", "7"]
    assert (ran.code, len(ran.out.splitlines()), len(ran.err.splitlines())) == (1, 3, 1)
    assert cli(*asked, "--verbose").out.count(": unique") == 11
    failed = [each for each in cli(*asked, "--json").objects if "faults" in each]
    cases = ElementTree.parse("report.xml").findall(".//failure/..")
    assert sorted((each["file"], each["line"]) for each in failed) == [(str(charts), at) for at in (2, 5, 7)]
    assert sorted((each.get("file"), int(each.get("line"))) for each in cases) == [
        (str(charts), at) for at in (2, 5, 7)
    ]


@pytest.mark.parametrize("change", [{"pins": []}, {"pins": [[1, 0], [2, 2]]}, {"pins": [[0, 1]]}, {"seams": []}])
@pytest.mark.parametrize("flags", [[], ["--github"]])
def test_no_clue_of_a_chart_that_is_not_out_is_in_a_log(cli, tmp_path, monkeypatch, change, flags):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary")
    own = catalog.init(tmp_path / "own", "moss").folder
    catalog.schedule(own, catalog.add(own, [MARKER])[0].id, "today+5")
    (own / "charts.jsonl").write_text(json.dumps(json.loads((own / "charts.jsonl").read_text()) | change))
    shutil.copy(own / "charts.jsonl", "copy.jsonl")
    for asked in (
        ["catalog", "verify", "--catalog", own],
        *(["verify", each] for each in (own, own / "charts.jsonl", "copy.jsonl")),
    ):
        ran = cli(*asked, *flags, "--junit", "report.xml")
        shown = ran.out + ran.err + Path("report.xml").read_text() + (Path("summary").read_text() if flags else "")
        assert ran.code
        assert not re.search(r"m4x4_|r\dc\d|[●◆]|\[\d", shown), shown


def test_a_title_is_no_command_and_quiet_keeps_only_faults(cli):
    title = "x\n::warning::a ##[error]b %0A::notice::c"
    Path("::a.jsonl").write_text(
        "\n".join(gempin.convert(replace(each, title=title), "json") for each in (GYOKU, AMBIGUOUS))
    )
    for flags, commands in (([], 0), (["--github"], 1)):
        ran = cli("verify", "::a.jsonl", *flags)
        assert len(re.findall(r"(?m)^\s*::|##\[", ran.out + ran.err)) == commands
    assert "%250A" in ran.err
    quiet = cli("verify", "--quiet", "::a.jsonl")
    assert (": unique" in quiet.out, ": ambiguous" in quiet.out, "1 unique" in quiet.err) == (False, True, True)


@pytest.mark.parametrize("damage", ["", "x\n"])
def test_no_chart_loads_without_its_fingerprint_even_where_that_fault_is_not_told(origin, damage):
    edit(pins := origin / "own" / "pins.sha256", line(pins, 2), damage)
    with pytest.raises(catalog.CatalogError, match="fingerprint"):
        catalog.Catalog(origin / "own").load(SECOND)


@pytest.mark.slow
def test_a_second_catalog_that_has_lost_its_fingerprints_is_still_found(origin):
    catalog.add(catalog.init(origin / "other", "fern").folder, [GYOKU])
    (origin / "other" / "pins.sha256").unlink()
    code, [(_, text)], _ = run_action(origin, "push", commit(origin), catalog="")
    assert (code, text) == (1, "other/pins.sha256: it is missing; get it back from git")


@pytest.mark.parametrize("keys", [{"Release": "2999-01-01"}, {"state": "Held"}, {"date": "2999-01-01"}])
def test_a_bad_line_that_may_have_a_date_shows_no_clue(cli, keys):
    Path("a.jsonl").write_text(json.dumps(GYOKU.to_dict() | {"top": [9, 1, 1, 1]} | keys))
    assert ("column 1" in cli("verify", "a.jsonl").err, "column 1" in cli("show", "a.jsonl:1").err) == (False, True)


@pytest.mark.slow
@pytest.mark.parametrize("is_moved", [False, True])
def test_one_of_two_catalogs_may_move_but_not_go(origin, is_moved):
    catalog.add(catalog.init(origin / "other", "fern").folder, [GYOKU])
    before = commit(origin)
    shutil.move(origin / "other", origin / "new" if is_moved else origin.parent / "away")
    commit(origin)
    code, found, _ = run_action(origin, "push", before, catalog="")
    assert (code, [text.split(";")[0] for _, text in found]) == (
        (0, []) if is_moved else (2, ["the catalog in other has gone"])
    )


def test_broken_json_is_not_quoted_in_a_log(cli):
    Path("a.jsonl").write_text(json.dumps(GYOKU.to_dict() | {"release": "2999-01-01"}).replace('"top":', '"top"'))
    assert ("[2, 1" in cli("verify", "a.jsonl").err, "[2, 1" in cli("show", "a.jsonl").err) == (False, True)
