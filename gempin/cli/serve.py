from typing import Any

import click

from gempin.cli import console, flags
from gempin.web.atlas.serving import ServeRequest, serve


@click.command("serve", cls=flags.Command)
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@flags.flags_of(ServeRequest)
def command(**asked: Any) -> None:
    """Serve the atlas, with public records and hints, until Ctrl-C.

    With a SOURCE or --unreleased, it is a play-test, and its times are never public.
    """
    serve(on_note=console.note, on_ready=console.say, **asked)
