from collections.abc import Iterable, Iterator
from itertools import islice

import click

from catalog.catalogs import Catalog
from chartkit.errors import ChartError
from chartkit.words import plural, printable
from gempin.answers.check import Checked, check, unreadable
from gempin.answers.replies import MAX_ANSWER, TOO_LARGE, read_batch
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.files.decoding import DecodedText, opened
from gempin.files.item import Item
from gempin.files.reader import read_sources

NOT_KEPT = "answer", "prompt", "verdict", "broken", "reason", "error"
"""Of a line's keys. The last four would be those of an earlier check."""


@click.command("check", cls=flags.Command)
@click.argument("sources", metavar="CHART | FILE.jsonl...", nargs=-1, required=True)
@click.option("--answer", metavar="FILE", help="The typed answer to CHART; - is standard input.")
@flags.encoding
@flags.catalog
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each answer.")
def command(
    sources: tuple[str, ...], answer: str | None, encoding: str | None, catalog: Catalog | None, as_json: bool
) -> int:
    """Judge a typed answer, and say which rules it breaks.

    Without --answer, each line of FILE.jsonl has an "answer", and a chart or its "code".
    Exit codes: 0 right, 1 wrong, 2 unreadable.
    """
    batch = Batch(as_json, kept_keys=_kept_keys if answer is None else None)
    if answer is None:
        judged = _many(batch, (item for source in sources for item in read_batch(source, catalog, encoding)))
    elif answer == "-" and "-" in sources:
        raise click.UsageError("the chart and its answer cannot both come from standard input")
    else:
        judged = _one(batch, read_sources(sources, catalog, encoding=encoding), answer, encoding)
    for item, found in judged:
        batch.verdict(item, found.verdict, found.reason, found.to_dict())
        for rule in () if as_json else found.broken:
            console.say(f"  {printable(str(rule))}")
    if answer is None:
        counts = {**dict.fromkeys(("right", "wrong", "unreadable"), 0), **batch.counts}
        told = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
        console.warn(f"{plural(batch.counts.total(), 'answer')}: {told}")
    return batch.exit


def _kept_keys(item: Item) -> dict[str, object]:
    return {key: value for key, value in item.keys.items() if key not in NOT_KEPT}


def _one(batch: Batch, items: Iterator[Item], path: str, encoding: str | None) -> Iterator[tuple[Item, Checked]]:
    first, *others = islice(items, 2)
    if others and first.chart and others[0].chart:
        raise click.UsageError("--answer goes with one chart; for several, give JSON lines that each have an answer")
    for item, chart in batch.charts(others if first.chart and others else [first]):
        try:
            with opened(path) as stream:
                yield item, check(chart, DecodedText(stream, encoding).read(MAX_ANSWER, TOO_LARGE))
        except ChartError as error:
            yield item, unreadable(error)


def _many(batch: Batch, items: Iterable[Item]) -> Iterator[tuple[Item, Checked]]:
    for item in items:
        if item.error == TOO_LARGE:
            yield item, Checked("unreadable", reason=TOO_LARGE)
        else:
            yield from ((item, check(chart, item.keys.get("answer"))) for _, chart in batch.charts([item]))
