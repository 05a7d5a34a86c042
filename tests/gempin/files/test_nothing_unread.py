"""No chart in a file is passed over or taken for another in silence."""

import json

import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st

import catalog
import gempin
import marker
from gempin.files import headings
from tests.support.chart_files import GYOKU_TEXT, MARKER_TEXT, SCRIPT, SQUARE, YONMASU, items
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER

SITE = "https://example.invalid/play/#"
DAMAGED = AMBIGUOUS.code.replace("_", ".")
WINDOW = MARKER_TEXT.split("seams")[0]
SEAMS = MARKER_TEXT.splitlines()[-1]
CHARTS = [*catalog.charts()[::17], GYOKU, MARKER, SQUARE]


def results(content):
    return [item.chart for item in items(content)]


def test_every_rule_fits_its_example_and_is_used():
    for rule in headings.CHART_SIGNS:
        assert rule.fits(rule.example)
        assert not headings.is_heading(rule.example)
    for rule in (headings.RULED_LINE, headings.WORDS, headings.NUMBERING, headings.SENTENCE):
        assert rule.fits(rule.example)
        assert headings.is_heading(rule.example)


@pytest.mark.parametrize(
    "line",
    [
        DAMAGED,
        *(AMBIGUOUS.code.replace("g4_", head) for head in ("g4 ", "g4", "g_", "q4_", "4_", "", "g4__", "g4-", "gA_")),
        f"Try {DAMAGED} next",
        f"{SITE}gyoku-4x4-001",
        "www.example.invalid/p",
        "example.invalid/#m=edit&p=abc",
        "https //example.invalid/p",
        "2....1",
        "Then o . . #",
    ],
)
@pytest.mark.parametrize("around", [GYOKU.code, GYOKU_TEXT + "\n", f"{YONMASU}solution\n1 1\n1 1\n"])
def test_a_link_a_damaged_code_or_a_row_between_charts_is_reported(line, around):
    assert None in results(f"{around}\n{line}\n{around}")


def test_a_damaged_code_beside_good_ones_is_reported():
    assert results(f"{GYOKU.code}, {DAMAGED}, {MARKER.code}") == [GYOKU, MARKER, None]


def slips(text, letters):
    for at in range(len(text)):
        yield from (text[:at] + letter + text[at + 1 :] for letter in letters)


def check_nothing_drops(text, charts, in_link=False):
    """Each chart comes out as itself and in its place, or there is an error. Only a link can turn into another."""
    found = items(text)
    read = [item.chart for item in found if item.chart]
    unread = iter(charts)
    if any(item.error for item in found):
        assert all(chart in unread for chart in read), text
    else:
        assert len(read) == len(charts), text
        assert sum(got != meant for got, meant in zip(read, charts)) <= in_link, text


LINE_FORMS = [str, SITE.__add__, "- `{}`".format, "No. 3: {} (hard)".format]


@pytest.mark.parametrize("form", LINE_FORMS)
@pytest.mark.parametrize("joint", ["\n", " ", ","])
def test_no_slip_in_a_small_file_of_codes_drops_a_chart(form, joint):
    text = joint.join(form(chart.code) for chart in (GYOKU, AMBIGUOUS, MARKER))
    assert len(gempin.parse(text)) == 3
    for slipped in slips(text, ["", *"a0 ./#:_-\n,<[é"]):
        check_nothing_drops(slipped, [GYOKU, AMBIGUOUS, MARKER])


@settings(max_examples=1500)
@given(st.lists(st.tuples(st.sampled_from(CHARTS), st.integers(0, 4)), min_size=2, max_size=4), st.data())
@pytest.mark.slow
def test_no_slip_in_a_file_of_codes_and_links_drops_a_chart(lines, data):
    text = "\n".join(LINE_FORMS[n](chart.code) if n < 4 else gempin.convert(chart, "penpa") for chart, n in lines)
    starts = [0, *(at for at, letter in enumerate(text) if letter == "\n")]
    at = min(data.draw(st.sampled_from(starts)) + data.draw(st.integers(0, 60)), len(text) - 1)
    letter = data.draw(st.characters(codec="utf-8") | st.sampled_from(" ./_-\n"))
    in_link = lines[text.count("\n", 0, at)][1] == 4
    check_nothing_drops(text[:at] + letter + text[at + 1 :], [chart for chart, _ in lines], in_link)


@pytest.mark.parametrize("html", ['<div align="center">\n', f"<div>\n{SCRIPT}</div>\n"])
def test_html_that_is_never_closed_does_not_swallow_the_charts_after_it(html):
    assert results(f"{GYOKU.code}\n{html}{MARKER_TEXT}")[-1] is None


def test_a_folder_does_not_skip_a_file_of_links(tmp_path):
    (tmp_path / "good.txt").write_text(GYOKU.code)
    (tmp_path / "links").write_text("https://example.invalid/#m=solve&p=abc")
    with pytest.raises(gempin.ChartError, match="links:1"):
        list(gempin.read(tmp_path))


@pytest.mark.parametrize(
    "options",
    [{}, {"orient": "records", "lines": True}, *({"orient": each} for each in ("records", "index", "split", "table"))],
)
def test_a_pandas_frame_of_both_games(options):
    frame = pd.DataFrame([GYOKU.to_dict() | {"title": "One"}, MARKER.to_dict()])
    assert [chart.to_dict() for chart in gempin.parse(frame.to_json(**options))] == [
        GYOKU.to_dict() | {"title": "One"},
        MARKER.to_dict(),
    ]


