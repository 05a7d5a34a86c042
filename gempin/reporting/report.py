"""The Python entry point for reports."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from chartkit.errors import RequestError
from chartkit.option_fields import Option
from gempin.analysis.each_chart import results
from gempin.embargo import NONE_ON_THESE_DATES, on_dates, timed
from gempin.files.output import check_output, write_file
from gempin.files.reader import Source, items_of
from gempin.options import DatesOption, FileName, Proving, Reading, opened, path, sources
from gempin.reporting.players import millis_by_fingerprint
from gempin.reporting.rows import Comparer, ReportRow, measure
from gempin.validation import takes
from gempin.workers.parallel_map import Workers


@dataclass(frozen=True)
class ReportRequest(Reading, Proving):
    sources: Annotated[Source | Iterable[Source], Option(read=sources)]
    output: Annotated[FileName | None, Option("Also write a page, with plots.", "FILE.html", read=path)] = None
    _: KW_ONLY
    dates: DatesOption = None
    records: Annotated[FileName | None, Option("Compare the scores with this database's times.", "FILE", read=path)] = (
        None
    )
    strict: Annotated[bool, Option("Fail if any chart has a flag.")] = False
    on_row: Callable[[ReportRow], object] | None = None


@dataclass(frozen=True)
class CollectionReport:
    """What `report` found. It is true only if every chart is unique and scored and, with `strict`, has no flag."""

    rows: tuple[ReportRow, ...]
    strict: bool = False

    def __bool__(self) -> bool:
        return bool(self.rows) and all(row.score is not None and not (self.strict and row.flags) for row in self.rows)


@takes(ReportRequest)
def report(asked: ReportRequest) -> CollectionReport:
    """Prove and score a set of charts, and flag its twins, near twins, slogs and jumps, as `gempin report` does.

    `sources` holds charts, or sources as `read` takes them. `output` is an `.html` file to write, and `records` is the
    server's database. A chart that cannot be read gets a row too. `on_row` is given each as soon as it is known.

    >>> [dict(row.flags) for row in report(["marker-4x4-004", "marker-4x4-005"]).rows]
    [{}, {'jump': 'its score leaps to 44, from 12 at marker-4x4-004 (3.7 times)'}]
    """
    if asked.output and Path(asked.output).suffix.lower() not in (".html", ".htm"):
        raise RequestError(f"`output`: a report's name must end in .html, and {asked.output} does not")
    check_output(asked.output, [*sources(asked.sources), asked.records])
    comparer, rows = Comparer(millis_by_fingerprint(Path(asked.records)) if asked.records else None), []
    if not (items := on_dates(timed(items_of(asked.sources, opened(asked.catalog), asked.encoding)), asked.dates)):
        raise RequestError(NONE_ON_THESE_DATES)
    with Workers(asked.jobs) as workers:
        for item, measured in results(partial(measure, timeout=asked.timeout), items, workers):
            if item.note:
                asked.tell(f"{item.place}: {item.note}")
            rows.append(comparer.row(item, measured))
            if asked.on_row:
                asked.on_row(rows[-1])
    if asked.output:
        from gempin.reporting.page import report_page  # Late, because Matplotlib is slow to load.

        write_file(Path(asked.output), report_page(rows))
    return CollectionReport(tuple(rows), asked.strict)
