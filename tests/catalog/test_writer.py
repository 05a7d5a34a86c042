import errno
import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest

import catalog
import gempin
from catalog import ids
from tests.support.helpers import AMBIGUOUS, GEMPIN, GYOKU, IMPOSSIBLE, MARKER, git, python

CHARTS = catalog.charts("gyoku", 5)
SEAMLESS = gempin.parse("marker\no . . .\n# # # #")[0]


@pytest.fixture
def folder(tmp_path):
    catalog.init(tmp_path / "own", "moss")
    catalog.add(tmp_path / "own", CHARTS[:3])
    return tmp_path / "own"


def edit(path, change):
    path.write_text("".join(f"{line}\n" for line in change(path.read_text().splitlines())))


@pytest.fixture
def committed(folder):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add charts"]):
        git(folder.parent, *arguments)
    return folder


def rewrite_with_pin(folder, number, chart):
    chart_id = f"moss-gyoku-5x5-{number:03}"
    line = json.dumps(
        catalog.Entry(chart_id, replace(chart, id=chart_id), gempin.explain(chart).grade or "easy").to_dict()
    )
    edit(folder / "charts.jsonl", lambda lines: [line if chart_id in old else old for old in lines])
    edit(
        folder / "pins.sha256",
        lambda lines: [f"{ids.fingerprint(chart)}  {chart_id}" if chart_id in old else old for old in lines],
    )


def test_add_gives_the_next_free_id_and_keeps_the_title(folder):
    added = catalog.add(folder, [replace(MARKER, title="Été", id="theirs"), CHARTS[3]])
    assert [(each.id, each.grade) for each in added] == [
        ("moss-marker-4x4-001", "easy"),
        ("moss-gyoku-5x5-004", "easy"),
    ]
    assert catalog.Catalog(folder).load("moss-marker-4x4-001").labels == {"id": "moss-marker-4x4-001", "title": "Été"}
    assert catalog.verify(folder)


@pytest.mark.parametrize(
    ("chart", "cause"),
    [
        (AMBIGUOUS, "ambiguous"),
        (IMPOSSIBLE, "impossible"),
        (CHARTS[1].transposed().mirrored(), "moss-gyoku-5x5-002"),
        (SEAMLESS, "seam rule"),
    ],
)
def test_add_refuses_and_the_others_go_in(folder, cli, chart, cause):
    ran = cli("catalog", "add", chart.code, GYOKU.code, "--catalog", folder)
    assert ran.code == 1
    assert cause in ran.err
    assert ran.out.split(":")[0] == "moss-gyoku-4x4-001"
    assert len(catalog.Catalog(folder)) == 4


def test_a_chart_that_runs_out_of_time_is_not_added(folder, cli):
    ran = cli("catalog", "add", GYOKU.code, "--catalog", folder, "--timeout", 1e-9, "--json")
    assert ran.code == 3
    assert not ran.objects[0]["added"]
    assert len(catalog.Catalog(folder)) == 3


def test_the_seam_rule_can_be_waived(cli):
    assert cli("catalog", "init", "plain", "--prefix", "plain", "--waive-seam-rule").code == 0
    assert cli("catalog", "add", SEAMLESS.code, "--catalog", "plain").code == 0
    assert cli("catalog", "verify", "--catalog", "plain").code == 0


def test_a_retired_id_still_loads_and_is_never_reused(folder):
    catalog.retire(folder, "moss-gyoku-5x5-003")
    own = catalog.Catalog(folder)
    assert (list(own), own.load("moss-gyoku-5x5-003")) == (CHARTS[:2], CHARTS[2])
    assert [each.id for each in catalog.add(folder, CHARTS[2:4])] == [None, "moss-gyoku-5x5-004"]


@pytest.mark.parametrize("prefix", ["", "gyoku", "marker-2", "Moss", "a b", "../x", "a_b", "moss\n"])
def test_a_bad_prefix_is_refused(tmp_path, prefix):
    with pytest.raises(ValueError, match="no prefix"):
        catalog.init(tmp_path, prefix)


def test_init_never_replaces_a_catalog_and_a_newer_one_is_left_alone(folder):
    with pytest.raises(catalog.CatalogError, match="already holds"):
        catalog.init(folder, "other")
    edit(folder / "catalog.toml", lambda lines: ["format = 3", *lines[1:]])
    with pytest.raises(catalog.CatalogError, match="newer"):
        catalog.add(folder, [GYOKU])


