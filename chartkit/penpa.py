"""Links that open a chart in Penpa+, version 3.2.3. They never hold the answer."""

import base64
import html
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from chartkit.grid import Cell, all_cells
from chartkit.puzzle import Puzzle
from chartkit.text import one_line

ADDRESS = "https://swaroopg92.github.io/penpa-edit/#m=solve&p="
CELL_PIXELS = 38


# Penpa+ draws every layer without asking whether it is there.
EMPTY_LAYERS: dict[str, Any] = {
    **{name: {} for name in ("numberS", "line", "lineE", "wall", "cage", "deletelineE")},
    **{name: [] for name in ("thermo", "arrows", "direction", "squareframe", "killercages", "nobulbthermo")},
}


class Tool(NamedTuple):
    """What a solver starts out holding, and which of their marks count as the answer, in Penpa+'s names."""

    mode: str
    answer: str


def link(
    chart: Puzzle,
    rules: str,
    tool: Tool,
    *,
    numbers: Mapping[Cell, int] | None = None,
    shaded: Iterable[Cell] = (),
    dots: Iterable[Sequence[Cell]] = (),
) -> str:
    """`numbers` stand in a margin, one cell outside the board. A dot is one cell, or the two beside a seam."""
    margin = int(numbers is not None)
    down, across = (side + 2 * margin for side in chart.shape)
    # Penpa+ numbers four layers of points over a padded grid: centres, corners, lower and right seams.
    width = across + 4
    layer = width * (down + 4)

    def centre(cell: Cell) -> int:
        return (cell[0] + margin + 2) * width + cell[1] + margin + 2

    def point(cells: Sequence[Cell]) -> int:
        return centre(cells[0]) + (0 if len(cells) == 1 else 3 if cells[0][0] == cells[1][0] else 2) * layer

    middle = centre(((down - 1) // 2 - margin, (across - 1) // 2 - margin))
    middle += {(1, 1): 0, (0, 0): 1, (0, 1): 2, (1, 0): 3}[down % 2, across % 2] * layer
    canvas = ((across + 1) * CELL_PIXELS, (down + 1) * CELL_PIXELS)
    head = ["square", across, down, CELL_PIXELS, 0, 1, 1, *canvas, middle, middle, 0, 0, 0, 0]
    head += [
        f"Title: {_text(chart.title)}",
        f"Author: {_text(chart.author)}",
        "",
        _text(rules),
        "OFF",
        "false",
    ]
    layers = {
        "number": {centre(cell): [str(number), 1, "1"] for cell, number in (numbers or {}).items()},
        "surface": {centre(cell): 4 for cell in shaded},
        "symbol": {point(dot): [2, "circle_SS", 2] for dot in dots},
    }
    cells = [0, *map(centre, all_cells(chart.shape))]
    lines = [
        ",".join(map(str, head)),
        _json([margin] * 4),
        f'["1","2","1"]~"combi"~["{tool.mode}",""]',
        _json(layers | EMPTY_LAYERS),
        "",
        _json([later - earlier for earlier, later in pairwise(cells)]),
        "[]",
        _json({tool.answer: True}),
        *('"x"', '"x"', "[3,2,3]"),
        # Without a tag, Penpa+ guesses one from the title, and fails to load a chart called "Star".
        *[""] * 6,
        _json([chart.game]),
    ]
    deflater = zlib.compressobj(9, wbits=-zlib.MAX_WBITS)
    packed = deflater.compress("\n".join(lines).replace("z", "zZ").encode()) + deflater.flush()
    return ADDRESS + base64.b64encode(packed).decode()


def _text(text: str | None) -> str:
    """Penpa+ shows these fields as HTML, and splits them at commas."""
    return html.escape(one_line(text or ""), quote=False).replace("%", "&#37;").replace(",", "%2C")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
