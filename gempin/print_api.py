"""The Python entry point for printing."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from catalog.reader import Catalog
from chartkit.errors import ChartError
from chartkit.puzzle import Puzzle
from gempin.api import Source, each_source
from gempin.files.item import Item
from gempin.files.reader import read_sources
from gempin.printing.edition import Edition, FigureFormat
from gempin.printing.plates import Plate
from gempin.printing.publishing import heading_of, publish
from gempin.workshop.plating import proved
from proofs.verdict import DEFAULT_TIMEOUT

FileName = str | os.PathLike[str]
"""The path of a file or a folder."""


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
    fonts: FileName | Iterable[FileName] = (),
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
        sections=sections or (isinstance(sources, Mapping) and str(output).lower().endswith(".pdf")),
        rules=rules,
        grades=grades,
        walkthroughs=walkthroughs,
        fonts=[Path(fonts)] if isinstance(fonts, str | os.PathLike) else list(map(Path, fonts)),
        each=None if each is None else Path(each),
        format=format,
        cell=cell,
        dpi=dpi,
    )
    if isinstance(sources, Mapping):
        headed = list(sources.items())
    else:
        headed = [(heading_of(source, order), source) for order, source in enumerate(each_source(sources), start=1)]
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


def _items(sources: Source | Iterable[Source], catalog: Catalog | None) -> Iterator[Item]:
    for source in each_source(sources):
        if isinstance(source, Puzzle):
            yield Item(source, source=source.code, id=source.id)
        else:
            yield from read_sources([os.fspath(source)], catalog)
