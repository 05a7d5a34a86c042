from collections.abc import Iterator

import click

from chartkit.words import printable
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.files.item import Item


@click.command("show", cls=flags.Command)
@flags.reads_charts
@flags.as_json
def command(items: Iterator[Item], as_json: bool) -> int:
    """Draw each chart in the terminal."""
    batch = Batch(as_json)
    for item, chart in batch.charts(items):
        if as_json:
            console.say_json(item.to_dict() | chart.to_dict() | {"picture": str(chart)})
        else:
            credits = [f"{key}: {text}" for key, text in chart.labels.items() if text != item.source]
            console.say("\n".join([*map(printable, [item.place, *credits]), str(chart), ""]))
    return batch.exit
