"""Hints on a static site: the Python engine in Pyodide."""

import json
import shutil
import zipfile
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

import catalog
import gempin
from chartkit.errors import RequestError
from tests.support.browser import cell, click, marks, message, other_site, press, solve_by_hints

HARD = ["gyoku-5x5-056", "marker-6x6-038"]
SPY = """
  exchanges = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (sent) {
    this.addEventListener("message", ({ data }) => {
      if (data.hint && data.id === sent.id) exchanges.push([JSON.parse(sent.attempt), data.hint]);
    });
    postMessage.call(this, sent);
  };
"""


@pytest.fixture
def own(tmp_path):
    made = catalog.init(tmp_path / "catalog", "moss")
    catalog.add(made.folder, map(catalog.load, HARD))
    return made.folder


@pytest.fixture
def written(tmp_path, own, from_npm):
    gempin.site(folder := tmp_path / "host" / "some" / "path", catalog=own, pyodide=from_npm("pyodide"), jobs=1)
    return folder


@pytest.mark.slow
def test_under_a_sub_path_they_solve_a_hard_chart_of_each_game_and_are_the_servers(written, visit, site, tmp_path):
    with other_site(tmp_path / "host") as address:
        page, asked = visit(f"{address}/some/path/", SPY), []
        page.context.on("request", lambda request: asked.append(request.url))
        for chart in map(catalog.load, HARD):
            page.goto(f"{address}/some/path/#{chart.code}")
            expect(page.get_by_role("gridcell")).to_have_count(chart.shape[0] * chart.shape[1])
            if chart.game == "gyoku":
                assert "/hints/" not in page.evaluate("performance.getEntries().map(({ name }) => name).join()")
            solve_by_hints(page)
            expect(page.get_by_role("dialog")).to_contain_text("This time is local-only")
        exchanges = page.evaluate("exchanges")
        bad = "document.querySelector('gempin-chart').hints({ code: 'x', log: [] }).catch(String)"
        assert page.evaluate(bad) == "Error: 'x' is not a chart's code"
    assert sum(url.endswith(".wasm") for url in asked) == 1
    assert {"gem-groups", "what-if"} <= {hint["step"]["technique"] for _, hint in exchanges}
    with httpx2.Client(trust_env=False) as client:
        for attempt, hint in exchanges:
            assert client.post(f"{site}api/step", json={"player": "p" * 16, **attempt}).json() == hint


def test_loading_can_be_cancelled_or_fail_and_costs_nothing(written, visit, tmp_path):
    [wasm], listed = written.glob("hints/*.wasm"), written / "hints/files.json"
    whole, reasons = listed.read_text(), "document.querySelector('gempin-chart').game.localReasons"
    with other_site(tmp_path / "host") as address:
        page = visit(f"{address}/some/path/#{catalog.load(HARD[0]).code}")
        page.context.route("**/*.wasm", lambda _: None)
        with page.expect_worker() as started:
            click(page, "Hint")
        expect(page.get_by_role("progressbar")).to_be_visible()
        cell(page, (0, 0)).click()
        assert marks(page)[0] == "*"
        with started.value.expect_event("close"):
            click(page, "Cancel")
        page.context.unroute_all(behavior="ignoreErrors")
        for damage, cause in (
            (lambda: wasm.write_bytes(bytes(wasm.stat().st_size)), "WebAssembly"),
            (lambda: wasm.write_text("<h1>Not found</h1>"), "pyodide.asm.wasm is damaged"),
            (wasm.unlink, "pyodide.asm.wasm gave status 404"),
            (next(written.glob("hints/*worker.js")).unlink, "worker.js did not start"),
            (lambda: listed.write_text(whole.replace('"version": 1', '"version": 2')), "another version"),
            (listed.unlink, "there is no files.json"),
        ):
            damage()
            page.context.route("**/never", lambda _: None)  # While any route is set, the browser caches nothing.
            press(page, "h")
            message(page).to_contain_text(cause)
            message(page).to_contain_text("could not be loaded. That costs you nothing")
        assert page.evaluate(reasons) == []


def test_the_files_hold_no_chart_and_go_when_they_are_not_asked_for(written, own, tmp_path, from_npm):
    [engine] = written.glob("hints/*engine.zip")
    names = zipfile.ZipFile(engine).namelist()
    assert {(Path(name).parts[0], Path(name).suffix) for name in names} == {
        (package, ".py") for package in ("chartkit", "gyoku", "marker")
    }
    before, notes = {path: path.stat().st_mtime_ns for path in written.rglob("*")}, []
    gempin.site(written, catalog=own, pyodide=from_npm("pyodide"), jobs=1)
    assert before == {path: path.stat().st_mtime_ns for path in written.rglob("*")}

    partial = shutil.copytree(from_npm("pyodide"), tmp_path / "partial", ignore=shutil.ignore_patterns("*.wasm"))
    with pytest.raises(RequestError, match=r"has no pyodide\.asm\.wasm; give the folder node_modules/pyodide"):
        gempin.site(written, catalog=own, pyodide=partial)
    gempin.site(written, catalog=own, jobs=1, on_note=notes.append)
    assert notes == ["the site had hints, and now has none; give `pyodide` each time to keep them"]
    assert not (written / "hints").exists()
    assert "ownHints" not in json.loads((written / "charts.json").read_text())
