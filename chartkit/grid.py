"""Cells and their names."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, TypeGuard

from chartkit.words import listing

Cell = tuple[int, int]
"""(row, column), both counted from 0."""

Shape = tuple[int, int]
"""(rows, columns)."""

MIN_SIDE = 2
MAX_SIDE = 20


def is_integer(value: object) -> TypeGuard[int]:
    # To Python, True is an integer too.
    return type(value) is int or (isinstance(value, int) and not isinstance(value, bool))


def as_cell(value: object) -> Cell | None:
    """`value` as a cell, or None if it is not a pair of integers."""
    if isinstance(value, (list, tuple)) and len(value) == 2 and is_integer(value[0]) and is_integer(value[1]):
        return value[0], value[1]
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
