"""A book keeps to a printer's limits, measured in the PDF itself."""

import re
from dataclasses import replace

import pypdfium2
import pytest
import zxingcpp
from pypdf import PdfReader
from pypdf.generic import ContentStream

import catalog
import gempin
from tests.support.helpers import GYOKU, MARKER
from tests.support.printed import pages

LINK = "https://puzzles.example/moss/"
TAGGED = [replace(chart, tags=[tag]) for tag, chart in zip(["Früh <b>"] * 3 + ["Spät"] * 4, catalog.charts()[49::48])]


def drawn(path):
    """The widths of all lines, the sizes of all text, every operator, and all greys."""
    reader, widths, sizes, operators, greys = PdfReader(path), set(), set(), set(), set()
    for page in reader.pages:
        width = size = None
        for operands, operator in ContentStream(page.get_contents(), reader).operations:
            operators.add(operator)
            width = float(operands[0]) if operator == b"w" else width
            size = float(operands[1]) if operator == b"Tf" else size
            if operator in (b"S", b"B", b"B*"):
                widths.add(width)
            if operator in (b"g", b"G"):
                greys.add(float(operands[0]))
            if operator == b"Tj":
                sizes.add(size)
    return widths, sizes, operators, greys


def margins(page, number):
    """Inner and least other, in inches, by the ink on the rendered page."""
    picture = page.render(scale=2, grayscale=True).to_pil()
    left, top, right, bottom = picture.point(lambda shade: 255 - shade).getbbox()
    sides = [left, picture.width - right]
    inner, outer = sides if number % 2 else sides[::-1]
    return inner / 144, min(outer, top, picture.height - bottom) / 144


@pytest.mark.parametrize("options", [{"paper": "6x9in"}, {"paper": "5x8in", "per_page": 24, "binding": 0}])
@pytest.mark.slow
def test_lines_text_ink_and_margins_keep_to_the_limits(tmp_path, options):
    large = next(gempin.generate("gyoku", 14, seed=1, grade="easy"))
    book = tmp_path / "book.pdf"
    gempin.print_charts([*TAGGED, large], book, book=True, walkthroughs=True, link=LINK, title="Moss " * 9, **options)
    widths, sizes, operators, greys = drawn(book)
    assert max(greys - {1}) <= 0.9
    assert min(widths) >= 0.75
    assert min(sizes) >= 7
    assert operators.isdisjoint({b"rg", b"RG", b"k", b"K"})
    for number, page in enumerate(pypdfium2.PdfDocument(book), start=1):
        inner, other = margins(page, number)
        assert (inner >= 0.375, other >= 0.25) == (True, True), number
    gempin.print_charts(TAGGED, book, walkthroughs=True, **options)
    assert min(drawn(book)[0]) < 0.75


@pytest.mark.slow
def test_the_inner_margin_follows_the_page_count(tmp_path):
    book = tmp_path / "book.pdf"
    gempin.print_charts(catalog.charts("marker"), book, book=True, paper="4x6in", per_page=1, binding=0)
    document = pypdfium2.PdfDocument(book)
    assert len(document) > 150
    assert min(margins(document[number - 1], number)[0] for number in range(1, 9)) >= 0.49


def test_the_contents_and_the_pointers_name_the_right_pages(cli):
    gempin.print_charts(TAGGED, "out.pdf", book=True, answers=True, sections_by="tag", title="Moss", author="Zoë")
    texts, reader = pages(), PdfReader("out.pdf")
    assert texts[0].split("\n")[::2][:2] == ["Moss", "Zoë"]
    assert (reader.metadata.title, reader.metadata.author) == ("Moss", "Zoë")
    assert reader.outline == []
    for title in ("How to solve Gyokuseki", "Früh <b>", "Spät", "Answers"):
        assert title in texts[int(re.search(rf"{re.escape(title)}\s+(\d+)", texts[1])[1]) - 1]
    pointers = re.findall(r"(?s)(\w+-\dx\d-\d+) ·.*?Answer on page (\d+)", "".join(texts))
    assert [name for name, page in pointers if name in texts[int(page) - 1]] == [chart.id for chart in TAGGED]


def test_every_booklet_has_bookmarks_and_a_qr_code_opens_its_chart(cli):
    chart = catalog.load("gyoku-4x4-001")
    link = "https://Straße.example/rätsel/"
    ran = cli("print", chart.id, GYOKU.code, MARKER.code, "-o", "out.pdf", "--link", link, "--sections-by", "size")
    assert (ran.code, [each.title for each in PdfReader("out.pdf").outline][-1]) == (0, "4×4")
    picture = pypdfium2.PdfDocument("out.pdf")[len(pages()) - 1].render(scale=4).to_pil()
    found = {each.text for each in zxingcpp.read_barcodes(picture)}
    assert found == {
        f"https://xn--strae-oqa.example/r%C3%A4tsel/#{name}" for name in (chart.id, GYOKU.code, MARKER.code)
    }


@pytest.mark.parametrize("chart_id", ["mine-7", "gyoku-4x4-001"])
def test_a_link_is_refused_for_an_id_that_would_not_open_the_chart(cli, tmp_path, chart_id):
    with pytest.raises(ValueError, match="no catalog has the chart"):
        gempin.print_charts(replace(GYOKU, id=chart_id), "out.pdf", link=LINK)
    [added] = catalog.add(catalog.init(tmp_path / "own", "moss").folder, [GYOKU])
    assert gempin.print_charts(added.chart, "out.pdf", link=LINK) == []


def test_a_book_says_which_limits_it_misses(cli):
    short, tall = gempin.print_charts(GYOKU, "out.pdf", book=True, paper="legal")
    assert ("has 4 pages" in short, "14.00 in tall" in tall) == (True, True)
    assert len(gempin.print_charts(GYOKU, "out.pdf", book=True)) == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("-o a.svg --book", "only a PDF booklet"),
        ("-o a.pdf --link puzzles.example", "is no web address"),
        ("-o a.pdf --link https://puzzles.example/#today", "with no #"),
        ("-o a.pdf --sections --sections-by tag", "not both"),
    ],
)
def test_a_senseless_book_is_refused(cli, arguments, said):
    ran = cli("print", GYOKU.code, *arguments.split())
    assert (ran.code, said in ran.err) == (2, True)
