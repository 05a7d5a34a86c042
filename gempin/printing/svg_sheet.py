"""Charts as one SVG picture."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from chartkit.drawing.picture import Label, Picture
from chartkit.drawing.svg import svg
from gempin.printing.charts import PrintedChart

TEXT = 0.3
LEADING = 0.42
LETTERS_A_CELL = 8


def sheet(charts: Sequence[PrintedChart], answers: bool, grades: bool) -> str:
    is_mixed = len({printed.chart.game for printed in charts}) > 1
    pictures = [_captioned(printed.picture(False), printed.caption(grades, is_mixed)) for printed in charts]
    if answers:
        pictures += [
            _captioned(printed.picture(True), [f"{printed.name} · answer"]) for printed in charts if printed.solution
        ]
    return svg(*pictures, columns=math.ceil(math.sqrt(len(pictures))))


def _captioned(picture: Picture, caption: Sequence[str]) -> Picture:
    width = max(picture.width, 4.4)
    lines = [part for line in caption for part in textwrap.wrap(line, round(LETTERS_A_CELL * width))]
    middle, bottom = picture.left + picture.width / 2, picture.top + picture.height
    labels = [
        Label(middle, bottom + LEADING * (place + 0.5), line, min(TEXT, width / _ems(line)))
        for place, line in enumerate(lines)
    ]
    height = picture.height + LEADING * (len(lines) + 0.3)
    return replace(picture, left=middle - width / 2, width=width, height=height, figures=(*picture.figures, *labels))


def _ems(text: str) -> float:
    """A generous guess at the text's width, since the viewer chooses the font."""
    return sum(1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.62 for letter in text)
