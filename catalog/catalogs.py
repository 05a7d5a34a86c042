"""Reading a catalog. A chart is never handed out under an id whose fingerprint it does not match."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

import gyoku
import marker
from catalog.contents import Contents, Folder
from catalog.date_range import Dates, date_range
from catalog.entry import STATES, Entry, State
from catalog.site_settings import SiteSettings
from catalog.store import BUNDLED, BrokenCatalogError, CatalogError, folder_named
from chartkit.errors import quote
from chartkit.games import ANY_GAME, kit_named
from chartkit.grid import Shape, as_int
from chartkit.solving.candidates import GRADES

AnyChart = gyoku.Chart | marker.Chart
"""A chart of either game. `isinstance` tells a type checker which."""

Size = int | Shape | None
"""A side, or (rows, columns)."""


class UnknownIdError(KeyError):
    """The catalog has never had this id."""

    def __str__(self) -> str:
        return str(self.args[0])


class _Filters(TypedDict, total=False):
    retired: bool
    tag: str | Iterable[str]
    state: State | None
    dates: Dates | None


class Catalog:
    """The catalog in a folder, as it was when opened. Without a folder, or with `published`, the bundled one."""

    def __init__(self, folder: Folder | None = None) -> None:
        self._contents = Contents.of(folder_named(folder))

    @property
    def folder(self) -> Path:
        """Where its files are."""
        return self._contents.folder

    @property
    def name(self) -> str:
        """Which catalog it is, in words."""
        return "the bundled catalog" if self.folder == BUNDLED else f"the catalog in {self.folder}"

    @property
    def prefix(self) -> str:
        """What its ids start with."""
        return self._contents.settings.prefix

    @property
    def is_calendar(self) -> bool:
        """Whether it has release dates. In any other catalog, every chart is out."""
        return self._contents.is_calendar

    @property
    def site(self) -> SiteSettings:
        """Its site's title, introduction, timezone and address. Raises CatalogError if they are malformed."""
        if self._contents.settings.faults:
            raise CatalogError(str(self._contents.faults[0]))
        return self._contents.settings.site

    def load(self, chart_id: str) -> AnyChart:
        """The chart with this id, retired or not."""
        return self.entry(chart_id).chart

    def entry(self, chart_id: str) -> Entry[AnyChart]:
        """The entry with this id. Raises UnknownIdError if there is none, and CatalogError if it is damaged."""
        for fault in self._contents.faults:
            if fault.id == chart_id:
                raise BrokenCatalogError(str(fault))
        if not self._contents.is_readable or chart_id in self._contents.misread:
            self._contents.require_sound()
        if chart_id not in self._contents.stored:
            raise UnknownIdError(f"{self.name} has no chart with the id {quote(chart_id)}")
        return self._contents.stored[chart_id]

    @overload
    def entries(
        self, game: Literal["gyoku"], size: Size = ..., grade: str | None = ..., **more: Unpack[_Filters]
    ) -> list[Entry[gyoku.Chart]]: ...
    @overload
    def entries(
        self, game: Literal["marker"], size: Size = ..., grade: str | None = ..., **more: Unpack[_Filters]
    ) -> list[Entry[marker.Chart]]: ...
    @overload
    def entries(
        self, game: str | None = ..., size: Size = ..., grade: str | None = ..., **more: Unpack[_Filters]
    ) -> list[Entry[AnyChart]]: ...
    def entries(
        self,
        game: str | None = None,
        size: Size = None,
        grade: str | None = None,
        *,
        retired: bool = False,
        tag: str | Iterable[str] = (),
        state: State | None = None,
        dates: Dates | None = None,
    ) -> list[Entry[Any]]:
        """The entries that match, in the order of the file. `retired` includes the retired ones.

        With several tags, an entry must have them all. To publish charts, ask for `state="out"`. With `dates`, such
        as "2027-01-01..today", they are those of these days, in the order of their days.
        """
        stored = self._contents.require_sound().stored
        kit = kit_named(game) if game else None
        if game and not kit:
            raise ValueError(f"the game must be {ANY_GAME}, not {quote(game)}")
        if grade not in (None, *GRADES):
            raise ValueError(f"{quote(grade)} is no grade")
        if state not in (None, *STATES):
            raise ValueError(f"{quote(state)} is no state")
        shape = (size, size) if isinstance(size := as_int(size), int) else size and tuple(map(as_int, size))
        tags = {tag} if isinstance(tag, str) else set(tag)
        found = [
            entry
            for entry in stored.values()
            if (not kit or entry.chart.game == kit.name)
            and shape in (None, entry.chart.shape)
            and grade in (None, entry.grade)
            and state in (None, entry.state)
            and tags.issubset(entry.chart.tags)
            and (retired or not entry.retired)
        ]
        if dates is None:
            return found
        first, last = date_range(dates).ends(self.site)
        found = [entry for entry in found if entry.release and first <= entry.release <= last]
        return sorted(found, key=lambda entry: entry.release or first)

    def __iter__(self) -> Iterator[AnyChart]:
        """The charts that are not retired, whether or not they are out."""
        return (entry.chart for entry in self.entries())

    def __len__(self) -> int:
        return len(self.entries())

    def __contains__(self, wanted: object) -> bool:
        """Whether it has this id or this chart, retired or not."""
        return any(wanted in (entry.id, entry.chart) for entry in self.entries(retired=True))

    def __repr__(self) -> str:
        return f"Catalog({str(self.folder)!r})"


@cache
def bundled() -> Catalog:
    return Catalog()
