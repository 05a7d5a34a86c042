from pathlib import Path

import click

from catalog.reader import Catalog
from chartkit.words import plural
from gempin.cli import console, options
from gempin.cli.console import Exit
from gempin.cli.site_proof import prove_all
from gempin.web.atlas.site import cards_of, write_site


@click.command("site")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@options.catalog
@options.timeout
@options.jobs
def command(folder: Path, catalog: Catalog | None, timeout: float | None, jobs: int | None) -> int:
    """Prove the catalog, and write the atlas as a static site. It has no public records and no hints."""
    catalog = options.or_bundled(catalog)
    if failure := prove_all(catalog, timeout, jobs):
        return failure
    cards = cards_of(catalog)
    write_site(folder, cards)
    console.warn(f"wrote a site with {plural(len(cards), 'chart')} to {folder}; open it through a web server")
    return Exit.OK
