import click

from catalog.reader import Catalog
from chartkit.text import printable
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.files.reader import read_sources


@click.command("show")
@options.sources
@options.encoding
@options.catalog
@options.as_json
def command(sources: tuple[str, ...], encoding: str | None, catalog: Catalog | None, as_json: bool) -> int:
    """Draw each chart in the terminal."""
    batch = Batch(as_json)
    for item, chart in batch.charts(read_sources(sources, catalog, encoding=encoding)):
        if as_json:
            console.say_json(item.to_dict() | chart.to_dict() | {"picture": str(chart)})
        else:
            credits = [f"{key}: {text}" for key, text in chart.labels.items() if text != item.source]
            console.say("\n".join([*map(printable, [item.place, *credits]), str(chart), ""]))
    return batch.exit
