import os
import threading
import webbrowser
from pathlib import Path

import click

from catalog.contents import Contents
from catalog.reader import Catalog
from gempin.cli import console, options
from gempin.files.reader import read_sources

PORT = 8341
"""A browser keeps unsaved drawings by port, so the same one is taken whenever it is free."""


@click.command("edit")
@click.argument("source", required=False)
@click.option("--port", type=click.IntRange(0, 65535), metavar="P", help=f"0 picks one.  [default: {PORT}, if free]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--output", "-o", type=options.FILE, metavar="FILE", help="Where Save writes. With no SOURCE, it is opened."
)
@click.option("--catalog", type=options.FOLDER, metavar="DIR", help="The catalog that charts can be added to.")
@options.timeout
def command(
    source: str | None,
    port: int | None,
    no_browser: bool,
    output: Path | None,
    catalog: Path | None,
    timeout: float | None,
) -> None:
    """Open the workbench: draw a chart in the browser, and see after each change what it means."""
    # Late, because the web framework is slow to load.
    from gempin.atlas import web
    from gempin.workbench.drawings import drawings_in
    from gempin.workbench.guard import HOST
    from gempin.workbench.saving import SaveFile
    from gempin.workbench.server import Workbench, make_app

    if output:
        _check_output(output)
    if catalog:
        Contents.of(catalog).require_sound()
    if source is None and output and output.exists() and output.stat().st_size:
        source = str(output)
    catalogs = [Catalog(catalog), None] if catalog else []
    drawings = drawings_in(read_sources([source], *catalogs)) if source else []
    bench = Workbench(drawings, SaveFile(output) if output else None, catalog, timeout)
    try:
        listener, site = web.listen(HOST, PORT if port is None else port)
    except OSError:
        if port is not None:
            raise
        listener, site = web.listen(HOST, 0)
    with listener:
        app = make_app(bench, listener.getsockname()[1])
        address = f"{site}{bench.secret}/"
        console.warn("The workbench is at this address, which is for you alone. Ctrl-C stops it.")
        console.say(address)
        if not no_browser:
            # A browser that runs in the terminal would otherwise keep the server from starting.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        web.serve(app, listener, bench.closing.set)


def _check_output(output: Path) -> None:
    """Now, and not after an hour of drawing."""
    folder = Path(os.path.realpath(output)).parent
    if (
        str(output) == "-"
        or output.suffix.lower() in (".pdf", ".svg", ".png")
        or (output.exists() and not output.is_file())
    ):
        raise click.BadParameter("the workbench saves to a text or JSON file", param_hint="--output")
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise click.BadParameter(f"{folder} is no folder that can be written to", param_hint="--output")
