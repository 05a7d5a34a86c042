"""Writing a catalog. Fingerprints only grow, and an id is reported only once it is safely on disk."""

import dataclasses
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any, Generic, TypeVar

from catalog import ids, store
from catalog.assessment import Assessment, assess
from catalog.contents import FORMAT, Contents, Entry, Folder
from catalog.reader import Catalog
from catalog.shelves import Shelves
from catalog.site_settings import read_date
from catalog.store import CatalogError
from chartkit.errors import quote
from chartkit.grid import is_integer
from chartkit.puzzle import ChartT, Puzzle
from chartkit.words import short_listing
from proofs.verdict import DEFAULT_TIMEOUT, Verdict

C = TypeVar("C", bound=Puzzle)

Changes = Mapping[str, Mapping[str, object]]
"""For each id, the keys of its line to set. None takes a key away."""

MOST_NAMED = 5


@dataclass(frozen=True)
class Addition(Generic[ChartT]):
    """What became of one chart: it has either an `id` or a `refusal`."""

    chart: ChartT
    verdict: Verdict
    id: str | None = None
    grade: str | None = None
    refusal: str | None = None
    near: tuple[str, ...] = ()
    """The ids of its near twins: their solutions are its own, turned or mirrored, or differ from that in one cell."""
    slog: str | None = None
    """Why it is not fair with a pencil. It is added all the same."""

    @property
    def warning(self) -> str | None:
        """Its near twins, in words."""
        named = short_listing(self.near, MOST_NAMED)
        return f"its solution is the same, or nearly, as that of {named}" if named else None

    def __bool__(self) -> bool:
        return self.id is not None


def init(folder: Folder, prefix: str, *, seam_rule: bool = True) -> Catalog:
    """Start an empty catalog. `seam_rule=False` lets it hold Marker charts on which that rule does not matter."""
    if not ids.is_prefix(prefix):
        raise ValueError(
            f"{quote(prefix)} is no prefix: use up to 32 lower-case letters, digits and hyphens, "
            "and start with a letter but not with a game's name"
        )
    return create(Path(folder), prefix, seam_rule)


