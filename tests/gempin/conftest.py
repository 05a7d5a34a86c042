"""A browser and Node.js, for the JavaScript package, the atlas, the walkthroughs and the workbench."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NODE_MODULES = Path(sys.prefix) / "node_modules"
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
# This replaces Playwright's list, which would let a frame share its storage with its own site, as no browser does.
FEATURES = "--disable-features=HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding"
IMPORT_ASSET = 'importAsset = (name) => import(new URL(`../../${name}`, document.querySelector("script[src]").src))'


def missing(what):
    (pytest.fail if os.environ.get("GEMPIN_NEEDS_BROWSER") else pytest.skip)(what)


@pytest.fixture(scope="session")
def from_npm():
    """Gives the place of something that `.ci/npm` installs."""

    def find(name):
        return NODE_MODULES / name if (NODE_MODULES / name).exists() else missing(f"{name} is not here; run .ci/npm")

    return find


@pytest.fixture(scope="session")
def in_node():
    """Calls a function of tests/support/engine.mjs on each of some JSON values."""
    if not shutil.which("node"):
        missing("there is no Node.js on the PATH")

    def call(function, values):
        command = ["node", Path(__file__).parent.parent / "support" / "engine.mjs", function]
        ran = subprocess.run(command, input=json.dumps(values).encode(), capture_output=True, timeout=120)
        assert ran.returncode == 0, ran.stderr.decode()
        return json.loads(ran.stdout)

    return call


@pytest.fixture(scope="session")
def browser():
    # The first opens a page several times as fast, since it builds no window round it.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("there is no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, FEATURES])


@pytest.fixture
def caching_browser(browser):
    """One that keeps pages for its Back button, as a user's does. Playwright would turn that off."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    options = {"args": [*QUIET, FEATURES], "ignore_default_args": ["--disable-back-forward-cache"]}
    whole = browser.browser_type.launch(executable_path=path or missing("there is no Chromium on the PATH"), **options)
    yield whole
    whole.close()


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. The test fails on any script error or request to another site."""
    contexts, troubles = [], []

    def open_page(url, script=None, site=None, wait_for=".board, .atlas, .reading, .fault", **options):
        # Most of a test's time would go to painting pixels that nobody looks at.
        usual = {"reduced_motion": "reduce", "viewport": {"width": 1100, "height": 800}, "device_scale_factor": 0.25}
        context = browser.new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        site = site or url.split("#")[0]
        context.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(site) or troubles.append(request.url),
        )
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and troubles.append(message.text))
        context.add_init_script(IMPORT_ASSET)
        if script:
            context.add_init_script(f'if (location.protocol === "http:") {{ {script} }}')
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(wait_for)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def check_access(from_npm):
    """Fails if axe-core finds anything serious on the page as it is now."""
    axe = from_npm("axe-core/axe.min.js")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run().then(({ violations }) => violations)")
        serious = [each for each in found if re.match("serious|crit", each["impact"])]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []

    return check
