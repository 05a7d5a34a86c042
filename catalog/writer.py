"""Starting a catalog and adding to it. Fingerprints only grow, and an id is reported only once it is safely on disk."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from catalog import ids, store
from catalog.catalogs import Catalog
from catalog.contents import Contents, Folder, with_edits
from catalog.editing import retirement
from catalog.entry import Entry, State, Timing, Undated, kept_timing, timing_of
from catalog.seen import Seen
from catalog.settings import new_settings
from catalog.site_settings import SiteSettings
from catalog.store import CatalogError
from catalog.study import Study, proved
from chartkit.atomic_write import write_atomically
from chartkit.errors import RequestError, quote
from chartkit.games import kit_of
from chartkit.grid import shape_name
from chartkit.puzzle import ChartT, Puzzle
from chartkit.words import short_listing
from proofs.verdict import DEFAULT_TIMEOUT, Verdict

C = TypeVar("C", bound=Puzzle)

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
    state: State | None = None
    release: date | None = None
    differs: tuple[str, ...] = ()
    """Of a correction: how its game, size and grade differ from those of the chart that it replaces, in words."""

    @property
    def warning(self) -> str | None:
        """Its near twins, in words."""
        named = short_listing(self.near, MOST_NAMED)
        return f"its solution is the same, or nearly, as that of {named}" if named else None

    def __bool__(self) -> bool:
        return self.id is not None


Offer = tuple[Puzzle | Study, Timing | None]
"""A chart is offered with the timing that it has in the calendar that it comes from."""


def needs_calendar(timing: Timing | None) -> bool:
    """Only a calendar can keep a chart's date, or hold it back."""
    return timing is not None and not timing.public


class OvertakenError(Exception):
    """Another writer has changed the catalog, so nothing was added."""


