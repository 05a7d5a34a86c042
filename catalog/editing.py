"""Changing what a catalog does with the charts that it has. Each call changes all its ids, or none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, timedelta

from catalog import store
from catalog.catalogs import Catalog
from catalog.contents import Contents, Edits, Folder, Line, with_edits
from catalog.entry import Entry, Timing, Undated, timing_of
from catalog.store import CatalogError
from chartkit.errors import RequestError, quote
from chartkit.grid import as_int, is_integer


def retire(folder: Folder, chart_ids: str | Iterable[str]) -> None:
    """Take charts off the list. Their ids still load, and are never reused. One that is not out yet never comes out."""
    _edit(folder, chart_ids, lambda entries, catalog: {each.id: retirement(each, catalog.today) for each in entries})


def retirement(entry: Entry, today: date) -> Line:
    return {"retired": True} | timing_of(entry).off_the_list(entry.retired, today).to_keys()


def restore(folder: Folder, chart_ids: str | Iterable[str]) -> None:
    """Put retired charts back on the list. A chart that replaced one stays there too.

    One whose day went by while it was retired loses its date, and is held.
    """

    def edits(entries: list[Entry], catalog: Contents) -> Edits:
        listed = {"retired": None, "replaced_by": None}
        return {
            each.id: listed | timing_of(each).on_the_list(each.retired, catalog.today).to_keys() for each in entries
        }

    _edit(folder, chart_ids, edits)


def release(folder: Folder, chart_ids: str | Iterable[str]) -> None:
    """Bring held charts out, with no date. In a catalog with no dates, they then stay out once it has some."""

    def edits(entries: list[Entry], _catalog: Contents) -> Edits:
        for entry in entries:
            if entry.state != "out":
                _require_listed(entry)
            if entry.state == "due":
                raise CatalogError(f"{entry.id} is due on {entry.release}; to bring it out now, schedule it for today")
        return {each.id: {"public": True} for each in entries if not each.release}

    _edit(folder, chart_ids, edits)


def schedule(
    folder: Folder,
    chart_ids: str | Iterable[str],
    start: date | str,
    *,
    every: int = 1,
    force: bool = False,
    undated: Undated | None = None,
) -> dict[str, date]:
    """Give the charts release dates in the order given, from `start` and `every` days apart. Returns each id's date.

    `start` may be a word, such as `today`. With a catalog's first dates, `undated` says what its other charts become.
    Raises RequestError for a malformed date or an id that comes twice and, without `force`, for a day in the past or
    a move of a dated chart that is out. After any error, nothing has changed.
    """
    first, named = Catalog(folder).site.day_named(start), _ids(chart_ids)
    if not is_integer(every := as_int(every)) or every < 1:
        raise RequestError(f"the days between two charts must be 1 or more, not {quote(every)}")
    if twice := [chart_id for chart_id, times in Counter(named).items() if times > 1]:
        raise RequestError(f"{twice[0]} is named twice, and can have only one date")
    if (len(named) - 1) * every > (date.max - first).days:
        raise RequestError(f"the last date would be after {date.max}")
    dates = {chart_id: first + timedelta(order * every) for order, chart_id in enumerate(named)}

    def edits(entries: list[Entry], catalog: Contents) -> Edits:
        for entry in entries:
            _require_listed(entry)
            if not force:
                _require_harmless(entry, dates[entry.id], catalog.today)
        moves = dict(_moves(catalog, dates))
        if moves:
            catalog.start_calendar(undated, moves)
        return moves

    _edit(folder, named, edits)
    return dates


def swap(folder: Folder, first: str, second: str) -> None:
    """Exchange the dates of two charts that are not out. One may be a held spare, and the other is then held."""

    def edits(entries: list[Entry], catalog: Contents) -> Edits:
        for entry in entries:
            _require_listed(entry)
            if entry.state == "out":
                raise CatalogError(f"{entry.id} is out, and players may be solving it; catalog replace corrects it")
        if not any(entry.release for entry in entries):
            raise CatalogError(f"{first} and {second} are both held, so they have no date to exchange")
        return dict(_moves(catalog, {first: entries[1].release, second: entries[0].release}))

    if first == second:
        raise RequestError(f"{first} is named twice; name two charts")
    _edit(folder, [first, second], edits)


def _require_listed(entry: Entry) -> None:
    if entry.replaced_by:
        raise CatalogError(f"{entry.id} is replaced by {entry.replaced_by}; name that one instead")
    if entry.retired:
        raise CatalogError(f"{entry.id} is retired; restore it first, or leave it out")


def _require_harmless(entry: Entry, day: date, today: date) -> None:
    if entry.release == day:
        return
    if entry.release and entry.state == "out":
        raise RequestError(
            f"{entry.id} has been out since {entry.release}, and players may be solving it; "
            f"leave it out, or give `force` to move it to {day}"
        )
    if day < today:
        raise RequestError(
            f"{day} is in the past (today is {today}), so {entry.id} would be out at once; "
            "check the date, or give `force` if you mean it"
        )


def _moves(catalog: Contents, dates: Mapping[str, date | None]) -> Iterator[tuple[str, Line]]:
    """A replaced chart moves with its correction, which it would otherwise give away."""
    days = dict(dates)
    # Corrections come later in the file, so this meets each before the chart that it corrects.
    for entry in map(catalog.stored.__getitem__, reversed(catalog.fingerprints)):
        if (leader := entry.replaced_by or entry.id) in days:
            day = days[entry.id] = days[leader]
            stays_out = entry.retired and entry.state == "out" and day is not None and day <= catalog.today
            yield entry.id, Timing(day, stays_out).to_keys()


def _ids(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _edit(folder: Folder, chart_ids: str | Iterable[str], plan: Callable[[list[Entry], Contents], Edits]) -> None:
    path = Contents.of(folder).folder  # A folder that is no catalog gets its own error, and no lock file.
    with store.locked(path):
        entries: list[Entry] = list(map(Catalog(path).entry, _ids(chart_ids)))
        catalog = Contents.of(path).require_sound()
        edits = plan(entries, catalog)
        store.write(path, catalog.on_disk, with_edits(catalog.files, edits))
