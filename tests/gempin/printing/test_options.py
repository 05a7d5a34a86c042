"""What an editor asks of `print`: paper, sections, slots, walkthroughs and bare figures."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image
from pypdf import PdfReader

import catalog
import gempin
from gempin.printing.layout import Block, Grid
from gempin.printing.pdf import Area, Pdf
from gempin.printing.print_options import MM
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER
from tests.support.printed import SVG, pages

SIXES = catalog.charts("gyoku", 6)


@pytest.fixture
def drawn(monkeypatch):
    """The page, the left and right ends and the cell of each drawing in a PDF."""
    found, real = [], Pdf.picture

    def drawing(pdf, drawing, x, y, unit):
        found.append((pdf.page, x, x + drawing.width * unit, unit))
        real(pdf, drawing, x, y, unit)

    monkeypatch.setattr(Pdf, "picture", drawing)
    return found


@pytest.mark.parametrize("options", [[], ["--per-page", 6], ["--paper", "a5"]])
def test_a_large_chart_among_small_ones_keeps_8_mm_cells(cli, drawn, options):
    large = next(gempin.generate("gyoku", 10, seed=1))
    codes = [chart.code for chart in (*SIXES[:3], large, *SIXES[3:8])]
    ran = cli("print", *codes, "-o", "out.pdf", "--no-rules", *options)
    assert (len(drawn), ran.err) == (9, "9 charts printed to out.pdf\n")
    assert min(unit for *_, unit in drawn) >= 8 * MM - 1e-6


def test_a_crowded_page_is_as_asked_and_the_user_is_told(cli):
    ran = cli("print", *(chart.code for chart in SIXES[:24]), "-o", "out.pdf", "--no-rules", "--per-page", 24)
    assert len(pages()) == 1
    assert "23 more are under 8 mm" in ran.err


BLOCKS = st.builds(
    Block, st.floats(2.4, 21.7), st.floats(2.4, 21.7), st.sampled_from([13, 48]), st.sampled_from([0, 120])
)


@settings(max_examples=150)
@given(st.lists(BLOCKS, min_size=1, max_size=8), st.floats(130, 800), st.floats(130, 800), st.integers(0, 24))
def test_slots_lie_on_the_page_and_never_overlap(blocks, width, height, count):
    body = Area(10, 20, width, height)
    slots = Grid.choose(blocks, body, [count] if count else (6, 4, 2, 1), 8 * MM).fill(blocks, body, body)
    assert 1 <= len(slots) <= (count or 6)
    for block, (area, cell) in zip(blocks, slots):
        assert 0 < block.width_at(cell) <= area.width + 0.01
        assert block.height * cell + block.caption <= area.height + 0.01
        assert 9.99 <= area.x <= 10.01 + width - area.width
        assert 19.99 <= area.y <= 20.01 + height - area.height
        assert count or cell >= min(8 * MM, block.cell_within(width, height)) - 0.01
    for (one, _), (other, _) in combinations(slots, 2):
        assert one.x + one.width <= other.x or one.y + one.height <= other.y


def test_the_inner_margin_is_the_wider(cli, drawn):
    cli("print", GYOKU.code, GYOKU.code, "-o", "out.pdf", "--no-rules", "--per-page", 1, "--binding", 12)
    (_, odd, *_), (_, even, *_) = drawn
    assert odd - even == pytest.approx(12 * MM)


def test_sections_an_introduction_and_what_is_left_out(cli):
    Path("Warming_up.txt").write_text(f"{GYOKU.code}\n{MARKER.code}\n")
    Path("intro.txt").write_text("Dear <b>solver</b>,\n\nhave\nfun. " + "Again and again. " * 200, encoding="utf-16")
    options = ["--sections", "--no-rules", "--no-grades", "--intro", "intro.txt", "--title", "Winter", "--paper", "a5"]
    assert cli("print", "Warming_up.txt", SIXES[0].code, "-o", "out.pdf", *options).code == 0
    front, more, first, second = pages()
    assert front.startswith("Winter\nDear <b>solver</b>,\nhave fun.")
    assert (front + more).count("Again") == 200
    assert first.startswith("Warming up\n")
    assert "No. 1\nGyokuseki" in first
    assert "No. 2\nUnique Marker" in first
    assert second.startswith("Part 2\n")
    assert "easy" not in first + second


@pytest.mark.parametrize("paper", ["a5", "80x80mm"])
def test_walkthroughs_show_the_first_step_and_every_what_if(cli, paper):
    chart = catalog.load("marker-7x7-040")
    cli(
        "print", chart.id, AMBIGUOUS.code, "-o", "out.pdf", "--walkthroughs", "--draft", "--no-grades", "--paper", paper
    )
    text, steps = " ".join(" ".join(pages()).split()), gempin.explain(chart).steps
    assert f"1. {steps[0].text}" in text
    assert text.count("Suppose") == sum(bool(step.suppose) for step in steps) > 0
    assert "Answers: Unique Marker marker-7x7-040" in text
    assert "No. 2 · draft: ambiguous" in text
    assert "· hard" not in text


def test_every_bad_chart_is_named_in_one_run(cli):
    Path("mixed.txt").write_text(f"g4_1zysfg3a1hd7\n{GYOKU.code}\n{AMBIGUOUS.code}\n\ngyoku\n1 2\n")
    ran = cli("print", "mixed.txt", "missing.txt", "-o", "out.pdf", "--each", "out")
    with pytest.raises(gempin.ChartError) as raised:
        gempin.print_charts(["mixed.txt", "missing.txt"], "out.pdf", each="out")
    for said in (ran.err, str(raised.value)):
        assert [line.split(": ")[0] for line in said.splitlines()[:4]] == [
            *(f"mixed.txt:{n}" for n in "136"),
            "missing.txt",
        ]
    assert (ran.code, list(Path().glob("out*"))) == (2, [])


def test_figures_are_bare_transparent_and_of_one_cell_size(cli):
    sources = ["marker-4x4-001", "marker-7x7-001", GYOKU.code]
    for form in ("svg", "png", "pdf"):
        assert cli("print", *sources, "--each", "out", "--format", form, "--answers").code == 0
        assert len(list(Path("out").glob(f"*.{form}"))) == 6
    small, large = (Image.open(f"out/{name}.png") for name in sources[:2])
    assert large.width - small.width == pytest.approx(3 * 10 / 25.4 * 300, abs=1)
    assert (small.getpixel((0, 0))[3], round(small.info["dpi"][0])) == (0, 300)
    page = PdfReader("out/003.pdf").pages[0]
    assert (float(page.mediabox.width), set(page.extract_text().split())) == (pytest.approx(57 * MM), {*"1234"})
    picture = ElementTree.parse("out/marker-4x4-001.svg").getroot()
    assert (picture.get("width"), list(picture.iter(f"{SVG}text"))) == ("44mm", [])
    assert any(line.get("stroke-dasharray") for line in picture.iter(f"{SVG}line"))
    assert max(float(rect.get("width")) for rect in picture.iter(f"{SVG}rect")) < 4.4 * 40
    gempin.print_charts(GYOKU, each="out", format="png", dpi=254, cell=5)
    assert Image.open("out/001.png").width == pytest.approx(285, abs=1)


def test_an_id_cannot_name_a_file_elsewhere_or_take_another_charts(cli):
    ids = ["../up", "up", "UP", "up-answer", "/", "001"]
    text = json.dumps([replace(GYOKU, id=each).to_dict() for each in ids])
    assert cli("print", "-", "--each", "out", "--answers", stdin=text).code == 0
    assert (len(list(Path("out").iterdir())), len(list(Path().iterdir()))) == (12, 1)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "name a file with --output"),
        (["-o", "a.pdf", "--paper", "b7"], "a size such as"),
        (["-o", "a.pdf", "--paper", "10x10mm"], "from 80 to 1200"),
        (["-o", "a.pdf", "--binding", "nan"], "binding"),
        (["-o", "a.pdf", "--per-page", 0], "1 to 24"),
        (["-o", "a.pdf", "--format", "png"], "only with --each"),
        (["-o", "a.pdf", "--intro", "missing.txt"], "missing.txt"),
        (["-o", "a.svg", "--sections"], "only a PDF booklet"),
        (["--each", "a", "--format", "png", "--cell", 50, "--dpi", 2400], "million pixels"),
    ],
)
def test_options_that_make_no_sense(cli, options, said):
    ran = cli("print", GYOKU.code, *options)
    assert (ran.code, list(Path().iterdir())) == (2, [])
    assert said in ran.err


def test_long_ids_and_titles_are_printed_whole(cli):
    title = "The Great Big Midwinter Bumper Book of Gyokuseki and Unique Marker Puzzles"
    charts = [replace(each, id=f"puzzle-monthly-{each.id}", title=title) for each in catalog.charts("marker", 4)[:12]]
    assert gempin.print_charts(charts, "out.pdf", paper="a5", answers=True, rules=False, title=title) == []
    text = " ".join(" ".join(pages()).split())
    assert ([text.count(chart.id) for chart in charts], text.count(title)) == ([2] * 12, 13)


def test_a_lone_chart_takes_the_room_that_its_page_has(cli, drawn):
    gempin.print_charts(SIXES[0], "out.pdf", per_page=24, rules=False)
    assert drawn[0][3] >= 8 * MM


def test_a_draft_and_a_replaced_chart_are_named_as_such(cli):
    own = catalog.init("own", "moss").folder
    new = catalog.replace(own, old := catalog.add(own, [GYOKU])[0].id, MARKER)
    ran = cli("print", old, AMBIGUOUS.code, "--each", "out", "--draft", "--catalog", own)
    assert f"replaced by {new.id}" in ran.err
    assert sorted(path.name for path in Path("out").iterdir()) == ["002-draft.svg", f"{old}.svg"]
