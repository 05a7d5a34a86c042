from collections.abc import Iterator
from functools import partial

import click

from chartkit.games import kit_of
from chartkit.words import plural, printable
from gempin.analysis.solutions import Solutions, solve
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.files.item import Item
from gempin.files.writers import to_answer
from gempin.workers.parallel_map import Workers


@click.command("solve", cls=flags.Command)
@flags.reads_charts
@click.option("--limit", type=click.IntRange(1), default=2, show_default=True, metavar="K", help="Solutions to show.")
@flags.timeout
@flags.as_json
def command(items: Iterator[Item], limit: int, timeout: float | None, as_json: bool) -> int:
    """Print each chart's solutions. This is the fast solver, not the proof."""
    batch = Batch(as_json)
    work = partial(solve, limit=limit, timeout=timeout)
    for item, chart, found in batch.results("Solving", work, items, Workers()):
        outcome = "undecided" if found.timed_out else "solved" if found else "impossible"
        batch.count(outcome, Exit.OK if outcome == "solved" else None)
        if as_json:
            keys = {"solutions": found.solutions, "complete": found.complete}
            keys |= {"answer": to_answer(chart, found[0])} if found else {}
            console.say_json(item.to_dict() | keys | ({} if outcome == "solved" else {"verdict": outcome}))
            continue
        console.say(f"{printable(item.name)}: {_summary(found)}")
        if found:
            console.say(console.pictures([kit_of(chart).text_picture(chart, solution) for solution in found]))
            # A picture has no names for its relics, so `check` reads this line.
            console.say(f"answer: {' / '.join(kit_of(chart).answers.write(found[0]).splitlines())}")
    return batch.finish()


def _summary(found: Solutions) -> str:
    count = plural(len(found), "solution") if found else "no solution"
    if found.timed_out:
        return f"undecided: {count} found before the time ran out"
    return count if found.complete else f"more than {count}"
