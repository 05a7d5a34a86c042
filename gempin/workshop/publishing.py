"""Printing charts: each is proved first, and nothing is written unless all may be."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from catalog.examining import examine
from catalog.reader import Catalog
from chartkit.budget import Budget
from chartkit.errors import ChartError, OutOfBudgetError
from chartkit.puzzle import Puzzle
from chartkit.request import RequestError
from gempin.api import Source
from gempin.files.item import Item
from gempin.files.output import output_file
from gempin.files.reader import read_sources
from gempin.printing.edition import Edition, FigureFormat
from gempin.printing.plates import Plate, Section
from gempin.printing.sheet import sheet
from gempin.workshop.explaining import steps_of
from proofs.verdict import DEFAULT_TIMEOUT, Verdict

FileName = str | os.PathLike[str]
"""The path of a file or a folder."""


class Proved(NamedTuple):
    verdict: Verdict
    plate: Plate

    def objection(self, edition: Edition) -> str | None:
        """Why it may not be printed."""
        if self.verdict == "unique" or (edition.draft and self.verdict != "disputed"):
            return None
        return self.verdict if self.verdict == "disputed" else f"{self.verdict}; --draft prints it all the same"


def proved(chart: Puzzle, with_steps: bool, timeout: float | None) -> Proved:
    budget, found = Budget(seconds=timeout), examine(chart, timeout=timeout)
    try:
        if found.grade:
            steps = steps_of(chart, budget) if with_steps else ()
            return Proved("unique", Plate(chart, found.grade, found.result.solutions[0], steps))
    except OutOfBudgetError:
        return Proved("undecided", Plate(chart, "draft: undecided"))
    return Proved(found.result.verdict, Plate(chart, f"draft: {found.result.verdict}"))


def heading_of(source: object, order: int) -> str:
    """The name of a file or a folder, without its ending."""
    if not isinstance(source, str | os.PathLike) or source == "-" or not os.path.exists(source):
        return f"Part {order}"
    path = Path(os.path.abspath(source))
    return (path.name if path.is_dir() else path.stem).replace("_", " ")


def publish(parts: Sequence[tuple[str, Sequence[Plate]]], edition: Edition) -> list[str]:
    """Number and write the plates under each heading. Returns a note for whatever did not come out as it should."""
    sections = Section.numbered(parts if edition.sections else [("", [plate for _, some in parts for plate in some])])
    plates = [plate for section in sections for plate in section.plates]
    if not plates:
        raise RequestError("there is no chart to print")
    files: dict[Path, bytes] = {}
    notes: list[str] = []
    # Both come late, because ReportLab is slow to load.
    if edition.output and edition.is_booklet:
        from gempin.printing.booklet import booklet

        files[edition.output], notes = booklet(sections, edition)
    elif edition.output:
        files[edition.output] = sheet(plates, edition.answers, edition.grades).encode()
    if edition.each:
        from gempin.printing.figures import figures

        files |= {edition.each / name: content for name, content in figures(plates, edition).items()}
        edition.each.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        with output_file(path) as file:
            file.write(content)
    return notes


def print_charts(
    sources: Source | Iterable[Source] | Mapping[str, Source | Iterable[Source]],
    output: FileName | None = None,
    *,
    answers: bool = False,
    draft: bool = False,
    paper: str = Edition.paper,
    binding: float = Edition.binding,
    per_page: int | None = None,
    title: str | None = None,
    intro: str | None = None,
    sections: bool = False,
    rules: bool = True,
    grades: bool = True,
    walkthroughs: bool = False,
    fonts: Iterable[FileName] = (),
    each: FileName | None = None,
    format: FigureFormat = Edition.format,
    cell: float = Edition.cell,
    dpi: int = Edition.dpi,
    catalog: Catalog | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[str]:
    """Prove charts and print them, as `gempin print` does. Returns a note for whatever did not come out as it should.

    `sources` holds charts, or sources as `read` takes them. A mapping gives each section a heading of your own.
    `intro` is the text itself, and `binding` and `cell` are in millimetres. Raises RequestError if the options make
    no sense, and ChartError, naming every one, if any chart is unreadable or not unique. Then nothing is written.
    """
    edition = Edition(
        output=None if output is None else Path(output),
        answers=answers,
        draft=draft,
        paper=paper,
        binding=binding,
        per_page=per_page,
        title=title,
        intro=intro,
        sections=sections or isinstance(sources, Mapping),
        rules=rules,
        grades=grades,
        walkthroughs=walkthroughs,
        fonts=[Path(font) for font in fonts],
        each=None if each is None else Path(each),
        format=format,
        cell=cell,
        dpi=dpi,
    )
    if isinstance(sources, Mapping):
        headed = list(sources.items())
    else:
        headed = [(heading_of(source, order), source) for order, source in enumerate(_listed(sources), start=1)]
    parts: list[tuple[str, list[Plate]]] = []
    faults, notes = [], []
    for heading, some in headed:
        parts.append((heading, []))
        for item in _items(some, catalog):
            notes += [f"{item.name}: it is {item.standing}"] * bool(item.standing)
            found = proved(item.chart, walkthroughs, timeout) if item.chart else None
            if fault := found.objection(edition) if found else item.error:
                faults.append(f"{item.name}: {fault}")
            elif found:
                parts[-1][1].append(found.plate)
    if faults:
        raise ChartError("\n".join(faults))
    return notes + publish(parts, edition)


def _listed(sources: Source | Iterable[Source]) -> Iterable[Source]:
    return [sources] if isinstance(sources, Puzzle | str | os.PathLike) else sources


def _items(sources: Source | Iterable[Source], catalog: Catalog | None) -> Iterator[Item]:
    for source in _listed(sources):
        if isinstance(source, Puzzle):
            yield Item(source, source=source.code, id=source.id)
        else:
            yield from read_sources([os.fspath(source)], catalog)
