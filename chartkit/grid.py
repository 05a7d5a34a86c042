"""Cells, their names, and the symmetries that a chart's clues may have."""

import operator
import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, Literal, TypeGuard

from chartkit.words import listing

Cell = tuple[int, int]
"""(row, column), both counted from 0."""

Shape = tuple[int, int]
"""(rows, columns)."""

MIN_SIDE = 2
MAX_SIDE = 20

Symmetry = Literal["half-turn", "quarter-turn", "mirror"]
"""`mirror` is left to right."""
Site = tuple[Cell, ...]
"""Cells in reading order: where a clue stands, or a region. They may lie just outside the board."""


def is_integer(value: object) -> TypeGuard[int]:
    # To Python, True is an integer too.
    return type(value) is int or (isinstance(value, int) and not isinstance(value, bool))


def as_int(value: Any) -> Any:
    """A whole number of another library, such as NumPy's, becomes an int. Any other value stays as it is."""
    try:
        return value if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return value


def as_cell(value: Any) -> Cell | None:
    """`value` as a cell, or None if it is not a pair of integers."""
    if (isinstance(value, (list, tuple)) and len(value) == 2) or getattr(value, "shape", None) == (2,):
        row, col = as_int(value[0]), as_int(value[1])
        return (row, col) if is_integer(row) and is_integer(col) else None
    return None


def as_rows(value: object, shape: Shape) -> list[list[Any]] | None:
    """`value` as rows of cells, or None unless it is just so many rows of just that length."""
    rows = [_as_list(row, shape[1]) for row in _as_list(value, shape[0])]
    return rows if rows and all(rows) else None


def _as_list(value: Any, length: int) -> list[Any]:
    """Empty unless `value` holds just so many things, in an order."""
    try:
        items = [] if isinstance(value, Mapping | Set) else list(islice(value, length + 1))
    except TypeError:
        return []
    return items if len(items) == length else []


def parse_shape(text: str) -> Shape | None:
    """From `6` or `6x8`. None for anything else."""
    found = re.fullmatch(r"([0-9]{1,4})(?:[xX×]([0-9]{1,4}))?", text.strip())
    return (int(found[1]), int(found[2] or found[1])) if found else None


def shape_name(shape: Shape) -> str:
    return f"{shape[0]}×{shape[1]}"


def is_inside(cell: Cell, shape: Shape) -> bool:
    return 0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]


def all_cells(shape: Shape) -> list[Cell]:
    """Every cell, in reading order."""
    return [(row, col) for row in range(shape[0]) for col in range(shape[1])]


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    row, col = cell
    return (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)


def cell_name(cell: Cell) -> str:
    """The name for people, who count from 1."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_names(cells: Iterable[Cell], last: str = "and") -> str:
    return listing([cell_name(cell) for cell in sorted(cells)], last)


SYMMETRIES: tuple[Symmetry, ...] = ("half-turn", "quarter-turn", "mirror")


def orbit(symmetry: Symmetry | None, shape: Shape, site: Site) -> list[Site]:
    """The site and its images, each once."""
    found = [site]
    while symmetry and (image := tuple(sorted(_moved(symmetry, shape, cell) for cell in found[-1]))) != site:
        found.append(image)
    return found


def _moved(symmetry: Symmetry, shape: Shape, cell: Cell) -> Cell:
    row, col = cell
    up, back = shape[0] - 1 - row, shape[1] - 1 - col
    return (up, back) if symmetry == "half-turn" else (row, back) if symmetry == "mirror" else (col, up)


def symmetries_of(shape: Shape, pattern: Mapping[Site, object]) -> set[Symmetry]:
    """Those under which each site has the same kind of thing as its images."""
    return {
        symmetry
        for symmetry in SYMMETRIES
        if symmetry != "quarter-turn" or shape[0] == shape[1]
        if all(pattern.get(image) == kind for site, kind in pattern.items() for image in orbit(symmetry, shape, site))
    }
