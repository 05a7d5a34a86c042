"""Replacing and restoring charts, tags, and near twins."""

import json
from dataclasses import replace
from itertools import combinations, count

import pytest

import catalog
import gempin
from catalog import writer
from catalog.contents import Contents
from catalog.seen import Seen
from catalog.study import Study
from gempin.generating import supply
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, python

CHARTS = catalog.charts("gyoku", 5)
FIRST, SECOND, THIRD = (f"moss-gyoku-5x5-00{number}" for number in (1, 2, 3))
SPARE_NUMBER_GONE = gempin.parse("g4_1zysfg38eb7p")[0]


@pytest.fixture
def folder(tmp_path):
    catalog.init(tmp_path / "own", "moss")
    catalog.add(tmp_path / "own", [replace(CHARTS[0], title="Dawn", author="Moss", tags=["week 1"])])
    return tmp_path / "own"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_replace_keeps_the_old_id_and_restore_undoes_the_retirement(folder, cli):
    line = (folder / "charts.jsonl").read_text()
    new = json.dumps(replace(CHARTS[1], id=None, title="Dusk").to_dict())
    [told] = cli("catalog", "replace", FIRST, "-", "--catalog", folder, "--json", stdin=new).objects
    assert (told["id"], told["replaces"]) == (SECOND, FIRST)
    own = catalog.Catalog(folder)
    assert (list(own), own.load(FIRST), own.entry(FIRST).replaced_by) == ([CHARTS[1]], CHARTS[0], SECOND)
    assert (own.load(SECOND).credits, own.load(SECOND).tags) == ({"title": "Dusk", "author": "Moss"}, ("week 1",))
    assert f"replaced by {SECOND}" in cli("catalog", "list", "--retired", "--catalog", folder).out
    catalog.retire(folder, FIRST)
    with pytest.raises(catalog.CatalogError, match=f"already replaced by {SECOND}"):
        catalog.replace(folder, FIRST, CHARTS[2])
    assert catalog.verify(folder)
    assert cli("catalog", "restore", FIRST, "--catalog", folder).code == 0
    assert list(catalog.Catalog(folder)) == CHARTS[:2]
    assert (folder / "charts.jsonl").read_text().startswith(line)


@pytest.mark.parametrize(
    ("chart_id", "text", "code"),
    [
        (FIRST, AMBIGUOUS.code, 1),
        (FIRST, CHARTS[0].mirrored().code, 1),
        (FIRST, f"{GYOKU.code} {MARKER.code}", 2),
        (FIRST, f"{GYOKU.code} g4_1zysfg3a1hd7", 2),
        (THIRD, GYOKU.code, 2),
    ],
)
def test_a_replacement_that_fails_changes_nothing(folder, cli, chart_id, text, code):
    before = files(folder)
    assert cli("catalog", "replace", chart_id, "-", "--catalog", folder, stdin=text).code == code
    assert files(folder) == before


KILLED_WRITER = """
import os, signal, catalog
steps = iter(range({step}))
def dying(real):
    return lambda *arguments: os.kill(os.getpid(), signal.SIGKILL) if next(steps, None) is None else real(*arguments)
os.fsync, os.replace = dying(os.fsync), dying(os.replace)
catalog.replace({folder!r}, {old!r}, catalog.load({new!r}))
"""


@pytest.mark.slow
def test_a_replacement_killed_at_any_step_happens_whole_or_not_at_all(folder):
    outcomes = set()
    for step in count():
        [old] = catalog.Catalog(folder)
        ran = python(KILLED_WRITER.format(step=step, folder=str(folder), old=old.id, new=CHARTS[1 + step].id))
        [now] = own = catalog.Catalog(folder)
        assert (now, own.entry(old.id).replaced_by) in ((old, None), (CHARTS[1 + step], now.id))
        assert catalog.verify(folder)
        if ran.returncode == 0:
            break
        assert ran.returncode == -9
        outcomes.add(now == old)
    assert outcomes == {True, False}


def test_of_two_writers_that_replace_one_chart_the_second_is_refused(folder, monkeypatch):
    def overtaken(chart, *facts, **options):
        monkeypatch.undo()
        catalog.replace(folder, FIRST, CHARTS[1])
        return writer.proved(chart, *facts, **options)

    monkeypatch.setattr(writer, "proved", overtaken)
    with pytest.raises(catalog.CatalogError, match="already replaced"):
        catalog.replace(folder, FIRST, CHARTS[2])
    assert list(catalog.Catalog(folder)) == [CHARTS[1]]


@pytest.mark.parametrize("keys", ['"retired":true,"replaced_by":"{}"', '"retired":true,"replaced_by":[]'])
@pytest.mark.parametrize("target", [FIRST, THIRD])
def test_a_pointer_to_itself_or_to_nothing_is_a_fault(folder, keys, target):
    path = folder / "charts.jsonl"
    path.write_text(path.read_text().replace('"grade"', keys.format(target) + ',"grade"'))
    assert [fault.id for fault in catalog.verify(folder).faults] == [FIRST]


def test_a_batch_reads_the_catalog_again_only_after_another_writer(folder, monkeypatch):
    adding, readings = writer.Writer(folder), []
    real = Contents.of
    monkeypatch.setattr(Contents, "of", lambda folder: readings.append(folder) or real(folder))
    assert [adding.add([(chart, None)], None)[0].id for chart in CHARTS[1:3]] == [SECOND, THIRD]
    assert not readings
    catalog.add(folder, [CHARTS[3]])
    offers = [(chart, None) for chart in CHARTS[3:5]]
    assert [each.id for each in adding.add(offers, None)] == [
        None,
        "moss-gyoku-5x5-005",
    ]


