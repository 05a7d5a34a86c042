"""Where charts go on a page. They keep their order, and a large one takes the room that its cells need."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

import segno

from chartkit.puzzle import Puzzle
from gempin.printing.pdf import Area

GUTTER = 12
LARGEST_CELL = 56
GROWTH = 1.3
"""How far a chart that is too large for a slot may grow beyond its least size, if the page has room left."""

MODULE = 1.3
"""Points: the side of one of its squares, which is 0.46 mm."""
QUIET = 4 * MODULE
"""The blank border that a reader needs."""


class Block(NamedTuple):
    """A picture's size in cells, and the height and the least width of its caption in points."""

    width: float
    height: float
    caption: float
    caption_width: float = 0

    def width_at(self, cell: float) -> float:
        return max(self.width * cell, self.caption_width)

    def cell_within(self, width: float, height: float) -> float:
        return min(width / self.width, (height - self.caption) / self.height, LARGEST_CELL)


Slot = tuple[Area, float]
"""The room that one block has, with the block at its top and in its middle, and the size of its cells."""


@dataclass(frozen=True)
class Grid:
    """How a page is divided among charts of the usual size."""

    count: int
    columns: int
    least_cell: float
    wanted_cell: float
    """It is more than the least only where the user has asked for a crowded page."""

    @classmethod
    def choose(cls, blocks: Sequence[Block], body: Area, counts: Sequence[int], least_cell: float) -> "Grid":
        """The first of these counts at which the smallest block gets the least cell, or else the last."""

        def cell(grid: Grid) -> float:
            return max(block.cell_within(*grid.slot(body)) for block in set(blocks))

        for count in counts:
            best = max((cls(count, columns, least_cell, least_cell) for columns in range(1, count + 1)), key=cell)
            if cell(best) >= least_cell:
                return best
        return cls(best.count, best.columns, cell(best) if len(counts) == 1 else least_cell, least_cell)

    def slot(self, body: Area) -> tuple[float, float]:
        rows = -(-self.count // self.columns)
        return (body.width + GUTTER) / self.columns - GUTTER, (body.height + GUTTER) / rows - GUTTER

    def fill(self, blocks: Sequence[Block], free: Area, body: Area) -> list[Slot]:
        """Slots for as many of the blocks as go in the free part of a page's body: on an empty page, one at least."""
        rows = self._rows(blocks[: self.count], free, body)
        cells = [[self._least(block, body) for block in row] for row in rows]
        # The cells grow together, so that they are all of one size where they can be.
        for halves in range(1, 2 * LARGEST_CELL + 1):
            larger = [[max(self._least(b, body), min(halves / 2, self._most(b, body))) for b in row] for row in rows]
            if _fits(rows, larger, free):
                cells = larger
        heights = [_height(row, sizes) for row, sizes in zip(rows, cells)]
        spare = (free.height + GUTTER - sum(height + GUTTER for height in heights)) / max(1, len(rows))
        slots, y = [], free.y
        for row, sizes, height in zip(rows, cells, heights):
            # A page that is not full keeps its rows where a full one has them.
            padding = min(spare, max(self.slot(body)[1] - height, 3 * GUTTER))
            slots += self._across(row, sizes, free._replace(y=y + padding / 2, height=height))
            y += height + padding + GUTTER
        return slots

    def _least(self, block: Block, body: Area) -> float:
        return min(self.least_cell, block.cell_within(body.width, body.height))

    def _most(self, block: Block, body: Area) -> float:
        in_slot = block.cell_within(*self.slot(body))
        return in_slot if in_slot >= self.wanted_cell else GROWTH * self.wanted_cell

    def _rows(self, blocks: Sequence[Block], free: Area, body: Area) -> list[list[Block]]:
        rows: list[list[Block]] = []
        for block in blocks:
            beside = [[*rows[:-1], [*rows[-1], block]]] if rows and len(rows[-1]) < self.columns else []
            ways = (*beside, [*rows, [block]])
            fitting = next((w for w in ways if _fits(w, [[self._least(b, body) for b in r] for r in w], free)), None)
            if fitting is None:
                break
            rows = fitting
        return rows

    def _across(self, row: Sequence[Block], cells: Sequence[float], area: Area) -> list[Slot]:
        """In the grid's columns if they fit there, and otherwise spread evenly."""
        widths = [block.width_at(cell) for block, cell in zip(row, cells)]
        column = self.slot(area)[0]
        spare = (area.width + GUTTER - sum(width + GUTTER for width in widths)) / len(row)
        slots, x = [], area.x
        for width, cell in zip(widths, cells):
            room = column if max(widths) <= column + 1e-6 else width + spare
            slots.append((area._replace(x=x, width=room), cell))
            x += room + GUTTER
        return slots


def _height(row: Sequence[Block], cells: Sequence[float]) -> float:
    return max(block.height * cell + block.caption for block, cell in zip(row, cells))


def _fits(rows: Sequence[Sequence[Block]], cells: Sequence[Sequence[float]], area: Area) -> bool:
    widths = (sum(block.width_at(cell) + GUTTER for block, cell in zip(row, sizes)) for row, sizes in zip(rows, cells))
    height = sum(_height(row, sizes) + GUTTER for row, sizes in zip(rows, cells))
    return max(widths, default=0) <= area.width + GUTTER + 1e-6 and height <= area.height + GUTTER + 1e-6


class QrCode:
    def __init__(self, link: str, chart: Puzzle) -> None:
        address = f"{link}#{quote(chart.id or chart.code, safe='')}"
        self.rows: Sequence[Sequence[int]] = segno.make_qr(address, error="m").matrix
        self.side = len(self.rows) * MODULE + 2 * QUIET
        """With its border."""
