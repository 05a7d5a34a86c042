"""`site`, and the rule that it shares with the server: nothing is published before it is proved."""

import datetime
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated

from catalog.catalogs import Catalog
from catalog.comparison import compare
from catalog.days import short_notice
from catalog.entry import Entry
from catalog.site_settings import day_or_word
from catalog.store import BrokenCatalogError, catalogs_under
from chartkit.errors import RefusedChartError, RequestError
from chartkit.option_fields import Option
from chartkit.words import plural, short_listing
from gempin.files.reader import OnNote
from gempin.options import FileName, Proving, or_bundled, path
from gempin.validation import takes
from gempin.web.atlas.edition import DATA, Edition, entries_of_site, entries_on
from gempin.web.atlas.site_folder import LIST, hint_files, write_edition
from gempin.workers.parallel_map import Workers
from proofs.verdict import verify


@dataclass(frozen=True)
class SiteRequest(Proving):
    folder: Annotated[FileName, Option(read=path)]
    _: KW_ONLY
    date: Annotated[
        datetime.date | str | None, Option("Preview the site of another day.", "DATE", read=day_or_word)
    ] = None
    pyodide: Annotated[
        FileName | None, Option("Give the site hints, with the npm package pyodide in FOLDER.", "FOLDER", read=path)
    ] = None
    force: Annotated[
        bool, Option("Write over the folder's site even if a chart of it goes or changes, or this is a preview.")
    ] = False
    on_note: OnNote | None = None


@takes(SiteRequest)
def site(asked: SiteRequest) -> list[str]:
    """Prove a catalog, and write its static site as `gempin site` does. Returns the ids that are on it.

    `catalog` is a folder or a `Catalog`. Raises ChartError, and writes nothing, unless every chart is proved unique.
    Without `force`, it raises CatalogError if a chart of the site in the folder would go or change.
    """
    folder, catalog = Path(asked.folder), or_bundled(asked.catalog)
    day = catalog.site.day_named(asked.date or "today")
    edition = Edition.of(catalog, day)
    edition = replace(edition, is_preview=catalog.is_calendar and day > catalog.site.today())
    _check_folder(folder, catalog)
    if not asked.force:
        _check_changes(folder, catalog, day)
    hints, had_hints = hint_files(Path(asked.pyodide)) if asked.pyodide else None, (folder / LIST).exists()
    require_proved(catalog.entries(retired=True), asked.timeout, asked.jobs)
    write_edition(folder, edition, asked.jobs, hints)
    tell, states = asked.on_note or (lambda _: None), [(each.state, each.state_on(day)) for each in catalog.entries()]
    if had_hints and not (folder / LIST).exists():
        tell("the site had hints, and now has none; give `pyodide` each time to keep them")
    if due := sum(then == "due" for _, then in states):
        tell(f"the site leaves out {plural(due, 'chart')} due after {day}; write it again each day")
    if held := states.count(("held", "held")):
        tell(f"the site leaves out {plural(held, 'held chart')}; catalog schedule or catalog release brings them out")
    if early := states.count(("due", "out")):
        tell(f"the site shows {plural(early, 'chart')} ahead of time, so do not upload it before {day}")
    for warning in short_notice(catalog, day):
        tell(warning)
    return [card.id for card in edition.cards if card.id]


def require_proved(entries: Iterable[Entry], timeout: float | None, jobs: int | None) -> None:
    """A site tells players that every chart is proved. Retired ones count too, since their links still work."""
    charts = {entry.id: entry.chart for entry in entries}
    with Workers(jobs) as workers:
        results = zip(charts, workers.map(partial(verify, timeout=timeout), charts.values()))
        failed = {chart_id: result for chart_id, result in results if not result}
    if failed:
        lines = (": ".join(filter(None, (chart_id, each.verdict, each.reason))) for chart_id, each in failed.items())
        raise RefusedChartError("\n".join(lines), tuple(each.verdict for each in failed.values()))


def _check_folder(folder: Path, catalog: Catalog) -> None:
    """All that is in it gets uploaded."""
    is_inside = catalog.folder.resolve().is_relative_to(folder.resolve())
    if found := catalog.folder if is_inside else next(catalogs_under(folder), None):
        advice = "write the site to a folder of its own"
        raise RequestError(f"{folder} holds the catalog {found}, whose files would be published too; {advice}")


def _check_changes(folder: Path, catalog: Catalog, day: datetime.date) -> None:
    """Players may know the site that the folder holds."""
    if not (folder / DATA).is_file():
        return
    old, is_preview = entries_of_site(folder / DATA, catalog.site.today())
    if catalog.is_calendar and day > catalog.site.today() and not is_preview:
        advice = "write the preview to another folder, or give `force`"
        raise RequestError(
            f"{folder} holds a site that is no preview, and would get charts before their days; {advice}"
        )
    if faults := [f"{each.id} ({each.text})" for each in compare(old, entries_on(catalog, day)) if each.is_fault]:
        raise BrokenCatalogError(
            f"nothing was written, since {catalog.name} does not go on from the site in {folder}: "
            f"{short_listing(faults, 3)}; get the catalog back as it was for that site, or give `force` if you mean it"
        )