def create(folder: Path, prefix: str, seam_rule: bool) -> Catalog:
    """As `init`, but it also takes the bundled catalog's empty prefix."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CatalogError(f"cannot make the folder {folder}: {error.strerror}") from error
    with store.locked(folder):
        files = store.read_files(folder)
        if files.settings is not None or files.charts or files.fingerprints:
            raise CatalogError(f"{folder} already holds a catalog, or a file with the name of one of its parts")
        for name in (store.CHARTS, store.FINGERPRINTS):
            store.replace_file(folder, name, "")
        if not (folder / ".gitignore").exists():
            store.replace_file(folder, ".gitignore", f"{store.LOCK}\n")
        # The settings come last: until they are there, the folder is no catalog and `init` can run again.
        settings = f'format = {FORMAT}\nprefix = "{prefix}"\nseam_rule = {json.dumps(seam_rule)}\n'
        store.replace_file(folder, store.SETTINGS, settings)
    return Catalog(folder)


def add(
    folder: Folder,
    charts: Iterable[ChartT],
    *,
    tag: str | Iterable[str] = (),
    timeout: float | None = DEFAULT_TIMEOUT,
    dry_run: bool = False,
) -> list[Addition[ChartT]]:
    """Prove and grade the charts, and give the next free id to each that the catalog's rules allow.

    Each gets the tag, or the tags, besides its own. With `dry_run`, the result is the same, but nothing is written.
    """
    tags = [tag] if isinstance(tag, str) else list(tag)
    return Writer(folder, dry_run).add((tagged(chart, tags) for chart in charts), timeout)


def tagged(chart: Puzzle, tags: Sequence[str]) -> Puzzle:
    return dataclasses.replace(chart, tags=[*dict.fromkeys([*chart.tags, *tags])]) if tags else chart


def replace(folder: Folder, chart_id: str, chart: C, *, timeout: float | None = DEFAULT_TIMEOUT) -> Addition[C]:
    """Add a corrected chart and retire the old one, in one write. If the new one is refused, nothing changes.

    It takes over the old one's title, author and tags, unless it has its own, and its release date.
    """
    old = _replaceable(folder, chart_id).chart
    credits = old.credits | chart.credits
    chart = dataclasses.replace(
        chart, title=credits.get("title"), author=credits.get("author"), tags=chart.tags or old.tags
    )
    return Writer(folder).add([chart], timeout, replacing=chart_id)[0]


def _replaceable(folder: Folder, chart_id: str) -> Entry:
    entry = Catalog(folder).entry(chart_id)
    if entry.replaced_by:
        raise CatalogError(f"{chart_id} is already replaced by {entry.replaced_by}; replace that one instead")
    return entry


class Writer:
    """Adds charts batch after batch. It reads the catalog again only if someone else has written to it."""

    def __init__(self, folder: Folder, dry_run: bool = False) -> None:
        self._folder, self._dry_run = Path(folder), dry_run
        self._read()

    def _read(self) -> None:
        contents = Contents.of(self._folder).require_sound()
        self._files, self._seam_rule = contents.files, contents.seam_rule
        self._shelves = Shelves(contents.prefix, contents.stored.values())

    def add(self, charts: Iterable[Puzzle], timeout: float | None, replacing: str | None = None) -> list[Addition[Any]]:
        """After an error, use a new writer."""
        # Proving comes before the lock, so that other writers do not wait for it.
        assessed = [(chart, assess(chart, timeout=timeout, with_slog=True)) for chart in charts]
        if self._dry_run:
            return [self._admit(chart, found, [], replacing) for chart, found in assessed]
        with store.locked(self._folder):
            if store.read_files(self._folder) != self._files:
                self._read()
            # A correction must not come out before the day of the chart that it corrects.
            release = _replaceable(self._folder, replacing).release if replacing else None
            entries: list[Entry] = []
            additions = [self._admit(chart, found, entries, replacing) for chart, found in assessed]
            if entries:
                self._write([dataclasses.replace(entry, release=release) for entry in entries], replacing)
        return additions

    def _admit(self, chart: Puzzle, found: Assessment, entries: list[Entry], replacing: str | None) -> Addition:
        shelf = self._shelves.of(chart)
        refusal = _refusal(found, shelf.twins.get(chart.twin_key), self._seam_rule, replacing)
        if refusal or not found.grade:
            return Addition(chart, found.result.verdict, refusal=refusal)
        [solution] = found.result.solutions
        near = tuple(other for other in shelf.near_twins.of(solution) if other != replacing)
        chart_id = shelf.numbering.next_id(chart)
        entries.append(Entry(chart_id, dataclasses.replace(chart, id=chart_id), found.grade))
        shelf.add(entries[-1], solution)
        return Addition(entries[-1].chart, found.result.verdict, chart_id, found.grade, near=near, slog=found.slog)

    def _write(self, entries: Sequence[Entry], replacing: str | None) -> None:
        files = self._files
        if replacing:
            retired = _with_keys(files, {replacing: {"retired": True, "replaced_by": entries[0].id}})
            files = files._replace(charts=retired.encode())
        charts = "".join(f"{store.chart_line(entry.to_dict())}\n" for entry in entries)
        fingerprints = "".join(f"{ids.fingerprint_line(entry.id, entry.chart)}\n" for entry in entries)
        self._files = store.append(self._folder, files, charts, fingerprints)


def _refusal(assessment: Assessment, twin: Entry | None, seam_rule: bool, replacing: str | None) -> str | None:
    result = assessment.result
    if not result:
        return f"it is {result.verdict}" + (f": {result.reason}" if result.reason else "")
    if twin:
        advice = "; that one is retired, and restore brings it back" if twin.retired else ""
        if twin.id == replacing:
            advice = f"; to change only a title, an author or tags, edit {store.CHARTS}"
        return f"it is a rotation, mirror image or copy of {twin.id}{advice}"
    if seam_rule and assessment.seam_fault:
        return f"the seam rule does not matter: {assessment.seam_fault}"
    return None


def retire(folder: Folder, chart_id: str | Iterable[str], *more: str) -> None:
    """Take one or more charts off the list, in one write. Their ids still load, and are never given out again."""
    _edit(folder, {each: {"retired": True} for each in _ids(chart_id, *more)})


def restore(folder: Folder, chart_id: str | Iterable[str], *more: str) -> None:
    """Put one or more retired charts back on the list, in one write. A chart that replaced one stays there too."""
    _edit(folder, {each: dict.fromkeys(store.RETIREMENT) for each in _ids(chart_id, *more)})


def schedule(folder: Folder, chart_ids: str | Iterable[str], start: date | str, *, every: int = 1) -> dict[str, date]:
    """Give the charts release dates in the order given, from `start` and `every` days apart. Returns each id's date.

    Raises ValueError for a malformed date or an id that comes twice. After any error, nothing has changed.
    """
    first, named = read_date(start), _ids(chart_ids)
    if not is_integer(every) or every < 1:
        raise ValueError(f"the days between two charts must be 1 or more, not {quote(every)}")
    if twice := [chart_id for chart_id, times in Counter(named).items() if times > 1]:
        raise ValueError(f"{twice[0]} is named twice, and can have only one date")
    if (len(named) - 1) * every > (date.max - first).days:
        raise ValueError(f"the last date would be after {date.max}")
    Contents.of(folder).site()  # Dates mean nothing in an unknown timezone.
    dates = {chart_id: first + timedelta(order * every) for order, chart_id in enumerate(named)}
    _edit(folder, {chart_id: {"release": day.isoformat()} for chart_id, day in dates.items()})
    return dates


def _ids(first: str | Iterable[str], *more: str) -> list[str]:
    return [first, *more] if isinstance(first, str) else [*first, *more]


def _edit(folder: Folder, changes: Changes) -> None:
    """If any id is unknown, nothing changes."""
    known = Catalog(folder)
    for chart_id in changes:
        known.entry(chart_id)
    with store.locked(Path(folder)):
        files = Contents.of(folder).require_sound().files
        if (charts := _with_keys(files, changes)).encode() != files.charts:
            store.replace_file(Path(folder), store.CHARTS, charts)


def _with_keys(files: store.Files, changes: Changes) -> str:
    """The charts' file with these changes. Every other line stays as it was written."""
    lines = (files.charts or b"").decode().split("\n")
    for number, line in store.lines_of(files.charts).items():
        old = json.loads(line)
        change = changes.get(old["id"], {})
        new = {key: value for key, value in (old | change).items() if value is not None or key not in change}
        if new != old:
            lines[number - 1] = store.chart_line(new)
    return "\n".join(lines)
