"""One bare figure for each chart, for a layout program or a web page."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from chartkit.drawing.picture import THICK, WHITE, Box, Disc, Label, Picture
from chartkit.drawing.svg import bare_svg
from gempin.printing.charts import PrintedChart
from gempin.printing.fonts import Fonts
from gempin.printing.pdf import Pdf
from gempin.printing.print_options import INCH, MM, PrintRequest

LONGEST_NAME = 80
BEHIND_TEXT = 0.38


def figures(charts: Sequence[PrintedChart], options: PrintRequest) -> dict[str, bytes]:
    """The content of each file."""
    fonts = Fonts(options.font_files)
    return {
        f"{name}.{options.format}": content(picture, options.format, options.cell, options.dpi, fonts)
        for name, picture in _named(charts, options)
    }


def _named(charts: Sequence[PrintedChart], options: PrintRequest) -> Iterator[tuple[str, Picture]]:
    """An id is a user's text, so only its plain letters go into a name, and no two names are the same."""
    taken: set[str] = set()
    for printed in charts:
        number = f"{printed.number:0{max(3, len(str(len(charts))))}}"
        name = re.sub(r"[^\w-]+", "-", printed.chart.id or "")[:LONGEST_NAME].strip("-") or number
        name += "" if printed.solution else "-draft"
        while {name.casefold(), f"{name.casefold()}-answer"} & taken:
            name += f"-{number}"
        taken |= {name.casefold(), f"{name.casefold()}-answer"}
        yield name, _backed(printed, answered=False)
        if options.answers and printed.solution:
            yield f"{name}-answer", _backed(printed, answered=True)


def _backed(printed: PrintedChart, answered: bool) -> Picture:
    """White under the board and each number alone, or black and white would lose their sense on a dark page."""
    picture, (rows, cols) = printed.picture(answered), printed.chart.shape
    board = Box(-THICK, -THICK, cols + 2 * THICK, rows + 2 * THICK, WHITE)
    discs = [Disc(each.x, each.y, BEHIND_TEXT, WHITE) for each in picture.figures if isinstance(each, Label)]
    return replace(picture, figures=(board, *discs, *picture.figures))


def content(picture: Picture, form: str | None, cell_mm: float, dpi: int, fonts: Fonts) -> bytes:
    if form == "svg":
        return bare_svg(picture, cell_mm).encode()
    cell = cell_mm * MM
    pdf = Pdf((picture.width * cell, picture.height * cell), fonts, "")
    pdf.picture(picture, 0, 0, cell)
    return pdf.content() if form == "pdf" else _png(pdf.content(), dpi)


def _png(pdf: bytes, dpi: int) -> bytes:
    import pypdfium2  # Late, because no other format needs it.

    stream = io.BytesIO()
    # The bitmap is closed here, since the garbage collector could call PDFium from another thread. In this byte order,
    # Pillow needs no copy of it.
    with (
        pypdfium2.PdfDocument(pdf) as document,
        closing(document[0].render(dpi / INCH, fill_color=(255, 255, 255, 0), rev_byteorder=True)) as bitmap,
    ):
        bitmap.to_pil().save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()
