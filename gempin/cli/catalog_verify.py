from functools import partial
from pathlib import Path
from typing import Any

import click

from catalog import audit
from catalog.contents import Contents, Fault
from catalog.date_range import MOST_DAYS
from catalog.entry import Entry
from catalog.git import commits
from catalog.store import BUNDLED
from chartkit.words import plural
from gempin.ci.github import add_to_summary, escaped, harmless
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.cli.diff import MOST_LISTED, folder_to_compare, markdown
from gempin.cli.verify import Verifying
from gempin.files.item import Item
from gempin.workers.parallel_map import Workers
from proofs.verdict import Result


@click.command("verify", cls=flags.Command)
@click.option("--against", metavar="GIT_REF", help="Also fail on each fault that catalog diff finds.")
@flags.allow_withdrawal
@click.option(
    "--ahead",
    type=click.IntRange(0, MOST_DAYS),
    metavar="DAYS",
    help="Also fail if the calendar has a gap in so many days from today, or ends within them.",
)
@click.option("--verbose", "-v", is_flag=True, help="List every chart too.")
@flags.catalog_folder()
@flags.flags_of(Verifying)
@flags.as_json
def command(
    against: str | None, force: bool, ahead: int | None, verbose: bool, folder: Path | None, as_json: bool, **given: Any
) -> int:
    """Prove every chart from nothing, and check the catalog's rules."""
    asked = Verifying(**given)

    def tell(entry: Entry, result: Result, faults: list[Fault], seconds: float) -> None:
        batch.count(result.verdict, Exit.FAULT if entry.id in contents.misread else None)
        keys = asked.keys(entry.chart, result) | ({"file": faults[0].file, "line": faults[0].line} if faults else {})
        if as_json:
            keys |= {"verdict": result.verdict, "faults": [fault.text for fault in faults]}
            own = Item(entry.chart, source=entry.id, id=entry.id).to_dict()
            console.say_json(own | {key: value for key, value in keys.items() if value})
        elif verbose and not faults:
            console.say(f"{harmless(entry.id)}: {console.verdict_word(result.verdict)}")
        if batch.report and not faults:
            batch.report.add(entry.id, entry.id, result.verdict, None, seconds)
        verdicts[entry.id] = "broken" if result or entry.id in contents.misread else result.verdict
        progress.advance()

    verdicts: dict[str | None, str] = {}
    with asked.batch(as_json, quiet=True) as batch:
        contents = Contents.of(chosen := folder_to_compare(folder, against))
        with (
            Workers(asked.jobs, asked.scheduler) as workers,
            console.Progress("Proving", len(contents.stored)) as progress,
        ):
            check = partial(audit.verify, timeout=asked.timeout, certificates=bool(asked.certificates))
            found = check(chosen, against=against, force=force, ahead=ahead, on_entry=tell, mapper=workers.map)
        for fault in found.faults:
            _tell_of(fault, verdicts.get(fault.id), batch)
        for note in found.notes:
            console.note(note)
        name = "the bundled catalog" if chosen == BUNDLED else str(chosen)
        outcome = plural(len(found.faults), "fault") if found.faults else "all unique, and no fault"
        code = batch.finish(f"{outcome} in {name}")
    if asked.github:
        add_to_summary(f"- {escaped(console.with_flags(str(fault)))}" for fault in found.faults[:MOST_LISTED])
    if asked.github and against is not None and not contents.faults:
        add_to_summary(markdown(commits.diff(chosen, against, force=force), against))
    return max(code, Exit(not found))


def _tell_of(fault: Fault, verdict: str | None, batch: Batch) -> None:
    """A fault has a verdict if its chart was proved, and then its JSON has been printed."""
    text, place = console.with_flags(str(fault)), {"file": fault.file, "line": fault.line}
    if batch.github:
        console.annotate(text, fault.file, fault.line)
    else:
        (console.warn if batch.as_json else console.say)(harmless(text))
    if batch.report:
        batch.report.add("catalog rules", fault.id or str(fault.file), verdict or "broken", text, 0, **place)
    if batch.as_json and not verdict:
        keys = {"id": fault.id, "verdict": "invalid", "error": fault.text, "faults": [fault.text]}
        console.say_json(keys | place)
