"""Pictures as SVG."""

from collections.abc import Sequence
from html import escape

from chartkit.drawing.picture import BLACK, Box, Disc, Figure, Label, Paint, Picture, Stroke
from chartkit.safe_text import one_line

UNIT = 40
"""Pixels for each cell."""

GAP = 0.6
BASELINE = 0.35
"""How far below the middle of a line of text its baseline lies, as a share of its size."""


def svg(*pictures: Picture, columns: int = 1) -> str:
    """One picture that holds the pictures in rows."""
    width, height = max(each.width for each in pictures), max(each.height for each in pictures)
    columns = min(columns, len(pictures))
    rows = -(-len(pictures) // columns)
    parts = []
    for place, picture in enumerate(pictures):
        row, col = divmod(place, columns)
        x = col * (width + GAP) + (width - picture.width) / 2 - picture.left
        y = row * (height + GAP) - picture.top
        parts += [f'<g transform="translate({_px(x)} {_px(y)})">', *map(_element, picture.figures), "</g>"]
    width, height = columns * (width + GAP) - GAP, rows * (height + GAP) - GAP
    size = _lengths(width=width, height=height)
    return _document(size, width, height, [f'<rect {size} fill="#fff"/>', *parts])


def bare_svg(picture: Picture, cell_mm: float) -> str:
    """With no background, and a size on paper."""
    size = f'width="{picture.width * cell_mm:g}mm" height="{picture.height * cell_mm:g}mm"'
    moved = f'<g transform="translate({_px(-picture.left)} {_px(-picture.top)})">'
    return _document(size, picture.width, picture.height, [moved, *map(_element, picture.figures), "</g>"])


def _document(size: str, width: float, height: float, parts: Sequence[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_px(width)} {_px(height)}" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="square">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])


def _element(figure: Figure) -> str:
    match figure:
        case Box(x, y, width, height, fill):
            return f'<rect {_lengths(x=x, y=y, width=width, height=height)} fill="{_colour(fill)}"/>'
        case Stroke(x1, y1, x2, y2, width, paint, dash):
            return f"<line {_lengths(x1=x1, y1=y1, x2=x2, y2=y2)}{_pen(width, paint, dash)}/>"
        case Disc(x, y, radius, fill, outline, edge, dash):
            pen = _pen(outline, edge, dash) if outline else ""
            return f'<circle {_lengths(cx=x, cy=y, r=radius)} fill="{_colour(fill)}"{pen}/>'
        case Label(x, y, text, size, paint):
            place = _lengths(x=x, y=y + BASELINE * size)
            ink = "" if paint == BLACK else f' fill="{_colour(paint)}"'
            return f'<text {place} font-size="{_px(size)}"{ink}>{escape(one_line(text))}</text>'


def _pen(width: float, paint: Paint, dash: float) -> str:
    dashes = f' stroke-dasharray="{_px(dash)}" stroke-linecap="butt"' if dash else ""
    return f' stroke="{"#000" if paint == BLACK else _colour(paint)}" stroke-width="{_px(width)}"{dashes}'


def _lengths(**lengths: float) -> str:
    return " ".join(f'{name}="{_px(length)}"' for name, length in lengths.items())


def _px(length: float) -> str:
    return f"{length * UNIT:.2f}".rstrip("0").rstrip(".")


def _colour(paint: Paint) -> str:
    return "#" + bytes(paint if isinstance(paint, tuple) else [round(255 * paint)] * 3).hex()
