"""Published charts under ids that never change: the bundled ones, or a designer's own."""

from typing import Any

from chartkit.neighbours import require_ours

require_ours("gyoku", "marker", "proofs")

from catalog.checks import Report, verify
from catalog.contents import Entry, Fault, Folder
from catalog.reader import Catalog, UnknownIdError, bundled
from catalog.store import CatalogError
from catalog.writer import Addition, add, init, replace, restore, retire
from chartkit.grid import Shape
from chartkit.puzzle import Puzzle

__all__ = [
    "Addition",
    "Catalog",
    "CatalogError",
    "Entry",
    "Fault",
    "Folder",
    "Report",
    "UnknownIdError",
    "add",
    "charts",
    "init",
    "load",
    "replace",
    "restore",
    "retire",
    "verify",
]


def load(chart_id: str) -> Any:
    """The bundled chart with this id: a `gyoku.Chart` or a `marker.Chart`, as the id says.

    >>> load("marker-7x7-001").shape
    (7, 7)
    """
    return bundled().load(chart_id)


def charts(game: str | None = None, size: int | Shape | None = None, grade: str | None = None) -> list[Puzzle]:
    """The bundled charts that match, in the order of their ids. A `size` is a side, or (rows, columns).

    >>> len(charts("gyoku", size=5, grade="hard"))
    16
    """
    return [entry.chart for entry in bundled().entries(game, size, grade)]
