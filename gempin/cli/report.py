from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from chartkit.safe_text import printable
from chartkit.words import plural
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.files.item import Item
from gempin.reporting.players import agreements
from gempin.reporting.report import start_report, write_page
from gempin.reporting.rows import ADVICE, ReportRow, invalid_row, measure
from gempin.reporting.shelves import flag_name, shelves_of
from gempin.workers.parallel_map import Workers


@click.command("report")
@options.reads_charts
@click.option("--output", "-o", type=options.FILE, metavar="FILE.html", help="Also write a page, with plots.")
@click.option("--records", type=options.FILE, metavar="FILE", help="Compare the scores with this database's times.")
@click.option("--strict", is_flag=True, help="Exit with 1 if any chart has a flag.")
@options.timeout
@options.jobs
@options.as_json
def command(
    items: Iterator[Item],
    output: Path | None,
    records: Path | None,
    strict: bool,
    timeout: float | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Judge a set of charts: its grades and scores, and its twins, near twins, slogs and jumps."""
    comparer, batch = start_report(output, records), Batch(as_json)
    rows: list[ReportRow] = []
    unread: list[ReportRow] = []
    work = partial(measure, timeout=timeout)
    with batch.results("Scoring", work, _noting_unread(items, unread), Workers(jobs)) as results:
        for item, _, measured in results:
            rows.append(row := comparer.row(item, measured))
            if as_json or row.score is None:
                batch.verdict(item, row.verdict, row.reason, row.to_dict() | {"reason": row.reason})
            else:
                batch.count(row.verdict)
            if row.verdict == "unique" and row.score is None:
                batch.exit = max(batch.exit, Exit.UNDECIDED)
    # The page comes first, so that a pipe to `head` does not cost it.
    if output:
        write_page([*rows, *unread], output)
    if not as_json:
        for line in _summary(rows):
            console.say(printable(line))
    if output:
        console.warn(f"the report is in {output}")
    return max(batch.finish(), Exit(strict and any(row.flags for row in rows)))


def _noting_unread(items: Iterable[Item], unread: list[ReportRow]) -> Iterator[Item]:
    """The page must name them too."""
    for item in items:
        if not item.chart:
            unread.append(invalid_row(item))
        yield item


def _summary(rows: Sequence[ReportRow]) -> Iterator[str]:
    for shelf in shelves_of(rows):
        counts = f"{plural(len(shelf.rows), 'chart')} ({shelf.grades})"
        yield f"{shelf.title}: {counts}, scores {shelf.scores}, {shelf.flag_counts}"
        for flag, flagged in shelf.flagged.items():
            yield f"  {plural(len(flagged), flag_name(flag))}. {ADVICE[flag]}"
            yield from (f"    {row.name}: {row.flags[flag]}" for row in flagged)
    for title, agreement in agreements(rows).items():
        yield f"{title}: {agreement.summary}"
        yield from (f"  {each.row.name}: {why}" for each, why in agreement.surprises)
