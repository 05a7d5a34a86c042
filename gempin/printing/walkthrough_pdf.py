"""Illustrated solves on paper."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from reportlab.lib.pagesizes import A4

from gempin.printing.fonts import Fonts
from gempin.printing.frames import Frame
from gempin.printing.pdf import Area, Pdf

if TYPE_CHECKING:
    from gempin.printing.walkthrough import Walk

MARGIN, GUTTER = 46, 14
TEXT = 8
SMALLEST_CELL, LARGEST_CELL = 17, 26


def walkthrough_pdf(walks: Sequence["Walk"]) -> tuple[bytes, list[str]]:
    pdf = Pdf(A4, Fonts(), f"{walks[0].title if len(walks) == 1 else 'Charts'}, step by step")
    body = Area(MARGIN, MARGIN, pdf.width - 2 * MARGIN, pdf.height - 2 * MARGIN)
    for walk in walks:
        pdf.text(
            body.x, body.y + 12, *pdf.fitted(f"{walk.title}: {walk.summary}", 14, body.width, bold=True), bold=True
        )
        y = pdf.paragraph(body.x, body.y + 16, body.width, walk.key, TEXT) + GUTTER
        pending = walk.frames()
        while pending := lay_frames(pdf, pending, body._replace(y=y, height=body.y + body.height - y))[0]:
            pdf.end_page(MARGIN)
            y = body.y
        pdf.end_page(MARGIN)
    return pdf.content(), pdf.notes()


def lay_frames(pdf: Pdf, frames: Sequence[Frame], area: Area) -> tuple[list[Frame], float]:
    """Rows of pictures, each with its words beneath it. Returns those that did not fit, and the y below the rest."""
    cells = frames[0].drawing.width
    across = max(1, min(3, int((area.width + GUTTER) / (cells * SMALLEST_CELL + GUTTER))))
    width = (area.width + GUTTER) / across - GUTTER
    unit, y = min(LARGEST_CELL, width / cells), area.y
    for first in range(0, len(frames), across):
        row = [(frame, f"{frame.number}. {frame.text}") for frame in frames[first : first + across]]
        height = max(f.drawing.height * unit + pdf.paragraph_height(width, text, TEXT) for f, text in row)
        # The first row of a whole page stays on it, whatever its height.
        if y + height > area.y + area.height and (first or area.height < pdf.height / 2):
            return list(frames[first:]), y
        for place, (frame, text) in enumerate(row):
            x = area.x + place * (width + GUTTER)
            pdf.drawing(frame.drawing, x, y, unit)
            pdf.paragraph(x, y + frame.drawing.height * unit, width, text, TEXT)
        y += height + GUTTER
    return [], y
