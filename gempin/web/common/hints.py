"""The two kinds of hint that the server gives, as replies."""

from typing import Any

from chartkit.errors import ChartError
from chartkit.games import chart_from_code
from chartkit.playing.game import Play
from gempin.web.common.refusals import RefusedError, replay_of

HINT_SECONDS = 3.0


def game_of(code: str, log: object) -> Play[Any, Any]:
    try:
        return replay_of(chart_from_code(code), log).game
    except ChartError as error:
        raise RefusedError(400, "bad-code", str(error)) from error


def hint_reply(game: Play[Any, Any]) -> dict[str, Any]:
    reply = game.hint(timeout=HINT_SECONDS).to_dict()
    return {key: reply[key] for key in ("kind", "text", "cells", "targets", "marks")}


def step_reply(game: Play[Any, Any]) -> dict[str, Any]:
    return game.next_step(timeout=HINT_SECONDS).to_dict()
