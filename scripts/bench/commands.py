"""The commands that have no baseline, and the engines, each on a small and a large input."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import catalog
import gempin
from chartkit.games import KITS
from chartkit.generating.rng import Rng
from chartkit.grid import all_cells
from scripts.bench.scale import run

SMALL, LARGE = 10, 340
FEW_MOVES, MANY_MOVES = 100, 10_000

IN_NODE = """
import { readFileSync } from "node:fs";
import { Game } from "%s";
const save = readFileSync(0, "utf8"), { chart, log } = Game.resume(save), game = new Game(chart);
const timed = (work) => { const started = performance.now(); work(); return (performance.now() - started) / 1000; };
console.log(JSON.stringify([timed(() => log.forEach((move) => game.play(move))), timed(() => Game.resume(save))]));
"""


def rows(share: float = 1) -> Iterator[list[str]]:
    yield ["Work", "Small", "Large", "Large to small, for each chart or move"]
    large = max(SMALL, round(LARGE * share))
    small_times, large_times = _commands(SMALL), _commands(large)
    for name, seconds in small_times.items():
        ratio = large_times[name] / large / (seconds / SMALL)
        yield [
            f"`{name}`, {SMALL} and {large} charts",
            f"{seconds:.2f} s",
            f"{large_times[name]:.2f} s",
            f"{ratio:.2f}",
        ]
    many = max(FEW_MOVES, round(MANY_MOVES * share))
    for game, kit in KITS.items():
        few_times, many_times = _engines(game, 5, FEW_MOVES), _engines(game, 20, many)
        for name, seconds in few_times.items():
            each = seconds / FEW_MOVES, many_times[name] / many
            yield [f"{name}, {kit.title}", *(f"{1e6 * one:.0f} µs" for one in each), f"{each[1] / each[0]:.2f}"]


def engine_rows(share: float = 1) -> Iterator[list[str]]:
    yield ["The engine, on a 7×7", "Random moves a second, by `placements` and `place`", "`copy` after 5,000 moves"]
    for name, kit in KITS.items():
        yield [kit.title, *_driven(gempin.new_game(next(gempin.generate(name, 7, seed=2))), round(20_000 * share))]


def _driven(game: gempin.Game[Any, Any], moves: int) -> list[str]:
    """A game that is stuck or solved is followed by a new one."""
    rng, chart, started = Rng(1), game.chart, time.process_time()
    for _ in range(moves):
        if not (pieces := game.placements()):
            pieces = (game := gempin.new_game(chart)).placements()
        game.place(rng.choice(pieces))
    speed, game = moves / (time.process_time() - started), gempin.new_game(chart)
    for _ in range(2500):
        game.place(rng.choice(game.placements()))
        game.restart()
    return [f"{speed:,.0f}", f"{_seconds(lambda: [game.copy() for _ in range(100)]) * 10:.3f} ms"]


def _commands(count: int) -> dict[str, float]:
    """This is the wall time of each whole process."""
    charts = catalog.charts()[:: LARGE // count][:count]
    with tempfile.TemporaryDirectory() as name:
        own, answers = str(Path(name, "own")), Path(name, "answers.jsonl")
        catalog.init(own, "bench")
        catalog.add(own, charts)
        solved = map(json.loads, run("solve", own, "--json").output.splitlines())
        answers.write_text("".join(json.dumps({key: one[key] for key in ("code", "answer")}) + "\n" for one in solved))
        commands = {
            "check": [str(answers)],
            "convert": [own, "--to", "text"],
            "print": [own, "-o", str(Path(name, "book.pdf"))],
            "site": [str(Path(name, "site")), "--catalog", own],
            "catalog list": ["--catalog", own],
        }
        return {command: run(*command.split(), *arguments).seconds for command, arguments in commands.items()}


def _engines(name: str, size: int, moves: int) -> dict[str, float]:
    [chart] = gempin.generate(name, size, grade="easy", seed=1)
    game, cells = gempin.new_game(chart), all_cells(chart.shape)
    # Of each two, at least one takes effect.
    for turn in range(moves):
        game.play(("clear" if turn % 5 == 4 else "tap", cells[turn * 7 // 6 % len(cells)]))
        game.press("ArrowLeft" if turn % 2 else "ArrowRight")
        if turn % (size * size) == 0:
            game.restart()
    log = game.log[:moves]
    save = game.replay(chart, log).game.save()
    script = IN_NODE % (Path(gempin.__file__).parent / "web/npm/index.js").as_uri()
    node = subprocess.run(
        ["node", "--input-type=module", "-e", script], input=save.encode(), capture_output=True, check=True
    )
    js_moves, js_resume = json.loads(node.stdout)
    return {
        "A move in Python": _seconds(lambda: game.replay(chart, log)),
        "A resume in Python, for each move": _seconds(lambda: game.resume(save)),
        "A move in JavaScript": js_moves,
        "A resume in JavaScript, for each move": js_resume,
    }


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
