"""<gempin-chart> as a part of a long page, and of one that a framework draws."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect

from chartkit.games import KITS
from tests.support.browser import PHONE, cell, click, marks, middle, press, solve_by_keys
from tests.support.helpers import GYOKU, MARKER

TRAY, WINDOW = (f'<gempin-chart code="{chart.code}"></gempin-chart>' for chart in (GYOKU, MARKER))
TEXT = '<div style="height:3000px"></div>'
EMPTY = "." * 16
START = f"""
import {{ Chart, Game }} from "./gempin/index.js";
import "./gempin/element.js";
const [code, begun] = ["{GYOKU.code}", new Game(Chart.fromCode("{GYOKU.code}"))];
begun.tap([0, 3]);
"""
REACT = """
import { createElement } from "react";
import { createRoot } from "react-dom/client";
const root = createRoot(document.querySelector("main"));
const onMove = ({ detail }) => (document.title = detail.log.length);
const show = (game) => root.render(createElement("gempin-chart", { code, game, "ongempin-move": onMove }));
show(null);
Object.assign(window, { resume: () => show(begun), afresh: () => show(null), rows: () => begun.state().rows });
"""
VUE = """
import { createApp, h, reactive, ref } from "vue";
const game = ref(null);
const onGempinMove = ({ detail }) => (document.title = detail.log.length);
createApp(() => h("gempin-chart", { code, game: game.value, onGempinMove })).mount("main");
Object.assign(window, {
  resume: () => (game.value = reactive({ begun }).begun) && game.value.chart.toJSON() && null,
  afresh: () => (game.value = null),
  rows: () => game.value.state().rows,
});
"""


@pytest.mark.parametrize("script", [REACT, VUE], ids=["React", "Vue"])
def test_a_framework_gives_it_a_game_and_takes_that_away(host, tmp_path, from_npm, script):
    (tmp_path / "main.js").write_text(START + script)
    command = [from_npm(".bin/esbuild"), "main.js", "--bundle", "--outfile=page.js", "--log-level=error"]
    subprocess.run(command, cwd=tmp_path, check=True, env=os.environ | {"NODE_PATH": str(from_npm("vue").parent)})
    page = host('<main></main><script src="page.js"></script>', head="<!doctype html><meta charset=utf-8>")
    assert marks(page) == EMPTY
    page.evaluate("resume()")
    expect(cell(page, (0, 3))).to_have_accessible_name("Row 1, column 4: gem")
    cell(page, (1, 1)).click()
    expect(page).to_have_title("2")
    assert page.evaluate("rows()")[:2] == ["...*", ".*.."]
    page.evaluate("afresh()")
    expect(cell(page, (0, 3))).to_have_accessible_name("Row 1, column 4: empty")


def test_a_game_behind_any_proxy_is_taken(host):
    page = host(TRAY)
    page.evaluate(f"""() => {{
        const game = new Game(Chart.fromCode("{GYOKU.code}"));
        game.tap([0, 0]);
        document.querySelector("gempin-chart").game = new Proxy(game, {{}});
    }}""")
    assert marks(page)[0] == "*"


def swipe(page):
    """Upwards from a cell, as a finger does. It gives how far the page has scrolled."""
    x, y = middle(page, (3, 1))
    session = page.context.new_cdp_session(page)
    for step in range(9):
        kind, points = "touchMove" if step else "touchStart", [{"x": x, "y": y - 20 * step}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    # A pause before the finger lifts, so that the page does not glide on.
    page.wait_for_timeout(200)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    distance = page.evaluate("scrollY")
    page.evaluate("scrollTo(0, 0)")
    return distance


def test_a_swipe_scrolls_the_page_until_the_board_is_tapped_and_again_once_it_is_solved(host):
    page = host(TRAY + TEXT, **PHONE, device_scale_factor=1)
    assert (swipe(page) > 50, marks(page)) == (True, EMPTY)
    cell(page, (0, 0)).tap()
    assert (swipe(page), marks(page).count("*") > 2) == (0, True)
    press(page, "z", "z", *["ArrowUp", "ArrowLeft"] * 3)
    solve_by_keys(page, GYOKU)
    assert swipe(page) > 50


def test_keys_are_the_pages_while_the_board_is_out_of_view_or_solved(host):
    page = host(TRAY + TEXT)
    page.get_by_role("grid").focus()
    page.evaluate("scrollTo(0, 1000)")
    press(page, "Space")
    page.wait_for_function("scrollY > 1400")
    assert marks(page) == EMPTY
    page.wait_for_function("scrollTo(0, 0) ?? new Promise((done) => setTimeout(() => done(scrollY === 0), 200))")
    solve_by_keys(page, GYOKU)
    press(page, "Space")
    page.wait_for_function("scrollY > 0")


def test_help_has_the_name_the_rules_a_picture_and_the_controls(host, check_access):
    page = host(f"<main><h1>Two</h1>{WINDOW}{TRAY.replace('code', 'no-help code')}</main>")
    expect(page.locator(".game-name:visible")).to_have_text("Unique MarkerHelp")
    click(page, "Help")
    panel = page.locator("dialog[open]")
    expect(panel).to_contain_text(KITS["marker"].rules[0])
    expect(panel.get_by_role("img", name="A solved example")).to_be_visible()
    expect(panel.get_by_role("rowheader", name="Lift relic, L")).to_be_attached()
    assert "Hint" not in panel.inner_text()
    check_access(page)
    press(page, "Escape")
    page.get_by_role("button", name="Restart").first.press("Enter")
    assert "clock" not in panel.inner_text()


def test_its_words_are_the_games_own(in_node):
    for kit, about in zip(KITS.values(), in_node("about", list(KITS)), strict=True):
        own = [kit.title, kit.rules, kit.technique_titles, kit.example.code, kit.example_solution, kit.example_note]
        assert list(about.values())[:6] == json.loads(json.dumps(own))


def test_a_wider_parent_never_gives_a_smaller_grid(host):
    page = host("".join(f'<div style="width:{width}px">{TRAY}</div>' for width in (320, 480, 600, 700, 900)))
    widths = [round(grid.bounding_box()["width"]) for grid in page.get_by_role("grid").all()]
    assert min(widths) == widths[0], widths
