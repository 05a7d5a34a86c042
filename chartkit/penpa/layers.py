"""The layers of a Penpa+ puzzle, as plain things. Nothing is left out but what Penpa+ does not draw."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from chartkit.errors import quote
from chartkit.penpa.drawn import Kind, Thing
from chartkit.penpa.points import Grid, Point, site_at

GREYS = (1, 3, 4, 8)
"""The colours that Penpa+ itself counts as shading."""
PLAIN_TEXT = ("1", "5", "6", "8", "10")
"""Sizes of a number, as against arrows, candidates and the like."""
WHITE_TEXT, WHITE_ON_WHITE, BLACK = 4, 7, 2

NAMES = {
    **dict.fromkeys(("line", "freeline", "wall"), "a line"),
    **dict.fromkeys(("lineE", "freelineE"), "an edge"),
    **dict.fromkeys(("cage", "killercages"), "a cage"),
    **dict.fromkeys(("thermo", "nobulbthermo"), "a thermometer"),
    **dict.fromkeys(("arrows", "direction"), "an arrow"),
    "deletelineE": "an erased edge",
    "numberS": "small text",
    "squareframe": "a frame",
    "polygon": "a polygon",
}

Meaning = tuple[Kind, str, str] | None
"""A thing's kind, name and value, or None for an entry that draws nothing."""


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
            if entry is None or not (meaning := _meaning(layer, entry, colour)):
                continue
            indexes = [int(index) for index in key.removesuffix("E").split(",")]
            points = [place(grid.point(index)) for index in indexes]
            kind, name, value = meaning
            if kind == "edge" and (seams := _seams_along(points)):
                yield from (Thing(site_at(seam), kind, name) for seam in seams)
            else:
                is_plain = kind != "edge" and len(points) == 1 and not grid.is_small_place(indexes[0])
                yield Thing(site_at(points[0]), kind if is_plain else "other", name, value)


def _meaning(layer: str, entry: Any, colour: str | None) -> Meaning:
    if layer == "surface":
        return _surface(entry, colour)
    if layer == "symbol":
        return _symbol(entry[0], entry[1], colour)
    if layer == "number":
        return _number(entry[0], entry[1], entry[2], colour)
    if layer == "numberS" and not str(entry[0]).strip():
        return None
    name = NAMES.get(layer, f"something of the kind {quote(layer)}")
    return "edge" if layer in ("lineE", "freelineE", "deletelineE") else "other", name, ""


def _surface(style: Any, colour: str | None) -> Meaning:
    if not style:
        return None
    is_grey = style in GREYS if colour is None else _is_grey(colour)
    return ("shade", "a shaded cell", "") if is_grey else ("other", "a coloured cell", "")


def _symbol(style: Any, shape: str, colour: str | None) -> Meaning:
    if shape == "square_LL" and style == BLACK:
        return _surface(GREYS[0], colour)
    if shape.startswith("circle_") or (shape.startswith("ox_") and style == 1):
        is_hidden = style == WHITE_ON_WHITE if colour is None else _is_clear(colour) and style in (2, 3, 4, 7)
        return ("other", "a hidden circle", "") if is_hidden else ("circle", "a circle", f"{style} {colour}")
    return "other", f"the shape {quote(shape)}", ""


def _number(text: Any, style: int, size: str, colour: str | None) -> Meaning:
    if isinstance(text, list):
        return ("other", "candidates", "") if any(text) else None
    if not (text := str(text).strip()):
        return None
    if style == WHITE_TEXT or (colour and _is_clear(colour)):
        return "other", f"the hidden text {quote(text)}", ""
    if size in PLAIN_TEXT and re.fullmatch("[0-9]{1,3}", text):
        return "number", f"the number {text}", text
    return "other", f"the text {quote(text)}", ""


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
