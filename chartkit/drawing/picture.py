"""A picture as plain shapes, which the SVG and PDF writers both read.

A chart's picture has one unit for each cell, and y runs downwards. A paint is a shade from 0 (black) to 1 (white),
or a colour as red, green and blue.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from chartkit.explaining.steps import Mark
from chartkit.grid import Shape

Paint = float | tuple[int, int, int]

BLACK, WHITE = 0.0, 1.0
HIGHLIGHT = 0.85
THIN, THICK = 0.018, 0.075


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: Paint


@dataclass(frozen=True)
class Stroke:
    x1: float
    y1: float
    x2: float
    y2: float
    width: float = THIN
    paint: Paint = BLACK
    dash: float = 0
    """The length of its dashes and gaps, if it is dashed."""


@dataclass(frozen=True)
class Disc:
    x: float
    y: float
    radius: float
    fill: Paint
    outline: float = 0.0
    """The width of its edge."""
    edge: Paint = BLACK
    dash: float = 0


@dataclass(frozen=True)
class Label:
    """Text centred on a point."""

    x: float
    y: float
    text: str
    size: float
    paint: Paint = BLACK


Figure = Box | Stroke | Disc | Label


@dataclass(frozen=True)
class Picture:
    """Figures from back to front, within the given rectangle."""

    left: float
    top: float
    width: float
    height: float
    figures: tuple[Figure, ...]


def frame(shape: Shape) -> list[Stroke]:
    rows, cols = shape
    return [*(Stroke(0, y, cols, y, THICK) for y in (0, rows)), *(Stroke(x, 0, x, rows, THICK) for x in (0, cols))]


def square(x: float, y: float, side: float, width: float, paint: Paint = BLACK, dash: float = 0) -> list[Stroke]:
    corners = [(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)]
    return [Stroke(*start, *end, width, paint, dash) for start, end in pairwise(corners)]


def placed(picture: Picture, left: float, top: float, scale: float) -> list[Figure]:
    """The picture's figures, scaled, with its top left corner at this place."""

    def moved(figure: Figure) -> Figure:
        changes: dict[str, Any] = {}
        for name, value in vars(figure).items():
            if name in ("x", "x1", "x2"):
                changes[name] = left + (value - picture.left) * scale
            elif name in ("y", "y1", "y2"):
                changes[name] = top + (value - picture.top) * scale
            elif name in ("width", "height", "radius", "outline", "size", "dash"):
                changes[name] = value * scale
        return replace(figure, **changes)

    return list(map(moved, picture.figures))


class Ink(NamedTuple):
    paint: Paint
    is_bold: bool = False
    """Bold marks are heavier, or framed."""
    dash: float = 0


EARLIER = Ink(BLACK)
NEW = Ink((200, 40, 20), is_bold=True)
SUPPOSED = Ink((20, 80, 200), dash=0.09)
NEWLY_SUPPOSED = SUPPOSED._replace(is_bold=True)
SEARCHED = SUPPOSED
"""For a fact that only search finds."""

EVIDENCE: Paint = (255, 246, 208)
FOCUS: Paint = (255, 221, 128)
CASE: Paint = (168, 204, 240)
FINISHED: Paint = 0.88
FAINT: Paint = 0.45

Layers = Sequence[tuple[Sequence[Mark], Ink]]
"""Marks in their inks. A later mark covers an earlier one in its place."""


class Sample(NamedTuple):
    """One line of a key."""

    picture: Picture
    meaning: str
