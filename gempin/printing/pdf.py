"""Pictures and text on a PDF page. Places are in points from the top left."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from chartkit.drawing.picture import BLACK, Box, Disc, Figure, Label, Paint, Picture, Stroke
from chartkit.drawing.svg import BASELINE
from chartkit.errors import quote
from gempin.printing import press
from gempin.printing.fonts import Fonts

SMALLEST_TEXT = 6.0
LONGEST_TEXT = 500
LEADING = 1.4


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Pdf:
    def __init__(
        self,
        size: tuple[float, float],
        fonts: Fonts,
        title: str,
        author: str = "",
        subject: str = "",
        for_press: bool = False,
    ) -> None:
        self.for_press = for_press
        self.smallest_text = press.SMALLEST_TEXT if for_press else SMALLEST_TEXT
        self.width, self.height = size
        self.fonts = fonts
        self._stream = io.BytesIO()
        self.shortened: list[str] = []
        # `invariant` leaves the date out, so that the same charts give the same bytes.
        # Left to itself, each page would name a font that is not embedded. The stubs mistype that argument.
        first_font: Any = fonts.regular.fontName
        self._canvas = Canvas(self._stream, size, invariant=True, initialFontName=first_font)
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author)
        self._canvas.setSubject(subject)
        self._canvas.setCreator("Gempin")

    @property
    def page(self) -> int:
        return self._canvas.getPageNumber()

    def end_page(self) -> None:
        self._canvas.showPage()

    def bookmark(self, title: str) -> None:
        """To this page. A press asks for a file without any."""
        if self.for_press:
            return
        key = f"{self.page} {title}"
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(title, key)

    def content(self) -> bytes:
        self._canvas.save()
        return self._stream.getvalue()

    def text(
        self, x: float, y: float, text: str, size: float, *, bold: bool = False, align: float = 0, paint: Paint = BLACK
    ) -> None:
        """One line on the baseline y. `align` is 0 to start at x, 0.5 to centre on it, 1 to end at it."""
        x -= align * self.fonts.width(text, size, bold)
        self._fill(paint)
        line = self._canvas.beginText(x, self.height - y)
        for font, piece in self.fonts.runs(text, bold):
            line.setFont(font, size)
            line.textOut(piece)
        self._canvas.drawText(line)

    def fitted(self, text: str, size: float, room: float, bold: bool = False) -> tuple[str, float]:
        """The text and a size at which it fits. It is cut short only if it would be too small to read."""
        size = max(self.smallest_text, min(size, room / max(self.fonts.width(text, 1, bold), 1e-6)))
        if self.fonts.width(text, size, bold) > room + 0.01:
            self.shortened.append(text)
            text = text[:LONGEST_TEXT]
            while text and self.fonts.width(f"{text}…", size, bold) > room:
                text = text[:-1]
            text += "…"
        return text, size

    def paragraph(self, x: float, y: float, width: float, text: str, size: float) -> None:
        for place, line in enumerate(self.wrapped(width, text, size), start=1):
            self.text(x, y + place * LEADING * size, line, size)

    def paragraph_height(self, width: float, text: str, size: float) -> float:
        return LEADING * size * len(self.wrapped(width, text, size))

    def wrapped(self, width: float, text: str, size: float, bold: bool = False) -> list[str]:
        lines = [""]
        for word in text.split():
            # A word that is longer than a line, as in a script without spaces, is broken anywhere.
            pieces = [f" {word}"] if self.fonts.width(word, size, bold) <= width else [f" {word[0]}", *word[1:]]
            for piece in pieces:
                if lines[-1] and self.fonts.width(lines[-1] + piece, size, bold) > width:
                    lines.append("")
                lines[-1] = (lines[-1] + piece).lstrip()
        return lines

    def wrapped_to(self, most: int, width: float, text: str, size: float, bold: bool = False) -> list[str]:
        """The last of at most so many lines has all the rest, for `fitted` to cut."""
        lines = self.wrapped(width, text[:LONGEST_TEXT], size, bold)
        return [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else lines

    def notes(self) -> list[str]:
        """One for any text that could not be printed as it is."""
        notes = [
            f"{quote(text)} is too long for its place, and was cut short" for text in dict.fromkeys(self.shortened)
        ]
        if missing := sorted(self.fonts.missing):
            letters = " ".join(missing[:20]) + (" …" if len(missing) > 20 else "")
            notes.append(f"these letters cannot be printed and appear as ?: {letters} (try --font, or print to SVG)")
        return notes

    def picture(self, picture: Picture, x: float, y: float, unit: float) -> None:
        """Draw it with its top left at (x, y) and `unit` points to a cell."""
        for figure in picture.figures:
            self._figure(figure, x - picture.left * unit, y - picture.top * unit, unit)

    def _figure(self, figure: Figure, left: float, top: float, unit: float) -> None:
        canvas, up = self._canvas, self.height - top
        match figure:
            case Box(x, y, width, height, fill):
                self._fill(fill)
                canvas.rect(left + x * unit, up - (y + height) * unit, width * unit, height * unit, stroke=0, fill=1)
            case Stroke(x1, y1, x2, y2, width, paint, dash):
                self._pen(width, paint, dash, unit)
                canvas.line(left + x1 * unit, up - y1 * unit, left + x2 * unit, up - y2 * unit)
            case Disc(x, y, radius, fill, outline, edge, dash):
                self._fill(fill)
                self._pen(outline, edge, dash, unit)
                canvas.circle(left + x * unit, up - y * unit, radius * unit, stroke=int(outline > 0), fill=1)
            case Label(x, y, text, size, paint):
                points = max(size * unit, press.SMALLEST_TEXT if self.for_press else 0)
                self.text(left + x * unit, top + y * unit + BASELINE * points, text, points, align=0.5, paint=paint)

    def squares(self, rows: Sequence[Sequence[int]], x: float, y: float, side: float) -> None:
        """Black where the rows have a 1. They are one shape, so that no viewer shows seams between them."""
        path = self._canvas.beginPath()
        for row, values in enumerate(rows):
            for col, value in enumerate(values):
                if value:
                    path.rect(x + col * side, self.height - y - (row + 1) * side, side, side)
        self._fill(BLACK)
        self._canvas.drawPath(path, stroke=0, fill=1)

    def _fill(self, paint: Paint) -> None:
        paint = press.grey(paint) if self.for_press else paint
        # Greys stay greys, so that a press prints them in black ink alone.
        if isinstance(paint, tuple):
            self._canvas.setFillColorRGB(paint[0] / 255, paint[1] / 255, paint[2] / 255)
        else:
            self._canvas.setFillGray(paint)

    def _pen(self, width: float, paint: Paint, dash: float, unit: float) -> None:
        paint = press.grey(paint) if self.for_press else paint
        if isinstance(paint, tuple):
            self._canvas.setStrokeColorRGB(paint[0] / 255, paint[1] / 255, paint[2] / 255)
        else:
            self._canvas.setStrokeGray(paint)
        self._canvas.setLineWidth(press.line_width(width, unit) if self.for_press else width * unit)
        self._canvas.setLineCap(0 if dash else 2)
        self._canvas.setDash([dash * unit, dash * unit] if dash else [])
