"""A drawing as plain shapes, which the SVG and PDF writers both read.

A chart's drawing has one unit for each cell, and y runs downwards. Shades run from 0 (black) to 1 (white).
"""

from dataclasses import dataclass

from chartkit.grid import Shape

BLACK, WHITE = 0.0, 1.0
HIGHLIGHT = 0.85
THIN, THICK = 0.018, 0.075


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: float


@dataclass(frozen=True)
class Stroke:
    x1: float
    y1: float
    x2: float
    y2: float
    width: float = THIN


@dataclass(frozen=True)
class Disc:
    x: float
    y: float
    radius: float
    fill: float
    outline: float = 0.0
    """The width of its black edge."""


@dataclass(frozen=True)
class Label:
    """Text centred on a point."""

    x: float
    y: float
    text: str
    size: float


Figure = Box | Stroke | Disc | Label


@dataclass(frozen=True)
class Drawing:
    """Figures from back to front, within the given rectangle."""

    left: float
    top: float
    width: float
    height: float
    figures: tuple[Figure, ...]


def frame(shape: Shape) -> list[Stroke]:
    rows, cols = shape
    return [*(Stroke(0, y, cols, y, THICK) for y in (0, rows)), *(Stroke(x, 0, x, rows, THICK) for x in (0, cols))]
