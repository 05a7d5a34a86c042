"""The limits of a print-on-demand press, which a book keeps to. Lengths are in points."""

from collections.abc import Iterator

from chartkit.drawing.picture import BLACK, CASE, EVIDENCE, FINISHED, FOCUS, THIN, WHITE, Paint
from gempin.printing.print_options import INCH

THINNEST_LINE, SMALLEST_TEXT = 0.75, 7.0
OUTER_MARGIN = 0.4 * INCH
"""A quarter of an inch is the limit, and the page number stands inside this margin."""

INNER_MARGINS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
"""Up to so many pages, so many inches."""
WIDEST_INNER_MARGIN = 0.875

LEAST_CELL, LEAST_STEP_CELL = 14, 16
"""The cells at which a chart's numbers, and the names of a step's rows, have room in the smallest text."""

OVERHANG = 4
"""How far the name of a row, enlarged to the smallest text, can reach out of its picture."""

LIGHTEST_GREY = 0.9
FEWEST_PAGES, TALLEST_INCHES = 24, 11.69

GREYS: dict[Paint, float] = {FINISHED: LIGHTEST_GREY, EVIDENCE: 0.79, FOCUS: 0.6, CASE: 0.68}
"""Shadings, kept further apart than their colours would come out. Coloured marks turn black."""


def inner_margin(pages: int) -> float:
    return OVERHANG + INCH * next((inches for most, inches in INNER_MARGINS if pages <= most), WIDEST_INNER_MARGIN)


def grey(paint: Paint) -> float:
    shade = GREYS.get(paint, BLACK if isinstance(paint, tuple) else paint)
    return shade if shade == WHITE else min(shade, LIGHTEST_GREY)


def missed_limits(pages: int, height: float) -> Iterator[str]:
    """Those that only the editor can keep to."""
    if pages < FEWEST_PAGES:
        advice = "add charts, or give a smaller `per_page` or `walkthroughs`"
        yield f"the book has {pages} pages, and a printer such as KDP takes no fewer than {FEWEST_PAGES}; {advice}"
    if round(height / INCH, 2) > TALLEST_INCHES:
        limit = f"a printer such as KDP takes at most {TALLEST_INCHES} in"
        yield f"the book is {height / INCH:.2f} in tall, and {limit}; give a smaller `paper`, such as a4 or 6x9in"


def line_width(width: float, unit: float) -> float:
    """For a width in cells. All of a picture's lines gain as much as its grid does, so heavy ones still stand out."""
    return max(THINNEST_LINE, width * unit + max(0.0, THINNEST_LINE - THIN * unit))
