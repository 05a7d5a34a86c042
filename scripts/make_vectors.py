"""Write the conformance vectors for ports of the engine: `.venv/bin/python -m scripts.make_vectors [SEED]`.

With no seed it rewrites tests/data/vectors.jsonl. With one it prints other vectors. docs/engine.md has the format.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gempin
import gyoku
from chartkit.games import chart_from_code, kit_of
from chartkit.generating.rng import Rng
from chartkit.grid import Cell, all_cells, is_inside, neighbours
from chartkit.playing.game import Play
from chartkit.playing.moves import ARROWS, Move
from chartkit.puzzle import Puzzle
from gempin.files.writers import json_line
from gyoku.chart import SIDES
from marker.chart import relics_of

FILE = Path(__file__).parent.parent / "tests" / "data" / "vectors.jsonl"
VERSION = 4
RANDOM_MOVES = 90

CHARTS = [
    *map(
        chart_from_code, ("g4_14yap8dy0fbb", "g5_194rqffesydbzm1", "m4x4_e649y20281ezec", "m5x5_hcd8c3mr00gd0001we8c")
    ),
    *gempin.parse(
        """
        gyoku
        title: Tōrō "灯籠" 🏮
          - 2 -
        1 . . . -
        - . . . 2
        - . . . -
          - - 1

        marker
        o . . . #
        # . . . o
        seams: r1c4-r1c5 r1c3-r2c3
        """
    ),
]
"""None is published. The last two have blank numbers, several solutions, and a pin beside a sealed pane."""

KEYS = [*ARROWS, *ARROWS, "Enter", "Backspace", "Delete", *"    zZyYxXncSwasd120q"]


MALFORMED: list[Any] = [
    *("undo", None, [], [1], ["jump"], ["constructor"], ["undo", 1], ["tap"], ["tap", [0, 0], [0, 1]]),
    *(["tap", cell] for cell in (3, [0], [0, 20], [-1, 0], [0.5, 0], ["0", 0], [True, 0], [0, 0, 0], None)),
    *(["drag", [0, 0]], ["drag", "ab"], ["drag", [[0, 0], [0, 20]]], ["follow", []], ["follow", [], [[20, 0]]]),
    *(["press", "z"], ["press", 1, False], ["press", "z", 0], ["rewind", 0], ["rewind", 1.5], ["rewind", "1"]),
    *(["brush", "ink"], ["brush", ["gem"]], ["dim", "up", 0], ["dim", "top", 20], ["dim", "top", -1], ["lift", 0]),
    *(["draw", [mark]] for mark in (None, {}, {"cell": [0, 0], "may": "*."}, {"cell": [0, 20], "may": "o"})),
    *(["draw", [{"is": "wall", "seam": seam}]] for seam in ([[0, 0]], [[0, 0], [1, 1]], [[0, 0], [0, -1]])),
    *(["place"], ["place", [0, 0]], ["place", [0, 0], "clear"], ["place", [[0, 0], [0, 20]]]),
    *(["rub-out", {}], ["rub-out", [{"is": "door", "seam": [[0, 0], [1, 0]]}]]),
]
"""In both games. The two sequences of a chart share them out."""

SECONDS = (0.0, 0.0625, 0.1875, 0.0004, 1.1, 7.0)
"""Between two moves. Sixteenths lie halfway between two thousandths, which a save's checksum rounds to."""


