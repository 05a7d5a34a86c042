"""A game's own text picture in colour, and what lies under the pointer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.text import Text

import gyoku
import marker
from chartkit import Cell, Hint
from chartkit.drawing.terminal import centre_of
from chartkit.grid import neighbours
from gempin.engine import Game

# Each colour comes with its own background, so that the terminal's does not matter.
TABLE, NUMBER, DIMMED, NOTE = "#8d7fa8 on #2a1f3d", "bold #e8c36a", "not bold strike #8d7fa8", "#c9bfe0"
GEM, STONE, SEALED = "bold #ff5f9e", "bold #f4f1e8", "#0f0b18"
LIT_PIN, DARK_PIN = "bold #ffe45c", "#b4a9cc"
HINTED, SUPPOSED, FOCUS = "bold #ffffff on #6b5310", "bold underline #7fd0ff", "reverse"
DRAFT, SELECTED = "#ffffff on #55507a", "underline"
GLASS = "#8a2f3f", "#1f5f8f", "#256b42", "#8a5216", "#63388f", "#14696b", "#8f3575", "#55601a", "#39459c", "#555555"

Stroke = tuple[Sequence[Cell], str]
"""A cell or the two at a seam, and a style for it."""


def painted(game: Game[Any, Any], real: Game[Any, Any], hint: Hint | None) -> Text:
    """Whatever `game` has and `real` lacks is only supposed."""
    picture = game.text(labels=True, hint=hint)
    lines = [Text(line, TABLE) for line in picture.split("\n")]
    width = max(map(len, lines)) + 1

    def paint(strokes: Iterable[Stroke], reach: int) -> None:
        for cells, style in strokes:
            line, middle = centre_of(picture, cells)
            lines[line].stylize(style, middle - reach, middle + reach + 1)

    for line in lines:
        line.set_length(width)
        line.highlight_regex(r"(?<![\w])\d+", NUMBER)
        line.highlight_regex("[_×◐ø━┃═║]", NOTE)
    if isinstance(game, marker.Game):
        paint(_glass(game), 1)
        paint(((pin, LIT_PIN if pin in game.lit_pins else DARK_PIN) for pin in game.chart.all_pins), 0)
    elif isinstance(game, gyoku.Game):
        paint((([cell], DIMMED) for cell, place in numbers(game).items() if place in game.dimmed), 1)
        for line in lines:
            line.highlight_regex("●", GEM)
            line.highlight_regex("○", STONE)
    paint((([cell], HINTED) for cell in (hint.cells if hint else ())), 1)
    for line, shown, true in zip(lines, game.text(True).split("\n"), real.text(True).split("\n")):
        for at in (at for at, (one, other) in enumerate(zip(shown, true)) if one != other):
            line.stylize(SUPPOSED, at, at + 1)
    paint([] if real.solved else [([real.focus], FOCUS)], 1)
    return Text("\n").join(lines)


def _glass(game: marker.Game) -> Iterator[Stroke]:
    yield from (([pane], SEALED) for pane in game.chart.sealed)
    yield from (([pane], DRAFT) for pane in game.draft)
    colours: dict[Cell, int] = {}
    for order, relic in enumerate(game.relics):
        around = {colours.get(other) for pane in relic for other in neighbours(pane)}
        # Each relic starts its search at another colour, so that all are used.
        colour = min(range(len(GLASS)), key=lambda each: (each in around, (each - order) % len(GLASS)))
        colours |= dict.fromkeys(relic, colour)
        style = f"#ffffff on {GLASS[colour]} {SELECTED if relic == game.selected else ''}"
        yield from (((one, other), style) for one in relic for other in relic if other in (one, *neighbours(one)))
        if len({row for row, _ in relic}) == len({col for _, col in relic}) == 2:
            yield (min(relic), max(relic)), style  # The middle of a square.


def numbers(game: gyoku.Game) -> dict[Cell, tuple[gyoku.Side, int]]:
    """A number stands where a cell just outside the board would."""
    found: dict[Cell, tuple[gyoku.Side, int]] = {}
    for at in range(size := game.chart.size):
        found |= {(-1, at): ("top", at), (at, size): ("right", at), (size, at): ("bottom", at), (at, -1): ("left", at)}
    return found


def under(game: Game[Any, Any], x: int, y: int) -> tuple[Cell, ...]:
    """This is one cell, which may lie outside the board, or the two at a seam, or the four at a corner."""
    top, left = centre_of(game.text(labels=True), [(0, 0)])
    rows, cols = {(y - top) // 2, (y - top + 1) // 2}, {(x - left + 1) // 4, (x - left + 2) // 4}
    return tuple(sorted((row, col) for row in rows for col in cols))
