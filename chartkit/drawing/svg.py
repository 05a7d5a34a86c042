"""Pictures as SVG."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, indent, tostring

from chartkit.drawing.picture import BLACK, Box, Disc, Figure, Label, Paint, Picture, Stroke
from chartkit.words import one_line

UNIT = 40
"""Pixels for each cell."""

NAMESPACE = "http://www.w3.org/2000/svg"
STYLE = {"font-family": "Helvetica, Arial, sans-serif", "text-anchor": "middle", "stroke-linecap": "square"}

GAP = 0.6
BASELINE = 0.35
"""How far below the middle of a line of text its baseline lies, as a share of its size."""


def svg(*pictures: Picture, columns: int = 1) -> str:
    """One picture that holds the pictures in rows."""
    width, height = max(each.width for each in pictures), max(each.height for each in pictures)
    columns = min(columns, len(pictures))
    rows = -(-len(pictures) // columns)
    groups = []
    for place, picture in enumerate(pictures):
        row, col = divmod(place, columns)
        groups.append(_group(picture, col * (width + GAP) + (width - picture.width) / 2, row * (height + GAP)))
    width, height = columns * (width + GAP) - GAP, rows * (height + GAP) - GAP
    size = _lengths(width=width, height=height)
    return _document(size, width, height, [Element("rect", size, fill="#fff"), *groups])


def bare_svg(picture: Picture, cell_mm: float) -> str:
    """With no background, and a size on paper."""
    size = {"width": f"{picture.width * cell_mm:g}mm", "height": f"{picture.height * cell_mm:g}mm"}
    return _document(size, picture.width, picture.height, [_group(picture, 0, 0)])


def _document(size: dict[str, str], width: float, height: float, parts: Sequence[Element]) -> str:
    root = Element("svg", {"xmlns": NAMESPACE, **size, "viewBox": f"0 0 {_px(width)} {_px(height)}", **STYLE})
    root.extend(parts)
    indent(root, "")
    return tostring(root, "unicode") + "\n"


def _group(picture: Picture, x: float, y: float) -> Element:
    group = Element("g", transform=f"translate({_px(x - picture.left)} {_px(y - picture.top)})")
    group.extend(list(map(_element, picture.figures)))
    return group


def _element(figure: Figure) -> Element:
    match figure:
        case Box(x, y, width, height, fill):
            return Element("rect", _lengths(x=x, y=y, width=width, height=height), fill=_colour(fill))
        case Stroke(x1, y1, x2, y2, width, paint, dash):
            return Element("line", _lengths(x1=x1, y1=y1, x2=x2, y2=y2) | _pen(width, paint, dash))
        case Disc(x, y, radius, fill, outline, edge, dash):
            pen = _pen(outline, edge, dash) if outline else {}
            return Element("circle", _lengths(cx=x, cy=y, r=radius) | {"fill": _colour(fill)} | pen)
        case Label(x, y, text, size, paint):
            ink = {} if paint == BLACK else {"fill": _colour(paint)}
            label = Element("text", _lengths(x=x, y=y + BASELINE * size) | {"font-size": _px(size)} | ink)
            label.text = one_line(text)
            return label


def _pen(width: float, paint: Paint, dash: float) -> dict[str, str]:
    dashes = {"stroke-dasharray": _px(dash), "stroke-linecap": "butt"} if dash else {}
    return {"stroke": "#000" if paint == BLACK else _colour(paint), "stroke-width": _px(width)} | dashes


def _lengths(**lengths: float) -> dict[str, str]:
    return {name: _px(length) for name, length in lengths.items()}


def _px(length: float) -> str:
    return f"{length * UNIT:.2f}".rstrip("0").rstrip(".")


def _colour(paint: Paint) -> str:
    return "#" + bytes(paint if isinstance(paint, tuple) else [round(255 * paint)] * 3).hex()