def edited_number(lines):
    data = json.loads(lines[1])
    data["top"][0] = data["top"][0] % 5 + 1
    return [lines[0], json.dumps(data), lines[2]]


@pytest.mark.parametrize(
    ("name", "change", "named"),
    [
        ("charts.jsonl", edited_number, [2]),
        ("charts.jsonl", lambda s: [s[0].replace("-001", "-002"), s[1].replace("-002", "-001"), s[2]], [1, 2]),
        ("charts.jsonl", lambda s: s[:2], [3]),
        ("charts.jsonl", lambda s: [*s, s[0]], [1]),
        ("charts.jsonl", lambda s: [s[0][:-5], *s[1:]], [1]),
        ("pins.sha256", lambda s: s[1:], [1]),
    ],
    ids=["edited number", "swapped ids", "deleted line", "repeated line", "cut line", "deleted pin"],
)
def test_verify_names_the_id_of_any_damage_and_nothing_loads_under_it(folder, cli, name, change, named):
    edit(folder / name, change)
    names = {f"moss-gyoku-5x5-{number:03}" for number in named}
    ran = cli("catalog", "verify", "--catalog", folder, "--json")
    assert ran.code == 1
    assert {each["id"] for each in ran.objects if each.get("faults")} - {None} == names
    for chart_id in names:
        assert chart_id in ran.err
        with pytest.raises(catalog.CatalogError, match=chart_id):
            catalog.Catalog(folder).load(chart_id)
    assert cli("catalog", "add", GYOKU.code, "--catalog", folder).code == 1
    assert not catalog.verify(folder)
    assert cli("convert", folder, "--to", "json").out == ""


def test_verify_trusts_no_pin_or_stored_grade(folder):
    rewrite_with_pin(folder, 1, replace(CHARTS[0], top=[None] * 5, left=[None] * 5, right=[None] * 5))
    rewrite_with_pin(folder, 3, CHARTS[1].mirrored())
    edit(folder / "charts.jsonl", lambda s: [s[0], s[1].replace("easy", "hard"), s[2]])
    assert sorted(f"{each.id}: {each.text.split(';')[0]}" for each in catalog.verify(folder).faults) == [
        "moss-gyoku-5x5-001: it is ambiguous",
        "moss-gyoku-5x5-002: it is easy, not hard",
        "moss-gyoku-5x5-003: it is a rotation, mirror image or copy of moss-gyoku-5x5-002",
    ]


def test_against_finds_a_chart_rewritten_with_its_pin_even_in_a_moved_folder(committed, cli):
    catalog.add(committed, [GYOKU])
    assert cli("catalog", "verify", "--catalog", committed, "--against", "HEAD").code == 0
    rewrite_with_pin(committed, 2, CHARTS[9])
    assert catalog.verify(committed)
    for place in (committed, committed.with_name("moved")):
        committed.rename(place)
        ran = cli("catalog", "verify", "--catalog", place, "--against", "HEAD")
        assert ran.code == 1
        assert "moss-gyoku-5x5-002: it names another chart than before (against HEAD)" in ran.out


def test_against_finds_an_id_that_has_gone_and_never_passes_an_unknown_commit(committed, cli):
    for name in ("charts.jsonl", "pins.sha256"):
        edit(committed / name, lambda lines: lines[:2])
    assert [fault.id for fault in catalog.verify(committed, against="HEAD").faults] == ["moss-gyoku-5x5-003"]
    assert cli("catalog", "verify", "--catalog", committed, "--against", "no-such-ref").code == 2


KILLED_WRITER = """
import os, signal, catalog
steps = iter(range({step}))
def dying(real):
    def call(*arguments):
        if next(steps, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)
        return real(*arguments)
    return call
os.fsync, os.replace = dying(os.fsync), dying(os.replace)
print(catalog.add({folder!r}, [catalog.load({chart!r})])[0].id)
"""


@pytest.mark.slow
def test_a_writer_killed_at_any_step_leaves_a_valid_catalog(folder):
    outcomes = set()
    for step in count():
        before = list(catalog.Catalog(folder))
        ran = python(KILLED_WRITER.format(step=step, folder=str(folder), chart=CHARTS[10 + step].id))
        after = list(catalog.Catalog(folder))
        assert after in (before, [*before, CHARTS[10 + step]])
        assert catalog.verify(folder)
        if ran.returncode == 0:
            assert catalog.Catalog(folder).load(ran.stdout.strip()) == CHARTS[10 + step]
            break
        assert ran.returncode == -9
        outcomes.add(after == before)
    assert outcomes == {True, False}
    assert not list(folder.glob("unfinished*"))


