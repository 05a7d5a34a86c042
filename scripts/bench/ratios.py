"""Our CPU time against the baseline's, on the same charts in the same run, on one worker."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import catalog
import gempin
import gyoku
import marker
from chartkit.games import KITS
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from chartkit.solving.candidates import FAIR_GRADES
from gyoku.chart import number_places
from gyoku.search import struck_in_line
from marker.generating.windows import OUTLINES
from scripts.bench import baseline
from scripts.bench.baseline import is_unique

SEED = 1
GENERATED: tuple[tuple[str, int, int, dict[str, Any]], ...] = (
    ("gyoku", 6, 300, {}),
    ("marker", 7, 200, {}),
    ("gyoku", 6, 60, {"grade": "hard"}),
    ("marker", 7, 60, {"grade": "hard"}),
    ("gyoku", 8, 20, {"grade": "hard", "clues": "sparse"}),
    *((game, 8, 20, {"symmetry": "half-turn"}) for game in KITS),
    *((game, 12, 20, {}) for game in KITS),
    ("marker", 12, 20, {"grade": "hard"}),
    ("marker", 9, 20, {}),
    *(("marker", 9, 20, {"shape": name}) for name in OUTLINES),
    ("marker", 7, 3, {"break_in": "odd-area"}),
    ("gyoku", 6, 3, {"break_in": "circle-count"}),
    *((game, 20, 5, {"grade": grade}) for game in KITS for grade in FAIR_GRADES),
)
"""Game, size, charts to make, and options."""
THREE_SEEDS = 1, 2, 3
"""For the hard rows and the large ones, which vary much by seed. Each seed makes that many charts."""
PROCESSES = 15

SLOGS = (
    "m12x12_0gqhtwtm7eynqz3tt6dka0ae1qypaap410dby94nkvgqqg01c9841009b2110j400008g008g00400000001000000008m002g0pcwa",
    "m12x12_0jk75k6pxmafb2q5c34sdgrthpxrfjxtzaxwgv1vybr3ys000000200030c28m1000660g00g2g000am0000000000000001g00kan6",
    "m12x12_1j6r58mszce0k917tjt0x8chtzkjdmz67x75hwg44sj20hgn0000880000200c00000402100000g400401s000400000200280nges",
    "g8_00dq53kw0nt7k36gcn024xcpy",
)
"""Hard charts that need a dozen what-ifs or more. The first two nest them."""
MORE_SLOGS = Path(__file__).with_name("slogs.txt")

COMPOSED = (("gyoku", 60), ("marker", 40))
"""At 6×6, from easy to hard."""

FACTS_SIZE, FACTS_COUNT = 10, 20

TURN = 10
"""Charts. The two sides take short turns, so that a busy moment on the machine hits both."""


class Times(NamedTuple):
    """In seconds, for each chart."""

    ours: list[float]
    baseline: list[float]

    @property
    def ratio(self) -> float:
        return sum(self.ours) / sum(self.baseline)


def rows(rounds: int, share: float = 1) -> Iterator[list[str]]:
    """`share` below 1 takes fewer charts, for a quick look."""

    def fewer(count: int) -> int:
        return max(1, round(count * share))

    yield ["Work", "Charts", "Ours, ms a chart", "Baseline, ms a chart", "Ratio", "Slowest chart, ms", "Its ratio"]
    yield _whole_process(fewer(PROCESSES))
    for game, kit in KITS.items():
        charts = catalog.charts(game)[:: round(1 / share)]
        yield _row(f"`solve`, {kit.title} catalog", partial(_passed, _solves, charts), rounds)
        yield _row(f"`verify`, {kit.title} catalog", partial(_passed, gempin.verify, charts), rounds)
    published = catalog.charts()[:: round(1 / share)]
    yield _row("`score`, both catalogs", partial(_passed, gempin.score, published), rounds)
    yield _row("`explain`, both catalogs", partial(_passed, gempin.explain, published), rounds)
    for game, size, count, options in GENERATED:
        varies = size == 12 or (size < 12 and options.get("grade") == "hard")
        make = partial(_generated, game, size, fewer(count), THREE_SEEDS if varies else [SEED], options)
        yield _row(" ".join(["`generate`,", *options.values(), f"{size}×{size}", KITS[game].title]), make, rounds)
    recipe = {"seed": SEED, "part": [{"game": game, "size": 6, "count": fewer(count)} for game, count in COMPOSED]}
    yield _in_one_go(_row("`compose`, 6×6 of both games", partial(gempin.compose, recipe), rounds))
    season = list(gempin.compose(recipe))
    del season[len(season) * 3 // 4]
    yield _in_one_go(_row("`compose --keep`, all of those but one", partial(_kept, recipe, season), rounds))
    yield _in_one_go(_report_against_explain(published, rounds))
    slogs = list(gempin.read(*SLOGS))[-fewer(len(SLOGS)) :]
    yield _row("first `next_step()`, slogs", partial(_passed, _steps, slogs), rounds)
    yield _row("`explain`, slogs", partial(_passed, gempin.explain, slogs), rounds)
    more = list(gempin.read(MORE_SLOGS))
    yield _row("`explain`, more slogs", partial(_passed, gempin.explain, more[: fewer(len(more))]), rounds)
    for game, kit in KITS.items():
        whole = list(gempin.generate(game, FACTS_SIZE, count=fewer(FACTS_COUNT), seed=SEED))
        name = f"facts, half-finished {FACTS_SIZE}×{FACTS_SIZE} {kit.title}"
        yield _row(name, partial(_passed, _has_facts, whole), rounds)


def _generated(game: str, size: int, count: int, seeds: Sequence[int], options: dict[str, Any]) -> Iterator[Puzzle]:
    for seed in seeds:
        yield from gempin.generate(game, size, count=count, seed=seed, **options)


def _kept(recipe: dict[str, Any], charts: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """The call itself proves the kept charts, so it must come after the clock has started."""
    yield from gempin.compose(recipe, keep=charts)


def _whole_process(runs: int) -> list[str]:
    """Wall time, from start to exit. The median pair of runs counts."""
    chart = catalog.load("gyoku-6x6-030")
    commands = (["-m", "gempin", "verify", chart.code], [baseline.__file__, gempin.convert(chart, "json")])

    def seconds(arguments: Sequence[str]) -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - started

    pairs = sorted(([*map(seconds, commands)] for _ in range(runs)), key=lambda pair: pair[0] / pair[1])
    own, base = pairs[runs // 2]
    return _figures("`gempin verify`, one 6×6 Gyokuseki, whole process", Times([own], [base]))


def _report_against_explain(charts: Sequence[Puzzle], rounds: int) -> list[str]:
    def one_round() -> Times:
        times = Times([], [])
        for at in range(0, len(charts), 5 * TURN):
            some = charts[at : at + 5 * TURN]
            started = time.process_time()
            if not gempin.report(some):
                raise SystemExit("a chart of the report did not pass, so the timing means nothing")
            times.ours.extend([(time.process_time() - started) / len(some)] * len(some))
            list(_timed(_passed(gempin.explain, some), times.baseline))
        return times

    return _figures("`report`, both catalogs, with `explain` as the baseline", _median_round(one_round, rounds))


def _in_one_go(row: list[str]) -> list[str]:
    """Work that is done on many charts at once has no slowest chart."""
    return [*row[:-2], "", ""]


def _has_facts(chart: Puzzle) -> bool:
    return gempin.inspect(_half_finished(chart)).facts_complete


def _half_finished(chart: Puzzle) -> Sketch:
    """With a ? for each place in the lower half."""
    middle = chart.shape[0] // 2
    if isinstance(chart, gyoku.Chart):
        places = number_places(chart.size)
        numbers = [number if row < middle else None for (row, _), number in zip(places, chart.numbers)]
        return Sketch(gyoku.Chart.from_numbers(numbers), frozenset(place for place in places if place[0] >= middle))
    assert isinstance(chart, marker.Chart)
    final = marker.Chart.from_pins(chart.shape, chart.sealed, [pin for pin in chart.all_pins if pin[-1][0] < middle])
    return Sketch(final, frozenset(pane for pane in chart.open_panes if pane[0] >= middle))


def _steps(chart: Puzzle) -> bool:
    return gempin.new_game(chart).next_step().kind == "step"


def _row(name: str, ours: Callable[[], Iterator[Puzzle]], rounds: int) -> list[str]:
    """`ours` yields each chart as it finishes the work on it."""
    is_unique(catalog.load("gyoku-4x4-001"))  # Loads the libraries.
    return _figures(name, _median_round(lambda: _round(ours()), rounds))


def _median_round(one_round: Callable[[], Times], rounds: int) -> Times:
    results = []
    for _ in range(rounds):
        # Or a round would find the answers of the one before it.
        struck_in_line.cache_clear()
        results.append(one_round())
    return sorted(results, key=lambda times: times.ratio)[rounds // 2]


def _figures(name: str, times: Times) -> list[str]:
    count = len(times.ours)
    own, base = max(zip(*times))
    means = [f"{1000 * sum(side) / count:.1f}" for side in times]
    return [name, str(count), *means, f"{times.ratio:.2f}", f"{1000 * own:.0f}", f"{own / base:.1f}"]


def _round(ours: Iterator[Puzzle]) -> Times:
    times = Times([], [])
    while charts := list(_timed(islice(ours, TURN), times.ours)):
        list(_timed(_passed(is_unique, charts), times.baseline))
    return times


def _timed(charts: Iterator[Puzzle], seconds: list[float]) -> Iterator[Puzzle]:
    """Adds the CPU time that each chart took to `seconds`."""
    started = time.process_time()
    for chart in charts:
        seconds.append(time.process_time() - started)
        yield chart
        started = time.process_time()


def _passed(passes: Callable[[Puzzle], object], charts: Sequence[Puzzle]) -> Iterator[Puzzle]:
    for chart in charts:
        if not passes(chart):
            raise SystemExit(f"{chart.code} did not come out as unique, so the timing means nothing")
        yield chart


def _solves(chart: Puzzle) -> bool:
    found = gempin.solve(chart)
    return found.complete and len(found) == 1
