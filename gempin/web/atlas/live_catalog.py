"""The catalog behind a running server. It follows the files and the calendar."""

import threading
import time
from collections.abc import Callable
from datetime import date

from catalog.reader import Catalog
from catalog.store import CatalogError, Files, read_files
from gempin.web.atlas.site import Edition
from proofs.verdict import verify

LOOK_EVERY = 1.0
"""Seconds."""


class LiveCatalog:
    def __init__(
        self,
        catalog: Catalog,
        timeout: float | None,
        tell: Callable[[str], object],
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`catalog` is proved already. `tell` hears of each change, and why one was not taken."""
        self._catalog, self._timeout, self._tell, self._clock = catalog, timeout, tell, clock
        self._seen: Files | str | None = None
        self._proved = {entry.chart for entry in catalog.entries(retired=True)}
        self._lock = threading.Lock()
        self._settings = catalog.site
        self._edition = Edition.of(catalog, self._today())

    def _today(self) -> date:
        return self._settings.day_at(self._clock())

    def edition(self) -> Edition:
        """The same object for as long as nothing changes."""
        with self._lock:
            if self._edition.day != self._today():
                self._edition = Edition.of(self._catalog, self._today())
            return self._edition

    def watch(self, stop: threading.Event) -> None:
        while not stop.wait(LOOK_EVERY):
            self.look()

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
        except CatalogError as error:
            self._tell(f"the catalog has changed, but the site stays as it was: {error}")
            return
        if self.edition().data(served=True) != before.data(served=True):
            self._tell("the catalog has changed, and the site now shows it")

    def _take(self, new: Catalog) -> None:
        settings, charts = new.site, {entry.id: entry.chart for entry in new.entries(retired=True)}
        for card in self.edition().cards:
            if card.id and charts.get(card.id) != card.chart:
                raise CatalogError(f"players know {card.id}, and it has gone or names another chart")
        for chart_id, chart in charts.items():
            if chart not in self._proved and not (result := verify(chart, timeout=self._timeout)):
                raise CatalogError(f"{chart_id} is {result.verdict}")
            self._proved.add(chart)
        with self._lock:
            self._catalog, self._settings = new, settings
            self._edition = Edition.of(new, self._today())
