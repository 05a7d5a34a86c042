from pathlib import Path

import click

from catalog.reader import Catalog
from chartkit.errors import ChartError
from gempin.cli import console, options
from gempin.cli.batch import Batch, destination
from gempin.files.formats import WRITERS, checking_link
from gempin.files.reader import read_sources
from proofs.verdict import verify


@click.command("convert")
@options.sources
@click.option("--to", "form", type=click.Choice(list(WRITERS)), required=True, help="penpa is a link to Penpa+.")
@click.option(
    "--answer-check",
    is_flag=True,
    help="Put the answer in a Penpa+ link, so that it tells a solver when they are done.",
)
@options.timeout
@options.catalog
@options.output
def command(
    sources: tuple[str, ...],
    form: str,
    answer_check: bool,
    timeout: float | None,
    catalog: Catalog | None,
    output: Path | None,
) -> int:
    """Write each chart in another format. One that the format cannot hold is refused."""
    if answer_check and form != "penpa":
        raise click.UsageError("--answer-check goes only with --to penpa")
    batch = Batch()
    gap = ""
    with destination(output, lambda: not batch.exit) as write:
        for item, chart in batch.charts(read_sources(sources, catalog)):
            result = verify(chart, timeout=timeout) if answer_check else None
            try:
                text = WRITERS[form](chart) if result is None else checking_link(chart, result)
            except ChartError as error:
                console.warn(f"{item.place}: {error}")
                batch.count("invalid" if result is None else result.verdict)
            else:
                write(gap + text)
                gap = "\n" if "\n" in text else ""
    return batch.exit
