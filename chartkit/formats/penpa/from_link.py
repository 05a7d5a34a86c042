"""From the `p=` part of a link, in edit or solve mode, to what is drawn on its board."""

import html
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from chartkit.errors import ChartError, quote
from chartkit.formats.penpa.board import PenpaBoard, Thing
from chartkit.formats.penpa.layers import things_in
from chartkit.formats.penpa.points import Grid, Point, site_at, unpacked
from chartkit.grid import MAX_SIDE, MIN_SIDE, Shape, all_cells

SHORTENED = {
    "9": "qa",
    "Q": "pu_q",
    "A": "pu_a",
    "G": "grid",
    "M": "edit_mode",
    "P": "special",
    "B": "board",
    "_": "__a",
    "S": "surface",
    "N": "number",
    "1": "numberS",
    "Y": "symbol",
    "W": "wall",
    "C": "cage",
    "6": "killercages",
    "L": "line",
    "E": "lineE",
    "F": "freeline",
    "2": "freelineE",
    "4": "deletelineE",
    "5": "polygon",
    "T": "thermo",
    "7": "nobulbthermo",
    "3": "arrows",
    "D": "direction",
    "0": "squareframe",
    "R": "command_redo",
    "U": "command_undo",
    "8": "command_replay",
}
"""Penpa+ writes each of these keys as a z and one more character."""
LENGTHENED = {letter: f'"{key}"' for letter, key in SHORTENED.items()} | {"O": "null", "Z": "z"}

HEAD, PUZZLE, CELLS, HAS_COLOURS, COLOURS, TAGS = 0, 3, 5, 13, 14, 17
"""Lines of the text."""
TITLE, AUTHOR, BACKGROUND = 15, 16, 21
"""Fields of its head."""


def read_board(letters: str) -> PenpaBoard:
    text = re.sub("z(.)", lambda found: LENGTHENED.get(found[1], found[0]), unpacked(letters))
    if text[:1].isdigit():
        raise ChartError("this link is from an early Penpa: open it in Penpa+, and share it again from there")
    try:
        return _drawn(text.split("\n"))
    except ChartError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        # The link comes from outside, so any part of it may have the wrong form.
        raise ChartError("this Penpa+ link is damaged: it unpacks, but not to a puzzle") from None


def _drawn(lines: Sequence[str]) -> PenpaBoard:
    head = lines[HEAD].split(",")
    grid = Grid(int(head[2]), int(head[1]))
    if head[0] != "square":
        raise ChartError(f"the Penpa+ board is of the type {quote(head[0])}; draw the chart on a square one")
    if len(head) > BACKGROUND and head[-1] and json.loads(unpacked(head[-1])).get("url"):
        raise ChartError("the Penpa+ board has a background image, which could change the rules; remove it")

    def optional(line: int) -> Any:
        return json.loads(lines[line]) if len(lines) > line and lines[line] else None

    turned = _turning(*map(int, head[4:7]))
    centres = [turned(grid.point(index)) for index in accumulate(json.loads(lines[CELLS]))]
    if not centres or not all(down % 2 and across % 2 for down, across in centres):
        raise ValueError("no board")
    layers = json.loads(lines[PUZZLE])
    colours = optional(COLOURS) if optional(HAS_COLOURS) in (1, "true") else None
    top, left = (min(halves) - 1 for halves in zip(*centres))
    rows, cols = ((max(halves) - min(halves)) // 2 + 1 for halves in zip(*centres))
    _check_size((rows, cols), MAX_SIDE + 2)

    def place(point: Point) -> Point:
        down, across = turned(point)
        return down - top, across - left

    present = {site_at((down - top, across - left))[0] for down, across in centres}
    holes = [Thing("hole", "a gap", site=(cell,)) for cell in all_cells((rows, cols)) if cell not in present]
    things = sorted([*things_in(layers, colours or {}, grid, place), *holes], key=lambda thing: (thing.site, thing))
    drawn = PenpaBoard((rows, cols), tuple(things), dict(_credits(head)), tuple(map(str, optional(TAGS) or ())))
    drawn = _inside_frame(drawn) or drawn
    _check_size(drawn.shape, MAX_SIDE)
    return drawn


def _turning(degrees: int, across_sign: int, down_sign: int) -> Callable[[Point], Point]:
    """Penpa+ keeps a board as it was first drawn, and turns and mirrors it only on the screen."""
    if degrees % 90 or {across_sign, down_sign} - {1, -1}:
        raise ValueError("no quarter turn")

    def turned(point: Point) -> Point:
        down, across = point
        for _ in range(degrees // 90 % 4):
            down, across = across, -down
        return down * down_sign, across * across_sign

    return turned


def _check_size(shape: Shape, most: int) -> None:
    if not MIN_SIDE <= min(shape) <= max(shape) <= most:
        raise ChartError(f"the Penpa+ board is {shape[0]}×{shape[1]}, but sides run from {MIN_SIDE} to {MAX_SIDE}")


def _credits(head: Sequence[str]) -> Iterator[tuple[str, str]]:
    fields: Mapping[int, str] = dict(enumerate(head))
    for key, at in (("title", TITLE), ("author", AUTHOR)):
        field = fields.get(at, "").removeprefix(f"{key.title()}: ")
        if text := html.unescape(field.replace("%2C", ",")).strip():
            yield key, text


def _inside_frame(drawn: PenpaBoard) -> PenpaBoard | None:
    """In place of margins, some designers draw a frame one cell in from the edge, and put numbers around it."""
    rows, cols = (side - 2 for side in drawn.shape)
    moved = [thing._replace(site=tuple((row - 1, col - 1) for row, col in thing.site)) for thing in drawn.things]
    inner = PenpaBoard((rows, cols), tuple(moved), drawn.credits, drawn.tags)
    frame = [site_at((down, 2 * col + 1)) for down in (0, 2 * rows) for col in range(cols)]
    frame += [site_at((2 * row + 1, across)) for across in (0, 2 * cols) for row in range(rows)]
    is_framed = frame and {edge.site for edge in inner.of_kind("edge")}.issuperset(frame)
    return inner if is_framed and any(not inner.is_on_board(each) for each in inner.of_kind("number")) else None
