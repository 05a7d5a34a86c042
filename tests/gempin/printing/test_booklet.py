from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import reportlab
from pypdf import PdfReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

import catalog
import gempin
from catalog.catalogs import BUNDLED
from gempin.printing import fonts
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER
from tests.support.printed import SVG, pages


def titled(title):
    return gempin.convert(replace(GYOKU, title=title, author="Zoë"), "json")


@pytest.mark.slow
def test_the_whole_catalog_is_one_booklet_with_rules_captions_and_page_numbers(cli):
    assert cli("print", BUNDLED, "-o", "out.pdf").code == 0
    rules, *rest = pages()
    assert "How to solve Gyokuseki" in rules
    assert "How to solve Unique Marker" in rules
    assert len(rest) == 57
    assert [page.split()[-1] for page in rest] == [str(number) for number in range(2, 59)]
    for place, entry in enumerate(catalog.Catalog().entries()):
        assert f"{entry.id} · {entry.grade}" in rest[place // 6]


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792)), ("legal", (612, 1008)), ("152x229mm", (431, 649))]
)
def test_paper_charts_a_page_and_answers_are_as_asked(cli, paper, size):
    cli("print", GYOKU.code, MARKER.code, "-o", "out.pdf", "--paper", paper, "--per-page", 1, "--answers")
    box = PdfReader("out.pdf").pages[0].mediabox
    assert (round(box.width), round(box.height)) == size
    assert ["Answers" in page for page in pages() if "How to" not in page] == [False, False, True]


def test_an_svg_shows_the_answer_only_if_asked(cli):
    for options, circles in (([], 0), (["--answers"], 11)):
        cli("print", GYOKU.code, "-o", "out.svg", *options)
        assert len(list(ElementTree.parse("out.svg").iter(f"{SVG}circle"))) == circles


def test_a_chart_that_is_not_unique_is_printed_only_as_a_draft(cli):
    Path("out.pdf").write_text("the old file")
    assert cli("print", GYOKU.code, AMBIGUOUS.code, "-o", "out.pdf").code == 1
    assert cli("print", GYOKU.code, "missing.txt", "-o", "out.pdf", "--draft").code == 2
    assert Path("out.pdf").read_text() == "the old file"
    assert cli("print", GYOKU.code, AMBIGUOUS.code, "-o", "out.pdf", "--draft", "--answers").code == 0
    _, charts, answers = pages()
    assert "No. 2 · draft: ambiguous" in charts
    assert "No. 1" in answers
    assert "No. 2" not in answers


def test_titles_stay_text(cli):
    title = "<script>&amp; (é) \\ </text>"
    for name in ("out.svg", "out.pdf"):
        cli("print", "-", "-o", name, stdin=titled(title))
    assert title in [text.text for text in ElementTree.parse("out.svg").iter(f"{SVG}text")]
    assert f"{title}\nby Zoë" in pages()[1]


def test_japanese_prints_where_there_is_a_font(cli):
    if fonts.Fonts().runs("玉")[0][1] == "?":
        pytest.skip("no Japanese TrueType font is installed")
    ran = cli("print", "-", "-o", "out.pdf", stdin=titled("玉石のパズル"))
    assert "玉石のパズル" in pages()[1]
    assert "cannot" not in ran.err


def test_the_user_is_told_of_text_that_cannot_be_printed(cli, monkeypatch):
    monkeypatch.setattr(fonts, "FOLDERS", ())
    ran = cli("print", "-", "-o", "out.pdf", stdin=titled("玉石 " + "long " * 100))
    assert ran.code == 0
    assert "玉 石" in ran.err
    assert "cut short" in ran.err


def test_a_bad_font_or_file_name_is_an_error(cli):
    Path("font.ttf").write_text("no font")
    assert cli("print", GYOKU.code, "-o", "out.pdf", "--font", "font.ttf").code == 2
    assert cli("print", GYOKU.code, "-o", "out.png").code == 2
    assert not list(Path().glob("out.*"))


VERA = Path(reportlab.__file__).parent / "fonts" / "VeraIt.ttf"


@pytest.mark.parametrize("share", [0.0001, 0.003, 0.3, 0.6, 0.99])
def test_a_font_that_is_cut_short_is_named(cli, share):
    data = VERA.read_bytes()
    Path("cut.ttf").write_bytes(data[: int(share * len(data))])
    ran = cli("print", GYOKU.code, "-o", "out.pdf", "--font", "cut.ttf")
    assert ran.code == 2
    assert "cut.ttf is no whole TrueType font" in ran.err


def test_a_subset_of_a_font_is_not_taken_for_the_whole(tmp_path):
    (tmp_path / "part.ttf").write_bytes(TTFont("whole", VERA).face.makeSubset([0, ord("a")]))
    part, whole = (fonts._load(str(path)) for path in (tmp_path / "part.ttf", VERA))
    assert ord("z") not in pdfmetrics.getFont(part.fontName).face.charToGlyph
    assert ord("z") in pdfmetrics.getFont(whole.fontName).face.charToGlyph


def test_a_mac_users_own_fonts_are_found(tmp_path, monkeypatch):
    (tmp_path / "Library" / "Fonts").mkdir(parents=True)
    (tmp_path / "Library" / "Fonts" / "Arial.ttf").write_bytes(VERA.read_bytes())
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(fonts, "FOLDERS", [folder for folder in fonts.FOLDERS if folder.startswith("~")])
    assert len(list(fonts._system_fonts())) == 1
