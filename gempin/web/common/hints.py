"""The two kinds of hint that the server gives, as replies."""

from typing import Any

from chartkit.errors import ChartError
from chartkit.games import chart_from_code
from chartkit.playing.game import Play
from chartkit.playing.hints import Hint
from gempin.web.common.refusals import RefusedError, replay_of

HINT_SECONDS = 3.0


def game_of(code: str, log: object) -> Play[Any, Any]:
    try:
        return replay_of(chart_from_code(code), log).game
    except ChartError as error:
        raise RefusedError(400, "bad-code", str(error)) from error


def hint_reply(game: Play[Any, Any]) -> dict[str, Any]:
    return _shared_keys(game.hint(timeout=HINT_SECONDS))


def step_reply(game: Play[Any, Any]) -> dict[str, Any]:
    hint = game.next_step(timeout=HINT_SECONDS)
    steps = [step.to_dict() for step in hint.steps]
    return _shared_keys(hint) | {
        "notes": [note.to_dict() for note in hint.notes],
        "step": steps[-1] if steps else None,
        "steps": steps,
    }


def _shared_keys(hint: Hint) -> dict[str, Any]:
    return {key: getattr(hint, key) for key in ("kind", "text", "cells", "targets", "marks")}