def init(folder: Folder, prefix: str, *, seam_rule: bool = True) -> Catalog:
    """Start an empty catalog. `seam_rule=False` lets it hold Marker charts on which that rule does not matter."""
    if not ids.is_prefix(prefix):
        raise RequestError(
            f"`prefix`: {quote(prefix)} is no prefix: use up to 32 lower-case letters, digits and hyphens, "
            "and start with a letter but not with a game's name"
        )
    folder = Path(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CatalogError(f"cannot make the folder {folder}: {error.strerror}") from error
    with store.locked(folder):
        files = store.read_files(folder)
        if files.settings is not None or files.charts or files.fingerprints:
            raise CatalogError(f"{folder} already holds a catalog, or a file with the name of one of its parts")
        for name in (store.CHARTS, store.FINGERPRINTS):
            write_atomically(folder / name, b"")
        if not (folder / ".gitignore").exists():
            write_atomically(folder / ".gitignore", f"{store.LOCK}\n".encode())
        # The settings come last: until they are there, the folder is no catalog and `init` can run again.
        write_atomically(folder / store.SETTINGS, new_settings(prefix, seam_rule))
    return Catalog(folder)


def add(
    folder: Folder,
    charts: Iterable[ChartT | Entry[ChartT]],
    *,
    tag: str | Iterable[str] = (),
    timeout: float | None = DEFAULT_TIMEOUT,
    dry_run: bool = False,
    mapper: Callable[..., Iterable[Any]] = map,
    undated: Undated | None = None,
) -> list[Addition[ChartT]]:
    """Prove and grade the charts, and give the next free id to each that the catalog's rules allow.

    Each gets the tag, or the tags, besides its own. With `dry_run`, the result is the same, but nothing is written.
    In a calendar, a new chart is held. Given another calendar, or entries of one, each keeps its date and state, and
    retired ones are left out. If that makes the catalog a calendar, `undated` says what its own charts become.
    `mapper` may be a pool's `map`.
    """
    given: Iterable[Puzzle | Entry] = charts.entries() if isinstance(charts, Catalog) else charts
    tags = [tag] if isinstance(tag, str) else list(tag)
    offers = [
        (tagged(each.chart, tags), kept_timing(each)) if isinstance(each, Entry) else (tagged(each, tags), None)
        for each in given
        if not (isinstance(each, Entry) and each.retired)
    ]
    writer = Writer(folder, dry_run, mapper)
    if any(needs_calendar(timing) for _, timing in offers):
        writer.start_calendar(undated)
    return writer.add(offers, timeout)


def tagged(chart: Puzzle, tags: Sequence[str]) -> Puzzle:
    return dataclasses.replace(chart, tags=[*dict.fromkeys([*chart.tags, *tags])]) if tags else chart


def replace(folder: Folder, chart_id: str, chart: C, *, timeout: float | None = DEFAULT_TIMEOUT) -> Addition[C]:
    """Add a corrected chart and retire the old one, in one write. If the new one is refused, nothing changes.

    It takes over the old one's title, author and tags, unless it has its own, and its date and state. So a chart
    with a date can be replaced only by one of the same game.
    """
    old = _replaceable(folder, chart_id).chart
    credits = old.credits | chart.credits
    chart = dataclasses.replace(
        chart, title=credits.get("title"), author=credits.get("author"), tags=chart.tags or old.tags
    )
    return Writer(folder).add([(chart, None)], timeout, replacing=chart_id)[0]


def _differences(old: Entry, new: Entry) -> tuple[str, ...]:
    was, now = (
        {"game": kit_of(each.chart).title, "size": shape_name(each.chart.shape), "grade": each.grade}
        for each in (old, new)
    )
    return tuple(f"its {key} is {now[key]}, not {was[key]}" for key in now if now[key] != was[key])


def _replaceable(folder: Folder, chart_id: str) -> Entry:
    entry = Catalog(folder).entry(chart_id)
    if entry.replaced_by:
        raise CatalogError(f"{chart_id} is already replaced by {entry.replaced_by}; replace that one instead")
    return entry


class Writer:
    """Adds charts batch after batch. It reads the catalog again only if someone else has written to it."""

    def __init__(self, folder: Folder, dry_run: bool = False, mapper: Callable[..., Iterable[Study]] = map) -> None:
        self._folder, self._dry_run, self._map = Path(folder), dry_run, mapper
        self._study_of = cache(Study)
        """With this, reading the catalog again solves only the charts that are new."""
        self._prepare: Callable[[Contents], None] = lambda _: None
        self._read()
        if not dry_run:
            store.finish_write(self._folder)

    def _read(self) -> None:
        self._contents = contents = Contents.of(self._folder).require_sound()
        self._prepare(contents)
        self.entries = list(contents.stored.values())
        """As they were when it last read the catalog, and those that it has added since."""
        self._numbering, self._seen = ids.Numbering(contents.settings.prefix), Seen[Entry]()
        for entry in self.entries:
            self._numbering.take(entry.id)
            self._seen.add(self._study_of(entry.chart), entry)

    def start_calendar(self, undated: Undated | None) -> None:
        """Call it before offering a chart that needs a calendar. The catalog becomes one with the next write."""
        if not self._contents.is_calendar:
            self._prepare = lambda contents: contents.start_calendar(undated)
            self._read()

    @property
    def site(self) -> SiteSettings:
        return self._contents.settings.site

    def add(
        self, offers: Sequence[Offer], timeout: float | None, replacing: str | None = None, unless_changed: bool = False
    ) -> list[Addition[Any]]:
        """`unless_changed` raises OvertakenError if `entries` was stale. After any other error, use a new writer."""
        # Proving comes before the lock, so that other writers do not wait for it.
        prove = partial(proved, facts=("grade", "seam_fault", "slog"), timeout=timeout)
        studied = list(zip(self._map(prove, [chart for chart, _ in offers]), (when for _, when in offers)))
        if self._dry_run:
            return [self._admit(study, timing, None) for study, timing in studied]
        with store.locked(self._folder):
            if store.read_files(self._folder) != self._contents.on_disk:
                self._read()
                if unless_changed:
                    raise OvertakenError
            old, known = _replaceable(self._folder, replacing) if replacing else None, len(self.entries)
            additions = [self._admit(study, timing, old) for study, timing in studied]
            if any(additions):
                self._write(self.entries[known:], old)
        return additions

    def _admit(self, study: Study, offered: Timing | None, old: Entry | None) -> Addition:
        """`old` is the chart that it corrects."""
        chart, verdict = study.chart, study.proof.verdict
        twins, near_twins = self._seen.like(study) if study.proof else ([], [])
        if refusal := _refusal(study, twins[-1] if twins else None, self._contents.settings.seam_rule, old):
            return Addition(chart, verdict, refusal=refusal)
        near = tuple(sorted(other.id for other in near_twins if not old or other.id != old.id))
        timing, today = offered or Timing(), self.site.today()
        if old and (self._contents.is_calendar or old.public):
            timing = timing_of(old).on_the_list(old.retired, today)
        if needs_calendar(offered) and not self._contents.is_calendar:
            raise CatalogError(f"{self._folder} is no calendar, so it would bring a held or due chart out at once")
        state = timing.state(False, today) if self._contents.is_calendar else "out"
        chart = dataclasses.replace(chart, id=(chart_id := self._numbering.next_id(chart)))
        entry = Entry(chart_id, chart, study.grade, release=timing.release, public=timing.public, state=state)
        self.entries.append(entry)
        self._numbering.take(chart_id)
        self._seen.add(study, entry)
        differs = _differences(old, entry) if old else ()
        return Addition(chart, verdict, chart_id, study.grade, None, near, study.slog, state, timing.release, differs)

    def _write(self, entries: Sequence[Entry], corrected: Entry | None) -> None:
        contents, files = self._contents, self._contents.files
        if corrected:
            keys = retirement(corrected, self.site.today()) | {"replaced_by": entries[0].id}
            files = with_edits(files, {corrected.id: keys})
        files = store.with_charts(files, [(entry.chart, entry.to_dict()) for entry in entries])
        store.write(self._folder, contents.on_disk, files)
        contents.on_disk = contents.files = files


def _refusal(study: Study, twin: Entry | None, seam_rule: bool, old: Entry | None) -> str | None:
    chart, result = study.chart, study.proof
    if not result:
        return f"it is {result.verdict}" + (f": {result.reason}" if result.reason else "")
    if old and old.release and old.chart.game != chart.game:
        return f"it is a {kit_of(chart).title}, but {old.id} is the {kit_of(old.chart).title} of {old.release}"
    if twin:
        advice = "; that one is retired, and restore brings it back" if twin.retired else ""
        if old and twin.id == old.id:
            advice = f"; to change only a title, an author or tags, edit {store.CHARTS}"
        return f"it is a rotation, mirror image or copy of {twin.id}{advice}"
    if seam_rule and study.seam_fault:
        return f"the seam rule does not matter: {study.seam_fault}"
    return None
