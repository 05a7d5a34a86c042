"""Penpa+ links. Those in tests/data/penpa-links.jsonl are our charts, drawn in Penpa+ 3.2.3 and written by it."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings, strategies as st

import gempin
import gyoku
import marker
from chartkit.formats.penpa.points import MAX_INFLATED, Grid, packed, unpacked
from chartkit.formats.penpa.to_link import ADDRESS
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, ROOT

WRITTEN = [json.loads(line) for line in (ROOT / "tests/data/penpa-links.jsonl").read_text().splitlines()]
LINK = gempin.convert(GYOKU, "penpa")


def lines_of(chart):
    return unpacked(gempin.convert(chart, "penpa").removeprefix(ADDRESS)).split("\n")


def redrawn(chart, colours=None, **more):
    """Our link, with more in its layers. A key is a point in half cells, counted from the corner of the grid."""
    lines = lines_of(chart)
    grid = Grid(*map(int, lines[0].split(",")[2:0:-1]))

    def keyed(entries):
        ends = {key: key if isinstance(key[0], tuple) else [key] for key in entries}
        return {",".join(str(grid.index(end)) for end in ends[key]): entry for key, entry in entries.items()}

    layers = json.loads(lines[3])
    lines[3] = json.dumps(layers | {name: layers.get(name, {}) | keyed(entries) for name, entries in more.items()})
    if colours:
        lines[13:15] = "1", json.dumps({name: keyed(entries) for name, entries in colours.items()})
    return ADDRESS + packed("\n".join(lines))


@pytest.mark.parametrize("row", WRITTEN, ids=lambda row: row["drawn"])
def test_links_that_penpa_wrote(row):
    if "refused" in row:
        with pytest.raises(gempin.ChartError, match=row["refused"]):
            gempin.parse(row["link"])
    else:
        [chart] = gempin.parse(row["link"])
        assert (chart.code, chart.title, chart.author) == (row["code"], row.get("title"), row.get("author"))


def test_our_answer_is_the_one_that_penpa_writes_for_the_same_chart():
    [row] = [row for row in WRITTEN if row["drawn"] == "an answer check"]
    ours = gempin.convert(gempin.parse(row["code"])[0], "penpa", answer_check=True)
    assert unpacked(ours.split("&a=")[1]) == unpacked(row["link"].split("&a=")[1])


def test_a_marker_answer_is_the_edges_between_relics_and_sealed_panes_are_outlined():
    chart = marker.Chart(2, 5, [(0, 4), (1, 4)], pins=[(0, 0), (1, 0)])
    link = gempin.convert(chart, "penpa", answer_check=True)
    puzzle, answer = map(unpacked, link.removeprefix(ADDRESS).split("&a="))
    assert answer == '[[],[],["73,74,1","74,75,1","75,76,1","76,77,1"],[],[],[]]'
    assert json.loads(puzzle.split("\n")[3])["lineE"] == {"68,77": 2, "77,86": 2}
    assert gempin.parse(link) == [chart]


def test_only_a_unique_chart_gets_an_answer_check(cli):
    ran = cli("convert", AMBIGUOUS.code, GYOKU.code, "--to", "penpa", "--answer-check")
    assert (ran.code, ran.out.count("&a=")) == (1, 1)
    assert "this one is ambiguous" in ran.err
    assert cli("convert", GYOKU.code, "--to", "text", "--answer-check").code == 2
    assert "&a=" not in cli("convert", GYOKU.code, "--to", "penpa").out
    with pytest.raises(gempin.ChartError, match="undecided"):
        gempin.convert(GYOKU, "penpa", answer_check=True, timeout=1e-9)


@pytest.mark.parametrize(
    ("chart", "more", "said"),
    [
        (GYOKU, {"number": {(5, 5): ["2", 1, "1"]}}, "the number 2 in r2c2"),
        (GYOKU, {"number": {(1, 1): ["2", 1, "1"]}}, "the number 2 above and left of the board"),
        (GYOKU, {"number": {(1, 3): ["5", 1, "1"]}}, "the number 5 above column 1 must be from 1 to 4"),
        (GYOKU, {"number": {(1, 3): ["?", 1, "1"]}}, r"the text '\?' above column 1"),
        (GYOKU, {"number": {(1, 3): ["2_0", 1, "2"]}}, "the text '2_0'"),
        (GYOKU, {"number": {(1, 3): ["2", 4, "1"]}}, "the hidden text"),
        (GYOKU, {"surface": {(3, 1): 1}}, "a shaded cell left of row 1"),
        (GYOKU, {"lineE": {((4, 4), (4, 6)): 2}}, "an edge between r1c2 and r2c2"),
        (MARKER, {"symbol": {(4, 4): [2, "circle_SS", 2]}}, "a circle where r2c2 meets r3c3"),
        (MARKER, {"symbol": {(0, 1): [2, "circle_SS", 2]}}, "a circle on the frame at r1c1"),
        (MARKER, {"symbol": {(5, 5): [2, "star", 2]}}, "the shape 'star' in r3c3"),
        (MARKER, {"symbol": {(5, 5): [1, "circle_M", 2]}}, "r2c1 and a circle in r3c3 differ in colour"),
        (MARKER, {"symbol": {(1, 3): [2, "circle_M", 2]}}, "r1c2 is sealed"),
        (MARKER, {"surface": {(5, 5): 6}}, "a coloured cell in r3c3"),
        (MARKER, {"colours": {"surface": {(1, 3): "rgba(255, 0, 0, 1)"}}}, "a coloured cell in r1c2"),
        (MARKER, {"number": {(5, 5): ["4", 1, "1"]}}, "the number 4 in r3c3"),
        (MARKER, {"deletelineE": {((4, 4), (6, 4)): 1}}, "an erased edge between r3c2 and r3c3"),
        (MARKER, {"lineE": {((0, 0), (2, 2)): 2}}, "an edge on the frame at r1c1"),
        (MARKER, {"number": {(5, 5): ["", 6, "1"]}}, "r2c1 and a circle in r3c3 differ in colour"),
        (MARKER, {"number": {(5, 5): [[0] * 9, 11, "7"]}}, "r2c1 and a circle in r3c3 differ in colour"),
        (MARKER, {"number": {(5, 5): [" ", 5, "1"]}}, "a hidden circle in r3c3"),
        (MARKER, {"numberS": {(5, 5): ["", 7]}}, "a small circle or square in r3c3"),
        (MARKER, {"symbol": {(5, 5): [14, "circle_M", 2]}}, "a hidden circle in r3c3"),
        (MARKER, {"symbol": {(5, 5): [2, "circle_XL", 2]}}, "the shape 'circle_XL'"),
        (MARKER, {"surface": {(5, 5): 0}, "colours": {"surface": {(5, 5): "#f00"}}}, "a coloured cell in r3c3"),
        (MARKER, {"surface": {(5, 5): None}}, "a coloured cell in r3c3"),
        (MARKER, {"surface": {(5, 5): [1, 2]}, "colours": {"surface": {(5, 5): [None]}}}, "several colours in r3c3"),
        (MARKER, {"lineE": {((4, 4), (6, 4)): None}}, "an edge between r3c2 and r3c3"),
        (MARKER, {"lineE": {((0, 8), (0, 10)): 2}}, "an edge above and right of the board"),
        (MARKER, {"deletelineE": {((0, 0), (0, 2)): 1}}, "an erased edge on the frame at r1c1"),
        (GYOKU, {"number": {(5, 5): ["", 7, "1"]}}, "a circle in r2c2"),
        (GYOKU, {"number": {(1, 3): ["2", 6, "1"]}}, "the circled number 2 above column 1 and .* differ"),
        (GYOKU, {"number": {(1, 3): ["2", 7, "8"]}}, "the hidden text"),
        (GYOKU, {"number": {(1, 3): ["      2", 1, "8"]}}, "text that starts with spaces"),
        (GYOKU, {"number": {(1, 3): ["2", 1, "1", "L"]}}, "the turned text"),
        (MARKER, {"later": {(5, 5): 1}}, "something of the kind 'later' in r3c3"),
    ],
)
def test_whatever_could_change_the_rules_is_refused_with_its_place(chart, more, said):
    with pytest.raises(gempin.ChartError, match=said):
        gempin.parse(redrawn(chart, **more))


@pytest.mark.parametrize(
    ("chart", "more"),
    [
        (GYOKU, {"surface": {(1, 1): 4}, "number": {(5, 5): ["", 1, "1"]}, "lineE": {((2, 2), (2, 10)): 2}}),
        (MARKER, {"surface": {(1, 3): 3, (5, 5): 0}, "symbol": {(3, 1): [1, "ox_B", 2]}}),
        (MARKER, {"symbol": {(5, 5): [2, "circle_M", 0]}, "number": {(5, 7): ["", 7, "8"]}}),
        (MARKER, {"symbol": {(1, 3): [2, "square_LL", 2]}, "colours": {"surface": {(1, 5): "#777"}}}),
    ],
)
def test_what_is_only_for_the_eye_is_passed_over(chart, more):
    assert gempin.parse(redrawn(chart, **more)) == [chart]


@pytest.mark.parametrize(
    ("line", "change", "said"),
    [
        (0, lambda head: head.replace("square", "hex"), "of the type 'hex'"),
        (0, lambda head: head + "," + packed('{"url":"a.png"}'), "background image"),
        (0, lambda head: "6,6,38", "early Penpa"),
        (5, lambda cells: "[33,10000000000]", "not to a puzzle"),
        (5, lambda cells: "[33]", "sides run from 2 to 20"),
        (17, lambda tags: "[]", "board is empty"),
    ],
)
def test_boards_that_hold_no_chart(line, change, said):
    with pytest.raises(gempin.ChartError, match=said):
        gempin.parse(with_line(gyoku.Chart.from_numbers([None] * 16), line, change))


@pytest.mark.parametrize("size", ["1", "2", "4", "5", "6", "10"])
def test_a_circle_drawn_with_the_number_tool_is_a_pin(size):
    [chart] = gempin.parse(redrawn(MARKER, number={(5, 1): ["", 7, size]}))
    assert (chart.pins, gempin.verify(chart).verdict) == (((1, 0), (2, 0)), "impossible")


def with_line(chart, line, change):
    lines = lines_of(chart)
    lines[line] = change(lines[line])
    return ADDRESS + packed("\n".join(lines))


@pytest.mark.parametrize("tags", [["skyscrapers"], ["noconflict", "gyoku", "skyscrapers"]])
def test_a_link_of_another_genre_is_refused_by_name(cli, tags):
    link = with_line(GYOKU, 17, lambda _: json.dumps(tags))
    cli("catalog", "init", "own", "--prefix", "moss")
    for ran in (cli("verify", link), cli("catalog", "add", link, "--catalog", "own")):
        assert (ran.code, ran.out) == (2, "")
        assert "tagged 'skyscrapers'" in ran.err
        assert "remove the tag" in ran.err


@pytest.mark.parametrize("tags", [[], ["gyoku"], ["Gyokuseki"], ["noconflict"]])
def test_a_link_with_our_tag_or_no_genre_is_read(tags):
    assert gempin.parse(with_line(GYOKU, 17, lambda _: json.dumps(tags))) == [GYOKU]


def test_an_empty_last_field_in_the_head_is_no_damage():
    assert gempin.parse(with_line(MARKER, 0, lambda head: head + ",")) == [MARKER]


def test_charts_on_one_line_keep_their_order():
    line = f"{MARKER.code} {LINK}, {AMBIGUOUS.code} title: {MARKER.code} {LINK} {MARKER.code} // {GYOKU.code}"
    assert gempin.parse(line) == [MARKER, GYOKU, AMBIGUOUS, MARKER, GYOKU, MARKER]


@pytest.mark.parametrize("first", [GYOKU.code, LINK], ids=["code", "link"])
def test_json_after_another_chart_on_its_line_is_not_dropped(first):
    with pytest.raises(gempin.ChartError, match="its own line"):
        gempin.parse(f"{first} {gempin.convert(MARKER, 'json')}")


JUNK = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["", "circle_M", "1", "x"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["0", "34", "1,2", "x"]), inner),
    max_leaves=6,
)


@settings(max_examples=400)
@given(st.sampled_from([GYOKU, MARKER]), st.sampled_from([3, 5, 13, 14, 17, "number", "symbol", "surface"]), JUNK)
def test_a_link_of_any_content_gives_a_chart_or_a_clear_error(chart, part, junk):
    lines = lines_of(chart)
    if isinstance(part, str):
        part, junk = 3, json.loads(lines[3]) | {part: junk}
    lines[part] = json.dumps(junk)
    try:
        found = gempin.parse(ADDRESS + packed("\n".join(lines)))
    except gempin.ChartError:
        return
    assert len(found) == 1


def test_a_link_that_is_cut_short_or_unpacks_to_too_much_is_refused():
    for length in range(len(ADDRESS), len(LINK.rstrip("=")), 7):
        with pytest.raises(gempin.ChartError, match="cut short"):
            gempin.parse(LINK[:length])
    with pytest.raises(gempin.ChartError, match="over 4 MB"):
        gempin.parse(ADDRESS + packed("x" * (MAX_INFLATED + 1)))


@pytest.mark.parametrize("form", ["{}", "- [Week 3]({}) (hard)", '7,"{}",easy', "<{}> // nice", "  {}\r"])
def test_a_link_is_read_wherever_it_stands_on_a_line(form):
    rows = [row for row in WRITTEN if "code" in row]
    assert any("//" in row["link"].split("&p=")[1] for row in rows)
    text = "\n".join(form.format(row["link"]) for row in rows)
    assert [chart.code for chart in gempin.parse(text)] == [row["code"] for row in rows]


def test_links_as_other_programs_pass_them_on():
    escaped = ADDRESS + quote(LINK.removeprefix(ADDRESS), safe="")
    forms = [escaped, LINK.replace("#", "?"), LINK.replace("&", "&amp;"), LINK.removeprefix("https://")]
    assert gempin.parse("\n".join([*forms, f"{LINK} {LINK}", f"// {LINK}", f"{LINK} // {LINK}"])) == [GYOKU] * 7


def test_a_link_as_a_source(cli):
    ran = cli("verify", LINK)
    assert (ran.code, ran.out) == (0, f"link p={LINK.removeprefix(ADDRESS)[:12]}…: unique\n")
    assert cli("verify", LINK, "--json").objects[0]["source"] == LINK
    ran = cli("verify", "https://short.invalid/2b7x")
    assert ran.code == 2
    assert "open it and paste the long address" in ran.err
