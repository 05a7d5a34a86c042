"""A server to play on, and playing in the browser as a person does: by what is on the page."""

import itertools
import re
import sqlite3
import subprocess
import threading
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx2
from playwright.sync_api import expect

import gempin
from chartkit.grid import all_cells
from marker.chart import relics_of
from tests.support.helpers import GEMPIN, ROOT, joined_order, wait_for

expect.set_options(timeout=20_000)

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
ANSWERED = "performance.getEntriesByType('resource').map(({ name }) => name)"


class Server:
    """The real command, on a free port of 127.0.0.1."""

    def __init__(self, records, *sources):
        self.command = [*GEMPIN, "serve", *map(str, sources), "--records", str(records)]
        self.records = records
        self.start(0)

    def start(self, port=None):
        port = self.url.split(":")[-1].strip("/") if port is None else port
        self.process = subprocess.Popen([*self.command, "--port", str(port)], stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:")

    def backdate_attempts(self, seconds):
        with closing(sqlite3.connect(self.records)) as database, database:
            database.execute("UPDATE attempts SET started = started - ?", (seconds,))

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        """Nothing is logged."""


@contextmanager
def other_site(folder):
    """Serves a folder. To a browser, `localhost` is another site than 127.0.0.1."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def post_with_frame(site, chart_id):
    """A blog post with the manual's snippet."""
    [snippet] = re.findall(r"(?s)<iframe .*?</iframe>", (ROOT / "docs" / "publishing.md").read_text())
    frame = snippet.replace("https://puzzles.example/", site).replace("moss-gyoku-5x5-001", chart_id)
    head = '<!doctype html><meta name="viewport" content="width=device-width"><body style="margin:16px">'
    return f'{head}<input autofocus>{frame}<div style="height:2000px"></div>'


def intercept(page, pattern, handler):
    """As `page.route`, but sure of the next request: in an open page, Chromium takes a moment to start intercepting."""
    page.route(pattern, handler)
    page.route("**/probe", lambda route: route.fulfill(status=204))
    page.evaluate("async () => { while ((await fetch('probe')).status !== 204); }")
    page.unroute("**/probe")


def at_first(times, handler):
    """A handler for the first requests alone. Playwright's `times` can lose a request that follows the last at once."""
    count = itertools.count()
    return lambda route: handler(route) if next(count) < times else route.continue_()


def cell(page, place):
    return page.locator(f'[role=gridcell][aria-label^="Row {place[0] + 1}, column {place[1] + 1}:"]')


def middle(page, place):
    box = cell(page, place).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def labels(page):
    """What a screen reader says of each cell, in reading order."""
    return [
        text.split(": ")[1] for text in page.get_by_role("gridcell").evaluate_all("all => all.map(c => c.ariaLabel)")
    ]


def marks(page):
    signs = {
        "gem": "*",
        "stone": "o",
        "empty": ".",
        "noted as empty": "x",
        "noted as no gem": "n",
        "noted as a circle": "c",
        "noted as no stone": "s",
        "sealed": "#",
        "free": ".",
        "in the draft": "d",
    }
    return "".join(signs.get(label.split(",")[0]) or label.split(",")[0][-1] for label in labels(page))


def focus(page):
    return int(page.get_by_role("grid").get_attribute("aria-activedescendant").removeprefix("cell-"))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def mouse_drag(page, places):
    page.mouse.move(*middle(page, places[0]))
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*middle(page, place))
    page.mouse.up()


def touch_drag(page, places, hold=lambda: None):
    session = page.context.new_cdp_session(page)
    for order, place in enumerate(places):
        point = dict(zip("xy", middle(page, place)))
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if order else "touchStart", "touchPoints": [point]}
        )
    hold()
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def solve_by_pointer(page, chart, tap):
    [solution] = gempin.solve(chart)
    if chart.game == "marker":
        for pane in (pane for relic in relics_of(solution) for pane in joined_order(relic)):
            tap(cell(page, pane))
        return
    for brush, mark in (("Stone", "o"), ("Gem", "*")):
        tap(page.get_by_role("button", name=brush, exact=True))
        for row, col in all_cells(chart.shape):
            if solution[row][col] == mark:
                tap(cell(page, (row, col)))


def solve_by_keys(page, chart):
    [solution] = gempin.solve(chart)
    at = divmod(focus(page), chart.shape[1])
    if chart.game == "marker":
        for relic in relics_of(solution):
            for pane in joined_order(relic):
                steps = chart.open_panes.index(pane) - chart.open_panes.index(at)
                press(page, *["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps), "Space")
                at = pane
            press(page, "Enter")
        return
    for row, col in all_cells(chart.shape):
        if solution[row][col] != ".":
            across = ["ArrowRight"] * (col - at[1]) + ["ArrowLeft"] * (at[1] - col)
            press(page, *["ArrowDown"] * (row - at[0]), *across, "1" if solution[row][col] == "*" else "2", "Space")
            at = row, col


def skip_seconds(page, seconds):
    page.evaluate("(millis) => { const { now } = Date; Date.now = () => now() + millis; }", 1000 * seconds)


def think(page, server, seconds=5):
    """Turns both clocks on, since the server refuses a time that is too short for a person."""
    expect(page.locator(".eligibility")).to_contain_text("Can set a record")
    # The page says that before the server has heard of the attempt, whose clock could not be turned yet.
    wait_for(lambda: any(address.endswith("/api/start") for address in page.evaluate(ANSWERED)))
    skip_seconds(page, seconds)
    server.backdate_attempts(seconds)


def message(page):
    return expect(page.locator(".message"))


def reply(page):
    """The first of the buttons beside the message."""
    return page.locator(".replies button").first


def records(server):
    return httpx2.get(f"{server.url}api/records", trust_env=False).json()["records"]


def solving_log(chart):
    return [["drag", joined_order(relic)] for relic in relics_of(gempin.solve(chart)[0])]


def load(page, content):
    """Loads a progress file, and gives what the page says to it."""
    click(page, "Settings")
    page.locator("input[type=file]").set_input_files({"name": "p.json", "mimeType": "text/plain", "buffer": content})
    return expect(page.locator("dialog [role=status]"))


def second_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    tab.wait_for_selector(".board, .atlas")
    return tab


def hint(page):
    press(page, "h")
    page.wait_for_selector(".message:is(.hint, .mistake)")


def solve_by_hints(page):
    """Has every hint drawn, and gives their headings."""
    headings = []
    while "Solved!" not in page.locator(".message").inner_text():
        press(page, "h")
        headings.append(page.locator(".message.hint .heading").inner_text())
        press(page, *"h" * int(re.search(r"of (\d+)", headings[-1])[1]))
    return headings
