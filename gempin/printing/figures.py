"""One bare figure for each chart, for a layout program or a web page."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from chartkit.drawing import THICK, WHITE, Box, Disc, Drawing, Label
from chartkit.svg import bare_svg
from gempin.printing.edition import INCH, MM, Edition
from gempin.printing.fonts import Fonts
from gempin.printing.pdf import Pdf
from gempin.printing.plates import Plate

LONGEST_NAME = 80
BEHIND_TEXT = 0.38


def figures(plates: Sequence[Plate], edition: Edition) -> dict[str, bytes]:
    """The content of each file."""
    fonts = Fonts(edition.fonts)
    return {f"{name}.{edition.format}": _content(drawing, edition, fonts) for name, drawing in _named(plates, edition)}


def _named(plates: Sequence[Plate], edition: Edition) -> Iterator[tuple[str, Drawing]]:
    """An id is a user's text, so only its plain letters go into a name, and no two names are the same."""
    taken: set[str] = set()
    for plate in plates:
        number = f"{plate.number:0{max(3, len(str(len(plates))))}}"
        name = re.sub(r"[^\w-]+", "-", plate.chart.id or "")[:LONGEST_NAME].strip("-") or number
        name += "" if plate.solution else "-draft"
        while {name.casefold(), f"{name.casefold()}-answer"} & taken:
            name += f"-{number}"
        taken |= {name.casefold(), f"{name.casefold()}-answer"}
        yield name, _backed(plate, answered=False)
        if edition.answers and plate.solution:
            yield f"{name}-answer", _backed(plate, answered=True)


def _backed(plate: Plate, answered: bool) -> Drawing:
    """White under the board and each number alone, or black and white would lose their sense on a dark page."""
    drawing, (rows, cols) = plate.drawing(answered), plate.chart.shape
    board = Box(-THICK, -THICK, cols + 2 * THICK, rows + 2 * THICK, WHITE)
    discs = [Disc(each.x, each.y, BEHIND_TEXT, WHITE) for each in drawing.figures if isinstance(each, Label)]
    return replace(drawing, figures=(board, *discs, *drawing.figures))


def _content(drawing: Drawing, edition: Edition, fonts: Fonts) -> bytes:
    if edition.format == "svg":
        return bare_svg(drawing, edition.cell).encode()
    cell = edition.cell * MM
    pdf = Pdf((drawing.width * cell, drawing.height * cell), fonts, "")
    pdf.drawing(drawing, 0, 0, cell)
    if edition.format == "pdf":
        return pdf.content()
    return _png(pdf.content(), edition.dpi)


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
