"""Charts as people keep them, each against the clean file."""

import io
import json
import re
import tracemalloc
from dataclasses import replace
from itertools import chain, islice, repeat

import pytest

import gempin
import marker
from gempin.files.reader import read_sources, read_stream
from tests.support.chart_files import (
    CLEAN,
    FORMS,
    GYOKU,
    GYOKU_SHEET,
    GYOKU_TEXT,
    JANKO,
    JANKO_FORMS,
    MARKER,
    MARKER_SHEET,
    MARKER_TEXT,
    SCRIPT,
    SQUARE,
    YONMASU,
    items,
)


def dicts(content):
    return [chart.to_dict() for chart in gempin.parse(content)]


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_each_form_reads_as_the_clean_file(content):
    assert dicts(content) == [GYOKU.to_dict(), MARKER.to_dict()]


@pytest.mark.parametrize(
    "heading",
    [
        *("1.", "1)", "#1", "## 1", "4x4", "Q1", "2024", "Box", "[Easy]", "Day 1 - 3", "Oct 2024 - 1", "---", "***"),
        *("Winter\n------", "<Draft>", "<!-- notes -->", "Problem", "Begin", "[1] First", "Gyokuseki", "Unique Marker"),
        *("Puzzle 7", "No. 5", "--- Week 2 ---", "Size 4", "Oxford set", "gyoku-4x4-001"),
    ],
)
def test_a_heading_may_stand_above_any_chart(heading):
    seamless = MARKER_TEXT.split("seams")[0]
    found = gempin.parse("\n".join(f"{heading}\n{text}" for text in (seamless, GYOKU_TEXT, MARKER_TEXT, JANKO)))
    assert found == [replace(MARKER, seams=()), GYOKU, MARKER, GYOKU]


@pytest.mark.parametrize(
    ("between", "around"),
    [
        ("not json", json.dumps(MARKER.to_dict())),
        ("gyoku-4x4-001", MARKER.code),
        ("\nTitle: Winter set", MARKER_TEXT),
        ("\nmarkr\n. o\n. .", MARKER_TEXT),
    ],
)
def test_a_stray_line_between_two_charts_is_reported_and_costs_neither(between, around):
    assert [item.chart for item in items(f"{around}\n{between}\n{around}")] == [MARKER, None, MARKER]


def test_a_title_between_two_janko_charts_goes_to_neither_by_guess():
    bare = "puzzle yonmasu\nsize 2\nproblem\no -\n- -\n"
    assert "may belong to the next" in items(f"{bare}title Second\n{bare}")[0].error


