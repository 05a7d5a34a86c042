import os
import shutil

import pytest

from tests.gempin.atlas.playing import Server
from tests.helpers import GYOKU, MARKER

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*sources):
        servers.append(Server(tmp_path / "records.sqlite3", *sources))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.poll() is None:
            server.kill()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("records") / "records.sqlite3")
    yield server.url
    server.kill()


@pytest.fixture
def tray(visit, site):
    return visit(f"{site}#{GYOKU.code}")


@pytest.fixture
def window(visit, site):
    return visit(f"{site}#{MARKER.code}")


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        (pytest.fail if os.environ.get("GEMPIN_NEEDS_BROWSER") else pytest.skip)("there is no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. The test fails on any script error or request to another site."""
    contexts, troubles = [], []

    def open_page(url, script=None, **options):
        # Most of a test's time would go to painting pixels that nobody looks at.
        usual = {"reduced_motion": "reduce", "viewport": {"width": 1100, "height": 800}, "device_scale_factor": 0.25}
        context = browser.new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        site = url.split("#")[0]
        context.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(site) or troubles.append(request.url),
        )
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and troubles.append(message.text))
        if script:
            context.add_init_script(f'if (location.protocol === "http:") {{ {script} }}')
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(".board, .atlas")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
