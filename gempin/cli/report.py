from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import click

from chartkit.words import plural, printable, short_listing
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.reporting.players import agreements
from gempin.reporting.report import ReportRequest, report
from gempin.reporting.rows import ADVICE, ReportRow
from gempin.reporting.shelves import flag_name, shelves_of


@click.command("report", cls=flags.Command)
@flags.sources
@flags.flags_of(ReportRequest)
@flags.as_json
def command(as_json: bool, **asked: Any) -> int:
    """Judge a set of charts: its grades and scores, and its twins, near twins, slogs and jumps."""
    batch = Batch(as_json)

    def tell(row: ReportRow) -> None:
        progress.advance()
        if not row.chart:
            batch.invalid(row._item, row.reason or "")
        elif as_json or row.score is None:
            batch.verdict(row._item, row.verdict, row.reason, row.to_dict() | {"reason": row.reason})
        else:
            batch.count(row.verdict)

    with console.Progress("Scoring") as progress:
        found = report(on_row=tell, on_note=console.warn, **asked)
    for line in () if as_json else _summary(found.rows):
        console.say(printable(line))
    if asked["output"]:
        console.warn(f"the report is in {asked['output']}")
    return max(batch.finish(), Exit(not found))


def _summary(rows: Sequence[ReportRow]) -> Iterator[str]:
    for shelf in shelves_of(rows):
        counts = f"{plural(len(shelf.rows), 'chart')} ({shelf.grades})"
        yield f"{shelf.title}: {counts}, scores {shelf.scores}, {shelf.flag_counts}"
        if openers := Counter(name for row in shelf.rows for name in row.break_in):
            yield f"  Break-ins: {', '.join(f'{name} in {count}' for name, count in openers.most_common())}"
        for flag, flagged in shelf.flagged.items():
            yield f"  {plural(len(flagged), flag_name(flag))}. {ADVICE[flag]}"
            yield from (f"    {row.name}: {row.flags[flag]}" for row in flagged)
        if families := [family for family in shelf.families if family[2:]]:
            yield "  Families of three or more that are alike, directly or through others. One of each is enough."
            yield from (f"    {short_listing([row.name for row in family], 12)}" for family in families)
    for title, agreement in agreements(rows).items():
        yield f"{title}: {agreement.summary}"
        yield from (f"  {each.row.name}: {why}" for each, why in agreement.surprises)
