"""Every public function may run in several threads at once, and leaves the process as it found it."""

import gc
import inspect
import logging
import os
import signal
import sqlite3
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib import import_module
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest
from starlette.testclient import TestClient

import catalog
import gempin
import gyoku
import marker
from proofs.cpsat import CpSolver
from tests.support.helpers import AMBIGUOUS, GYOKU, GYOKU_SOLUTION, MARKER, MARKER_SOLUTION, ROOT, git, python

THREADS = 6


def printed(folder):
    gempin.print_charts([GYOKU, MARKER], folder / "a.pdf", each=folder, format="png", dpi=60, title="Zoë")
    return [path.read_bytes() for path in sorted(folder.iterdir())]


def walked(folder):
    gempin.walkthrough(gempin.explain(MARKER), folder / "a.pdf")
    return (folder / "a.pdf").read_bytes()


def catalogued(folder):
    catalog.init(folder, "moss")
    [added] = catalog.add(folder, [GYOKU])
    new = catalog.replace(folder, added.id, MARKER)
    catalog.restore(folder, added.id)
    catalog.retire(folder, new.id)
    catalog.release(folder, added.id)
    catalog.restore(folder, new.id)
    catalog.schedule(folder, new.id, "2127-01-31")
    [spare] = catalog.add(folder, [catalog.load("gyoku-4x4-001")])
    catalog.swap(folder, new.id, spare.id)
    return bool(catalog.verify(folder)), catalog.calendar(folder), (folder / "charts.jsonl").read_text()


def rebased(folder):
    catalog.init(folder, "moss")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(folder, *arguments)
    catalog.add(folder, [GYOKU])
    return catalog.diff(folder, "HEAD"), catalog.rebase(folder, "HEAD"), (folder / "charts.jsonl").read_text()


def reported(folder):
    return gempin.report([GYOKU], folder / "a.html"), (folder / "a.html").read_bytes()


def published(folder):
    catalog.init(folder / "own", "moss")
    catalog.add(folder / "own", [GYOKU])
    return gempin.site(folder / "site", catalog=folder / "own"), (folder / "site" / "charts.json").read_bytes()


def recorded(folder):
    with closing(sqlite3.connect(path := folder / "records.sqlite3")) as db:
        db.executescript((ROOT / "tests/data/stored/records-v1.sql").read_text())
    [record] = gempin.records(records=path)
    return record, gempin.remove_records([record.number], records=path), gempin.records(records=path)


def mounted(_):
    with TestClient(gempin.app(GYOKU)) as client:
        return client.get("/charts.json").content


def served(function, **options):
    addresses = Queue()
    options |= {"port": 0, "on_ready": addresses.put}
    Thread(target=function, args=[GYOKU], kwargs=options, daemon=True).start()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(addresses.get(timeout=60)) as reply:
        return reply.read()


def not_played(_):
    with pytest.raises(gempin.RequestError) as raised:
        gempin.play()
    return str(raised.value)


CALLS = {
    "check": lambda _: gempin.check(GYOKU, "\n".join(GYOKU_SOLUTION)),
    "convert": lambda _: gempin.convert(MARKER, "penpa", answer_check=True),
    "explain": lambda _: gempin.explain(catalog.load("marker-5x5-040")),
    "generate": lambda _: list(gempin.generate("marker", 5, count=3, seed=1)),
    "inspect": lambda _: gempin.inspect(AMBIGUOUS),
    "parse": lambda _: gempin.parse(f"// é\n{MARKER.code}".encode("cp1252")),
    "parse_sketch": lambda _: gempin.parse_sketch("marker\no ?\n? ?"),
    "read": lambda _: list(gempin.read("published")),
    "recheck": lambda _: gempin.recheck(MARKER, gempin.verify(MARKER, certificate=True).certificate),
    "new_game resume picture": lambda _: gempin.picture(gempin.resume(gempin.new_game(MARKER).save()), "png"),
    "play": not_played,
    "score": lambda _: gempin.score(MARKER),
    "solve": lambda _: gempin.solve(AMBIGUOUS),
    "verify": lambda _: [gempin.verify(chart) for chart in catalog.charts()[::30]],
    "is_solution": lambda _: gyoku.is_solution(GYOKU, GYOKU_SOLUTION) and marker.is_solution(MARKER, MARKER_SOLUTION),
    "load charts": lambda _: (catalog.load("gyoku-4x4-001"), catalog.charts("marker")),
    "init add replace restore retire release schedule swap calendar": catalogued,
    "print_charts": printed,
    "walkthrough": walked,
    "edit": lambda _: served(gempin.edit, browser=False),
    "serve": lambda _: served(gempin.serve),
    "app": mounted,
    "site": published,
    "records remove_records": recorded,
    "compose": lambda _: list(
        gempin.compose({"part": [{"game": "gyoku", "size": 4, "count": 2, "grade": "easy"}]}, seed=1)
    ),
    "report": reported,
    "diff rebase": rebased,
}


def process_state():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    return gc.isenabled(), gc.get_threshold(), handlers, os.getcwd(), dict(os.environ), logging.root.level


def run_in_threads(name, folder):
    def call(number):
        (own := Path(folder, str(number))).mkdir()
        return CALLS[name](own)

    sys.setswitchinterval(1e-4)
    own_log = logging.getLogger("caller")
    own_log.addHandler(logging.FileHandler(Path(folder, "log"), "w"))
    before = process_state()
    with ThreadPoolExecutor(THREADS) as threads:
        results = list(threads.map(call, range(THREADS + 2)))
    assert process_state() == before
    own_log.warning("still open")
    assert Path(folder, "log").read_text() == "still open\n"
    assert results == [call("alone")] * len(results)


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.slow
def test_a_function_gives_the_same_in_several_threads(name, tmp_path):
    """In a new process, since a fault may crash it, and the first calls are those that load the libraries."""
    ran = python(f"from {__name__} import run_in_threads; run_in_threads({name!r}, {str(tmp_path)!r})", cwd=ROOT)
    assert (ran.returncode, ran.stderr) == (0, "")


def test_no_public_function_is_left_out():
    packages = map(import_module, ["chartkit", "gyoku", "marker", "proofs", "catalog", "gempin"])
    functions = {name for each in packages for name in each.__all__ if inspect.isfunction(getattr(each, name))}
    assert functions == {name for names in CALLS for name in names.split()}


def test_threads_that_add_to_one_catalog_take_turns(tmp_path):
    catalog.init(tmp_path, "moss")
    with ThreadPoolExecutor(THREADS) as threads:
        added = list(threads.map(lambda chart: catalog.add(tmp_path, [chart])[0], catalog.charts("gyoku", 5)[:12]))
    assert {each.id: each.chart for each in added} == {chart.id: chart for chart in catalog.Catalog(tmp_path)}
    assert len({each.id for each in added}) == 12


def test_a_proof_leaves_the_garbage_collector_on(monkeypatch):
    seen, real = [], CpSolver.accepts
    monkeypatch.setattr(CpSolver, "accepts", lambda self, true: seen.append(gc.isenabled()) or real(self, true))
    assert (gempin.verify(GYOKU).verdict, seen) == ("unique", [True])