class Trickle(io.RawIOBase):
    """A pipe that delivers a few bytes at a time."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)
        self.rest = b""

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = self.rest or next(self.pieces, b"")
        piece, self.rest = piece[: len(buffer)], piece[len(buffer) :]
        buffer[: len(piece)] = piece
        return len(piece)


def pipe(pieces):
    return io.BufferedReader(Trickle(pieces))


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_it_does_not_matter_where_the_input_is_cut(content):
    data = content if isinstance(content, bytes) else content.encode()
    assert list(read_stream(pipe(data[at : at + 3] for at in range(0, len(data), 3)), "f")) == items(data)


@pytest.mark.parametrize("content", JANKO_FORMS.values(), ids=JANKO_FORMS)
def test_each_janko_form_reads_alone_and_twice_over(content):
    assert dicts(content.encode("cp1252")) == [GYOKU.to_dict()]
    assert dicts(content * 2) == [GYOKU.to_dict()] * 2


def test_yonmasu_is_marker_without_seam_pins():
    [chart] = gempin.parse("puzzle yonmasu\nrows 2\ncols 3\nproblem\no - x\n- - x\nsolution\n1 1 -\n1 1 -\n")
    assert chart == marker.Chart(2, 3, sealed=[(0, 2), (1, 2)], pins=[(0, 0)])
    with pytest.raises(gempin.ChartError, match="no seam pins"):
        gempin.convert(MARKER, "janko")


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


GYOKU_JSON = json.dumps(GYOKU.to_dict()) + "\n"
FAULTS = [
    (changed(GYOKU_TEXT, "1 . . . . 2", "0 . . . . 2"), 6, "'0' is no number"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . . . 2"), 6, "too short"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . . . ."), 6, "too short"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . x . . 2"), 6, "dots"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . * . . 2"), 1, "a part of its answer"),
    (changed(GYOKU_TEXT, "2 - 1 1", "2   1 1"), 4, "too short"),
    (changed(GYOKU_TEXT, "  2 1 3 4\n", ""), 8, "bottom numbers"),
    (changed(GYOKU_TEXT, "author", "auther"), 3, "misspelling of author"),
    (changed(GYOKU_TEXT, "author", "title"), 3, "twice"),
    (changed(GYOKU_TEXT, "gyoku", "gyoko"), 1, "write gyoku alone"),
    (changed(GYOKU_SHEET, "1,,,,,2", "0,,,,,2"), 6, "'0' is no number"),
    (changed(MARKER_TEXT, "o # . .", "o # ."), 3, "too short"),
    (changed(MARKER_TEXT, "o # . .", "0 # . ."), 3, "'0' is no pane"),
    (changed(MARKER_TEXT, ". . . .", "check this row\n. . . ."), 4, "no part of a chart"),
    (changed(MARKER_TEXT, "seams", "seems"), 6, "misspelling of seams"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r2c4-r3c3"), 6, "share no side"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r2c4-r2c5"), 6, "r2c5 is outside"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r4c4-r3c4"), 6, "twice"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r2c4"), 6, "no seam"),
    (changed(MARKER_TEXT, "marker\n", ""), 1, "no line with gyoku or marker"),
    (changed(GYOKU_TEXT, "gyoku", "Gyokuseki 4x4"), 1, "write gyoku alone"),
    ("marker\no...\no...\n.oo. <- new row\n\n", 4, "no part of a chart"),
    ("marker\no...\no...\n.øo.\n\n", 4, "is no pane"),
    ("marker\no...\no...\nno..\n\n", 4, "is no pane"),
    ("marker\no...\no...\n____\n\n", 4, "is no pane"),
    ("marker\no...\n\no...\n\n.q..\n\n", 6, "is no pane"),
    ("marker\no,.,.,.\no,.,.,.\n.,o,.,.,,check this row later\n", 4, "too long"),
    ("marker\no...\no...\nseams (2,1)-(3,1)\n\n", 4, "no seam"),
    ("marker\no...\no...\nSeam pins: (2,1)-(3,1)\n\n", 4, "no part of a chart"),
    ("marker\no...\no...\nsealed: 1,1\n\n", 4, "no part of a chart"),
    ("marker\no...\no...\nseams: r1c1-r1c2\nc1r3-c2r3\n\n", 5, "no seam"),
    ("marker\n----\no . . .\no . . .\n", 2, "a line drawn across"),
    ("marker\no—x\nx—o\n", 2, "one open pane or two"),
    ("marker\no\t\t\t#\n\n#\to\t\to\n", 3, "row of empty cells"),
    ("gyoku\n,,,,2,3\n,,,,,,2\n\n,,,,,,1\n,,,,,,2\n\n,,,,1\n", 4, "row of empty cells"),
    ("gyoku\n,2,1,2,2\n2,,,,,2\n3\n1,,,,,2\n2,,,,,2\n,2,3,1,2\n", 4, "too short"),
    ("marker\n,,o,\n#,,o,#\n#\n", 4, "too short"),
    ("marker\n. o\n. .\n#..q\n", 4, "'q' is no pane"),
    ("marker\n" + ". " * 21 + "\n" + ". " * 21 + "\n", 2, "2 to 20"),
    ("marker,,\no,,\n,#,\n", 1, "may be open panes or padding"),
    (MARKER.code[:-1] + "\n", 1, "mistyped"),
    (MARKER.code[1:] + "\n", 1, "mistyped code"),
    (changed(GYOKU_JSON, '"top"', '"size": 4, "top"'), 1, "'size' is given twice"),
    (changed(GYOKU_JSON, '"bottom"', '"botom"'), 1, "'botom' a misspelling"),
    (GYOKU_JSON[:40] + "\n", 1, "cut short"),
    ('{\n"game": "gyoku",\n"size": 4 4\n}\n', 3, "bad JSON"),
    ('{"game":' + "[" * 50_000 + "\n", 1, "nested"),
    (changed(GYOKU_JSON, '"top"', f'"x": {"[" * 20}{"]" * 20}, "top"'), 1, "nested"),
    (changed(GYOKU_JSON, "4", "4" * 5000), 1, "thousands of digits"),
    (changed(GYOKU_JSON, "one", "x" * 1_100_000), 1, "1 MB"),
    (changed(GYOKU_TEXT, "one", "x" * 1_100_000), 2, "1 MB"),
    (changed(JANKO, "gyokuseki", "sudoku"), 2, "gyokuseki or yonmasu"),
    (changed(JANKO, "unit", "variant"), 7, "no keyword"),
    (changed(JANKO, "size 4", "size 21"), 8, "2 to 20"),
    (changed(JANKO, "1 2 - 3\n", ""), 10, "needs 2 lines"),
]


@pytest.mark.parametrize(("content", "line", "cause"), FAULTS, ids=[cause for _, _, cause in FAULTS])
def test_a_fault_names_its_line_and_cause_and_the_next_chart_still_reads(content, line, cause):
    following = JANKO if content.startswith("begin") else GYOKU_JSON if content.startswith("{") else GYOKU_TEXT
    bad, good = items(content + following)
    assert (bad.chart, bad.line, good.chart) == (None, line, GYOKU)
    assert cause in bad.error
    assert len(bad.error) < 150


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no chart"),
        (b"// nothing\n\nJust words.\n", "no chart"),
        (b"[]", "no chart"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"PK\x03\x04", "binary"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
        (b"[" + GYOKU_JSON.encode(), "never closed"),
        (CLEAN.encode() + b"stray words\n", "no part of a chart"),
    ],
)
def test_input_that_is_not_whole_ends_in_an_error(content, cause):
    assert cause in items(content)[-1].error


@pytest.mark.parametrize(
    ("start", "piece"), [(b'{"a":"', b"x"), (b"marker\n", b". .\n"), (b"gyoku\n", b"1"), (b"", b"\0")]
)
@pytest.mark.slow
def test_an_endless_chart_is_refused_without_waiting_for_its_end(start, piece):
    first = next(read_stream(pipe(chain([start + piece], repeat(piece * 4096))), "f"))
    assert re.search("1 MB|binary", first.error)


@pytest.mark.parametrize(
    ("start", "chart"), [("", GYOKU_JSON), ("[", GYOKU_JSON.strip() + ","), ("", GYOKU_TEXT), ("", JANKO)]
)
@pytest.mark.slow
def test_many_charts_stream_in_constant_memory(start, chart):
    endless = read_stream(pipe(chain([(start + chart).encode()], repeat(chart.encode() * 20))), "f")
    tracemalloc.start()
    try:
        used = []
        for _ in range(2):
            assert all(item.chart == GYOKU for item in islice(endless, 1000))
            used.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert used[1] - used[0] < 50_000


def test_a_folder_is_read_at_any_depth_in_name_order(tmp_path):
    files = {
        "b/deep/x.CSV": MARKER_SHEET,
        "a.txt": GYOKU_TEXT,
        "c no. 3": GYOKU.code,
        "LICENSE": "Words.",
        "d.md": CLEAN,
        ".e.txt": CLEAN,
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    assert list(gempin.read(tmp_path)) == [GYOKU, MARKER, GYOKU]


def test_a_file_comes_before_a_code_or_an_id_and_a_long_code_is_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (GYOKU.code, "gyoku-4x4-001"):
        (tmp_path / name).write_text(MARKER_TEXT)
    large = marker.Chart(20, 20)
    assert [item.chart for item in read_sources([GYOKU.code, "gyoku-4x4-001", large.code])] == [MARKER, MARKER, large]


ONE_LINE = json.dumps(SQUARE.to_dict())
BROKEN = ONE_LINE.replace("2,", "2", 1)
NEIGHBOURS = {
    **{
        f"after a solution: {name}": (f"{YONMASU}solution\n1 1\n1 1\n{text}", [SQUARE, chart])
        for name, text, chart in (
            ("a name with a comment", "marker // two\no.\n..\n", SQUARE),
            ("an array", f"[{ONE_LINE}]", SQUARE),
            ("a listed code", f"- {SQUARE.code}", SQUARE),
            ("a misspelt name", "markr\no.\n..\n", None),
        )
    },
    "janko without ends": (f"author A\n{YONMASU}{YONMASU}\nA third one\n{YONMASU}", [SQUARE] * 3),
    "around a script": (f"{MARKER_TEXT}{SCRIPT}{MARKER_TEXT}", [MARKER, SQUARE, MARKER]),
    "after a page": (f"<!-- saved -->\n<html>\n{SCRIPT}<p>marker\n</html>\n{ONE_LINE}", [SQUARE, SQUARE]),
    "a rule after a blank line": (f"marker\no..\n...\n\n---\n\n{MARKER_TEXT}", [None, MARKER]),
    "a sealed rule": (f"marker\no..\n...\n\n###\n\n{MARKER_TEXT}", [None, MARKER]),
    "misspelt seams": (f"marker\no.\n..\nseems A1-A2\n{MARKER_TEXT}", [None, MARKER]),
    "a row of strange symbols": (f"marker\no.\n..\n\n□ ■\n{MARKER_TEXT}", [None, MARKER]),
    "a damaged code in a list": (f"- {MARKER.code}\n- {MARKER.code[1:]}\n- {MARKER.code}", [MARKER, None, MARKER]),
    "an unclosed object in an array": (f"[{ONE_LINE[:-1]}, {ONE_LINE}]", [None, SQUARE]),
    "leading commas": (f"[{BROKEN}\n,{ONE_LINE}\n]", [None, SQUARE]),
    "unquoted keys": (f'{{\ngame: "gyoku",\nsize: 4\n}}\n[{ONE_LINE}]', [None, SQUARE]),
    "a control byte": (f"{MARKER_TEXT}{MARKER_TEXT}\x01\n", [MARKER, None]),
    "UTF-16 that starts in Japanese": (f"玉石\n{MARKER_TEXT}".encode("utf-16-le"), [MARKER]),
}


@pytest.mark.parametrize(("content", "charts"), NEIGHBOURS.values(), ids=NEIGHBOURS)
def test_every_chart_gets_one_result_whatever_stands_beside_it(content, charts):
    assert [item.chart for item in items(content)] == charts


def test_a_windows_title_is_not_taken_for_utf_8_in_part():
    [chart] = gempin.parse("marker\ntitle: Spaß… „Gruß“ CAFÉ’S\no .\n. .\n".encode("cp1252"))
    assert chart.title == "Spaß… „Gruß“ CAFÉ’S"
