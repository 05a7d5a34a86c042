from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

import click

from chartkit.words import printable
from gempin import record_store
from gempin.cli import console, flags
from gempin.cli.console import Exit

records_file = flags.flag("records", record_store.RecordsFile)


@click.group("records", cls=flags.Group)
def command() -> None:
    """List and remove the server's public records. The server may be running."""


@command.command("list")
@click.argument("chart_id", metavar="[ID]", required=False)
@click.option("--all", "everything", is_flag=True, help="List every verified time, not only each chart's best.")
@records_file
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each record.")
def list_records(chart_id: str | None, everything: bool, records: Path | None, as_json: bool) -> None:
    """List records: number, chart, time, date and holder."""
    if not (found := record_store.records(chart_id, all=everything, records=records)):
        console.warn(f"there are no records{f' for {chart_id}' if chart_id else ''}")
    for record in found:
        day = datetime.fromtimestamp(record.finished, UTC).date()
        line = f"{record.number:>6}  {record.chart}  {record.millis / 1000:>9.3f} s  {day}  {record.name or '-'}"
        if as_json:
            console.say_json(asdict(record))
        else:
            console.say(printable(line) + ("  (play-test)" if record.play_test else ""))


@command.command()
@click.argument("numbers", metavar="NUMBER...", type=click.IntRange(1, 2**62), nargs=-1, required=True)
@records_file
def remove(numbers: tuple[int, ...], records: Path | None) -> int:
    """Remove records by their numbers. The next fastest time takes a best's place."""
    removed = record_store.remove_records(numbers, records=records)
    for number in numbers:
        console.warn(f"removed record {number}" if number in removed else f"gempin: there is no record {number}")
    return Exit.OK if set(removed) == set(numbers) else Exit.INVALID
