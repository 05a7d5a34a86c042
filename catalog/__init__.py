"""Published charts under ids that never change: the bundled ones, or a designer's own."""

from typing import TYPE_CHECKING, Any, Literal, overload

from chartkit.installation import require_ours

require_ours("gyoku", "marker", "proofs")

import gyoku
import marker
from catalog.audit import Report, verify
from catalog.catalogs import AnyChart, Catalog, Size, UnknownIdError, bundled
from catalog.comparison import Change, ChangeKind
from catalog.contents import Fault, Folder
from catalog.date_range import Dates
from catalog.days import Day, calendar
from catalog.editing import release, restore, retire, schedule, swap
from catalog.entry import Entry, State, Undated
from catalog.git.commits import diff
from catalog.git.merging import Moved, Rebased
from catalog.git.rebasing import rebase
from catalog.site_settings import SiteSettings
from catalog.store import CatalogError
from catalog.writer import Addition, add, init, replace

if TYPE_CHECKING:
    from catalog.published_ids import GyokuId, MarkerId

__all__ = [
    "Addition",
    "AnyChart",
    "Catalog",
    "CatalogError",
    "Change",
    "ChangeKind",
    "Dates",
    "Day",
    "Entry",
    "Fault",
    "Folder",
    "Moved",
    "Rebased",
    "Report",
    "SiteSettings",
    "Size",
    "State",
    "Undated",
    "UnknownIdError",
    "add",
    "calendar",
    "charts",
    "diff",
    "init",
    "load",
    "rebase",
    "release",
    "replace",
    "restore",
    "retire",
    "schedule",
    "swap",
    "verify",
]


@overload
def load(chart_id: "GyokuId") -> gyoku.Chart: ...
@overload
def load(chart_id: "MarkerId") -> marker.Chart: ...
@overload
def load(chart_id: str) -> AnyChart: ...
def load(chart_id: str) -> AnyChart:
    """The bundled chart with this id: a `gyoku.Chart` or a `marker.Chart`, as the id says.

    >>> load("marker-7x7-001").shape
    (7, 7)
    """
    return bundled().load(chart_id)


@overload
def charts(game: Literal["gyoku"], size: Size = None, grade: str | None = None) -> list[gyoku.Chart]: ...
@overload
def charts(game: Literal["marker"], size: Size = None, grade: str | None = None) -> list[marker.Chart]: ...
@overload
def charts(game: str | None = None, size: Size = None, grade: str | None = None) -> list[AnyChart]: ...
def charts(game: str | None = None, size: Size = None, grade: str | None = None) -> list[Any]:
    """The bundled charts that match, in the order of their ids. A `size` is a side, or (rows, columns).

    >>> len(charts("gyoku", size=5, grade="hard"))
    16
    """
    return [entry.chart for entry in bundled().entries(game, size, grade)]
