import io
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given, settings, strategies as st

import gempin
from chartkit.games import KITS
from chartkit.generating.rng import Rng
from gempin.files.reader import read_stream
from gempin.files.starts import read_start
from tests.support.chart_files import FORMS, JANKO_FORMS
from tests.support.helpers import GYOKU
from tests.support.random_charts import random_chart

SIDES = st.integers(2, 20)
WORDS = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("z,;:/<&%\"'"), min_size=1, max_size=6)
LABELS = st.none() | st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@st.composite
def charts(draw):
    chart = random_chart(draw(st.sampled_from(list(KITS))), draw(SIDES), draw(SIDES), Rng(draw(st.integers())))
    return replace(chart, title=draw(LABELS), author=draw(LABELS))


def check_round_trips(chart):
    assert gempin.parse(gempin.convert(chart, "code")) == [chart]
    seamless = replace(chart, seams=()) if chart.game == "marker" else chart
    for form, each in (("json", chart), ("text", chart), ("penpa", chart), ("janko", seamless)):
        assert [read.to_dict() for read in gempin.parse(gempin.convert(each, form))] == [each.to_dict()], form


@settings(max_examples=200)
@given(charts())
def test_every_format_round_trips_with_title_and_author(chart):
    check_round_trips(chart)


@pytest.mark.parametrize("game", KITS)
def test_every_size_round_trips(game):
    for side in range(2, 21):
        check_round_trips(random_chart(game, side, side, Rng(side)))


@settings(max_examples=200)
@given(charts(), st.sampled_from(",;\t"), st.booleans())
def test_a_spreadsheet_gives_the_same_chart_or_an_error_never_another(chart, delimiter, dots):
    lines = gempin.convert(replace(chart, title=None, author=None), "text").split("\n")
    rows = [line.split() for line in lines if not line.startswith("//")]
    if chart.game == "gyoku":
        rows[1], rows[-1] = ["", *rows[1], ""], ["", *rows[-1], ""]
    rows = [[" ".join(row)] if row[0] == "seams:" else row for row in rows]
    width, blank = len(rows[1]), ("-", "" if dots else ".")
    sheet = "\n".join(
        delimiter.join(["" if c in blank else c for c in row] + [""] * (width - len(row))) for row in rows
    )
    [item] = read_stream(io.BytesIO(sheet.encode()), "f")
    assert item.chart == chart or (item.error and not dots)


def test_a_line_break_in_a_title_cannot_add_lines():
    for form in ("text", "janko"):
        [chart] = gempin.parse(gempin.convert(replace(GYOKU, title="one\nmarker\r\nend"), form))
        assert (chart, chart.title) == (GYOKU, "one marker end")


def reads_cleanly(data):
    found = list(read_stream(io.BytesIO(data), "f"))
    assert found
    assert all((item.chart is None) != (item.error is None) for item in found)
    for kit in KITS.values():
        try:
            with mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))):
                assert read_start(kit, "-", None, None, lambda note: None)
        except gempin.ChartError:
            continue


@settings(max_examples=300)
@given(st.binary() | st.text().map(str.encode))
def test_arbitrary_bytes_give_a_chart_or_our_own_error(data):
    reads_cleanly(data)


@pytest.mark.slow
def test_mutated_files_give_a_chart_or_our_own_error():
    samples = [each if isinstance(each, bytes) else each.encode() for each in (*FORMS.values(), *JANKO_FORMS.values())]
    pieces = [
        b"",
        b"",
        b"\n",
        b",",
        b"\t",
        b'"',
        b":",
        b"0",
        b"99",
        b"-",
        b".",
        b"[",
        b"{",
        b"}",
        b"\xff",
        b"\\ud800",
        b"null",
    ]
    rng = Rng("mutations")
    for _ in range(3000):
        data = rng.choice(samples)
        for _ in range(1 + rng.below(4)):
            at, other = rng.below(len(data)), rng.below(len(data))
            data = data[:at] + rng.choice([*pieces, data[other : other + 30]]) + data[at + rng.choice([0, 1, 1, 12]) :]
        reads_cleanly(data)