def test_a_whole_number_may_have_a_point():
    for chart in (GYOKU, MARKER):
        assert gempin.parse(json.dumps(json.loads(gempin.convert(chart, "json"), parse_int=float))) == [chart]
    assert gempin.parse(YONMASU.replace("size 2", "size 2.0")) == [SQUARE]
    assert "4.5" in items(json.dumps(GYOKU.to_dict() | {"size": 4.5}))[0].error


@pytest.mark.parametrize(
    "between",
    ["For Sunday", "# a note", "# TODO\n", "Marker for Oxford\n\n", "4 4", "4x4", "4 × 4", "Size: 4", "Week 3\n4 4\n"],
)
@pytest.mark.parametrize("chart", [GYOKU, MARKER])
def test_a_title_a_note_or_a_size_may_stand_under_the_name(chart, between):
    name, *rows = gempin.convert(chart, "text").split("\n")
    assert gempin.parse("\n".join([name, between, *rows] * 2)) == [chart] * 2


def test_a_title_row_and_a_size_in_a_spreadsheet():
    rows = ",2,1,1,1,\n2,,,,,1\n1,,,,,2\n1,,,,,3\n2,,,,,3\n,2,1,3,4,\n"
    for between in ("For Sunday,,,,,\n,,,,,\n", "4,4,,,,\n"):
        assert gempin.parse(f"gyoku,,,,,\n{between}{rows}") == [GYOKU]


def test_two_top_numbers_are_no_size_line():
    [chart] = gempin.parse("gyoku\n2 2\n1 . . 2\n- . . -\n1 1")
    assert chart.top == (2, 2)


@pytest.mark.parametrize("name", ["Yunikumaka", "YONMASU"])
def test_the_other_names_of_unique_marker(cli, name):
    assert gempin.parse(MARKER_TEXT.replace("marker", name)) == [MARKER]
    assert gempin.parse(json.dumps(MARKER.to_dict() | {"game": name})) == [MARKER]
    assert len(cli("catalog", "list", name).out.splitlines()) == 160


def test_a_janko_name_on_its_own_line_is_still_janko():
    assert gempin.parse(YONMASU.replace("puzzle ", "[begin]\n[puzzle]\n")) == [SQUARE]


@pytest.mark.parametrize(
    ("sheet", "pins"),
    [
        ("3,4,,\n,,,\no,,,\n,,o,\n", [(1, 0), (2, 2)]),
        ("3,4,,\no,,,\n,,o,\n,,,\n,,,\n", [(0, 0), (1, 2)]),
        ("3,4,\no,,\n,,o\n", [(0, 0), (1, 2)]),
        ("3,4,,\no,.,.,.\n,,,\n.,.,o,.\n", [(0, 0), (2, 2)]),
        ("3,4,,\no,.,.,.\n.,.,.,.\n,,,\n.,.,o,.\n", [(0, 0), (2, 2)]),
    ],
)
def test_a_size_line_settles_what_the_empty_cells_of_a_window_are(sheet, pins):
    assert gempin.parse(f"marker,,,\n{sheet}") == [marker.Chart(3, 4, pins=pins)]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (GYOKU_TEXT.replace("gyoku", "gyoku\n5 5"), 2, "says 5×5"),
        (MARKER_TEXT.replace("marker", "marker\n4 5"), 2, "says 4×5"),
        ("marker,,,\n2,3,,\no,,,\n,,,o\n", 1, "says 2×3"),
        ("marker,,,\n3,4,,\n,,,\no,,,\n,,o,\n,,,\n", 1, "which 3 rows"),
        ("marker,,,\no,,,\n,,o,\n", 1, "size line"),
        ("marker,,,\n,,,\no,,,\n,,,o\n", 1, "size line"),
        ("marker,,,,\n,o,,,\n,,,,o\n", 1, "size line"),
        ("marker,,,\no,.,.,.\n.,.,.,.\n,,,\n.,.,o,.\n", 4, "size line"),
        ("marker,,,\no,,,\n,,,o\n,,,\no,,,\n,,,o\n", 4, "size line"),
        (f"{WINDOW}\n{WINDOW.removeprefix('marker')}{SEAMS}", 8, "second window"),
        ("marker\n```\no.\n..\n```\n```\no.\n..\n```", 7, "second window"),
        ("marker\no.\n\n..\n\n\no.\n\n..\n", 7, "second window"),
        ("gyoku,,,\n,NaN,1,\n1,.,.,2\n2,.,.,1\n,2,1,\n", 2, "'NaN,1' is no part"),
        ("gyoku\n1\n", 2, "ends after one line"),
    ],
)
def test_a_doubtful_or_wrong_size_is_refused(content, line, cause):
    [item] = items(content)
    assert item.line == line
    assert cause in item.error


def test_a_blank_line_that_cannot_part_two_windows_is_only_a_blank_line():
    assert gempin.parse(MARKER_TEXT.replace(". . . .", "\n. . . .")) == [MARKER]
    assert gempin.parse("marker\no.\n\n..\n..\n.o") == [marker.Chart(4, 2, pins=[(0, 0), (3, 1)])]
