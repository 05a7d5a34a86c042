"""Requests that a server turns down."""

from chartkit.errors import LogError
from chartkit.games import kit_of
from chartkit.playing.game import Replay
from chartkit.puzzle import Puzzle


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
