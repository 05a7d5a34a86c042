"""`print_charts`: from sources to proved charts, and to files. Nothing is written until all of it is made."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from catalog.catalogs import Catalog, bundled
from catalog.store import catalogs_under
from catalog.study import Fact, proved
from chartkit.errors import RefusedChartError, RequestError, quote
from chartkit.words import printable
from gempin.analysis.each_chart import results
from gempin.embargo import NONE_ON_THESE_DATES, on_dates, only_out, timed
from gempin.files.item import Item
from gempin.files.output import check_output, write_file
from gempin.files.reader import each_source, items_of
from gempin.options import opened, site_of
from gempin.printing import PDF_LOCK
from gempin.printing.charts import PrintedChart, check_pixels, sheet
from gempin.printing.print_options import PrintRequest
from gempin.validation import takes
from gempin.workers.parallel_map import Workers


@takes(PrintRequest)
def print_charts(asked: PrintRequest) -> list[str]:
    """Prove charts and print them, as `gempin print` does. Returns a note for whatever did not come out as it should.

    `sources` holds charts, or sources as `read` takes them. A mapping gives each section a heading of your own.
    Of a calendar, it takes only the charts that are out, unless you give `unreleased`, and with `dates` only those.
    `intro` is the text itself, and `binding` and `cell` are in millimetres. `jobs=None` proves on all cores, and
    `on_chart` is given each chart once it is proved. Raises RequestError if the options make no sense, and ChartError,
    naming every one, if any chart is unreadable or not unique. Then nothing is written.
    """
    if isinstance(asked.sources, Mapping):
        headed = [(heading, list(each_source(some))) for heading, some in asked.sources.items()]
        asked = replace(asked, sections=asked.is_booklet)
    else:
        headed = [(heading_of(each, order), [each]) for order, each in enumerate(each_source(asked.sources), start=1)]
    inputs = [*(source for _, some in headed for source in some), *asked.font_files]
    check_output(asked.output, inputs)
    notes: list[str] = []
    placed: list[tuple[Item, tuple[int, str]]] = []
    for order, (heading, some) in enumerate(headed):
        read = timed(items_of(some, opened(asked.catalog), asked.encoding), site_of(asked.catalog))
        found = on_dates(read, asked.dates)
        placed += [(item, (order, heading)) for item in (found if asked.unreleased else only_out(found, notes.append))]
    if not (items := [item for item, _ in placed]):
        raise RequestError(
            "; ".join(["there is no chart to print", *notes]) if notes or not asked.dates else NONE_ON_THESE_DATES
        )
    if asked.link:
        _check_ids(items, opened(asked.catalog))
    check_pixels([item.chart for item in items if item.chart], asked)
    charts: list[PrintedChart] = []
    faults: list[tuple[str, str]] = []
    has_days = asked.dates or asked.sections_by == "month"
    facts: tuple[Fact, ...] = ("grade", "steps") if asked.walkthroughs else ("grade",)
    with Workers(asked.jobs) as workers:
        studies = results(partial(proved, facts=facts, timeout=asked.timeout), items, workers)
        for (item, study), (_, source) in zip(studies, placed):
            if study is None:
                faults.append(("invalid", f"{item.place}: {item.error}"))
                continue
            charts.append(PrintedChart(study, item.release if has_days else None, len(charts) + 1, source))
            if (verdict := study.proof.verdict) == "disputed":
                faults.append((verdict, f"{item.name}: {verdict}"))
            elif verdict != "unique" and not asked.draft:
                faults.append((verdict, f"{item.name}: {verdict}; `draft` prints it all the same"))
            if asked.on_chart:
                asked.on_chart(study.chart)
    if faults:
        verdicts, lines = zip(*faults)
        raise RefusedChartError("\n".join(map(printable, lines)), verdicts)
    return [*notes, *asked.notes(), *_notes(items), *write_all_files(charts, asked, inputs)]


def _check_ids(items: Iterable[Item], named: Catalog | None) -> None:
    """A QR code opens its chart by the id, if it has one. In print, a wrong one is wrong for good."""
    unlisted = [(item, chart) for item in items if (chart := item.chart) and chart.id and not item.site]
    catalogs = [bundled(), *(map(Catalog, catalogs_under(Path())) if named is None else [named])] if unlisted else []
    known = {(entry.id, entry.chart.code) for catalog in catalogs for entry in catalog.entries(retired=True)}
    for item, chart in unlisted:
        if (chart.id, chart.code) not in known:
            raise RequestError(
                f"`link`: no catalog has the chart of {item.place} under its id, {quote(chart.id)}, so its QR code "
                "would not open it; name your `catalog`, or take the id out to link to the chart by its code"
            )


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


def heading_of(source: object, order: int) -> str:
    """The name of a file or a folder, without its ending."""
    if not isinstance(source, str | os.PathLike) or source == "-" or not os.path.exists(source):
        return f"Part {order}"
    path = Path(os.path.abspath(source))
    return (path.name if path.is_dir() else path.stem).replace("_", " ")


def write_all_files(charts: Sequence[PrintedChart], options: PrintRequest, inputs: Sequence[object]) -> list[str]:
    """Returns a note for whatever did not come out as it should."""
    files: dict[Path, bytes] = {}
    notes: list[str] = []
    # Both come late, because ReportLab is slow to load.
    if options.output and options.is_booklet:
        from gempin.printing.booklet import booklet

        with PDF_LOCK:
            files[Path(options.output)], notes = booklet(charts, options)
    elif options.output:
        files[Path(options.output)] = sheet(charts, options.answers, options.grades).encode()
    if options.each:
        from gempin.printing.figures import figures

        with PDF_LOCK:
            files |= {Path(options.each, name): content for name, content in figures(charts, options).items()}
        for path in files:
            check_output(path, inputs)
        Path(options.each).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_file(path, content)
    return notes
