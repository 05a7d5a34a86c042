"""Drawings and text on a PDF page. Places are in points from the top left."""

import io
from typing import Any, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from chartkit.drawing import Box, Disc, Drawing, Figure, Label, Stroke
from chartkit.svg import BASELINE
from gempin.printing.fonts import Fonts

SMALLEST_TEXT = 6.0


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Pdf:
    def __init__(self, size: tuple[float, float], fonts: Fonts, title: str) -> None:
        self.width, self.height = size
        self.fonts = fonts
        self._stream = io.BytesIO()
        self.shortened: list[str] = []
        # `invariant` leaves the date out, so that the same charts give the same bytes.
        # Left to itself, each page would name a font that is not embedded. The stubs mistype that argument.
        first_font: Any = fonts.regular.fontName
        self._canvas = Canvas(self._stream, size, invariant=True, initialFontName=first_font)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Gempin")

    @property
    def page(self) -> int:
        return self._canvas.getPageNumber()

    def end_page(self) -> None:
        self._canvas.showPage()

    def content(self) -> bytes:
        self._canvas.save()
        return self._stream.getvalue()

    def text(self, x: float, y: float, text: str, size: float, *, bold: bool = False, align: float = 0) -> None:
        """One line on the baseline y. `align` is 0 to start at x, 0.5 to centre on it, 1 to end at it."""
        x -= align * self.fonts.width(text, size, bold)
        self._canvas.setFillGray(0)
        line = self._canvas.beginText(x, self.height - y)
        for font, piece in self.fonts.runs(text, bold):
            line.setFont(font, size)
            line.textOut(piece)
        self._canvas.drawText(line)

    def fitted(self, text: str, size: float, room: float, bold: bool = False) -> tuple[str, float]:
        """The text and a size at which it fits. It is cut short only if it would be too small to read."""
        size = max(SMALLEST_TEXT, min(size, room / max(self.fonts.width(text, 1, bold), 1e-6)))
        if self.fonts.width(text, size, bold) > room + 0.01:
            self.shortened.append(text)
            text = text[:500]
            while self.fonts.width(f"{text}…", size, bold) > room:
                text = text[:-1]
            text += "…"
        return text, size

    def paragraph(self, x: float, y: float, width: float, text: str, size: float) -> float:
        """Returns the y below it."""
        lines = [""]
        for word in text.split():
            if self.fonts.width(f"{lines[-1]} {word}", size) > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".lstrip()
        for line in lines:
            y += 1.4 * size
            self.text(x, y, line, size)
        return y

    def drawing(self, drawing: Drawing, x: float, y: float, unit: float) -> None:
        """Draw it with its top left at (x, y) and `unit` points to a cell."""
        self._canvas.setLineCap(2)
        for figure in drawing.figures:
            self._figure(figure, x - drawing.left * unit, y - drawing.top * unit, unit)

    def _figure(self, figure: Figure, left: float, top: float, unit: float) -> None:
        canvas, up = self._canvas, self.height - top
        match figure:
            case Box(x, y, width, height, fill):
                canvas.setFillGray(fill)
                canvas.rect(left + x * unit, up - (y + height) * unit, width * unit, height * unit, stroke=0, fill=1)
            case Stroke(x1, y1, x2, y2, width):
                canvas.setLineWidth(width * unit)
                canvas.line(left + x1 * unit, up - y1 * unit, left + x2 * unit, up - y2 * unit)
            case Disc(x, y, radius, fill, outline):
                canvas.setFillGray(fill)
                canvas.setLineWidth(outline * unit)
                canvas.circle(left + x * unit, up - y * unit, radius * unit, stroke=int(outline > 0), fill=1)
            case Label(x, y, text, size):
                self.text(left + x * unit, top + (y + BASELINE * size) * unit, text, size * unit, align=0.5)
