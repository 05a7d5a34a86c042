"""Our CPU time against the baseline's, on the same charts in the same run, on one worker."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import catalog
import gempin
from catalog.kits import KITS, kit_of
from chartkit.puzzle import Puzzle
from scripts.bench.baseline import is_unique

SEED = 1
GENERATED = (("gyoku", 6, 300, 4), ("marker", 7, 200, 4), ("gyoku", 12, 30, 100), ("marker", 12, 30, 100))
"""Game, size, charts to make, and the ratio to stay under."""
VERIFY_TARGETS = {"gyoku": 1.5, "marker": 2}
SOLVE_TARGET = 0.1

SLOWEST = (
    "m12x12_34cvk0d5wsnxz9pmkcth0zmsmgw1sjcct1yexr9c4877htg000000098g000j4104480300p000000001500030100000000080rv14",
    "m12x12_000zaw8p0hr5gkstd1r7hcqqtkf2m43e17q0dekg7xpd9x0j00e2010000004ar001918rhg0480000000g400000j0000040833mbn",
)
"""Generated charts that need many what-ifs."""
HARD_SEED = 2

TURN = 10
"""Charts. The two sides take short turns, so that a busy moment on the machine hits both."""


def rows(rounds: int, share: float = 1) -> Iterator[list[str]]:
    """`share` below 1 takes fewer charts, for a quick look."""
    yield ["Work", "Charts", "Ours, ms a chart", "Baseline, ms a chart", "Ratio", "Target"]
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


def _steps(chart: Puzzle) -> bool:
    return kit_of(chart).game.replay(chart, []).game.next_step().kind == "step"


def _row(name: str, ours: Callable[[], Iterator[Puzzle]], rounds: int, target: float) -> list[str]:
    """The median round by ratio. `ours` yields each chart as it finishes the work on it."""
    list(_passed(is_unique, list(islice(ours(), 1))))  # Loads the libraries.
    count, own, base = sorted((_round(ours()) for _ in range(rounds)), key=lambda r: r[1] / r[2])[rounds // 2]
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
