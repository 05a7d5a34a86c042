import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from chartkit.errors import ChartError, RefusedChartError
from gempin.cli import console, flags
from gempin.cli.batch import Batch, destination
from gempin.embargo import timed, timing_keys
from gempin.files.item import Item
from gempin.files.writers import WRITERS, Format, convert, json_line


@click.command("convert", cls=flags.Command)
@partial(flags.reads_charts, may_overwrite=True)
@click.option("--to", type=click.Choice(list(WRITERS)), required=True, help="penpa is a link; prompt is for a model.")
@click.option("--answer-check", is_flag=True, help="Put the answer in a Penpa+ link, to tell a solver when it is done.")
@click.option("--unreleased", is_flag=True, help="Allow a format that cannot say that a chart is not out.")
@flags.timeout
@flags.output
def command(
    items: Iterator[Item], to: Format, answer_check: bool, unreleased: bool, timeout: float | None, output: Path | None
) -> int:
    """Write each chart in another format. One that the format cannot hold is refused."""
    batch, gap, is_json = Batch(), "", to in ("json", "prompt")
    # The output may be one of the sources, since it replaces that only if no chart is missing.
    with destination(output, lambda: not batch.exit) as write:
        for item, chart in batch.charts(timed(items)):
            try:
                if not (is_json or unreleased or (item.is_out and (item.source == item.id or not item.standing))):
                    why = "is not out" if not item.is_out else "is retired"
                    raise ChartError(
                        f"{item.id or 'it'} {why}, and only JSON can say so; give --to json, or --unreleased"
                    )
                text = convert(chart, to, answer_check=answer_check, timeout=timeout)
            except ChartError as error:
                console.warn(f"{item.place}: {error}")
                batch.count(error.verdicts[0] if isinstance(error, RefusedChartError) else "invalid")
                continue
            if is_json:
                kept = {key: item.keys[key] for key in ("grade", "score") if key in item.keys and to == "prompt"}
                text = json_line(json.loads(text) | kept | timing_keys(item))
            write(gap + text)
            gap = "\n" if "\n" in text else ""
    return batch.exit
