"""What both servers do with a page's log: replay it, give a hint for it, or refuse it."""

from typing import Any

from chartkit.errors import ChartError, LogError
from chartkit.games import chart_from_code, kit_of
from chartkit.playing.game import Play, Replay
from chartkit.puzzle import Puzzle

HINT_SECONDS = 3.0


class RefusedError(Exception):
    """A request that cannot be carried out, with the HTTP status that says so."""

    def __init__(self, status: int, reason: str, message: str) -> None:
        super().__init__(message)
        self.status, self.reason = status, reason


def replay_of(chart: Puzzle, log: object) -> Replay:
    try:
        return kit_of(chart).game.replay(chart, log)
    except LogError as error:
        raise RefusedError(400, "bad-log", str(error)) from error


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
