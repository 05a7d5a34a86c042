"""The workbench as a designer meets it: a chart is drawn clue by clue, and each edit waits for its facts."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

import gempin
import marker
from chartkit.games import KITS
from chartkit.puzzle import Puzzle
from scripts.bench.baseline import is_unique

SIZE, CHARTS, SEED = 8, 10, 1


def rows(share: float = 1) -> Iterator[list[str]]:
    yield ["From an edit to its facts", "Edits", "Median, ms", "Slowest, ms", "Median to baseline"]
    command = [sys.executable, "-m", "gempin", "edit", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().strip() if server.stdout else ""
            for game, kit in KITS.items():
                waits, baselines = [], []
                for chart in gempin.generate(game, SIZE, count=max(1, round(CHARTS * share)), seed=SEED):
                    waits += [_wait_for_facts(address, text) for text in _on_the_way_to(chart)]
                    started = time.perf_counter()
                    is_unique(chart)
                    baselines.append(time.perf_counter() - started)
                usual = median(waits)
                figures = [f"{1000 * usual:.0f}", f"{1000 * max(waits):.0f}", f"{usual / median(baselines):.1f}"]
                yield [f"{SIZE}×{SIZE} {kit.title}", str(len(waits)), *figures]
        finally:
            server.terminate()


def _on_the_way_to(chart: Puzzle) -> Iterator[str]:
    """From a board full of ?, one clue at a time, and last the chart itself."""
    edits = KITS[chart.game].edits
    clues, later = dict(edits.clues(chart)), [removal.rest for removal in edits.removals(chart)]
    sites = [next(site for site in clues if site not in rest) for rest in later]
    for placed in range(1, len(sites)):
        so_far = edits.with_clues(chart, {site: clue for site, clue in clues.items() if site not in sites[placed:]})
        yield gempin.convert(so_far, "text").replace("." if isinstance(chart, marker.Chart) else "-", "?")
    yield gempin.convert(chart, "text")


def _wait_for_facts(address: str, text: str) -> float:
    """Seconds until all the facts have come back. The rest of the work is then cancelled, as by a next edit."""
    parts = urlsplit(address)
    headers = {"Origin": f"http://{parts.netloc}", "Content-Type": "application/json"}
    started = time.perf_counter()
    with closing(HTTPConnection(parts.netloc)) as connection:
        connection.request("POST", f"{parts.path}api/analysis", json.dumps({"text": text}), headers)
        if not any(json.loads(line).get("factsComplete") for line in connection.getresponse()):
            raise SystemExit(f"no facts came for this drawing, so the timing means nothing:\n{text}")
        return time.perf_counter() - started
