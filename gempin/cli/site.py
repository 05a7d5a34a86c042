from pathlib import Path
from typing import Any

import click

from chartkit.words import plural
from gempin.cli import console, flags
from gempin.web.atlas.publishing import SiteRequest, site


@click.command("site", cls=flags.Command)
@click.argument("folder", metavar="DIR", type=flags.FOLDER)
@flags.flags_of(SiteRequest)
def command(folder: Path, **asked: Any) -> None:
    """Prove the catalog, and write the atlas as a static site. It has no public records."""
    ids = site(folder, on_note=console.note, **asked)
    console.warn(f"wrote a site with {plural(len(ids), 'chart')} to {folder}; open it through a web server")
