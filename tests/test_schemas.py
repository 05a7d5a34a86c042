"""The schemas say of a value what the readers do."""

import json
import tomllib

import pytest
from jsonschema import Draft7Validator

import catalog
import gempin
from catalog.settings import read_settings
from gempin.composing.recipe import read_recipe
from gempin.options import Reading
from scripts import make_schemas
from tests.support.helpers import GYOKU, MARKER, ROOT

PART = {"game": "marker", "size": 6, "count": 2}
SETTINGS = 'format = 1\nprefix = "moss"\nseam_rule = true\n'


def is_valid(name, data):
    return Draft7Validator(json.loads((make_schemas.FOLDER / f"{name}.json").read_text())).is_valid(data)


def is_read(read):
    try:
        return bool(read())
    except (gempin.ChartError, gempin.RequestError, catalog.CatalogError):
        return False


def test_the_files_are_those_of_the_models():
    for path, text in make_schemas.files().items():
        assert path.read_text() == text
        Draft7Validator.check_schema(json.loads(text))


def test_what_is_published_fits():
    folder = ROOT / "catalog" / "published"
    assert all(is_valid("chart", json.loads(line)) for line in (folder / "charts.jsonl").read_text().splitlines())
    assert all(is_valid(name, tomllib.loads((folder / f"{name}.toml").read_text())) for name in ("recipe", "catalog"))


def test_a_chart():
    tray, window = GYOKU.to_dict(), MARKER.to_dict()
    good = [tray, window, tray | {"top": [None] * 4, "title": None, "mine": 1}, window | {"tags": ["a"], "id": "b"}]
    bad = [tray | each for each in ({"size": 21}, {"size": "4"}, {"top": "2111"}, {"top": [0] * 4}, {"game": "x"})]
    bad += [window | each for each in ({"pins": [[0]]}, {"pins": [[1, 0]] * 2}, {"seams": [[0, 0]]}, {"tags": "a"})]
    bad += [{key: value for key, value in each.items() if key != gone} for each in (tray, window) for gone in each]
    for data in (*good, *bad):
        assert is_valid("chart", data) == is_read(lambda data=data: gempin.parse(json.dumps(data))) == (data in good)


@pytest.mark.parametrize(
    ("keys", "is_good"),
    [
        *((each, True) for each in ({}, {"size": "5x6"}, {"size": [5, 6]}, {"score": "40.."}, {"tags": "a"})),
        *((each, True) for each in ({"needs": ["odd-area"]}, {"size": 9, "shape": "heart"}, {"author": "Moss"})),
        *((each, False) for each in ({"count": 0}, {"count": "2"}, {"grade": "unfair"}, {"sise": 6}, {"size": 21})),
        *((each, False) for each in ({"days": ["mon"]}, {"score": "40-90"}, {"needs": "x"}, {"game": "x"})),
        *((each, False) for each in ({"shape": "star"}, {"max_chain": -1}, {"tags": [1]}, {"seed": 1}, {"author": 1})),
    ],
)
def test_a_recipe(keys, is_good):
    data = {"seed": 1, "part": [PART | keys]}
    assert is_valid("recipe", data) == is_read(lambda: read_recipe(data, Reading())) == is_good


@pytest.mark.parametrize(
    ("text", "is_good"),
    [
        (SETTINGS, True),
        (SETTINGS.replace("1", "2") + '[site]\ntitle = "Moss"\ntimezone = "Asia/Tokyo"', True),
        *(
            (SETTINGS.replace(*pair), False)
            for pair in (("1", "3"), ("moss", "Moss"), ("moss", "gyoku"), ("true", "1"))
        ),
        *((SETTINGS + more, False) for more in ('title = "Moss"', "[site]\ntitle = 1", '[site]\ntz = "UTC"')),
    ],
)
def test_a_catalog_s_settings(text, is_good):
    is_sound = is_read(lambda: not read_settings(ROOT, text.encode()).faults)
    assert is_valid("catalog", tomllib.loads(text)) == is_sound == is_good
