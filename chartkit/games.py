"""The list of games, and finding the kit for a chart, a name or a code.

Each game is loaded by its name, as a plug-in is. So this module is for the code above the games: neither they nor the
rest of `chartkit` may import it.
"""

import re
from importlib import import_module
from typing import Any

from chartkit.errors import ChartError, quote
from chartkit.formats.codes import CODE_START
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle, require_key
from chartkit.words import listing

GAMES = ("gyoku", "marker")
KITS: dict[str, Kit] = {name: import_module(f"{name}.kit").KIT for name in GAMES}

ANY_GAME = listing(list(KITS), "or")
"""For messages."""

NAMES = {name.lower(): kit for kit in KITS.values() for name in (kit.name, kit.title, *kit.other_names)}
"""What people may call each game."""

RUN_TOGETHER = {name.replace(" ", ""): kit for name, kit in NAMES.items()}
CODE_LETTERS = {kit.chart.code_letter: kit for kit in KITS.values()}


def kit_of(chart: Puzzle) -> Kit:
    if not isinstance(chart, Puzzle):
        expected = listing([f"a {name}.Chart" for name in KITS], "or")
        raise TypeError(f"expected {expected}, not {type(chart).__name__}")
    return KITS[chart.game]


def kit_named(name: str) -> Kit | None:
    """The game with this short or full name, in any letter case."""
    return RUN_TOGETHER.get(re.sub(r"[\s_-]", "", name.lower()))


def chart_from_dict(data: Any) -> Puzzle:
    game = require_key(data, "game")
    kit = kit_named(game) if isinstance(game, str) else None
    if not kit:
        names = listing([f'"{name}"' for name in KITS], "or")
        raise ChartError(f'"game" must be {names}, not {quote(game)}')
    return kit.chart.from_dict({**data, "game": kit.name})


def is_code(text: str) -> bool:
    """Whether the text starts as a code does. It may still be mistyped."""
    return CODE_START.match(text) is not None and text[0].lower() in CODE_LETTERS


def chart_from_code(code: str) -> Puzzle:
    if not is_code(code):
        raise ChartError(f"{quote(code)} is not a chart's code")
    return CODE_LETTERS[code[0].lower()].chart.from_code(code)
