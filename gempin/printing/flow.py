"""Filling pages from the top down, with a wider margin on the side that is bound."""

from collections.abc import Sequence

from chartkit.drawing.picture import Picture, Sample
from gempin.analysis.frames import Frame
from gempin.printing import press
from gempin.printing.pdf import LEADING, Area, Pdf
from gempin.printing.print_options import MM

WIDEST_MARGIN, NARROWEST_MARGIN = 46, 8 * MM
MARGIN_SHARE = 0.066
FOOTER = 14
CONTENTS_TEXT = 11

FRAME_TEXT, FRAME_GUTTER = 8, 14
SAMPLE_SIDE, SAMPLE_GAP, SAMPLE_COLUMN = 16, 5, 140
SMALLEST_FRAME_CELL, LARGEST_FRAME_CELL = 15, 26


class Pages:
    def __init__(self, pdf: Pdf, binding: float = 0, least_inner_margin: float = 0) -> None:
        self.pdf = pdf
        narrowest = press.OUTER_MARGIN if pdf.for_press else NARROWEST_MARGIN
        self._margin = max(narrowest, min(WIDEST_MARGIN, MARGIN_SHARE * min(pdf.width, pdf.height)))
        self._binding = max(binding, least_inner_margin - self._margin)
        self.y = self.body.y

    @property
    def body(self) -> Area:
        """An odd page is a right-hand one, and is bound on its left."""
        pdf, margin = self.pdf, self._margin
        width, height = pdf.width - 2 * margin - self._binding, pdf.height - 2 * margin - FOOTER
        return Area(margin + self._binding * (pdf.page % 2), margin, width, height)

    @property
    def rest(self) -> Area:
        """What is still free on this page."""
        return self.body._replace(y=self.y, height=self.body.y + self.body.height - self.y)

    def turn(self) -> None:
        """Number this page and go on to a fresh one, unless it is still empty."""
        body = self.body
        if self.y > body.y:
            self.pdf.text(body.x + body.width / 2, body.y + body.height + FOOTER + 4, str(self.pdf.page), 9, align=0.5)
            self.pdf.end_page()
            self.y = body.y

    def make_room(self, height: float) -> None:
        if height > self.rest.height:
            self.turn()

    def contents_line(self, title: str, page: int) -> None:
        size = CONTENTS_TEXT
        self.make_room(2 * size)
        body = self.body
        self.pdf.text(body.x, self.y + size, *self.pdf.fitted(title, size, body.width - 4 * size))
        self.pdf.text(body.x + body.width, self.y + size, str(page), size, align=1)
        self.y += 2 * size

    def gap(self, height: float) -> None:
        """None at the top of a page."""
        if self.y > self.body.y:
            self.y += height

    def heading(self, text: str, size: float, followed_by: float = 0) -> None:
        """It stays on one page with what it is followed by."""
        self.make_room(LEADING * size + followed_by)
        self.pdf.text(self.body.x, self.y + size, *self.pdf.fitted(text, size, self.body.width, bold=True), bold=True)
        self.y += LEADING * size

    def paragraph(self, text: str, size: float) -> None:
        for line in self.pdf.wrapped(self.body.width, text, size):
            self.make_room(LEADING * size)
            self.pdf.text(self.body.x, self.y + size, line, size)
            self.y += LEADING * size

    def banner(self, picture: Picture) -> None:
        """As wide as the page."""
        unit = self.body.width / picture.width
        self.make_room(unit * picture.height)
        self.pdf.picture(picture, self.body.x, self.y, unit)
        self.y += unit * picture.height

    def key(self, samples: Sequence[Sample]) -> None:
        """In columns, each with its meaning beside it."""
        across = max(1, int(self.body.width / SAMPLE_COLUMN))
        width = self.body.width / across - SAMPLE_SIDE - 2 * SAMPLE_GAP
        for first in range(0, len(samples), across):
            row = samples[first : first + across]
            height = max(SAMPLE_SIDE, *(self.pdf.paragraph_height(width, meaning, FRAME_TEXT) for _, meaning in row))
            self.gap(SAMPLE_GAP)
            self.make_room(height)
            for place, (picture, meaning) in enumerate(row):
                x = self.body.x + place * self.body.width / across
                self.pdf.picture(picture, x, self.y, SAMPLE_SIDE)
                self.pdf.paragraph(x + SAMPLE_SIDE + SAMPLE_GAP, self.y, width, meaning, FRAME_TEXT)
            self.y += height

    def frames(
        self, frames: Sequence[Frame], heading: str | None = None, least_cell: float = SMALLEST_FRAME_CELL
    ) -> None:
        """Rows of pictures, each with its words beneath it."""
        pdf, cells = self.pdf, frames[0].picture.width
        across = max(1, min(3, int((self.body.width + FRAME_GUTTER) / (cells * least_cell + FRAME_GUTTER))))
        width = (self.body.width + FRAME_GUTTER) / across - FRAME_GUTTER
        for first in range(0, len(frames), across):
            row = {f"{frame.number}. {frame.text}": frame.picture for frame in frames[first : first + across]}
            words = max(pdf.paragraph_height(width, text, FRAME_TEXT) for text in row)
            tallest = max(picture.height for picture in row.values())
            unit = min(LARGEST_FRAME_CELL, width / cells, max(1, self.body.height - words - 2 * FRAME_GUTTER) / tallest)
            height = max(
                each.height * unit + pdf.paragraph_height(width, text, FRAME_TEXT) for text, each in row.items()
            )
            if heading and not first:
                self.heading(heading, 10, followed_by=height)
            elif heading and height > self.rest.height:
                self.heading(f"{heading}, continued", 10, followed_by=height)
            self.make_room(height)
            for place, (text, picture) in enumerate(row.items()):
                x = self.body.x + place * (width + FRAME_GUTTER)
                pdf.picture(picture, x, self.y, unit)
                pdf.paragraph(x, self.y + picture.height * unit, width, text, FRAME_TEXT)
            self.y += height + FRAME_GUTTER
