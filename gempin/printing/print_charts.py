"""The Python entry point for printing."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from catalog.reader import Catalog
from chartkit.errors import RefusedChartError
from chartkit.generating.request import RequestError
from chartkit.puzzle import Puzzle
from chartkit.safe_text import printable
from gempin.files.embargo import only_out
from gempin.files.item import Item
from gempin.files.overwriting import check_output
from gempin.files.reading import Source, each_source, items_of
from gempin.printing.charts import PrintedChart, check_pixels
from gempin.printing.options import FigureFormat, PrintOptions, SectionsBy
from gempin.printing.output import heading_of, write_all_files
from gempin.printing.proving import proved
from gempin.workers.parallel_map import Workers
from proofs.verdict import DEFAULT_TIMEOUT

FileName = str | os.PathLike[str]
"""The path of a file or a folder."""


def print_charts(
    sources: Source | Iterable[Source] | Mapping[str, Source | Iterable[Source]],
    output: FileName | None = None,
    *,
    answers: bool = False,
    draft: bool = False,
    unreleased: bool = False,
    paper: str = PrintOptions.paper,
    binding: float = PrintOptions.binding,
    per_page: int | None = None,
    title: str | None = None,
    intro: str | None = None,
    sections: bool = False,
    rules: bool = True,
    grades: bool = True,
    walkthroughs: bool = False,
    fonts: FileName | Iterable[FileName] = (),
    sections_by: SectionsBy | None = None,
    book: bool = False,
    author: str | None = None,
    link: str | None = None,
    each: FileName | None = None,
    format: FigureFormat = PrintOptions.format,
    cell: float = PrintOptions.cell,
    dpi: int = PrintOptions.dpi,
    catalog: Catalog | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    encoding: str | None = None,
    jobs: int | None = 1,
    on_chart: Callable[[Puzzle], object] | None = None,
) -> list[str]:
    """Prove charts and print them, as `gempin print` does. Returns a note for whatever did not come out as it should.

    `sources` holds charts, or sources as `read` takes them. A mapping gives each section a heading of your own.
    Of a calendar, it takes only the charts that are out, unless you give `unreleased`.
    `intro` is the text itself, and `binding` and `cell` are in millimetres. `jobs=None` proves on all cores, and
    `on_chart` is given each chart once it is proved. Raises RequestError if the options make no sense, and ChartError,
    naming every one, if any chart is unreadable or not unique. Then nothing is written.
    """
    options = PrintOptions(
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
        sections_by=sections_by,
        book=book,
        author=author,
        link=link,
        each=None if each is None else Path(each),
        format=format,
        cell=cell,
        dpi=dpi,
    )
    if isinstance(sources, Mapping):
        headed = [(heading, list(each_source(some))) for heading, some in sources.items()]
    else:
        headed = [(heading_of(source, order), [source]) for order, source in enumerate(each_source(sources), start=1)]
    inputs = [*(source for _, some in headed for source in some), *options.fonts]
    check_output(output, inputs)
    notes: list[str] = []

    def taken(some: Iterable[Source]) -> Iterator[Item]:
        found = items_of(some, catalog, encoding)
        return found if unreleased else only_out(found, notes.append)

    parts: list[tuple[str, list[PrintedChart]]] = [(heading, []) for heading, _ in headed]
    items = [(item, part) for (_, some), (_, part) in zip(headed, parts) for item in taken(some)]
    if not items:
        raise RequestError("; ".join(["there is no chart to print", *notes]))
    charts = [item.chart for item, _ in items if item.chart]
    check_pixels(charts, options)
    faults: list[tuple[str, str]] = []
    with Workers(jobs) as workers:
        results = workers.map(partial(proved, with_steps=walkthroughs, timeout=timeout), charts)
        for item, part in items:
            if not item.chart:
                faults.append(("invalid", f"{item.place}: {item.error}"))
                continue
            found = next(results)
            part.append(found.printed)
            if objection := found.objection(options):
                faults.append((found.verdict, f"{item.name}: {objection}"))
            if on_chart:
                on_chart(item.chart)
    if faults:
        verdicts, lines = zip(*faults)
        raise RefusedChartError("\n".join(map(printable, lines)), verdicts)
    notes += [*options.notes(), *_notes(item for item, _ in items)]
    return notes + write_all_files([part for part in parts if part[1]], options, inputs)


def _notes(items: Iterable[Item]) -> Iterator[str]:
    first_places: dict[str, Item] = {}
    for item in items:
        if item.note:
            yield f"{item.place}: {item.note}"
        if item.standing:
            yield f"{item.name}: it is {item.standing}"
        if item.chart and (first := first_places.setdefault(item.chart.twin_key, item)) is not item:
            turned = "" if first.chart == item.chart else ", turned or mirrored"
            yield f"{item.name}: it is printed twice: {first.name} is the same chart{turned}"
