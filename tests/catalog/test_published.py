import hashlib
import json
from collections import Counter
from statistics import median

import pytest

import catalog
import gempin
from catalog.catalogs import BUNDLED, bundled
from chartkit.games import KITS
from chartkit.solving.candidates import FAIR_GRADES

SHELVES = [("gyoku", size, 60) for size in (4, 5, 6)] + [("marker", size, 40) for size in (4, 5, 6, 7)]
IDS = [f"{game}-{size}x{size}-{number:03}" for game, size, count in SHELVES for number in range(1, count + 1)]


def test_the_340_ids_name_the_charts_that_they_always_have():
    pins = "".join(f"{hashlib.sha256(catalog.load(each).code.encode()).hexdigest()}  {each}\n" for each in IDS)
    # If this fails, restore the catalog. The digest must never change.
    assert (
        hashlib.sha256(pins.encode()).hexdigest() == "de55c3812f7d28c4232357c0a05ae05cd380f99e39aa659aa079f5d7cfc8c14b"
    )
    assert [chart.id for chart in catalog.charts()] == IDS
    assert Counter(chart.game for chart in catalog.charts()) == {"gyoku": 180, "marker": 160}


@pytest.mark.parametrize(("game", "size", "count"), SHELVES)
def test_a_size_runs_from_easy_to_hard_and_its_grades_score_in_that_order(game, size, count):
    entries = bundled().entries(game, size)
    order = [FAIR_GRADES.index(entry.grade) for entry in entries]
    assert (len(order), order) == (count, sorted(order))
    easy, medium, hard = (
        median(gempin.score(entry.chart) for entry in entries if entry.grade == grade) for grade in FAIR_GRADES
    )
    assert easy < medium < hard
    assert min(len(catalog.charts(game, size, grade)) for grade in FAIR_GRADES) >= 10


def test_every_number_is_given_and_no_example_is_published():
    assert not any(None in chart.numbers for chart in catalog.charts("gyoku"))
    published = {chart.twin_key for chart in catalog.charts()}
    assert published.isdisjoint(kit.example.twin_key for kit in KITS.values())


def test_the_data_holds_nothing_but_charts():
    keys = {key for line in (BUNDLED / "charts.jsonl").read_text().splitlines() for key in json.loads(line)}
    assert keys == {"code", "grade", *catalog.load(IDS[0]).to_dict(), *catalog.load(IDS[-1]).to_dict()}


def test_an_unknown_id_is_a_key_error():
    with pytest.raises(KeyError, match="gyoku-4x4-061"):
        catalog.load("gyoku-4x4-061")