def vectors(seed: int = 0) -> Iterator[dict[str, Any]]:
    for order, chart in enumerate(CHARTS * 2):
        yield _vector(chart, Rng(seed, order), MALFORMED[order // len(CHARTS) :: 2])


def _vector(chart: Puzzle, rng: Rng, malformed: list[Any]) -> dict[str, Any]:
    now = 0.0
    make: Callable[..., Play[Any, Any]] = kit_of(chart).game
    game = make(chart, clock=lambda: now)
    vector = {"version": VERSION, "chart": chart.to_dict(), "code": chart.code, "start": game.state()}
    moves = list(_moves(chart, rng))
    for move in malformed:
        moves.insert(rng.below(len(moves) + 1), move)
    saved, steps = (rng.below(RANDOM_MOVES), len(moves) - 1), []
    for order, move in enumerate(moves):
        now += rng.choice(SECONDS)
        steps.append(_step(game, move, rng) | ({"save": game.save()} if order in saved else {}))
    return vector | {"steps": steps}


def _step(game: Play[Any, Any], move: Move, rng: Rng) -> dict[str, Any]:
    step: dict[str, Any] = {"move": move, "refusal": None}
    try:
        step["refusal"] = (refusal := game.play(move)) and vars(refusal)
    except ValueError as error:
        step["error"] = str(error)
    step |= {"state": game.state(), "logged": len(game.log)}
    if isinstance(game, gyoku.Game) and move == ("check",):
        step["conflicts"] = [{"text": each.text, "cells": each.cells, "broken": each.broken} for each in game.check()]
    if isinstance(game, gyoku.Game) and rng.happens(0.15):
        side, index = rng.choice(SIDES), rng.below(game.chart.size)
        step["trace"] = {"side": side, "index": index} | vars(game.trace(side, index))
    return step


def _moves(chart: Puzzle, rng: Rng) -> Iterator[Move]:
    """Random play, then a solve from the start, then play on the frozen board."""
    yield ("undo",)  # With nothing to undo, which chance hardly ever brings about.
    yield from (random_move(chart, rng) for _ in range(RANDOM_MOVES))
    yield ("restart",)
    solution = gempin.solve(chart)[0]
    if isinstance(chart, gyoku.Chart):
        for brush, mark in (("gem", "*"), ("stone", "o")):
            yield "brush", brush
            yield "drag", [*(cell for cell in all_cells(chart.shape) if solution[cell[0]][cell[1]] == mark)]
    else:
        for relic in relics_of(solution):
            yield "drag", sorted(relic) * 3
            if rng.happens(0.5):
                yield from (("tap", min(relic)), ("lift",), ("undo",))
    yield from (random_move(chart, rng) for _ in range(3))


def random_move(chart: Puzzle, rng: Rng) -> Move:
    cell = rng.choice(all_cells(chart.shape))
    own: list[Move] = [("lift",), ("lift",), ("deselect",)]
    if isinstance(chart, gyoku.Chart):
        own = [("note", cell), ("check",), ("brush", rng.choice(["gem", "stone", "clear"]))]
        own += [("dim", rng.choice(SIDES), rng.below(chart.size))]
    notes = [_random_mark(chart, rng) for _ in range(1 + rng.below(3))]
    own += [("draw", notes), (rng.choice(["draw", "rub-out"]), notes * 2)]
    rare = rng.choice([("restart",), ("hint",), ("redo",), ("redo",), ("checkpoint",), ("go-back",)])
    relic = sorted(rng.choice(relics_of(gempin.solve(chart)[0]))) if chart.game == "marker" else []
    own += [rng.choice([("follow", notes, relic), ("follow", [], relic[1:]), ("rewind", 1 + rng.below(9))])]
    pieces: list[Move] = [(cell, rng.choice(["gem", "stone"]))]
    if chart.game == "marker":
        pieces = [(rng.shuffled(relic),), (_stroke(chart, cell, rng)[:4],), (relic * 2,)]
    own += [("place", *rng.choice(pieces))] * 3
    pointer = [("tap", cell)] * 4 + [("drag", _stroke(chart, cell, rng))] * 3 + [("clear", cell)]
    keys = [("press", rng.choice(KEYS), rng.happens(0.2))] * 7
    return rng.choice([*own, *pointer, *keys, ("undo",), rare])


def _random_mark(chart: Puzzle, rng: Rng) -> dict[str, Any]:
    reasoner = kit_of(chart).reasoner(chart)
    pair = rng.choice(list(reasoner.suppositions(reasoner.blank)))
    return reasoner.marks(reasoner.blank, rng.choice(pair))[0].to_dict()


def _stroke(chart: Puzzle, start: Cell, rng: Rng) -> list[Cell]:
    cells = [start]
    for _ in range(rng.below(7)):
        cells.append(rng.choice([cell for cell in neighbours(cells[-1]) if is_inside(cell, chart.shape)]))
    return cells


def text(seed: int = 0) -> str:
    return "".join(json_line(vector) + "\n" for vector in vectors(seed))


if __name__ == "__main__":
    if sys.argv[1:]:
        print(text(int(sys.argv[1])), end="")
    else:
        FILE.write_text(text())
