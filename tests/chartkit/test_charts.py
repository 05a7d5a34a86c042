import pickle
from dataclasses import FrozenInstanceError, replace
from xml.etree import ElementTree

import pytest

import gempin
import gyoku
import marker
from chartkit.games import chart_from_code, chart_from_dict
from tests.support.helpers import GYOKU, MARKER

BOTH = pytest.mark.parametrize("chart", [GYOKU, MARKER], ids=["gyoku", "marker"])


@BOTH
def test_a_chart_is_a_frozen_value_whatever_its_labels(chart):
    labelled = replace(chart, id="x", title='It\'s "mine"', author="A")
    assert (labelled, hash(labelled), labelled.code) == (chart, hash(chart), chart.code)
    assert eval(repr(labelled), {"gyoku": gyoku, "marker": marker}).to_dict() == labelled.to_dict()
    assert pickle.loads(pickle.dumps(labelled)).to_dict() == labelled.to_dict()
    with pytest.raises(FrozenInstanceError):
        chart.title = "other"


def test_the_order_of_pins_means_nothing():
    shuffled = replace(MARKER, sealed=MARKER.sealed[::-1], seams=[seam[::-1] for seam in MARKER.seams[::-1]])
    assert (shuffled, shuffled.code) == (MARKER, MARKER.code)


@BOTH
def test_the_eight_twins_are_unique_and_share_a_key(chart):
    twins = chart.twins()
    assert (len(set(twins)), {twin.twin_key for twin in twins}) == (8, {chart.twin_key})
    assert all(map(gempin.verify, twins))


@BOTH
def test_no_slip_in_a_code_gives_another_chart(chart):
    code = chart.code
    slips = {code[:at] + letter + code[at + 1 :] for at in range(len(code)) for letter in ("", "0", "7", "z", "77")}
    for slip in slips - {code}:
        with pytest.raises(gempin.ChartError):
            chart_from_code(slip)
    assert chart_from_code(code.upper()) == chart


@pytest.mark.parametrize(
    ("chart", "change", "cause"),
    [
        (GYOKU, {"size": 21}, "from 2 to 20"),
        (GYOKU, {"size": 10**9}, "from 2 to 20"),
        (GYOKU, {"size": True}, "from 2 to 20"),
        (GYOKU, {"top": [0, 1, 1, 1]}, "above column 1"),
        (GYOKU, {"left": [1, 1, 5, 1]}, "left of row 3"),
        (GYOKU, {"top": [1.0, 1, 1, 1]}, "from 1 to 4"),
        (GYOKU, {"top": [1, 1, 1]}, "4 entries"),
        (GYOKU, {"top": "1111"}, "must be a list"),
        (GYOKU, {"title": 3}, "must be text"),
        (GYOKU, {"game": "sudoku"}, "gyoku"),
        (GYOKU, {"game": []}, "gyoku"),
        (MARKER, {"rows": 1}, "from 2 to 20"),
        (MARKER, {"pins": [[0, 1]]}, "sealed"),
        (MARKER, {"pins": [[1, 0], [1, 0]]}, "twice"),
        (MARKER, {"pins": [[-1, 0]]}, "outside"),
        (MARKER, {"seams": [[[0, 0], [1, 0]], [[1, 0], [0, 0]]]}, "twice"),
        (MARKER, {"seams": [[[0, 3], [0, 4]]]}, "outside"),
        (MARKER, {"seams": [[[0, 0], [1, 1]]]}, "share no side"),
        (MARKER, {"sealed": [[r, c] for r in range(4) for c in range(4)], "pins": []}, "no open pane"),
    ],
)
def test_a_malformed_chart_names_its_cause(chart, change, cause):
    with pytest.raises(ValueError, match=cause):
        chart_from_dict(chart.to_dict() | change)


def test_a_seam_pin_sits_on_its_seam():
    assert str(marker.Chart(2, 2, sealed=[(1, 1)], pins=[(0, 0)], seams=[((0, 0), (0, 1)), ((0, 0), (1, 0))])) == (
        "┌───┬───┐\n│ ● ◆   │\n├─◆─┼───┤\n│   │███│\n└───┴───┘"
    )


def test_numbers_stand_on_their_sides():
    assert str(gyoku.Chart(2, top=[1, None], right=[None, 2], bottom=[None, 2], left=[1, None])).split("\n") == [
        "     1",
        "   ┌───┬───┐",
        " 1 │   │   │",
        "   ├───┼───┤",
        "   │   │   │ 2",
        "   └───┴───┘",
        "         2",
    ]


def test_a_notebook_gets_a_picture_with_every_number_and_pin():
    def shapes(chart, tag):
        return list(ElementTree.fromstring(chart._repr_svg_()).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))

    assert sorted(int(text.text) for text in shapes(GYOKU, "text")) == sorted(GYOKU.numbers)
    pins = {(float(disc.get("cx")) / 40, float(disc.get("cy")) / 40) for disc in shapes(MARKER, "circle")}
    assert pins == {(0.5, 1.5), (3.5, 2), (3.5, 3), (2, 3.5)}


def test_panes_and_pins_may_come_as_sets():
    assert marker.Chart(4, 4, set(MARKER.sealed), iter(MARKER.pins), frozenset(map(frozenset, MARKER.seams))) == MARKER
