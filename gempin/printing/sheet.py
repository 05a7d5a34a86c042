"""Charts as one SVG picture."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from chartkit.drawing import Drawing, Label
from chartkit.svg import svg
from gempin.printing.plates import Plate

TEXT = 0.3
LEADING = 0.42
LETTERS_A_CELL = 8


def sheet(plates: Sequence[Plate], answers: bool, grades: bool) -> str:
    is_mixed = len({plate.chart.game for plate in plates}) > 1
    drawings = [_captioned(plate.drawing(False), plate.caption(grades, is_mixed)) for plate in plates]
    if answers:
        drawings += [_captioned(plate.drawing(True), [f"{plate.name} · answer"]) for plate in plates if plate.solution]
    return svg(*drawings, columns=math.ceil(math.sqrt(len(drawings))))


def _captioned(drawing: Drawing, caption: Sequence[str]) -> Drawing:
    width = max(drawing.width, 4.4)
    lines = [part for line in caption for part in textwrap.wrap(line, round(LETTERS_A_CELL * width))]
    middle, bottom = drawing.left + drawing.width / 2, drawing.top + drawing.height
    labels = [
        Label(middle, bottom + LEADING * (place + 0.5), line, min(TEXT, width / _ems(line)))
        for place, line in enumerate(lines)
    ]
    height = drawing.height + LEADING * (len(lines) + 0.3)
    return replace(drawing, left=middle - width / 2, width=width, height=height, figures=(*drawing.figures, *labels))


def _ems(text: str) -> float:
    """A generous guess at the text's width, since the viewer chooses the font."""
    return sum(1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.62 for letter in text)
