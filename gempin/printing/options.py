"""All that an editor can ask of `print`. Lengths are in points, unless their names say otherwise."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from chartkit.errors import quote
from chartkit.generating.request import RequestError
from chartkit.grid import is_integer
from chartkit.words import listing

MM, INCH = 72 / 25.4, 72.0
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH}
PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in", "legal": "8.5x14in"}
PAPER_SIZE = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?) ?[x×] ?([0-9]{1,4}(?:\.[0-9]+)?) ?(mm|cm|in)")
SHORTEST_SIDE_MM, LONGEST_SIDE_MM = 80, 1200
MOST_A_PAGE = 24
LINK = re.compile(r"(?i)https?://[^\s#]{1,300}")

SectionsBy = Literal["tag", "size", "grade"]
"""What starts a new section wherever it changes."""
SECTIONS_BY: tuple[SectionsBy, ...] = ("tag", "size", "grade")

FigureFormat = Literal["svg", "png", "pdf"]
"""What a bare figure is written as."""
FIGURE_FORMATS: tuple[FigureFormat, ...] = ("svg", "png", "pdf")


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """The fields are the keywords of `print_charts`. Raises RequestError if they make no sense."""

    output: Path | None = None
    answers: bool = False
    draft: bool = False

    paper: str = "a4"
    binding: float = 5
    """Millimetres added to the inner margin."""
    per_page: int | None = None
    title: str | None = None
    intro: str | None = None
    sections: bool = False
    rules: bool = True
    grades: bool = True
    walkthroughs: bool = False
    fonts: Sequence[Path] = ()
    sections_by: SectionsBy | None = None
    book: bool = False
    author: str | None = None
    link: str | None = None

    each: Path | None = None
    format: FigureFormat = "svg"
    cell: float = 10
    """Millimetres."""
    dpi: int = 300

    def __post_init__(self) -> None:
        if self.output is None and self.each is None:
            raise RequestError("name an output file (-o FILE), or a folder for one figure a chart (--each DIR)")
        if self.output and self.output.suffix.lower() not in (".pdf", ".svg"):
            raise RequestError("the output's name must end in .pdf or .svg; for PNG, use --each DIR --format png")
        of_a_booklet = ("sections", "walkthroughs", "intro", "sections_by", "book", "author", "link")
        asked = [name.replace("_", "-") for name in of_a_booklet if getattr(self, name)]
        if asked and not self.is_booklet:
            raise RequestError(f"only a PDF booklet (-o FILE.pdf) can have {listing(asked)}")
        if self.sections_by not in (None, *SECTIONS_BY):
            raise RequestError(f"sections can be by {listing(SECTIONS_BY, 'or')}, not by {quote(self.sections_by)}")
        if self.sections_by and self.sections:
            raise RequestError("sections follow either the sources (--sections) or --sections-by, not both")
        if self.link is not None and not LINK.fullmatch(str(self.link)):
            advice = "give your site's address, such as https://puzzles.example/, in up to 300 letters and with no #"
            raise RequestError(f"{quote(self.link)} is no link; {advice}")
        if self.format not in FIGURE_FORMATS:
            raise RequestError(f"the format must be {listing(FIGURE_FORMATS, 'or')}, not {quote(self.format)}")
        if self.per_page is not None and not (is_integer(self.per_page) and 1 <= self.per_page <= MOST_A_PAGE):
            raise RequestError(f"a page holds 1 to {MOST_A_PAGE} charts, not {quote(self.per_page)}")
        _check_range("the binding, in mm,", self.binding, 0, round(self.page_size[0] / MM / 5))
        _check_range("a cell, in mm,", self.cell, 2, 50)
        _check_range("the dpi", self.dpi, 30, 2400)
        if not self.each and (changed := self._changed("format", "cell", "dpi")):
            raise RequestError(f"only figures (--each DIR) can have a {listing(changed)}")

    def notes(self) -> list[str]:
        """One for the options that were given, but have no effect on what is printed."""
        unused = [] if self.is_booklet else self._changed("title", "paper", "binding", "per_page")
        if self.fonts and not self.is_booklet:
            unused.append("font")
        options = listing(["--" + name.replace("_", "-") for name in unused])
        notes = [f"{options} had no effect: only a PDF booklet (-o FILE.pdf) has that"] if unused else []
        if self.format != "png" and self._changed("dpi"):
            notes.append("--dpi had no effect: only a PNG figure (--format png) has that")
        return notes

    def _changed(self, *names: str) -> list[str]:
        return [name for name in names if getattr(self, name) != getattr(PrintOptions, name)]

    @property
    def is_booklet(self) -> bool:
        return self.output is not None and self.output.suffix.lower() == ".pdf"

    @property
    def page_size(self) -> tuple[float, float]:
        name = str(self.paper).strip().lower()
        if not (size := PAPER_SIZE.fullmatch(PAPERS.get(name, name))):
            raise RequestError(f"the paper must be {', '.join(PAPERS)} or a size such as 152x229mm, not {quote(name)}")
        width, height = (float(side) * UNITS[size[3]] for side in size.groups()[:2])
        for side in (width, height):
            _check_range("each side of the paper, in mm,", round(side / MM, 1), SHORTEST_SIDE_MM, LONGEST_SIDE_MM)
        return width, height


def _check_range(name: str, value: object, least: float, most: float) -> None:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise RequestError(f"{name} must be from {least} to {most}, not {quote(value)}")
