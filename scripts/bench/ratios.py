"""Our CPU time against the baseline's, on the same charts in the same run, on one worker."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import catalog
import gempin
import gyoku
import marker
from chartkit.games import KITS, kit_of
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from chartkit.symmetry import Symmetry
from gyoku.chart import number_places
from scripts.bench import baseline
from scripts.bench.baseline import is_unique

SEED = 1
GENERATED = (("gyoku", 6, 300, 1.5), ("marker", 7, 200, 2.5), ("gyoku", 12, 30, 10), ("marker", 12, 30, 10))
"""Game, size, charts to make, and the ratio to stay under."""
VERIFY_TARGETS = {"gyoku": 1, "marker": 1.5}
SOLVE_TARGET = 0.1
PROCESSES, PROCESS_TARGET = 15, 1

SLOWEST = (
    "m12x12_34cvk0d5wsnxz9pmkcth0zmsmgw1sjcct1yexr9c4877htg000000098g000j4104480300p000000001500030100000000080rv14",
    "m12x12_000zaw8p0hr5gkstd1r7hcqqtkf2m43e17q0dekg7xpd9x0j00e2010000004ar001918rhg0480000000g400000j0000040833mbn",
)
"""Generated charts that need many what-ifs."""
HARD_SEED = 2

THEMED: tuple[tuple[int, Symmetry | None, int, int], ...] = ((8, "half-turn", 20, 100), (20, None, 6, 40))
"""Size, symmetry, charts to make, and the ratio to stay under."""
FACTS_SIZE, FACTS_COUNT, FACTS_TARGET = 10, 20, 20

TURN = 10
"""Charts. The two sides take short turns, so that a busy moment on the machine hits both."""


def rows(rounds: int, share: float = 1) -> Iterator[list[str]]:
    """`share` below 1 takes fewer charts, for a quick look."""
    yield ["Work", "Charts", "Ours, ms a chart", "Baseline, ms a chart", "Ratio", "Target"]
    yield _whole_process(max(1, round(PROCESSES * share)))
    for game, kit in KITS.items():
        charts = catalog.charts(game)[:: round(1 / share)]
        name = f"{kit.title} catalog"
        yield _row(f"`solve`, {name}", partial(_passed, _solves, charts), rounds, SOLVE_TARGET)
        yield _row(f"`verify`, {name}", partial(_passed, gempin.verify, charts), rounds, VERIFY_TARGETS[game])
    for game, size, count, target in GENERATED:
        make = partial(gempin.generate, game, size, count=max(1, round(count * share)), seed=SEED)
        yield _row(f"`generate`, {size}×{size} {KITS[game].title}", make, rounds, target)
    hard = [*gempin.read(*SLOWEST), *gempin.generate("marker", 12, grade="hard", count=10, seed=HARD_SEED)]
    hard = hard[-max(1, round(len(hard) * share)) :]
    for name, work, target in (("first `next_step()`", _steps, 5), ("`explain`", gempin.explain, 100)):
        yield _row(f"{name}, hard 12×12 Unique Marker", partial(_passed, work, hard), rounds, target)
    for game, kit in KITS.items():
        for size, symmetry, count, target in THEMED:
            count = max(1, round(count * share))
            make = partial(gempin.generate, game, size, count=count, seed=SEED, symmetry=symmetry)
            yield _row(
                f"`generate`, {f'{symmetry} ' if symmetry else ''}{size}×{size} {kit.title}", make, rounds, target
            )
        whole = list(gempin.generate(game, FACTS_SIZE, count=max(1, round(FACTS_COUNT * share)), seed=SEED))
        name = f"facts, half-finished {FACTS_SIZE}×{FACTS_SIZE} {kit.title}"
        yield _row(name, partial(_passed, _has_facts, whole), rounds, FACTS_TARGET)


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
    return _figures("`gempin verify`, one 6×6 Gyokuseki, whole process", 1, own, base, PROCESS_TARGET)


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
    return kit_of(chart).game.replay(chart, []).game.next_step().kind == "step"


def _row(name: str, ours: Callable[[], Iterator[Puzzle]], rounds: int, target: float) -> list[str]:
    """The median round by ratio. `ours` yields each chart as it finishes the work on it."""
    list(_passed(is_unique, list(islice(ours(), 1))))  # Loads the libraries.
    count, own, base = sorted((_round(ours()) for _ in range(rounds)), key=lambda r: r[1] / r[2])[rounds // 2]
    return _figures(name, count, own, base, target)


def _figures(name: str, count: int, own: float, base: float, target: float) -> list[str]:
    times = [f"{1000 * seconds / count:.2f}" for seconds in (own, base)]
    return [name, str(count), *times, f"{own / base:.2f}", f"≤ {target}{'' if own / base <= target else ', missed'}"]


def _round(ours: Iterator[Puzzle]) -> tuple[int, float, float]:
    count, own, base = 0, 0.0, 0.0
    while True:
        started = time.process_time()
        charts = list(islice(ours, TURN))
        between = time.process_time()
        count += len(list(_passed(is_unique, charts)))
        own, base = own + between - started, base + time.process_time() - between
        if not charts:
            return count, own, base


def _passed(passes: Callable[[Puzzle], object], charts: Sequence[Puzzle]) -> Iterator[Puzzle]:
    for chart in charts:
        if not passes(chart):
            raise SystemExit(f"{chart.code} did not come out as unique, so the timing means nothing")
        yield chart


def _solves(chart: Puzzle) -> bool:
    found = gempin.solve(chart)
    return found.complete and len(found) == 1
