"""The PDF booklet: the rules, the charts and, if asked for, the answers."""

from collections.abc import Sequence
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER

from catalog.kits import KITS, kit_of
from chartkit.kit import Kit
from chartkit.text import one_line
from chartkit.words import listing
from gempin.printing.fonts import Fonts
from gempin.printing.pdf import Area, Pdf
from gempin.printing.plates import Plate

PAPERS = {"a4": A4, "letter": LETTER}

MARGIN = 46
HEADER = 22
GUTTER = 16
CAPTION, CAPTION_LEADING = 8.5, 11.5
LARGEST_CELL = 56
EXAMPLE_CELL = 25
ANSWERS_A_PAGE = 20
LARGE_ANSWERS_A_PAGE = 6


def booklet(
    plates: Sequence[Plate],
    title: str | None,
    paper: str,
    per_page: int,
    answers: bool,
    fonts: Sequence[Path] = (),
) -> tuple[bytes, list[str]]:
    """The booklet, and a note for any text that could not be printed as it is."""
    kits = [kit for kit in KITS.values() if any(kit_of(plate.chart) is kit for plate in plates)]
    title = one_line(title or "") or _games(plates)
    pdf = Pdf(PAPERS[paper], Fonts(fonts), title)
    _rules_page(pdf, title, kits)
    _pages(pdf, plates, per_page, answered=False)
    if answers:
        is_large = any(max(plate.chart.shape) > 10 for plate in plates)
        key = [plate for plate in plates if plate.solution]
        _pages(pdf, key, max(per_page, LARGE_ANSWERS_A_PAGE if is_large else ANSWERS_A_PAGE), answered=True)
    return pdf.content(), pdf.notes()


def _games(plates: Sequence[Plate]) -> str:
    return listing(list(dict.fromkeys(kit_of(plate.chart).title for plate in plates)))


def _rules_page(pdf: Pdf, title: str, kits: Sequence[Kit]) -> None:
    width = pdf.width - 2 * MARGIN
    y: float = MARGIN + 24
    pdf.text(MARGIN, y, *pdf.fitted(title, 24, width, bold=True), bold=True)
    for kit in kits:
        y += 40
        pdf.text(MARGIN, y, f"How to solve {kit.title}", 13, bold=True)
        for rule in kit.rules:
            y = pdf.paragraph(MARGIN, y + 4, width, rule, 10)
        x: float = MARGIN
        for name, solution in (("An example", None), ("Its solution", kit.example_solution)):
            drawing = kit.draw(kit.example, solution)
            pdf.drawing(drawing, x, y + 16, EXAMPLE_CELL)
            bottom = y + 16 + drawing.height * EXAMPLE_CELL + CAPTION_LEADING
            pdf.text(x + drawing.width * EXAMPLE_CELL / 2, bottom, name, CAPTION, align=0.5)
            x += drawing.width * EXAMPLE_CELL + GUTTER
        pdf.paragraph(x + 6, y + 30, pdf.width - MARGIN - x - 6, kit.example_note, 9.5)
        y = bottom
    pdf.end_page(MARGIN)


def _pages(pdf: Pdf, plates: Sequence[Plate], per_page: int, answered: bool) -> None:
    body = Area(MARGIN, MARGIN + HEADER, pdf.width - 2 * MARGIN, pdf.height - 2 * MARGIN - HEADER)

    def slot(columns: int) -> tuple[float, float]:
        return (body.width + GUTTER) / columns - GUTTER, (body.height + GUTTER) / -(-per_page // columns) - GUTTER

    columns = max(range(1, per_page + 1), key=lambda count: min(slot(count)[0], slot(count)[1] - CAPTION_LEADING))
    width, height = slot(columns)
    for first in range(0, len(plates), per_page):
        on_page = plates[first : first + per_page]
        pdf.text(MARGIN, MARGIN + 6, f"{'Answers: ' * answered}{_games(on_page)}", 11, bold=True)
        lines = max(len(plate.caption(answered)) for plate in on_page)
        for place, plate in enumerate(on_page):
            row, col = divmod(place, columns)
            area = Area(body.x + col * (width + GUTTER), body.y + row * (height + GUTTER), width, height)
            _plate(pdf, plate, area, lines, answered)
        pdf.end_page(MARGIN)


def _plate(pdf: Pdf, plate: Plate, area: Area, caption_lines: int, answered: bool) -> None:
    drawing = plate.drawing(answered)
    room = area.height - caption_lines * CAPTION_LEADING - 2
    unit = min(area.width / drawing.width, room / drawing.height, LARGEST_CELL)
    middle, top = area.x + area.width / 2, area.y + (room - drawing.height * unit) / 2
    pdf.drawing(drawing, middle - drawing.width * unit / 2, top, unit)
    for place, line in enumerate(plate.caption(answered), start=1):
        y = top + drawing.height * unit + place * CAPTION_LEADING
        pdf.text(middle, y, *pdf.fitted(line, CAPTION, area.width), align=0.5)
