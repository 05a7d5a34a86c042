"""The layers of a Penpa+ puzzle, as plain things.

An entry is left out only where the drawing code of Penpa+ (`class_square.js`) draws nothing for it. Whatever is not
known here becomes a thing of the kind "other", which every game refuses.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from chartkit.errors import quote
from chartkit.formats.penpa.board import Thing
from chartkit.formats.penpa.points import Grid, Point, site_at

GREY_SURFACES = (1, 3, 4, 8)
"""The colours that Penpa+ itself counts as shading."""

CIRCLES = ("circle_L", "circle_M", "circle_S", "circle_SS")
RINGS = ("ox_B", "ox_E", "ox_G")
"""Shapes whose first style is a ring."""
WHITE, BLACK, NO_OUTLINE, RED = 1, 2, 7, 11
"""Styles of a shape. There are 14, from 0."""
SHAPE_STYLES = range(14)
STYLES_WITH_OWN_OUTLINE = (0, 1, 5, 6, 8, 9, 11, 12)
"""They show whatever custom colour they have."""
SHAPE_DEPTHS = (1, 2)
"""Behind the lines, and in front of them. A shape at any other depth is never drawn."""

CIRCLE_BEHIND_TEXT = {5: NO_OUTLINE, 6: WHITE, 7: BLACK, 11: RED}
"""The styles of text that come with a circle, even if there is no text, and the style of that circle."""
WHITE_TEXTS = (4, 7, 11)
CENTRED_SIZES = ("1", "5", "6", "10")
LONG_TEXT, CANDIDATES = "8", "7"
ROUND_SIZES = (*CENTRED_SIZES, "2", "4", CANDIDATES)
"""The sizes of text that can have a circle: all but long text."""
UPRIGHT = (None, "", "R")

NAMES = {
    **dict.fromkeys(("line", "freeline", "wall"), "a line"),
    **dict.fromkeys(("cage", "killercages"), "a cage"),
    **dict.fromkeys(("thermo", "nobulbthermo"), "a thermometer"),
    **dict.fromkeys(("arrows", "direction"), "an arrow"),
    "squareframe": "a frame",
    "polygon": "a polygon",
}


def things_in(
    layers: Mapping[str, Any], colours: Mapping[str, Any], grid: Grid, place: Callable[[Point], Point]
) -> Iterator[Thing]:
    """`colours` holds the custom ones, by layer and key."""
    for layer, entries in layers.items():
        if layer.startswith("command_"):
            continue  # The undo history.
        if isinstance(entries, list):
            entries = {str(path[0]): True for path in entries if path}
        own_colours = colours.get(layer)
        for key, entry in entries.items():
            colour = own_colours.get(key) if isinstance(own_colours, dict) else None
            if not (meaning := _meaning(layer, entry, colour)):
                continue
            indexes = [int(index) for index in key.removesuffix("E").split(",")]
            points = [place(grid.point(index)) for index in indexes]
            if meaning.kind in ("edge", "erased"):
                sites = [site_at(seam) for seam in _seams_along(points)]
            else:
                sites = [site_at(points[0])] if len(points) == 1 and not grid.is_small_place(indexes[0]) else []
            yield from (meaning._replace(site=site) for site in sites)
            if not sites:
                yield Thing("other", meaning.name, site=site_at(points[0]))


def _meaning(layer: str, entry: Any, colour: Any) -> Thing | None:
    """None for an entry that draws nothing."""
    match layer:
        case "surface":
            return _surface(entry, colour)
        case "symbol":
            return _shape(entry[0], entry[1], colour) if entry[2] in SHAPE_DEPTHS else None
        case "number":
            return _number(*entry)
        case "numberS" if str(entry[0]).strip():
            return Thing("other", "small text")
        case "numberS":
            return Thing("other", "a small circle or square") if entry[1] in CIRCLE_BEHIND_TEXT else None
        case "lineE" | "freelineE":
            return None if entry == 0 and not colour else Thing("edge", "an edge")
        case "deletelineE":
            return Thing("erased", "an erased edge") if entry else None
    return Thing("other", NAMES.get(layer, f"something of the kind {quote(layer)}"))


def _surface(style: Any, colour: Any) -> Thing | None:
    if style == [] or (style == 0 and not colour):
        return None
    if isinstance(style, list):
        return Thing("other", "a cell in several colours")
    is_grey = _is_grey(colour) if colour else style in GREY_SURFACES
    return Thing("shade", "a shaded cell") if is_grey else Thing("other", "a coloured cell")


def _shape(style: Any, shape: str, colour: str | None) -> Thing | None:
    if shape == "square_LL" and style == BLACK:
        return _surface(GREY_SURFACES[0], colour)
    if shape in CIRCLES:
        return _circle(style, colour)
    if shape in RINGS and style == 1:
        # Only the black ring takes a custom colour.
        is_hidden = shape == "ox_B" and colour and _is_clear(colour)
        return _circle(NO_OUTLINE if is_hidden else WHITE, colour)
    return Thing("other", f"the shape {quote(shape)}")


def _circle(style: Any, colour: str | None = None) -> Thing:
    has_no_ink = _is_clear(colour) if colour else style == NO_OUTLINE
    if style not in SHAPE_STYLES or (has_no_ink and style not in STYLES_WITH_OWN_OUTLINE):
        return Thing("other", "a hidden circle")
    return Thing("circle", "a circle", style=f"{style} {colour}")


def _number(text: Any, style: Any, size: Any, direction: Any = None) -> Thing | None:
    circle = CIRCLE_BEHIND_TEXT.get(style) if size in ROUND_SIZES else None
    if size == CANDIDATES and 1 in text:
        return Thing("other", "candidates")
    if size == LONG_TEXT and str(text) != str(text).lstrip():
        # It starts at its place, so these move it to another. In one style they also cover what is behind them.
        return Thing("other", "text that starts with spaces")
    if size == CANDIDATES or not (text := str(text).strip()):
        return _circle(circle) if circle else None
    if style in WHITE_TEXTS and not circle:
        return Thing("other", f"the hidden text {quote(text)}")
    if direction not in UPRIGHT:
        return Thing("other", f"the turned text {quote(text)}")
    if size not in (*CENTRED_SIZES, LONG_TEXT) or not re.fullmatch("[0-9]{1,3}", text):
        return Thing("other", f"the text {quote(text)}")
    if circle in (None, NO_OUTLINE):
        return Thing("number", f"the number {text}", text)
    return Thing("number", f"the circled number {text}", text, str(circle))


def _channels(colour: str) -> tuple[list[float], float]:
    """Red, green and blue, and the opacity."""
    if colour.startswith("#"):
        digits = colour[1:] if len(colour) > 5 else "".join(2 * digit for digit in colour[1:])
        values = bytes.fromhex(digits.ljust(8, "f"))
        return list(values[:3]), values[3] / 255
    red, green, blue, *rest = map(float, re.findall(r"[0-9.]+", colour))
    return [red, green, blue], rest[0] if rest else 1


def _is_clear(colour: str) -> bool:
    channels, opacity = _channels(colour)
    return (255 - min(channels)) * opacity < 25


def _is_grey(colour: str) -> bool:
    channels, _ = _channels(colour)
    return max(channels) - min(channels) < 25 and not _is_clear(colour)


def _seams_along(ends: list[Point]) -> list[Point]:
    """The middles of the seams between two corners, or none if the line leaves the grid's own lines."""
    if len(ends) != 2 or any(half % 2 for end in ends for half in end):
        return []
    (top, left), (bottom, right) = sorted(ends)
    if top == bottom:
        return [(top, across) for across in range(left + 1, right, 2)]
    return [(down, left) for down in range(top + 1, bottom, 2)] if left == right else []
