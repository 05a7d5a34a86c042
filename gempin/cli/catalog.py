from itertools import islice
from pathlib import Path
from typing import Any

import click

from catalog import days, editing, writer
from catalog.catalogs import Catalog, bundled
from catalog.date_range import Dates, date_range
from catalog.entry import STATES, Undated
from catalog.git import commits, rebasing
from catalog.site_settings import day_or_word
from catalog.store import catalogs_under
from chartkit.errors import RequestError
from chartkit.solving.candidates import GRADES
from chartkit.words import plural, printable
from gempin.ci.github import harmless
from gempin.cli import catalog_verify, console, flags
from gempin.cli.additions import Tally, tell_of_held, telling_of_changes
from gempin.cli.batch import Batch
from gempin.cli.calendar import calendar_lines
from gempin.cli.console import Exit
from gempin.cli.diff import folder_to_compare, markdown, summary
from gempin.embargo import timed
from gempin.files.reader import read_sources
from gempin.files.writers import json_line
from gempin.generating.wishes import game_name, shape_of
from gempin.options import DatesOption, UndatedOption
from gempin.workers.parallel_map import Workers

ADDED_AT_ONCE = 200


def _required(context: click.Context, option: click.Parameter, folder: Path | None) -> Path | None:
    if folder is None and not context.resilient_parsing:
        raise click.MissingParameter(ctx=context, param=option)
    return folder


own_catalog = flags.catalog_folder(callback=_required)
a_day = flags.reading_with(day_or_word)
undated_option = flags.flag("undated", UndatedOption)
several_ids = click.argument("chart_ids", metavar="ID...", nargs=-1, required=True, shell_complete=flags.complete_ids)


@click.group("catalog", cls=flags.Group)
def command() -> None:
    """Keep charts under ids that never change."""


@command.command()
@click.argument("folder", metavar="DIR", type=flags.FOLDER)
@click.option("--prefix", required=True, metavar="NAME", help="What the catalog's ids start with.")
@click.option("--waive-seam-rule", is_flag=True, help="Allow Marker charts on which the seam rule does not matter.")
def init(folder: Path, prefix: str, waive_seam_rule: bool) -> None:
    """Start an empty catalog."""
    writer.init(folder, prefix, seam_rule=not waive_seam_rule)
    console.warn(f"started a catalog in {folder}; its ids will look like {prefix}-gyoku-6x6-001")


