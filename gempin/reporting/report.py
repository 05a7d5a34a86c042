"""The Python entry point for reports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from catalog.reader import Catalog
from chartkit.generating.request import RequestError
from gempin.files.output import write_file
from gempin.files.overwriting import check_output
from gempin.files.reading import OnNote, Source, each_source, items_of
from gempin.printing.print_charts import FileName
from gempin.printing.web_page import SUFFIXES
from gempin.reporting.players import millis_by_fingerprint
from gempin.reporting.rows import Comparer, ReportRow, invalid_row, measure
from gempin.workers.parallel_map import Workers
from proofs.verdict import DEFAULT_TIMEOUT


@dataclass(frozen=True)
class CollectionReport:
    """What `report` found. It is true only if every chart is unique and scored and, with `strict`, has no flag."""

    rows: tuple[ReportRow, ...]
    strict: bool = False

    def __bool__(self) -> bool:
        return bool(self.rows) and all(row.score is not None and not (self.strict and row.flags) for row in self.rows)


def report(
    sources: Source | Iterable[Source],
    output: FileName | None = None,
    *,
    records: FileName | None = None,
    strict: bool = False,
    catalog: Catalog | None = None,
    encoding: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    jobs: int | None = 1,
    on_note: OnNote | None = None,
) -> CollectionReport:
    """Prove and score a set of charts, and flag its twins, near twins, slogs and jumps, as `gempin report` does.

    `sources` holds charts, or sources as `read` takes them. `output` is an `.html` file to write, and `records` is the
    server's database. A chart that cannot be read gets a row too.

    >>> [dict(row.flags) for row in report(["marker-4x4-004", "marker-4x4-005"]).rows]
    [{}, {'jump': 'its score leaps to 58, from 12 at marker-4x4-004 (4.8 times)'}]
    """
    given = list(each_source(sources))
    check_output(output, [*given, records])
    comparer = start_report(output, records)
    items = list(items_of(given, catalog, encoding))
    for item in items:
        if item.note and on_note:
            on_note(f"{item.place}: {item.note}")
    with Workers(jobs) as workers:
        measured = workers.map(partial(measure, timeout=timeout), [item.chart for item in items if item.chart])
        rows = tuple(comparer.row(item, next(measured)) if item.chart else invalid_row(item) for item in items)
    if output is not None:
        write_page(rows, Path(output))
    return CollectionReport(rows, strict)


def start_report(output: FileName | None, records: FileName | None) -> Comparer:
    """A wrong file name is refused before any work."""
    if output is not None and Path(output).suffix.lower() not in SUFFIXES:
        raise RequestError(f"a report's name must end in .html, and {output} does not")
    return Comparer(None if records is None else millis_by_fingerprint(Path(records)))


def write_page(rows: Sequence[ReportRow], output: Path) -> None:
    from gempin.reporting.page import report_page  # Late, because Matplotlib is slow to load.

    write_file(output, report_page(rows))
