"""Start, resume and draw a game without asking which of the two it is."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, overload

import gyoku
import marker
from chartkit import ChartError, Play, Puzzle, SaveError, TimeSource
from chartkit.drawing.picture import WHITE, Box
from chartkit.drawing.svg import svg
from chartkit.errors import quote
from chartkit.games import chart_from_dict, kit_of
from chartkit.playing.saves import Save

Game = Play
"""This is the base class of `gyoku.Game` and `marker.Game`."""

CELL_MM, DPI = 10, 160


@overload
def new_game(chart: gyoku.Chart, *, clock: TimeSource = ...) -> gyoku.Game: ...
@overload
def new_game(chart: marker.Chart, *, clock: TimeSource = ...) -> marker.Game: ...
@overload
def new_game(chart: Puzzle, *, clock: TimeSource = ...) -> Game[Any, Any]: ...
def new_game(chart: Puzzle, *, clock: TimeSource = time.monotonic) -> Game[Any, Any]:
    """Start an attempt at a chart. `clock` gives the time in seconds."""
    return kit_of(chart).game._new(chart, clock)


def resume(save: str | bytes | Mapping[str, Any], *, clock: TimeSource = time.monotonic) -> Game[Any, Any]:
    """Go on from what `Game.save` gave. It raises SaveError if that is damaged or too new."""
    try:
        return kit_of(chart_from_dict(Save.loads(save).chart)).game.resume(save, clock=clock)
    except ChartError as error:
        raise SaveError(f"the save cannot be resumed: {error}") from error


def picture(chart_or_game: Puzzle | Game[Any, Any], format: Literal["svg", "png"] = "svg") -> bytes:
    """Draw a chart, or a game as it stands. Only a PNG needs more than the engine."""
    if format not in ("svg", "png"):
        raise ValueError(f'the format must be "svg" or "png", not {quote(format)}')
    given = chart_or_game
    drawn = given._picture() if isinstance(given, Game) else kit_of(given).paper_picture(given)
    if format == "svg":
        return svg(drawn).encode()
    from gempin.printing import PDF_LOCK, figures, fonts

    paper = Box(drawn.left, drawn.top, drawn.width, drawn.height, WHITE)
    with PDF_LOCK:
        return figures.content(replace(drawn, figures=(paper, *drawn.figures)), "png", CELL_MM, DPI, fonts.Fonts(()))
