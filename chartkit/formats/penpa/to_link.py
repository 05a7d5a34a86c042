"""Links that open a chart in Penpa+."""

import html
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from chartkit.formats.penpa.points import Grid, Point, packed, point_of
from chartkit.grid import Cell, Site, all_cells
from chartkit.puzzle import Puzzle
from chartkit.words import one_line

ADDRESS = "https://swaroopg92.github.io/penpa-edit/#m=solve&p="
CELL_PIXELS = 38
WHITE_CIRCLE, BLACK_CIRCLE = 1, 2
BLACK_SHADE, THICK_EDGE = 4, 2

# Penpa+ draws every layer without asking whether it is there.
EMPTY_LAYERS: dict[str, Any] = {
    **{name: {} for name in ("numberS", "line", "lineE", "wall", "cage", "deletelineE")},
    **{name: [] for name in ("thermo", "arrows", "direction", "squareframe", "killercages", "nobulbthermo")},
}


class Tool(NamedTuple):
    """What a solver starts out holding, and which of their marks count as the answer, in Penpa+'s names."""

    mode: str
    answer: str


class Answer(NamedTuple):
    """What a solver must draw for Penpa+ to say that they are done."""

    circles: Mapping[Cell, int] = {}
    edges: Sequence[Site] = ()
    given_edges: Sequence[Site] = ()
    """Drawn in advance, so that it does not matter whether the solver draws them too."""


def link(
    chart: Puzzle,
    rules: str,
    tool: Tool,
    answer: Answer | None,
    *,
    numbers: Mapping[Cell, int] | None = None,
    shaded: Iterable[Cell] = (),
    dots: Iterable[Site] = (),
) -> str:
    """`numbers` stand in a margin, one cell outside the board. A dot or an edge is the cells that it touches."""
    margin = int(numbers is not None)
    grid = Grid(*(side + 2 * margin for side in chart.shape))

    def index(point: Point) -> int:
        return grid.index((point[0] + 2 * margin, point[1] + 2 * margin))

    def centre(cell: Cell) -> int:
        return index(point_of((cell,)))

    def edge(seam: Site) -> str:
        down, across = point_of(seam)
        return ",".join(str(index((down + way * (down % 2), across + way * (across % 2)))) for way in (-1, 1))

    middle = index(chart.shape)
    canvas = ((grid.across + 1) * CELL_PIXELS, (grid.down + 1) * CELL_PIXELS)
    head = ["square", grid.across, grid.down, CELL_PIXELS, 0, 1, 1, *canvas, middle, middle, 0, 0, 0, 0]
    head += [f"Title: {_text(chart.title)}", f"Author: {_text(chart.author)}", "", _text(rules), "OFF", "false"]
    layers = {
        "number": {centre(cell): [str(number), 1, "1"] for cell, number in (numbers or {}).items()},
        "surface": {centre(cell): BLACK_SHADE for cell in shaded},
        "symbol": {index(point_of(dot)): [BLACK_CIRCLE, "circle_SS", 2] for dot in dots},
        **EMPTY_LAYERS,
        "lineE": {edge(seam): THICK_EDGE for seam in (answer.given_edges if answer else ())},
    }
    cells = [0, *map(centre, all_cells(chart.shape))]
    lines = [
        ",".join(map(str, head)),
        _json([margin] * 4),
        f'["1","2","1"]~"combi"~["{tool.mode}",""]',
        _json(layers),
        "",
        _json([later - earlier for earlier, later in pairwise(cells)]),
        "[]",
        _json({tool.answer: True}),
        *('"x"', '"x"', "[3,2,3]"),
        # Without a tag, Penpa+ guesses one from the title, and fails to load a chart called "Star".
        *[""] * 6,
        _json([chart.game]),
    ]
    address = ADDRESS + packed("\n".join(lines).replace("z", "zZ"))
    if answer is None:
        return address
    # Penpa+ compares this text with its own, letter for letter: six lists, each sorted as text.
    edges = sorted(f"{edge(seam)},1" for seam in answer.edges)
    circles = sorted(f"{centre(cell)},{fill}A" for cell, fill in answer.circles.items())
    return f"{address}&a={packed(_json([[], [], edges, [], [], circles]))}"


def _text(text: str | None) -> str:
    """Penpa+ shows these fields as HTML, and splits them at commas."""
    return html.escape(one_line(text or ""), quote=False).replace("%", "&#37;").replace(",", "%2C")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
