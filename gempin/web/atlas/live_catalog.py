"""The catalog behind a running server. It follows the files and the calendar."""

import threading
import time
from collections.abc import Callable
from datetime import date

from catalog.catalogs import Catalog
from catalog.comparison import compare
from catalog.days import short_notice
from catalog.store import BUNDLED, CatalogError, Files, read_files
from chartkit.errors import ChartError
from chartkit.puzzle import Puzzle
from gempin.web.atlas.edition import Edition, entries_on
from gempin.web.atlas.publishing import require_proved

LOOK_EVERY = 1.0
"""Seconds."""


class LiveCatalog:
    def __init__(
        self,
        catalog: Catalog,
        timeout: float | None,
        tell: Callable[[str], object],
        clock: Callable[[], float] = time.time,
        jobs: int | None = 1,
    ) -> None:
        """Raises ChartError unless it is all proved. `tell` hears of each change, and why one was not taken."""
        self._settings = catalog.site
        if catalog.folder != BUNDLED:  # That one is proved before each release.
            require_proved(catalog.entries(retired=True), timeout, jobs)
        self._catalog, self._timeout, self._tell, self._clock = catalog, timeout, tell, clock
        self._seen: Files | str | None = None
        self._proved: set[Puzzle] = {entry.chart for entry in catalog.entries(retired=True)}
        self._lock, self._looking, self._looked = threading.Lock(), threading.Lock(), time.monotonic()
        self._start_day()

    def _start_day(self) -> None:
        self._edition = Edition.of(self._catalog, today := self._today())
        for warning in short_notice(self._catalog, today):
            self._tell(warning)

    def _today(self) -> date:
        return self._settings.day_at(self._clock())

    def edition(self) -> Edition:
        """The same object for as long as nothing changes."""
        with self._lock:
            if self._edition.day != self._today():
                self._start_day()
            return self._edition

    def latest(self) -> Edition:
        """It looks before a reply, now and then. A thread would not outlast the fork of a server's worker."""
        with self._looking:
            if time.monotonic() - self._looked > LOOK_EVERY:
                self.look()
                self._looked = time.monotonic()
        return self.edition()

    def look(self) -> None:
        """Take up any change to the files, or else say once why not."""
        try:
            now: Files | str = read_files(self._catalog.folder)
        except CatalogError as error:
            now = str(error)
        if now == self._seen:
            return
        self._seen, before = now, self.edition()
        try:
            self._take(Catalog(self._catalog.folder))
        except (CatalogError, ChartError) as error:
            self._tell(f"the catalog has changed, but the site stays as it was: {error}")
            return
        if self.edition().data(served=True) != before.data(served=True):
            self._tell("the catalog has changed, and the site now shows it")

    def _take(self, new: Catalog) -> None:
        settings, entries = new.site, entries_on(new, new.site.day_at(self._clock()))
        out = {
            chart_id: each for chart_id, each in entries_on(self._catalog, self._today()).items() if each.state == "out"
        }
        for change in compare(out, entries):
            # A chart with a new day has been put off on purpose, and must not stay out before that day.
            if change.change == "withdrawn" and (day := entries[change.id].release) and day > self._today():
                self._tell(f"{change.id} was out, and is put off until {day}")
            elif change.is_fault:
                raise CatalogError(
                    f"players know {change.id}, and {change.text}; if you mean that, start the server again"
                )
        require_proved((each for each in entries.values() if each.chart not in self._proved), self._timeout, 1)
        self._proved.update(each.chart for each in entries.values())
        with self._lock:
            self._catalog, self._settings = new, settings
            self._edition = Edition.of(new, self._today())
