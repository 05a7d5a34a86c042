from pathlib import Path

import click

from catalog.reader import Catalog
from chartkit.errors import ChartError, RefusedChartError
from gempin.cli import console, options
from gempin.cli.batch import Batch, destination
from gempin.files.embargo import timing_keys
from gempin.files.reader import read_sources
from gempin.files.writers import WRITERS, Format, convert, json_line


@click.command("convert")
@options.sources
@options.encoding
@options.catalog
@click.option("--to", "form", type=click.Choice(list(WRITERS)), required=True, help="penpa is a link to Penpa+.")
@click.option(
    "--answer-check",
    is_flag=True,
    help="Put the answer in a Penpa+ link, so that it tells a solver when they are done.",
)
@options.timeout
@options.output
def command(
    sources: tuple[str, ...],
    encoding: str | None,
    catalog: Catalog | None,
    form: Format,
    answer_check: bool,
    timeout: float | None,
    output: Path | None,
) -> int:
    """Write each chart in another format. One that the format cannot hold is refused."""
    if answer_check and form != "penpa":
        raise click.UsageError("--answer-check goes only with --to penpa")
    batch = Batch()
    gap = ""
    # The output may be one of the sources, since it replaces that only if no chart is missing.
    with destination(output, lambda: not batch.exit) as write:
        for item, chart in batch.charts(read_sources(sources, catalog, encoding=encoding)):
            try:
                text = convert(chart, form, answer_check=answer_check, timeout=timeout)
            except ChartError as error:
                console.warn(f"{item.place}: {error}")
                batch.count(error.verdicts[0] if isinstance(error, RefusedChartError) else "invalid")
            else:
                if form == "json" and not item.is_out:
                    text = json_line(chart.to_dict() | timing_keys(item))
                write(gap + text)
                gap = "\n" if "\n" in text else ""
    return batch.exit
