from pathlib import Path

import click

from catalog.reader import Catalog
from chartkit.words import plural
from gempin.cli import console, options
from gempin.cli.additions import tell_of_held
from gempin.cli.console import Exit
from gempin.cli.site_proof import prove_all
from gempin.web.atlas.site import Edition, check_site_folder, ids_on_site, write_edition


@click.command("site")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option(
    "--date", "day", type=options.Day(), default="today", show_default=True, help="Preview the site of another day."
)
@options.catalog
@options.timeout
@options.jobs
def command(folder: Path, day: str, catalog: Catalog | None, timeout: float | None, jobs: int | None) -> int:
    """Prove the catalog, and write the atlas as a static site. It has no public records and no hints."""
    if catalog is None:
        catalog = options.or_bundled(None)
        if own := set(ids_on_site(folder)) - {entry.id for entry in catalog.entries(retired=True)}:
            advice = "name its catalog with --catalog DIR, or give --catalog published to replace it"
            raise click.UsageError(f"{folder} holds a site of your own, with {min(own)}; {advice}")
    check_site_folder(folder, catalog)
    shown = catalog.site.day_named(day)
    edition = Edition.of(catalog, shown)
    if failure := prove_all(catalog, timeout, jobs):
        return failure
    write_edition(folder, edition, jobs)
    console.warn(f"wrote a site with {plural(len(edition.cards), 'chart')} to {folder}; open it through a web server")
    entries = catalog.entries()
    if due := sum(entry.state_on(shown) == "due" for entry in entries):
        console.warn(f"it leaves out {plural(due, 'chart')} due after {shown}; write it again each day")
    if early := sum(entry.state == "due" and entry.state_on(shown) == "out" for entry in entries):
        console.warn(f"it shows {plural(early, 'chart')} ahead of time, so do not upload it before {shown}")
    tell_of_held(catalog.folder)
    return Exit.OK
