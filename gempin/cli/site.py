import time
from datetime import date
from pathlib import Path

import click

from catalog.reader import Catalog
from chartkit.words import plural
from gempin.cli import console, options
from gempin.cli.console import Exit
from gempin.cli.site_proof import prove_all
from gempin.web.atlas.site import Edition, write_edition


@click.command("site")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option("--date", "day", type=options.Day(), help="The site as it is on that day.  [default: today]")
@options.catalog
@options.timeout
@options.jobs
def command(folder: Path, day: date | None, catalog: Catalog | None, timeout: float | None, jobs: int | None) -> int:
    """Prove the catalog, and write the atlas as a static site. It has no public records and no hints."""
    catalog = options.or_bundled(catalog)
    edition = Edition.of(catalog, day or catalog.site.day_at(time.time()))
    if failure := prove_all(catalog, timeout, jobs):
        return failure
    write_edition(folder, edition, jobs)
    console.warn(f"wrote a site with {plural(len(edition.cards), 'chart')} to {folder}; open it through a web server")
    if waiting := len(catalog.entries(retired=True)) - len(edition.cards):
        console.warn(f"it leaves out {plural(waiting, 'chart')} due after {edition.day}; write it again each day")
    return Exit.OK
