"""What users have stored must open in every later version. Add samples here; never change one."""

import hashlib
import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

import catalog
import gempin
import gyoku
import marker
from chartkit.games import kit_of
from gempin.record_store import Records
from gempin.web.atlas.edition import Edition
from gempin.web.atlas.referee import Referee
from gempin.web.atlas.routes import Start
from proofs.judges import judges_of
from tests.support.helpers import GYOKU, MARKER, ROOT

STORED = ROOT / "tests" / "data" / "stored"


@pytest.mark.parametrize(("code", "chart"), [("g4_1zysfg3a1hd6", GYOKU), ("m4x4_6740dg010ag9ac", MARKER)])
def test_codes(code, chart):
    assert (gempin.parse(code), chart.code) == ([chart], code)


@pytest.mark.parametrize(("chart", "digest"), [(GYOKU, "b771d29290cafb0f"), (MARKER, "d6c0ef18af36ffb0")])
def test_the_clauses_that_stored_certificates_are_compared_with(chart, digest):
    clauses = [list(clause) for clause in judges_of(chart).formula(chart).clauses]
    assert hashlib.sha256(repr(clauses).encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize("chart", [GYOKU, MARKER], ids=["gyoku", "marker"])
def test_certificates_of_encoding_1(chart):
    gempin.recheck(chart, gempin.Certificate(**json.loads((STORED / f"{chart.game}-certificate-v1.json").read_text())))


def test_saves_of_version_1():
    game = gyoku.Game.resume((STORED / "gyoku-save-v1.json").read_text(), clock=lambda: 0)
    assert (game.rows, game.notes, game.elapsed) == (("...*", "...o", "...o", "...."), {(0, 1)}, 1.5)
    assert game.can_redo
    assert game.local_reasons == ("checked", "resumed")
    game = marker.Game.resume((STORED / "marker-save-v1.json").read_text(), clock=lambda: 0)
    assert (len(game.relics), game.draft, game.elapsed) == (1, {(0, 3)}, 2.25)


def test_a_save_with_notes_and_a_checkpoint():
    game = marker.Game.resume((STORED / "marker-save-v1-notes.json").read_text(), clock=lambda: 0)
    assert (len(game.relics), len(game.pencil), game.go_back()) == (1, 5, None)


def test_sketches_and_links():
    numbers, window = map(gempin.parse_sketch, (STORED / "sketches-v1.txt").read_text().split("\n\n"))
    assert (numbers.chart.top, len(numbers.unfinished)) == ((2, None, None, None), 10)
    assert list(map(str, numbers.fixed)) == ["a gem in r2c2", "a stone in r4c1", "nothing in r4c2"]
    assert window.chart == marker.Chart(2, 4, [(0, 2)], [(0, 0)], [((1, 0), (1, 1))])
    assert window.unfinished == {(0, 3), (1, 2), (1, 3)}
    assert list(gempin.read(STORED / "penpa-v1.txt")) == [GYOKU, MARKER]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_vectors(version):
    for vector in map(json.loads, (STORED / f"vectors-v{version}.jsonl").read_text().splitlines()):
        [chart] = gempin.parse(vector["code"])
        game = kit_of(chart).game(chart)
        for step in vector["steps"]:
            if "error" in step:
                with pytest.raises(ValueError, match=re.escape(step["error"])):
                    game.play(step["move"])
                continue
            refusal = game.play(step["move"])
            assert (refusal and vars(refusal)) == step["refusal"]
            assert game.state() == step["state"]


def test_a_catalog_of_format_1():
    own = catalog.Catalog(STORED / "catalog-v1")
    assert (list(own), own.load("moss-gyoku-4x4-001")) == ([MARKER], GYOKU)
    assert catalog.verify(own.folder)


def test_a_catalog_with_tags_and_a_correction():
    own = catalog.Catalog(STORED / "catalog-v1-corrected")
    [new] = own.entries(tag="winter")
    assert (new.chart, own.entry("moss-gyoku-4x4-001").replaced_by) == (GYOKU, new.id)
    assert catalog.verify(own.folder)


def numbers_shown(folder):
    own = catalog.Catalog(folder)
    return [int(card.id[-3:]) for card in Edition.of(own, own.site.today()).cards]


@pytest.mark.parametrize(
    "write",
    [
        lambda folder: catalog.add(folder, [GYOKU]),
        lambda folder: catalog.retire(folder, "moss-gyoku-4x4-001"),
        lambda folder: catalog.restore(folder, "moss-gyoku-4x4-002"),
        lambda folder: catalog.replace(folder, "moss-gyoku-4x4-005", GYOKU),
        lambda folder: catalog.schedule(folder, "moss-gyoku-4x4-005", "2127-01-01"),
    ],
)
def test_a_calendar_of_format_1_shows_the_same_charts_before_and_after_its_first_write(tmp_path, write):
    folder = shutil.copytree(STORED / "catalog-v1-dated", tmp_path / "own")
    settings = (folder / "catalog.toml").read_text()
    assert numbers_shown(folder) == [1, 2, 3, 4, 7, 8]
    write(folder)
    assert numbers_shown(folder) == [1, 2, 3, 4, 7, 8]
    assert (folder / "catalog.toml").read_text() == settings.replace("format = 1", "format = 2")
    assert catalog.verify(folder)


def test_a_calendar_of_format_2():
    assert numbers_shown(STORED / "catalog-v2") == [1, 2, 3, 4, 7, 8]
    assert [entry.state for entry in catalog.Catalog(STORED / "catalog-v2").entries()] == [
        *("out", "out", "due", "out", "held")
    ]


def test_a_records_database_of_version_1(tmp_path):
    with closing(sqlite3.connect(tmp_path / "records.sqlite3")) as db:
        db.executescript((STORED / "records-v1.sql").read_text())
    with closing(Records(tmp_path / "records.sqlite3")) as records:
        referee = Referee(Edition.of(catalog.Catalog(STORED / "catalog-v1"), date.max), records)
        assert referee.bests() == {"moss-marker-4x4-001": {"millis": 12_500, "name": "Quartz"}}
        assert referee.start(Start("player-0123456789", "moss-marker-4x4-001"))["reason"] == "second-attempt"
