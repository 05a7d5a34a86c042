from pathlib import Path

import click

from catalog.reader import Catalog
from chartkit.errors import ChartError
from gempin.cli import options
from gempin.cli.batch import Batch, destination
from gempin.files.formats import WRITERS
from gempin.files.reader import read_sources


@click.command("convert")
@options.sources
@click.option("--to", "form", type=click.Choice(list(WRITERS)), required=True, help="penpa is a link to Penpa+.")
@options.catalog
@options.output
def command(sources: tuple[str, ...], form: str, catalog: Catalog | None, output: Path | None) -> int:
    """Write each chart in another format. One that the format cannot hold is refused."""
    batch = Batch()
    gap = ""
    with destination(output, lambda: not batch.exit) as write:
        for item, chart in batch.charts(read_sources(sources, catalog)):
            try:
                text = WRITERS[form](chart)
            except ChartError as error:
                batch.invalid(item, str(error))
            else:
                write(gap + text)
                gap = "\n" if "\n" in text else ""
    return batch.exit