def test_a_half_written_staged_file_is_ignored(folder):
    (folder / "unfinished-write.pins").write_text("0123")
    (folder / "unfinished-write.charts").write_text('{"id":"mo')
    assert list(catalog.Catalog(folder)) == CHARTS[:3]
    assert catalog.add(folder, [GYOKU])[0].id == "moss-gyoku-4x4-001"


@pytest.mark.parametrize("failing", range(4))
def test_a_full_disk_changes_nothing(folder, monkeypatch, failing):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    calls = count()

    def fsync(_):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(catalog.CatalogError, match="No space"):
        catalog.add(folder, [GYOKU])
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.slow
def test_two_writers_at_once_lose_nothing_and_a_reader_sees_no_half(folder):
    script = (
        f"import sys, catalog\nfor i in sys.argv[1:]: print(catalog.add({str(folder)!r}, [catalog.load(i)])[0].id, i)"
    )
    shares = [[chart.id for chart in charts] for charts in (CHARTS[3:35], CHARTS[:29:-1])]
    writers = [
        subprocess.Popen([sys.executable, "-c", script, *share], stdout=subprocess.PIPE, text=True) for share in shares
    ]
    while any(writer.poll() is None for writer in writers):
        assert len(catalog.Catalog(folder)) >= 3
    reported = [line.split() for writer in writers for line in writer.communicate()[0].splitlines()]
    added = {own: catalog.load(source) for own, source in reported if own != "None"}
    assert (len(reported), len(added), len(catalog.Catalog(folder))) == (62, 57, 60)
    assert all(catalog.Catalog(folder).load(own) == chart for own, chart in added.items())
    assert subprocess.run([*GEMPIN, "catalog", "verify", "--catalog", folder], capture_output=True).returncode == 0


def test_a_stray_staged_file_neither_hides_nor_undoes_an_edit(folder):
    charts = folder / "charts.jsonl"
    (folder / "unfinished-write.charts").write_text(sound := charts.read_text())
    edit(charts, edited_number)
    assert not catalog.verify(folder)
    charts.write_text(sound.replace('"game"', '"title":"Mine","game"', 1).rstrip())
    catalog.add(folder, [GYOKU])
    catalog.retire(folder, "moss-gyoku-5x5-001")
    own = catalog.Catalog(folder)
    assert own.load("moss-gyoku-5x5-001").title == "Mine"
    assert "moss-gyoku-5x5-001" in own
    assert GYOKU in own
    assert MARKER not in own


def test_against_is_not_escaped_by_a_new_folder_and_prefix_but_lets_a_second_catalog_start(committed):
    catalog.init(committed.with_name("second"), "fern")
    assert catalog.verify(committed.with_name("second"), against="HEAD")
    moved = committed.rename(committed.with_name("moved"))
    for name in ("catalog.toml", "charts.jsonl", "pins.sha256"):
        edit(moved / name, lambda lines: [line.replace("moss", "reed") for line in lines])
    assert len(catalog.verify(moved, against="HEAD").faults) == 3


def test_add_looks_an_id_up_in_its_own_catalog_and_in_the_bundled_one(folder, cli):
    own, bundled = cli("catalog", "add", "moss-gyoku-5x5-002", CHARTS[5].id, "--catalog", folder, "--json").objects
    assert own["error"] == "it is a rotation, mirror image or copy of moss-gyoku-5x5-002"
    assert bundled["id"] == "moss-gyoku-5x5-004"


@pytest.mark.parametrize("command", [["site", "out"], ["serve", "--port", "0", "--records", "records.sqlite3"]])
def test_a_catalog_with_an_ambiguous_chart_is_not_published(folder, tmp_path, command):
    rewrite_with_pin(folder, 2, replace(CHARTS[1], top=[None] * 5, left=[None] * 5, right=[None] * 5))
    ran = subprocess.run(
        [*GEMPIN, *command, "--catalog", folder], cwd=tmp_path, capture_output=True, text=True, timeout=30
    )
    assert ran.returncode == 1
    assert "moss-gyoku-5x5-002: ambiguous" in ran.stderr
    assert list(tmp_path.iterdir()) == [folder]


def test_the_command_and_the_function_both_say_when_there_is_nothing_to_compare_with(committed, cli):
    second = catalog.init(committed.with_name("second"), "fern").folder
    [note] = catalog.verify(second, against="HEAD").notes
    assert note in cli("catalog", "verify", "--catalog", second, "--against", "HEAD").err
