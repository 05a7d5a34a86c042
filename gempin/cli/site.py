from pathlib import Path

import click

from catalog.reader import Catalog, bundled
from chartkit.grid import plural
from gempin.atlas.site import cards_of, write_site
from gempin.cli import console, options


@click.command("site")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@options.catalog
def command(folder: Path, catalog: Catalog | None) -> None:
    """Write the atlas as a static site, for any file host. It has no public records and no hints."""
    cards = cards_of(bundled() if catalog is None else catalog)
    write_site(folder, cards)
    console.warn(f"wrote a site with {plural(len(cards), 'chart')} to {folder}; open it through a web server")
