"""Large batches and large charts, measured on the real command."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

import catalog
import gempin
import gyoku
import marker
from chartkit.budget import Budget
from chartkit.generating.rng import Rng
from chartkit.grid import all_cells
from chartkit.puzzle import Puzzle
from gyoku.generating.boards import BoardProposal
from marker.chart import all_seams
from marker.generating.pin_sites import PinSites
from marker.generating.pins import PinProposal
from marker.generating.tiling import tile
from marker.search import MarkerCandidates

LARGE = (20, 20)
LARGE_TIMEOUT = 20

WEEK = (
    ("gyoku", 5, "easy", "mon tue wed"),
    ("gyoku", 6, "medium", "thu fri"),
    ("gyoku", 6, "hard", "sat sun"),
    ("marker", 6, "easy", "mon tue wed"),
    ("marker", 6, "medium", "thu fri"),
    ("marker", 7, "hard", "sat sun"),
)


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: str


def rows() -> Iterator[list[str]]:
    yield ["Work", "Measured"]
    with tempfile.TemporaryDirectory() as folder:
        files = {copies: Path(folder, f"{copies}.txt") for copies in (10, 100)}
        for copies, path in files.items():
            path.write_text("".join(f"{chart.code}\n" for chart in catalog.charts()) * copies)
        small, large = (run("verify", str(path), "--jobs", "1") for path in files.values())
        pooled = run("verify", str(files[100]), "--jobs", "2")
    yield ["`verify`, 34,000 charts against 3,400", _ratio(large, small, "the time")]
    yield ["`verify`, 34,000 charts, largest process", f"{max(large.megabytes, pooled.megabytes):.0f} MB"]
    yield ["`verify`, 34,000 charts, `--jobs 2`", _speed_up(large, pooled)]
    alone, pooled = (
        run(*["generate", "marker", "--size", "7", "--count", "3000", "--seed", "1", "--jobs"], jobs) for jobs in "12"
    )
    yield ["`generate`, 3,000 7×7 Unique Marker, `--jobs 2`", _speed_up(alone, pooled)]
    yield ["`catalog add`, 3,400 charts against 340", _adding()]
    yield from _collections()
    yield from calendar_rows()
    for name, chart in _large_charts():
        ran = run("verify", chart.code, "--json", "--timeout", str(LARGE_TIMEOUT))
        measured = f"{json.loads(ran.output)['verdict']}, {ran.seconds:.1f} s, {ran.megabytes:.0f} MB"
        yield [f"`verify --timeout {LARGE_TIMEOUT}`, 20×20 {name}", measured]


def _adding() -> str:
    charts = list(gempin.generate("gyoku", 6, count=3400, seed=1, jobs=None))
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (3400, 340):
            own, path = catalog.init(Path(folder, str(count)), "bench").folder, Path(folder, f"{count}.txt")
            path.write_text("".join(f"{chart.code}\n" for chart in charts[:count]))
            runs.append(run("catalog", "add", str(path), "--catalog", str(own), "--jobs", "1"))
            if len(catalog.Catalog(own)) != count:
                raise SystemExit("not every chart was added, so the timing means nothing")
    return _ratio(runs[0], runs[1], "the time")


def _collections() -> Iterator[list[str]]:
    composed, reported = [], []
    with tempfile.TemporaryDirectory() as folder:
        recipe, charts, page = (Path(folder, name) for name in ("recipe.toml", "charts.jsonl", "report.html"))
        for times in (10, 1):
            parts = (("gyoku", 204 * times), ("marker", 136 * times))
            recipe.write_text("".join(f'[[part]]\ngame = "{game}"\nsize = 6\ncount = {n}\n' for game, n in parts))
            composed.append(run("compose", str(recipe), "-o", str(charts)))
            reported.append(run("report", str(charts), "-o", str(page)))
            if len(charts.read_text().splitlines()) != 340 * times:
                raise SystemExit("not every chart was made, so the timing means nothing")
    for name, (large, small) in (("compose", composed), ("report -o", reported)):
        measured = f"{_ratio(large, small, 'the time')}, {large.megabytes:.0f} MB"
        yield [f"`{name}`, 3,400 6×6 charts against 340", measured]


def calendar_rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        recipe, own = Path(folder, "week.toml"), catalog.init(Path(folder, "own"), "bench").folder
        part = '[[part]]\ngame = "{}"\nsize = {}\ngrade = "{}"\ndays = {}\n'
        recipe.write_text("".join(part.format(game, size, grade, days.split()) for game, size, grade, days in WEEK))
        with (own / "catalog.toml").open("a") as settings:
            settings.write('[site]\nurl = "https://puzzles.example/"\n')
        composed, written = [], []
        for days in (365, 3650):
            last = f"today+{days}"
            composed.append(run("compose", str(recipe), "--into", str(own), "--dates", f"..{last}"))
            if len(catalog.Catalog(own)) != 2 * days:
                raise SystemExit("not every day was filled, so the timing means nothing")
            written.append(run("site", str(Path(folder, last)), "--catalog", str(own), "--date", last))
    for name, ran in zip(("a year of both games", "nine years more"), composed):
        yield [f"`compose --dates`, {name}", f"{ran.seconds:.0f} s, {ran.megabytes:.0f} MB"]
    one, ten = written
    yield ["`site`, ten years against one", f"{_ratio(ten, one, 'the time')}, {ten.megabytes:.0f} MB"]


def _large_charts() -> Iterator[tuple[str, Puzzle]]:
    rng = Rng(20)
    numbers = BoardProposal(20, rng, Budget()).numbers()
    yield "Gyokuseki, no numbers", gyoku.Chart.from_numbers([None] * 80)
    yield "Gyokuseki, a random board's numbers", gyoku.Chart.from_numbers(numbers)
    yield "Gyokuseki, 80 random numbers", gyoku.Chart.from_numbers([3 + rng.below(7) for _ in numbers])
    window = PinSites(MarkerCandidates(LARGE, []))
    while not (answer := tile(window, rng, Budget())):
        pass
    pins = PinProposal(window, answer, rng, Budget()).pins
    yield "Marker, no pins", marker.Chart(*LARGE)
    yield "Marker, a pin in each relic of a tiling", marker.Chart.from_pins(LARGE, [], pins)
    yield "Marker, 200 random seam pins", marker.Chart(*LARGE, seams=rng.shuffled(all_seams(LARGE))[:200])
    yield (
        "Marker, 99 pins for 100 relics",
        marker.Chart(*LARGE, pins=[c for c in all_cells(LARGE) if c[0] % 2 == c[1] % 2 == 0][1:]),
    )


def _ratio(first: Run, second: Run, what: str) -> str:
    return f"{first.seconds / second.seconds:.2f} times {what} ({first.seconds:.1f} s, {second.seconds:.1f} s)"


def _speed_up(alone: Run, pooled: Run) -> str:
    if alone.output != pooled.output:
        raise SystemExit("the output depends on --jobs")
    return _ratio(alone, pooled, "the speed")


def run(*arguments: str, exit_codes: Container[int] = (0, 1, 3)) -> Run:
    peak = 0
    with tempfile.TemporaryFile("w+") as output:
        started = time.monotonic()
        process = psutil.Popen([sys.executable, "-m", "gempin", *arguments], stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.01)
        seconds = time.monotonic() - started
        if process.returncode not in exit_codes:
            raise SystemExit(f"gempin {' '.join(arguments)} failed with exit code {process.returncode}")
        output.seek(0)
        return Run(seconds, peak / 1e6, output.read())
