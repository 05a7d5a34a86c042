"""Charts as they are printed, each a picture with lines under it, and an SVG sheet of them."""

import math
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from catalog.study import Study
from chartkit.drawing.picture import Label, Picture
from chartkit.drawing.svg import svg
from chartkit.errors import RequestError
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle, Solution
from chartkit.words import day_name, one_line
from gempin.printing.print_options import INCH, MM, PrintRequest

MOST_PIXELS = 50_000_000
"""In one PNG figure. Each takes four bytes while it is drawn."""

TEXT = 0.3
LEADING = 0.42
LETTERS_A_CELL = 8


@dataclass(frozen=True)
class PrintedChart:
    """This is a chart's place in a booklet. A chart that is not proved unique is a draft."""

    study: Study
    day: date | None
    number: int
    """The numbers run on through all sections."""
    source: tuple[int, str]
    """The place and the heading of its source. Two sources may have the same heading."""

    @property
    def chart(self) -> Puzzle:
        return self.study.chart

    @property
    def grade(self) -> str:
        return self.study.grade if self.study.proof else f"draft: {self.study.proof.verdict}"

    @property
    def solution(self) -> Solution | None:
        return self.study.solution if self.study.proof else None

    @property
    def name(self) -> str:
        return one_line(self.chart.id or "") or f"No. {self.number}"

    def picture(self, answered: bool) -> Picture:
        return kit_of(self.chart).paper_picture(self.chart, self.solution if answered else None)

    def caption(self, with_grade: bool, with_game: bool) -> list[str]:
        """Its first line names the chart. A draft is always marked as one."""
        chart = self.chart
        first = f"{self.name} · {self.grade}" if with_grade or not self.solution else self.name
        credits = [one_line(chart.title or ""), f"by {one_line(chart.author)}" if chart.author else ""]
        day = day_name(self.day) if self.day else ""
        return [first, *filter(None, [day, kit_of(chart).title if with_game else "", *credits])]


def check_pixels(charts: Iterable[Puzzle], options: PrintRequest) -> None:
    """Raises RequestError if the PNG figure of any of them would be too large to hold in memory."""
    if options.format != "png":
        return
    pixels_a_cell = options.cell * MM / INCH * options.dpi
    for chart in {(chart.game, chart.shape): chart for chart in charts}.values():
        picture = kit_of(chart).paper_picture(chart)
        if (pixels := picture.width * picture.height * pixels_a_cell**2) > MOST_PIXELS:
            raise RequestError(
                f"a figure would have {math.ceil(pixels / 1e6):,} million pixels, and the limit is "
                f"{MOST_PIXELS // 10**6} million; ask for a smaller `cell` or `dpi`, or for svg or pdf"
            )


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
