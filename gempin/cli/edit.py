from pathlib import Path

import click

from gempin.cli import console, options
from gempin.web.workbench.edit import PORT, edit


@click.command("edit")
@click.argument("source", required=False)
@click.option("--port", type=click.IntRange(0, 65535), metavar="P", help=f"0 picks one.  [default: {PORT}, if free]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--output", "-o", type=options.FILE, metavar="FILE", help="Where Save writes. With no SOURCE, it is opened."
)
@click.option("--catalog", type=options.FOLDER, metavar="DIR", help="The catalog that charts can be added to.")
@options.encoding
@options.timeout
def command(
    source: str | None,
    port: int | None,
    no_browser: bool,
    output: Path | None,
    catalog: Path | None,
    encoding: str | None,
    timeout: float | None,
) -> None:
    """Open the workbench: draw a chart in the browser, and see after each change what it means."""

    def ready(address: str) -> None:
        console.warn("The workbench is at this address, which is for you alone. Ctrl-C stops it.")
        console.say(address)

    edit(
        source,
        port=port,
        browser=not no_browser,
        output=output,
        catalog=catalog,
        timeout=timeout,
        on_ready=ready,
        encoding=encoding,
        on_note=console.warn,
    )
