"""The packed package, in an empty project outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile

import httpx2
import pytest
from playwright.sync_api import expect

import catalog
from gempin.web.assets import PACKAGE
from tests.support.browser import (
    at_first,
    cell,
    other_site,
    solve_by_hints,
    solve_by_keys,
    solve_by_pointer,
    solving_log,
)
from tests.support.helpers import GYOKU, MARKER, ROOT

MANUAL = (ROOT / "docs/engine.md").read_text(encoding="utf-8")
IN_NODE = f"""
import {{ Chart, Game }} from "gempin";
import "gempin/element";
import "gempin/hints";
const game = new Game(Chart.fromCode("{MARKER.code}"));
for (const move of {json.dumps(solving_log(MARKER))}) game.play(move);
console.log(Game.resume(game.save()).solved, typeof document);
"""
PAGE = """<!doctype html><script type="module" src="{script}"></script><gempin-chart code="{code}"></gempin-chart>
<script>addEventListener("gempin-solved", ({{ detail }}) => document.title = detail.code)</script>"""


def run(folder, *command):
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.mark.slow
def test_it_installs_type_checks_runs_in_node_and_plays_with_and_without_a_bundler(tmp_path, from_npm, visit):
    tools, project = from_npm(".bin"), tmp_path / "project"
    source = shutil.copytree(PACKAGE, tmp_path / "source", ignore=shutil.ignore_patterns("types", "*.tgz"))
    tarball = source / run(source, "npm", "pack", "--silent").strip()
    with tarfile.open(tarball) as packed:
        assert {name.rpartition(".")[2] for name in packed.getnames()} == {"js", "ts", "json", "md"}
    run(source, tools / "publint", "run", tarball, "--strict")
    run(source, tools / "attw", tarball, "--profile", "esm-only")

    project.mkdir()
    (project / "package.json").write_text('{"type": "module"}')
    run(project, "npm", "install", "--offline", "--no-audit", tarball)
    shutil.copy(ROOT / "tests/data/typed_program.ts", project)
    run(project, tools / "tsc", "--strict", "--noEmit", "--module", "nodenext", "typed_program.ts")
    (project / "engine.ts").write_text('import { Chart, Game } from "gempin"; new Game(Chart.fromCode("")).undo();')
    run(project, tools / "tsc", "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "engine.ts")
    for name in ("@types", "csstype"):
        (project / "node_modules" / name).symlink_to(from_npm(name))
    shutil.copy(ROOT / "tests/data/typed_page.tsx", project)
    run(project, tools / "tsc", "--strict", "--noEmit", "--module", "nodenext", "--jsx", "react-jsx", "typed_page.tsx")
    assert run(project, "node", "--input-type=module", "--eval", IN_NODE) == "true undefined\n"

    [example, _] = re.findall(r"(?s)```js\n(.*?)```", MANUAL)
    printed = re.findall(r"console.log.* // (.*)", example)
    assert run(project, "node", "--input-type=module", "--eval", example).splitlines() == printed

    (project / "main.js").write_text('import "gempin/element";')
    run(project, tools / "esbuild", "main.js", "--bundle", "--minify", "--format=esm", "--outfile=bundle.js")
    with other_site(project) as address:
        for script in ("node_modules/gempin/element.js", "bundle.js"):
            for chart in (GYOKU, MARKER):
                (project / (name := f"{chart.game}-{len(script)}.html")).write_text(
                    PAGE.format(script=script, code=chart.code)
                )
                page = visit(f"{address}/{name}", site=address)
                if script == "bundle.js":
                    page.get_by_role("grid").focus()
                    solve_by_keys(page, chart)
                else:
                    solve_by_pointer(page, chart, lambda place: place.click())
                expect(page).to_have_title(chart.code)
        (project / "manual.html").write_text("".join(re.findall(r"(?s)```html\n(.*?)```", MANUAL)))
        page = visit(f"{address}/manual.html", site=address)
        cell(page, (0, 0)).click()
        page.reload()
        expect(cell(page, (0, 0))).to_have_accessible_name("Row 1, column 1: gem")


@pytest.fixture
def example(tmp_path):
    """Starts the manual's server. With -S it has no package but Gempin's own, as after `pip install --no-deps`."""
    folder, started = shutil.copytree(ROOT / "docs/example", tmp_path / "example"), []
    shutil.copytree(PACKAGE, folder / "node_modules/gempin")

    def start(chart, *names):
        command, path = [sys.executable, "-S", "server.py", chart.code, *names], {"PYTHONPATH": str(ROOT)}
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        started.append(subprocess.Popen(command, cwd=folder, env=os.environ | path, **output))
        return [started[-1].stdout.readline().split()[-1] for _ in names]

    yield start
    for server in started:
        server.kill()
        server.communicate()


def test_the_manuals_example_gives_hints_and_checks_a_finish(example, visit):
    [link] = example(catalog.load("gyoku-5x5-049"), "first")
    page = visit(link, wait_for=".board")
    page.get_by_role("grid").focus()
    page.route("**/finish", at_first(1, lambda route: route.abort()))
    assert "Lines that share their gems" in " ".join(solve_by_hints(page))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#result")).to_contain_text("first solved it with help")


def test_the_manuals_example_believes_only_its_own_accounts_and_replays(example):
    def post(link, path, log):
        address, token = link.split("#")
        reply = httpx2.post(address + path, json=log, headers={"Authorization": f"Bearer {token}"}, trust_env=False)
        return reply.json().get("result") if reply.is_success else reply.status_code

    (first, second), log = example(MARKER, "first", "second"), solving_log(MARKER)
    assert [post(f"{first}x", "finish", log), post(first, "finish", [["undo", 1]])] == [401, 400]
    assert post(first, "finish", log[:-1]) == "first has not solved it yet."
    post(second, "hint", [])
    assert post(first, "finish", log).startswith("first solved it unaided")
    assert post(second, "finish", log).startswith("second solved it with help")