def test_tags_are_kept_and_what_is_dropped_is_named(folder, cli):
    rows = [
        GYOKU.to_dict() | {"tags": ["week 1", "é"], "source": "x", "code": GYOKU.code, "grade": "easy", "note": None},
        MARKER.to_dict() | {"id": "mine", "grade": "hard"},
        CHARTS[1].to_dict() | {"tags": "week 1"},
    ]
    ran = cli("catalog", "add", "-", "--catalog", folder, "--json", stdin=json.dumps(rows))
    assert [each.get("dropped") for each in ran.objects] == [["source"], ["id", "grade"], None]
    assert "'source' was dropped from 1 chart" in ran.err
    assert (ran.code, '"tags" must be a list' in ran.objects[2]["error"]) == (2, True)

    def listed(*tags):
        options = [word for tag in tags for word in ("--tag", tag)]
        return [each["tags"] for each in cli("catalog", "list", "--catalog", folder, "--json", *options).objects]

    assert (listed("week 1"), listed("é", "week 1"), listed("week")) == (
        [["week 1"], ["week 1", "é"]],
        [["week 1", "é"]],
        [],
    )
    assert [entry.chart for entry in catalog.Catalog(folder).entries(tag="é")] == [GYOKU]


def test_a_near_twin_is_added_with_a_warning(folder, cli):
    ran = cli("catalog", "add", GYOKU.code, SPARE_NUMBER_GONE.transposed().code, "--catalog", folder, "--json")
    assert (ran.code, [each["near"] for each in ran.objects]) == (0, [[], ["moss-gyoku-4x4-001"]])
    assert "moss-gyoku-4x4-002: a near twin" in ran.err
    more_pins = replace(MARKER, seams=[*MARKER.seams, ((0, 0), (0, 1))]).transposed().mirrored()
    catalog.add(folder, [MARKER])
    assert catalog.add(folder, [more_pins])[0].near == ("moss-marker-4x4-001",)


def are_near(one, other):
    boards = [gempin.solve(twin)[0] for twin in one.twins()]
    own = "".join(gempin.solve(other)[0])
    return any(sum(a != b for a, b in zip("".join(board), own)) <= 1 for board in boards)


def test_the_index_finds_what_comparing_all_pairs_does():
    charts = [chart for seed in range(60) for chart in gempin.generate("gyoku", 4, seed=seed)]
    index, found = Seen(), set()
    for place, chart in enumerate(charts):
        found |= {(other, place) for kind in index.like(Study(chart)) for other in kind}
        index.add(Study(chart), place)
    assert found == {(a, b) for a, b in combinations(range(60), 2) if are_near(charts[a], charts[b])} != set()


def test_generate_avoids_near_twins_while_it_has_the_choice():
    assert not any(are_near(*pair) for pair in combinations(gempin.generate("gyoku", 4, count=40, seed=1), 2))
    board = "gyoku\n  ? ? ? ?\n? o _ _ * ?\n? _ _ * o ?\n? * _ o o ?\n? o * o o ?\n  ? ? ? ?"
    assert len(set(gempin.generate("gyoku", start=board, clues="sparse", count=3, seed=1))) == 3


def test_add_can_tag_and_tags_that_were_edited_wrongly_do_not_verify(folder, cli):
    cli("catalog", "add", GYOKU.code, "--catalog", folder, "--tag", "a", "--tag", "b")
    assert catalog.add(folder, [replace(MARKER, tags=["b"])], tag=["a", "b"])[0].chart.tags == ("b", "a")
    assert len(catalog.Catalog(folder).entries(tag=["a", "b"])) == 2
    path = folder / "charts.jsonl"
    path.write_text(path.read_text().replace('["week 1"]', '"week 1"'))
    assert {fault.id for fault in catalog.verify(folder).faults} == {FIRST}
    with pytest.raises(catalog.CatalogError, match=r'jsonl:1: .* "tags" must be a list'):
        len(catalog.Catalog(folder))


def test_excluding_a_catalog_excludes_its_retired_charts(folder):
    [chart] = gempin.generate("gyoku", 5, seed=1)
    catalog.retire(folder, catalog.add(folder, [chart])[0].id)
    assert "restore brings it back" in catalog.add(folder, [chart])[0].refusal
    assert next(gempin.generate("gyoku", 5, seed=1, exclude=folder)) != chart


@pytest.mark.parametrize("name", ["charts.jsonl", "pins.sha256"])
@pytest.mark.parametrize("form", ["\ufeff\n{}\n", "{}\n\u00a0\n", "{}\u00a0"])
def test_what_an_editor_leaves_in_a_file_upsets_no_write(folder, name, form):
    (folder / name).write_text(form.format((folder / name).read_text().rstrip()), encoding="utf-8")
    assert catalog.replace(folder, FIRST, CHARTS[1])
    assert catalog.add(folder, [CHARTS[2]])
    assert (list(catalog.Catalog(folder)), bool(catalog.verify(folder))) == (CHARTS[1:3], True)


def test_when_time_runs_out_no_near_twin_stands_in(monkeypatch):
    whole, real = list(gempin.generate("marker", 4, count=25, seed=1)), supply._draw
    monkeypatch.setattr(
        supply, "_draw", lambda run, steps, index: real(replace(run, deadline=0) if index == 30 else run, steps, index)
    )
    made = []
    with pytest.raises(gempin.ShortfallError, match="time limit"):
        made.extend(gempin.generate("marker", 4, count=25, seed=1, timeout=999))
    assert made == whole[: len(made)] != []
