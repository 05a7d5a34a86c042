"""All that an editor can ask of `print`. Lengths are in points, unless their names say otherwise."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from catalog.settings import ascii_address
from chartkit.errors import RequestError, quote
from chartkit.option_fields import Option
from chartkit.puzzle import Puzzle
from chartkit.words import listing
from gempin.files.reader import Source
from gempin.options import DatesOption, Encoding, FileName, Proving, Unreleased, path

MM, INCH = 72 / 25.4, 72.0
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH}
PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in", "legal": "8.5x14in"}
PAPER_SIZE = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?) ?[x×] ?([0-9]{1,4}(?:\.[0-9]+)?) ?(mm|cm|in)")
SHORTEST_SIDE_MM, LONGEST_SIDE_MM = 80, 1200

SectionsBy = Literal["tag", "size", "grade", "month"]
"""What starts a new section wherever it changes."""

FigureFormat = Literal["svg", "png", "pdf"]
"""What a bare figure is written as."""


Sections = Mapping[str, Source | Iterable[Source]]
"""Sources by their headings."""


def _paths(given: Any) -> list[Path]:
    return [path(each) for each in (given if isinstance(given, Iterable) and not isinstance(given, str) else [given])]


@dataclass(frozen=True)
class PrintRequest(Proving):
    sources: Source | Iterable[Source] | Sections
    output: Annotated[FileName | None, Option("A .pdf booklet, or one .svg picture.", "FILE", read=path)] = None
    _: KW_ONLY
    answers: Annotated[bool, Option("Add an answer key, or a second figure for each chart.")] = False
    walkthroughs: Annotated[bool, Option("Add an answer key with each chart's key steps.")] = False
    draft: Annotated[bool, Option("Print charts that are not unique too, marked as drafts.")] = False
    unreleased: Unreleased = False
    dates: DatesOption = None

    paper: Annotated[str, Option(f"{', '.join(PAPERS)}, or such as 152x229mm.", "SIZE")] = "a4"
    binding: Annotated[float, Option("More margin on the inner side.", "MM")] = 5
    per_page: Annotated[
        int | None, Option("The most charts on a page.  [default: up to 6, with 8 mm cells]", "K", least=1, most=24)
    ] = None
    title: Annotated[str | None, Option("The booklet's title.", "TEXT")] = None
    intro: str | None = None
    sections: Annotated[bool, Option("Give each SOURCE a new page, with its name as the heading.")] = False
    sections_by: Annotated[
        SectionsBy | None, Option("Start a section wherever that changes.", choices=get_args(SectionsBy))
    ] = None
    book: Annotated[bool, Option("Add a title page and contents, and keep to a printer's limits.")] = False
    author: Annotated[str | None, Option("For a book's title page, and the PDF's details.", "NAME")] = None
    link: Annotated[
        str | None, Option("Put a QR code by each chart, which opens it on the site at URL.", "URL", read=ascii_address)
    ] = None
    rules: Annotated[bool, Option("Leave out the rules.", flag="no-rules")] = True
    grades: Annotated[bool, Option("Leave out the grades.", flag="no-grades")] = True
    fonts: Annotated[
        FileName | Iterable[FileName],
        Option("A TrueType font for more letters.", "FILE", "font", read=_paths, repeats=True),
    ] = ()

    each: Annotated[FileName | None, Option("Write one bare figure for each chart.", "DIR", read=path)] = None
    format: Annotated[FigureFormat, Option("Of the figures.", choices=get_args(FigureFormat))] = "svg"
    cell: Annotated[float, Option("A cell's size in the figures.", "MM", least=2, most=50)] = 10
    dpi: Annotated[int, Option("Of PNG figures.", "N", least=30, most=2400)] = 300

    encoding: Encoding = None
    on_chart: Callable[[Puzzle], object] | None = None

    def __post_init__(self) -> None:
        if self.output is None and self.each is None:
            raise RequestError("name a file with `output`, or a folder for one figure a chart with `each`")
        if self.output and Path(self.output).suffix.lower() not in (".pdf", ".svg"):
            raise RequestError("`output`: its name must end in .pdf or .svg; for PNG, use `each` and `format`")
        asked = self._changed("sections", "walkthroughs", "intro", "sections_by", "book", "author", "link")
        if asked and not self.is_booklet:
            raise RequestError(f"only a PDF booklet can have {asked}; give an `output` that ends in .pdf")
        if self.sections_by and self.sections:
            raise RequestError("sections follow either the sources (`sections`) or `sections_by`, not both")
        _check_range("`binding`: in mm, it", self.binding, 0, round(self.page_size[0] / MM / 5))
        if not self.each and (changed := self._changed("format", "cell", "dpi")):
            raise RequestError(f"{changed} goes only with `each`")

    def notes(self) -> list[str]:
        """One for the options that were given, but have no effect on what is printed."""
        unused = "" if self.is_booklet else self._changed("title", "paper", "binding", "per_page", "fonts")
        notes = [f"{unused} had no effect: only a PDF booklet has that"] if unused else []
        if self.format != "png" and self._changed("dpi"):
            notes.append("`dpi` had no effect: only a PNG figure has that")
        return notes

    def _changed(self, *names: str) -> str:
        return listing([f"`{name}`" for name in names if getattr(self, name) not in (getattr(PrintRequest, name), [])])

    @property
    def font_files(self) -> list[Path]:
        return _paths(self.fonts)

    @property
    def is_booklet(self) -> bool:
        return self.output is not None and Path(self.output).suffix.lower() == ".pdf"

    @property
    def page_size(self) -> tuple[float, float]:
        name = self.paper.strip().lower()
        if not (size := PAPER_SIZE.fullmatch(PAPERS.get(name, name))):
            raise RequestError(
                f"`paper`: it must be {', '.join(PAPERS)} or a size such as 152x229mm, not {quote(name)}"
            )
        width, height = (float(side) * UNITS[size[3]] for side in size.groups()[:2])
        for side in (width, height):
            _check_range("`paper`: each side, in mm,", round(side / MM, 1), SHORTEST_SIDE_MM, LONGEST_SIDE_MM)
        return width, height


def _check_range(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise RequestError(f"{name} must be from {least} to {most}, not {quote(value)}")
