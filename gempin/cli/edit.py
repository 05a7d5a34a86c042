from typing import Any

import click

from gempin.cli import console, flags
from gempin.web.workbench.edit import EditRequest, edit


@click.command("edit", cls=flags.Command)
@click.argument("source", required=False)
@flags.flags_of(EditRequest)
def command(**asked: Any) -> None:
    """Open the workbench: draw a chart in the browser, and see after each change what it means."""

    def ready(address: str) -> None:
        console.warn("The workbench is at this address, which is for you alone. Ctrl-C stops it.")
        console.say(address)

    edit(on_ready=ready, on_note=console.warn, **asked)