@command.command()
@flags.sources
@flags.encoding
@own_catalog
@click.option("--tag", "tags", multiple=True, metavar="T", help="Give each chart this tag. Repeatable.")
@click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
@undated_option
@flags.timeout
@flags.jobs
@flags.as_json
def add(
    sources: tuple[str, ...],
    encoding: str | None,
    folder: Path,
    tags: tuple[str, ...],
    dry_run: bool,
    undated: Undated | None,
    timeout: float | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Prove and grade charts, and give each the next free id.

    catalog init starts a catalog.
    In a calendar, a new chart is held until you schedule or release it. One from another calendar keeps its date.
    """
    batch, workers = Batch(as_json), Workers(jobs)
    adding, tally = writer.Writer(folder, dry_run, workers.map), Tally(batch, dry_run)
    with workers, telling_of_changes(folder) as before:
        read = list(timed(read_sources(sources, before, None, encoding=encoding), before.site))
        items = [item for item in read if not (item.chart and item.standing)]
        if retired := len(read) - len(items):
            console.note(f"left out as retired: {plural(retired, 'chart')}")
        if any(writer.needs_calendar(item.timing) for item in items if item.chart):
            adding.start_calendar(undated)
        for some in (items[start : start + ADDED_AT_ONCE] for start in range(0, len(items), ADDED_AT_ONCE)):
            offers = [(writer.tagged(item.chart, tags), item.timing) for item in some if item.chart]
            additions = iter(adding.add(offers, timeout))
            for item, _ in batch.charts(some):
                tally.report(item, next(additions))
    return tally.finish()


@command.command()
@click.argument("chart_id", metavar="ID", shell_complete=flags.complete_ids)
@click.argument("source", shell_complete=flags.complete_ids)
@flags.encoding
@own_catalog
@flags.timeout
@flags.as_json
def replace(
    chart_id: str, source: str, encoding: str | None, folder: Path, timeout: float | None, as_json: bool
) -> int:
    """Correct a chart: add the one in SOURCE, and retire ID with a pointer to it.

    For a season that is not in a catalog yet, see compose --keep.
    """
    batch = Batch(as_json)
    own = Catalog(folder)
    items = list(islice(timed(read_sources([source], own, None, encoding=encoding), own.site), 2))
    if len(items) > 1 and all(item.chart for item in items):
        raise click.UsageError(f"{source} holds more than one chart")
    tally = Tally(batch)
    for item, chart in batch.charts([item for item in items if not item.chart] or items):
        old = own.entry(chart_id)
        given, taken = item.release or ("out" if item.is_out else "held"), old.release or old.state
        if item.timing and given != taken:
            advice = "take its release date and state away, and run catalog schedule afterwards"
            raise RequestError(f"{item.place} says {given}, but a correction of {chart_id} gets {taken}; {advice}")
        added = writer.replace(folder, chart_id, chart, timeout=timeout)
        tally.report(item, added, {"replaces": chart_id})
        console.warn(f"{chart_id} is retired, and points to {added.id}" if added else f"{chart_id} stays as it is")
    return tally.finish()


@command.command()
@several_ids
@own_catalog
def retire(chart_ids: tuple[str, ...], folder: Path) -> None:
    """Take charts off the list. Their ids still load, and are never reused."""
    editing.retire(folder, chart_ids)
    for entry in map(Catalog(folder).entry, chart_ids):
        console.warn(f"{entry.id} is retired{'' if entry.state == 'out' else ', and will not come out'}")


@command.command()
@several_ids
@own_catalog
def restore(chart_ids: tuple[str, ...], folder: Path) -> None:
    """Put retired or replaced charts back on the list."""
    with telling_of_changes(folder) as before:
        editing.restore(folder, chart_ids)
        for entry, now in zip(map(before.entry, chart_ids), map(Catalog(folder).entry, chart_ids)):
            also = f"; {entry.replaced_by} no longer replaces it, and stays as it is" if entry.replaced_by else ""
            console.warn(f"{entry.id} is back on the list{also}" if entry.retired else f"{entry.id} was not retired")
            if entry.release != now.release:
                console.warn(f"{entry.id} is held, since its day, {entry.release}, came while it was retired")


@command.command()
@several_ids
@click.option("--start", callback=a_day, metavar="DATE", required=True, help="today, tomorrow or YYYY-MM-DD.")
@click.option("--every", type=click.IntRange(1), default=1, metavar="DAYS", help="Days between charts.  [default: 1]")
@click.option("--force", is_flag=True, help="Allow a day in the past, and moving a dated chart that is already out.")
@undated_option
@own_catalog
def schedule(chart_ids: tuple[str, ...], folder: Path, **asked: Any) -> None:
    """Give charts release dates, in the order given.

    Players see nothing of a chart before its day. With a catalog's first dates, --undated says what its other
    charts become.
    """
    timezone = Catalog(folder).site.timezone
    with telling_of_changes(folder):
        for chart_id, day in editing.schedule(folder, chart_ids, **asked).items():
            console.say(f"{chart_id}  {day}")
        console.warn(f"each comes out at the start of its day, in the timezone {timezone}")


@command.command()
@click.argument("first", metavar="ID", shell_complete=flags.complete_ids)
@click.argument("second", metavar="ID", shell_complete=flags.complete_ids)
@own_catalog
def swap(first: str, second: str, folder: Path) -> None:
    """Exchange the dates of two charts that are not out. One may be a held spare."""
    with telling_of_changes(folder):
        editing.swap(folder, first, second)
        for entry in map(Catalog(folder).entry, (first, second)):
            console.say(f"{entry.id}  {entry.release or 'held'}")


@command.command()
@several_ids
@own_catalog
def release(chart_ids: tuple[str, ...], folder: Path) -> None:
    """Bring held charts out now, with no date, as for an archive."""
    editing.release(folder, chart_ids)
    for chart_id in chart_ids:
        console.warn(f"{chart_id} is out")


@command.command()
@click.argument("ref", metavar="GIT_REF")
@own_catalog
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each chart that has moved.")
def rebase(ref: str, folder: Path, as_json: bool) -> None:
    """Join two branches' changes to a catalog.

    Every id of GIT_REF keeps its chart, and this branch's new charts follow under free ids.
    """
    rebased = rebasing.rebase(folder, ref)
    for moved in rebased.moved:
        if as_json:
            console.say_json(moved._asdict())
        else:
            console.say(f"{moved.was} is now {moved.id}{', which both branches added' if moved.dropped else ''}")
    for note in rebased.notes:
        console.note(note)
    tell_of_held(folder)
    moves = plural(len(rebased.moved), "chart")
    console.warn(
        f"the catalog has all that both branches did, with {moves} moved; next, run git add {folder} and commit"
    )


@command.command()
@click.argument("ref", metavar="GIT_REF")
@flags.catalog_folder()
@flags.allow_withdrawal
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each change.")
@click.option("--markdown", "as_markdown", is_flag=True, help="Print a summary for a pull request.")
def diff(ref: str, folder: Path | None, force: bool, as_json: bool, as_markdown: bool) -> int:
    """Show what the catalog has changed since it parted from GIT_REF.

    It fails if an id has gone or names another chart, or if a chart that was out no longer is.
    """
    if as_json and as_markdown:
        raise click.UsageError("Give --json or --markdown, not both.")
    changes = commits.diff(folder_to_compare(folder, ref), ref, force=force)
    if as_markdown:
        console.say("\n".join(markdown(changes, ref)))
    for change in () if as_markdown else sorted(changes, key=lambda each: each.is_fault):
        console.say(json_line(change.to_dict()) if as_json else harmless(f"{'FAULT ' * change.is_fault}{change}"))
    faults = sum(change.is_fault for change in changes)
    console.warn(f"against {ref}: {summary(changes)}" + (f"; {plural(faults, 'fault')}" if faults else ""))
    return Exit(faults > 0)


@command.command("list")
@click.argument("game", callback=flags.reading_with(game_name), required=False)
@click.option("--size", callback=flags.reading_with(shape_of), metavar="N", help="Only this size.")
@click.option("--grade", type=click.Choice(GRADES), help="Only this grade.")
@click.option("--tag", multiple=True, metavar="T", help="Only charts with this tag. Repeatable.")
@click.option("--state", type=click.Choice(STATES), help="Only charts in this state.")
@click.option("--retired", is_flag=True, help="Include retired charts.")
@flags.flag("dates", DatesOption)
@flags.catalog
@flags.as_json
def list_charts(catalog: Catalog | None, as_json: bool, **filters: Any) -> None:
    """List the charts. With --json, the output is a SOURCE for any other command."""
    if catalog is None:
        catalog = bundled()
        if own := next(catalogs_under(Path()), None):
            console.note(f"this is about the bundled catalog, not yours; for yours, add --catalog {own}")
    for entry in catalog.entries(**filters):
        if as_json:
            console.say_json(entry.to_dict() | {"state": entry.state})
        else:
            timing = [str(entry.release or ""), entry.state] if catalog.is_calendar else []
            standing = entry.standing and f"({entry.standing})"
            tagged = f"[{', '.join(entry.chart.tags)}]" if entry.chart.tags else None
            notes = filter(None, [entry.chart.code, *timing, standing, entry.chart.title, tagged])
            console.say(f"{entry.id}  {entry.grade:<6}  {printable('  '.join(notes))}")


@command.command("calendar")
@click.option("--dates", callback=flags.reading_with(date_range), metavar="FIRST..LAST", help="Only these days.")
@own_catalog
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each day.")
def show_calendar(dates: Dates | None, folder: Path, as_json: bool) -> None:
    """Show each week's charts, with the gaps, the clashes, the spares and the last day."""
    found = days.calendar(catalog := Catalog(folder), dates)
    if as_json:
        for day in found:
            console.say_json(day.to_dict())
    else:
        console.say("\n".join(calendar_lines(catalog, found)))


command.add_command(catalog_verify.command)
