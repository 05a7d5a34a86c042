"""The symmetries that a chart's clues may have."""

from collections.abc import Mapping
from typing import Literal

from chartkit.grid import Cell, Shape

Symmetry = Literal["half-turn", "quarter-turn", "mirror"]
"""`mirror` is left to right."""
SYMMETRIES: tuple[Symmetry, ...] = ("half-turn", "quarter-turn", "mirror")

Site = tuple[Cell, ...]
"""Cells in reading order: where a clue stands, or a region. They may lie just outside the board."""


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
