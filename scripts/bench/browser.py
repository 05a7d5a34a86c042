"""The JavaScript package as a visitor meets it: its size, and hints from Pyodide against those from the server."""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import catalog
from chartkit.games import kit_of
from gempin.web.assets import PACKAGE
from gempin.web.atlas.site_folder import hint_files

NODE_MODULES = Path(sys.prefix) / "node_modules"
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
HARD = ("gyoku-6x6-060", "marker-7x7-040")
VISITS = 3

TIME_HINT = """async (attempt) => {
  window.provider ??= (await import("/npm/hints.js")).pyodideHints("/hints");
  const started = performance.now();
  const hint = await provider(attempt);
  return [performance.now() - started, hint];
}"""


def can_run() -> bool:
    return bool(CHROMIUM) and (NODE_MODULES / "pyodide").exists()


def rows() -> Iterator[list[str]]:
    yield ["In the browser", "Measured"]
    yield from size_rows()
    with tempfile.TemporaryDirectory() as folder:
        files = hint_files(NODE_MODULES / "pyodide")
        Path(folder, "hints").mkdir()
        shutil.copytree(PACKAGE, Path(folder, "npm"))
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        yield ["A site's `hints`", f"{_size(b''.join(files.values())) / 1000:.1f} MB with gzip"]
        visits = [_visit(Path(folder)) for _ in range(VISITS)]
    yield ["The first hint from Pyodide", f"{median(pairs[0][0] for pairs in visits) / 1000:.1f} s"]
    later = sorted((pairs[1:] for pairs in visits), key=_ratio)[VISITS // 2]
    own, served = zip(*later)
    times = f"{sum(own) / len(own):.0f} ms, {sum(served) / len(served):.0f} ms"
    yield [f"{len(later)} later hints, against the server's", f"{_ratio(later):.2f} times the time ({times})"]
    yield ["The slowest of those", f"{max(own):.0f} ms"]


def size_rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        bundle, inputs = Path(folder, "bundle.js"), Path(folder, "inputs.json")
        options = ["--bundle", "--minify", "--format=esm", f"--outfile={bundle}", f"--metafile={inputs}"]
        command = [str(NODE_MODULES / ".bin" / "esbuild"), "element.js", *options]
        subprocess.run(command, cwd=PACKAGE, check=True, capture_output=True)
        yield ["The element, bundled and minified", f"{_size(bundle.read_bytes()):.1f} KB with gzip"]
        sizes = [_size((PACKAGE / name).read_bytes()) for name in json.loads(inputs.read_bytes())["inputs"]]
        yield [f"The element as it is written, in {len(sizes)} files", f"{sum(sizes):.1f} KB with gzip"]


def _size(content: bytes) -> float:
    return len(gzip.compress(content)) / 1000


def _ratio(pairs: Sequence[tuple[float, float]]) -> float:
    return sum(own for own, _ in pairs) / sum(served for _, served in pairs)


def _visit(folder: Path) -> list[tuple[float, float]]:
    """With a new browser and a new server: the milliseconds that each takes for each hint of two solves."""
    from playwright.sync_api import sync_playwright

    static = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", str(folder)]
    served = ["-m", "gempin", "serve", *HARD, "--catalog", "published", "--port", "0"]
    with _started(static) as site, _started(served) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto(f"http://{site}/")
        pairs = []
        for attempt in _attempts():
            (own, hint), (theirs, reply) = page.evaluate(TIME_HINT, attempt), _ask(server, attempt)
            if hint != reply:
                raise SystemExit("the hints differ, so the timing means nothing")
            pairs.append((own, theirs))
    return pairs


@contextmanager
def _started(arguments: list[str]) -> Iterator[str]:
    """Gives the server's host and port."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield (server.stdout.readline() if server.stdout else b"").decode().split("/")[2]
        finally:
            server.terminate()


def _ask(server: str, attempt: dict[str, object]) -> tuple[float, object]:
    body = json.dumps({"player": "p" * 16, **attempt})
    while True:
        with closing(HTTPConnection(server)) as connection:
            started = time.perf_counter()
            connection.request("POST", "/api/step", body, {"Content-Type": "application/json"})
            if (reply := connection.getresponse()).status != HTTPStatus.TOO_MANY_REQUESTS:
                hint = json.load(reply)
                return 1000 * (time.perf_counter() - started), hint
        time.sleep(1)


def _attempts() -> Iterator[dict[str, object]]:
    for chart in map(catalog.load, HARD):
        game = kit_of(chart).game.replay(chart, []).game
        while not game.solved:
            yield json.loads(json.dumps({"code": chart.code, "log": game.log}))
            game.follow(game.next_step())
