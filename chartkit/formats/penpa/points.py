"""How Penpa+ numbers the places of a square grid, and packs text into a link."""

import base64
import binascii
import zlib
from dataclasses import dataclass

from chartkit.errors import ChartError
from chartkit.grid import Site

Point = tuple[int, int]
"""Down and across, in half cells from the top left corner. Both are odd at a cell's centre, and even at a corner."""

PADDING = 2
"""Cells that Penpa+ keeps all round a grid."""

OFFSETS = ((1, 1), (2, 2), (2, 1), (1, 2))
"""It numbers all centres, then all bottom right corners, all lower seams and all right seams."""
LAYERS = 12
"""After those four come eight small places inside each cell."""

MAX_INFLATED = 4_000_000
"""Bytes. A link may hold its whole undo history, but no designer's is this long."""


@dataclass(frozen=True)
class Grid:
    """Its sides count the margins in."""

    down: int
    across: int

    @property
    def width(self) -> int:
        return self.across + 2 * PADDING

    @property
    def layer(self) -> int:
        return self.width * (self.down + 2 * PADDING)

    def index(self, point: Point) -> int:
        row, col = ((half - 1) // 2 for half in point)
        layer = OFFSETS.index((point[0] - 2 * row, point[1] - 2 * col))
        return layer * self.layer + (row + PADDING) * self.width + col + PADDING

    def point(self, index: int) -> Point:
        """A small place inside a cell gives its centre."""
        layer, at = divmod(index, self.layer)
        if not 0 <= layer < LAYERS:
            raise ValueError("no such point")
        if layer >= len(OFFSETS):
            layer, at = 0, index // 4 % self.layer
        row, col = divmod(at, self.width)
        return 2 * (row - PADDING) + OFFSETS[layer][0], 2 * (col - PADDING) + OFFSETS[layer][1]

    def is_small_place(self, index: int) -> bool:
        return index >= len(OFFSETS) * self.layer


def point_of(site: Site) -> Point:
    """The centre of a cell, or the middle of the seam between two."""
    return site[0][0] + site[-1][0] + 1, site[0][1] + site[-1][1] + 1


def site_at(point: Point) -> Site:
    """The one, two or four cells that touch a point."""
    rows, cols = (sorted({(half - 1) // 2, half // 2}) for half in point)
    return tuple((row, col) for row in rows for col in cols)


def packed(text: str) -> str:
    deflater = zlib.compressobj(9, wbits=-zlib.MAX_WBITS)
    return base64.b64encode(deflater.compress(text.encode()) + deflater.flush()).decode()


def unpacked(letters: str) -> str:
    damaged = ChartError("this Penpa+ link is damaged or cut short: copy all of it again, on one line")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        content = inflater.decompress(base64.b64decode(letters.rstrip("=") + "=="), MAX_INFLATED + 1)
        if len(content) > MAX_INFLATED:
            raise ChartError(f"this Penpa+ link unpacks to over {MAX_INFLATED // 10**6} MB, which no chart needs")
        if not inflater.eof or inflater.unused_data.strip(b"\0"):
            raise damaged
        return content.decode()
    except (binascii.Error, zlib.error, UnicodeError):
        raise damaged from None
