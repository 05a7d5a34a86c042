"""A designer's first minutes: help, completion, which catalog, shaped windows, and curating a season."""

import json
import os
import re
import shlex
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import click
import pytest

import catalog
import gempin
import marker
from chartkit.drawing.picture import WHITE, Disc
from chartkit.games import KITS
from chartkit.solving.candidates import FAIR_GRADES
from gempin.cli import group, help
from marker.generating.windows import OUTLINES
from marker.rules import is_connected
from tests.support.helpers import AMBIGUOUS, GEMPIN, GYOKU, MARKER, MARKER_SOLUTION, ROOT, git

HEART = "# . . # . . #\n" + ". . . . . . .\n" * 3 + "# . . . . . #\n# # . . . # #\n# # # . # # #\n"
RECIPE = 'author = "Moss"\n[[part]]\ngame = "gyoku"\nsize = 5\ncount = 20\ntags = ["a"]\n'
RECIPE += '[[part]]\ngame = "marker"\nsize = 5\ncount = 4\ngrade = "easy"\nauthor = "Fern"\n'


def paths(command, path="gempin"):
    yield path
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from paths(command.get_command(context, name), f"{path} {name}")


def test_every_command_is_listed_whole_and_has_an_example(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert set(paths(group.gempin)) == set(help.texts()["commands"])
    for path, texts in help.texts()["commands"].items():
        assert texts["example"].splitlines()[-1] in cli(*path.split()[1:], "--help").out
        if path != "gempin":
            assert re.search(
                rf" {path.split()[-1]} +{re.escape(texts['summary'])}\n", cli(*path.split()[1:-1], "-h").out
            )
    said = cli("generate", "--help").out
    assert said.index("  --size") < said.index("--encoding") < said.index("--scheduler")
    assert all(name in said for kit in KITS.values() for name in kit.technique_names)


@pytest.mark.slow
def test_every_example_runs(cli, monkeypatch):
    Path("season.toml").write_text(RECIPE)
    with closing(sqlite3.connect("records.sqlite3")) as db:
        db.executescript((ROOT / "tests/data/stored/records-v1.sql").read_text())
    git(".", "init", "-b", "main")
    # These three would wait for a person, so they are stopped once they have all that they need.
    monkeypatch.setattr("gempin.cli.play.play", lambda *charts: [gempin.Played(chart) for chart in charts])
    monkeypatch.setattr("uvicorn.Server.run", lambda *_, **__: None)
    monkeypatch.setattr("webbrowser.open", lambda *_: True)
    examples = {path: texts["example"] for path, texts in help.texts()["commands"].items()}
    for path in sorted(examples, key=lambda path: path in ("gempin site", "gempin serve")):
        for line in examples[path].splitlines():
            command, _, output = line.partition(" > ")
            ran = cli(*shlex.split(command)[1:])
            assert ran.code == 0, (line, ran.err)
            Path(output or "out").write_text(ran.out)
        if path == "gempin catalog release":
            git(".", "add", "my-charts")
            git(".", "commit", "-m", "Start")


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion(shell, tmp_path):
    def completed(instruction, words=""):
        last = words.rpartition(" ")[2] if shell == "fish" else str(words.count(" "))
        given = {"_GEMPIN_COMPLETE": f"{shell}_{instruction}", "COMP_WORDS": words, "COMP_CWORD": last}
        ran = subprocess.run(GEMPIN, env=os.environ | given, cwd=tmp_path, capture_output=True, text=True)
        assert (ran.returncode, ran.stderr) == (0, "")
        return ran.stdout

    catalog.add(catalog.init(tmp_path, "moss").folder, [GYOKU])
    assert "_gempin_completion" in completed("source")
    assert "generate" in completed("complete", "gempin gen")
    assert "heart" in completed("complete", "gempin generate marker --shape he")
    assert re.findall(r"\w+-\w+", completed("complete", "gempin generate marker --needs on")) == [
        "one-gem",
        "one-way",
        "only-pin",
    ]
    assert "marker-7x7-040" in completed("complete", "gempin show marker-7x7-04")
    assert "moss-gyoku-4x4-001" in completed("complete", "gempin catalog retire mo")
    assert completed("complete", "gempin show cha").startswith("file")


def test_every_command_takes_the_same_catalog(cli, tmp_path, monkeypatch):
    for name, chart in (("moss", GYOKU), ("fern", MARKER)):
        catalog.add(catalog.init(tmp_path / name, name).folder, [chart])
    (tmp_path / "moss" / "notes").mkdir()
    monkeypatch.chdir(tmp_path / "moss" / "notes")
    assert cli("catalog", "list").out.split()[0] == "moss-gyoku-4x4-001"
    assert cli("show", "moss-gyoku-4x4-001", "gyoku-4x4-001").code == 0
    assert (cli("catalog", "add", "gyoku-5x5-001").code, "2 charts" in cli("catalog", "verify").err) == (0, True)
    monkeypatch.setenv("GEMPIN_CATALOG", str(tmp_path / "fern"))
    assert cli("catalog", "list").out.split()[0] == "fern-marker-4x4-001"
    assert len(cli("catalog", "list", "--catalog", "..").out.splitlines()) == 2


def test_a_source_may_name_a_line(cli):
    Path("a.txt").write_text(f"{GYOKU.code}\n\n{gempin.convert(MARKER, 'text')}\n")
    [_, second] = cli("show", "a.txt", "--json").objects
    assert cli("show", f"a.txt:{second['line']}", "--json").objects == [second]
    assert list(gempin.read("a.txt:1")) == [GYOKU]
    assert (cli("verify", "a.txt:99").code, f"nearest is at a.txt:{second['line']}" in cli("show", "a.txt:99").err) == (
        2,
        True,
    )
    assert cli("generate", "gyoku", "--from", "a.txt:1").code == 0
    assert cli("print", "a.txt:1", "-o", "a.txt").code == 2
    Path("a.txt:1").write_text(MARKER.code)
    assert list(gempin.read("a.txt:1")) == [MARKER]


def test_the_size_is_6_and_a_note_names_keywords_in_python_and_flags_in_a_terminal(cli):
    notes = []
    assert next(gempin.generate("gyoku", symmetry="mirror", seed=1, on_note=notes.append)).shape == (6, 6)
    assert notes[0].startswith("`symmetry` implies `clues` sparse")
    assert "--symmetry implies --clues sparse" in cli("generate", "gyoku", "--symmetry", "mirror", "--seed", 1).err


@pytest.mark.parametrize("shape", OUTLINES)
@pytest.mark.parametrize(("size", "grade"), [(7, "easy"), (9, "hard"), (12, None)])
def test_a_shape_is_symmetric_and_leaves_the_pins_free(shape, size, grade):
    charts = list(gempin.generate("marker", size, shape=shape, grade=grade, count=2, seed=1))
    assert {chart.sealed for chart in charts} == {charts[0].mirrored().sealed}
    assert is_connected(set(charts[0].open_panes))
    assert any(chart != chart.mirrored() for chart in charts)
    assert grade in (None, gempin.explain(charts[0]).grade)


@pytest.mark.parametrize(
    ("game", "keys", "said"),
    [
        ("marker", {"size": 4}, "the nearest that can is 6×6"),
        ("marker", {"size": 30}, "the nearest that can is 20×20"),
        ("marker", {"size": (6, 18)}, "cannot show the heart"),
        ("marker", {"sealed": 4}, "leave `sealed` out"),
        ("gyoku", {}, "only Unique Marker"),
    ],
)
def test_a_shape_that_cannot_be_had_says_why(game, keys, said):
    with pytest.raises(gempin.RequestError, match=said):
        gempin.generate(game, shape="heart", **keys)


@pytest.mark.parametrize(
    ("text", "edits", "is_symmetric"),
    [(HEART, 2, True), ("marker\n" + HEART, 2, True), ("#....\n.....\n.....\n...##\n", 1, False)],
)
def test_a_window_that_cannot_be_divided_gets_the_nearest_that_can(cli, text, edits, is_symmetric):
    Path("window.txt").write_text(text)
    assert "gempin inspect" in cli("generate", "marker", "--from", "window.txt").err
    ran = cli("inspect", "window.txt", "--json")
    [found] = ran.objects
    assert (ran.code, found["verdict"], {len(fix["edits"]) for fix in found["fixes"]}) == (1, "impossible", {edits})
    for fix in found["fixes"]:
        [chart] = gempin.generate("marker", start="\n".join(fix["window"]), seed=1)
        assert gempin.verify(marker.Chart.from_code(fix["code"]))
        assert chart.sealed == marker.Chart.from_code(fix["code"]).sealed
        assert (chart.sealed == chart.mirrored().sealed) == is_symmetric


def test_an_answer_s_boundary_pins_are_hollow():
    def hollows(*solution):
        figures = KITS["marker"].paper_picture(MARKER, *solution).figures
        return [
            (each.x, each.y)
            for each in figures
            if isinstance(each, Disc) and each == Disc(each.x, each.y, 0.085, WHITE)
        ]

    assert (hollows(), hollows(MARKER_SOLUTION)) == ([], [(3.5, 3)])


@pytest.fixture
def season(cli):
    Path("r.toml").write_text(RECIPE)
    return cli("compose", "r.toml", "--seed", 1, "--json").objects


def keep(cli, lines, *more):
    Path("season.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    ran = cli("compose", "r.toml", "--keep", "season.jsonl", "-o", "season.jsonl", "--seed", 1, *more)
    return ran, [json.loads(line) for line in Path("season.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("gone", [[7], [0, 19, 22], range(2, 19)])
def test_kept_charts_stay_and_the_new_ones_stand_in_order(cli, season, gone):
    assert [line["author"] for line in season] == ["Moss"] * 20 + ["Fern"] * 4
    season[1] |= {"title": "Mine", "tags": ["b"]}
    kept = [line for at, line in enumerate(season) if at not in gone]
    ran, lines = keep(cli, kept[::-1])
    assert (ran.code, [line["part"] for line in lines]) == (0, [0] * 20 + [1] * 4)
    assert all(line in lines for line in kept)
    assert not any(season[at] in lines for at in gone)
    assert not any(row.near for row in gempin.report("season.jsonl").rows)
    for one, other in pairwise(lines[:20]):
        assert one["score"] <= other["score"]
        assert FAIR_GRADES.index(one["grade"]) <= FAIR_GRADES.index(other["grade"])


def test_charts_of_one_score_keep_their_order_and_one_s_own_is_kept_too(cli, season):
    assert keep(cli, season)[1] == season
    own = replace(catalog.load("marker-5x5-001"), id=None, title="Own").to_dict()
    [line] = [line for line in keep(cli, [*season[:-1], own])[1] if line.get("title") == "Own"]
    assert (line["part"], "author" in line) == (1, False)
    catalog.init("own", "moss")
    ran = cli("catalog", "add", "season.jsonl", "--catalog", "own", "--jobs", 2)
    assert (ran.code, "dropped" in ran.err, len(catalog.Catalog("own"))) == (0, False, 24)


@pytest.mark.parametrize(
    ("chart", "said"),
    [
        (GYOKU, "fits no part: it is gyoku 4×4"),
        (AMBIGUOUS, "is ambiguous"),
        (catalog.load("marker-5x5-040"), "fits no part: it is marker 5×5, hard"),
        (catalog.load("marker-5x5-001"), "is full"),
        (None, "a twin of season.jsonl:1"),
    ],
)
def test_a_kept_chart_that_fits_no_part_is_named_and_nothing_is_written(cli, season, chart, said):
    given = [*season, (chart or next(gempin.read(season[0]["code"])).mirrored()).to_dict()]
    ran, lines = keep(cli, given)
    assert (ran.code, lines, "season.jsonl:25" in ran.err, said in ran.err) == (2, given, True, True)


def test_keeping_loses_no_key_no_date_and_no_other_line(cli, season):
    season[0]["notes"] = "Lovely"
    assert keep(cli, season)[1] == season
    for asked in (["compose", "r.toml", "--keep"], ["convert", "--to", "json"]):
        assert cli(*asked, "season.jsonl:2", "-o", "season.jsonl").code == 2
    assert len(list(gempin.read("season.jsonl"))) == 24
    for timing in ({"release": "2999-01-01"}, {"state": "held"}):
        ran, lines = keep(cli, given := [season[0] | timing, *season[1:]])
        assert (ran.code, lines) == (2, given)


def test_a_kept_chart_leaves_room_for_one_with_less_choice():
    parts = [{"game": "gyoku", "size": 5, "count": 2}, {"game": "gyoku", "size": 5, "count": 1, "grade": "medium"}]
    own = [*catalog.charts("gyoku", 5, "medium")[:2], catalog.load("gyoku-5x5-060")]
    assert set(gempin.compose({"part": parts}, keep=own, seed=1)) == set(own)


def test_a_slip_in_a_bare_window_is_named(cli):
    Path("window.txt").write_text("....\n...\n....\n")
    assert "window.txt:2: this row is too short" in cli("inspect", "window.txt").err
