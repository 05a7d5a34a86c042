"""<gempin-chart> on somebody else's page. The atlas's tests cover its tools, since the atlas is such a page."""

import json

from playwright.sync_api import expect

import gyoku
import marker
from tests.support.browser import (
    PHONE,
    cell,
    click,
    hint,
    marks,
    message,
    middle,
    press,
    solve_by_pointer,
    solving_log,
    touch_drag,
)
from tests.support.helpers import GYOKU, MARKER

TRAY, WINDOW = (f'<gempin-chart id="{chart.game}" code="{chart.code}"></gempin-chart>' for chart in (GYOKU, MARKER))
EMPTY = "." * 16
STEP = gyoku.Game(GYOKU).next_step().to_dict()


def test_several_play_apart_and_keep_nothing_in_the_page(host, check_access):
    page = host(f"<main><h1>Two</h1><input aria-label=Name>{TRAY}{WINDOW}{TRAY.replace('id=', 'class=')}</main>")
    first, window, third = page.locator("gempin-chart").all()
    requests = []
    page.on("request", requests.append)
    cell(third, (1, 1)).click()
    press(page, "ArrowRight", "Space", "z", "ArrowDown", "x")
    page.get_by_label("Name").press_sequentially("z x1")
    assert (marks(first), marks(third), page.get_by_label("Name").input_value()) == (EMPTY, ".....*....x.....", "z x1")
    assert page.get_by_role("button", name="Hint").count() == 0

    page.evaluate("heard.length = 0")
    solve_by_pointer(window, MARKER, lambda place: place.click())
    *moves, (last, detail) = page.evaluate("heard")
    assert [(kind, len(each["log"])) for kind, each in moves] == [("gempin-move", count) for count in range(1, 13)]
    assert (last, detail["code"], marker.Game.replay(MARKER, detail["log"]).solved) == (
        "gempin-solved",
        MARKER.code,
        True,
    )
    message(window).to_have_text("Solved!")
    press(page, "ArrowLeft")
    assert page.evaluate("marker.game.state()") == marker.Game.replay(MARKER, detail["log"]).game.state()

    kept = "[localStorage.length, sessionStorage.length, document.cookie, document.querySelectorAll('[id]').length]"
    assert (page.evaluate(kept), page.evaluate("document.adoptedStyleSheets"), requests) == ([0, 0, "", 2], [], [])
    check_access(page)


def test_touch_and_its_own_panels(host, check_access):
    page = host(WINDOW, **PHONE)
    cell(page, solving_log(MARKER)[0][1][0]).tap()
    touch_drag(page, solving_log(MARKER)[0][1][:2])
    before = marks(page)
    assert before.count("d") == 2
    page.get_by_role("button", name="Restart").tap()
    expect(page.get_by_role("dialog", name="Empty the window?")).to_be_visible()
    check_access(page)
    press(page, "z", "Escape")
    assert marks(page) == before
    press(page, "r", "Enter")
    assert (marks(page).count("d"), page.evaluate("document.documentElement.scrollWidth")) == (0, 360)


def test_the_hosts_styles_change_nothing_but_what_is_offered(host):
    hostile = """<style>
      html { font-size: 62.5%; }
      * { font: italic 30px / 3 monospace; color: red; letter-spacing: 4px; text-transform: uppercase;
          text-align: right; text-indent: 9px; text-shadow: 1px 1px red; direction: rtl; white-space: pre;
          fill: red; stroke: red; stroke-dasharray: 1; cursor: wait; --ink: red; --accent: red; --cell: 0; }
      div, p, svg, button, .board, .table, #velvet { display: none !important; }
    </style><svg><linearGradient id="velvet" /><linearGradient id="oak" /></svg>"""
    plain = "<style>gempin-chart { position: fixed; top: 0; left: 0; width: 360px }</style>"
    for chart in (TRAY, WINDOW):
        pages = [host(chart + plain + styles, device_scale_factor=1) for styles in ("", hostile)]
        assert len({page.locator("gempin-chart").screenshot() for page in pages}) == 1
    page = host(f'<div style="--gempin-text: #010203; --gempin-font: cursive">{TRAY}</div>')
    style = page.locator(".message").evaluate(
        "each => [getComputedStyle(each).color, getComputedStyle(each).fontFamily]"
    )
    assert style == ["rgb(1, 2, 3)", "cursive"]


def test_a_bad_code_is_named_in_its_place_and_another_code_starts_another_game(host):
    page = host(f'<gempin-chart id="chart" code="{GYOKU.code[:-1]}<b>"></gempin-chart>')
    fault = f'This chart cannot be shown: the code "{GYOKU.code[:-1]}<b>" is mistyped or cut short.'
    expect(page.get_by_role("status")).to_have_text(fault)
    assert page.evaluate("chart.game") is None
    page.evaluate(f"chart.setAttribute('code', ' {GYOKU.code.upper()} ')")
    cell(page, (0, 0)).click()
    page.evaluate(f"chart.code = '{GYOKU.code}'")
    assert marks(page)[0] == "*"
    page.evaluate(f"chart.code = '{MARKER.code}'")
    press(page, "Space")
    assert (marks(page)[0], page.evaluate("chart.game.log")) == ("d", [["press", " ", False]])
    page.evaluate("chart.removeAttribute('code')")
    expect(page.get_by_role("status")).to_have_text("No chart is chosen.")


def test_it_resumes_a_game_follows_a_programs_moves_and_keeps_its_game_when_it_is_moved(host):
    saved = gyoku.Game(GYOKU)
    saved.tap((0, 3))
    page = host(WINDOW)
    page.evaluate("(save) => { old = marker.game; marker.game = Game.resume(save); }", saved.save())
    assert (marks(page)[:4], page.locator("#marker").get_attribute("code")) == ("...*", GYOKU.code)
    click(page, "Check")
    page.evaluate("old.tap([0, 0]); marker.game.tap([1, 0]); document.body.prepend(marker)")
    message(page).to_contain_text("2 of 4 gems placed")
    click(page, "Undo")
    assert (marks(page), len(page.evaluate("heard"))) == ("...*" + "." * 12, 3)
    assert "expected a Game" in page.evaluate("try { marker.game = 'save' } catch (error) { error.message }")


def test_a_listener_may_bring_on_the_next_chart(host):
    page = host(WINDOW)
    page.evaluate(f"addEventListener('gempin-solved', ({{ target }}) => target.code = '{GYOKU.code}')")
    solve_by_pointer(page, MARKER, lambda place: place.click())
    press(page, "Space")
    assert marks(page) == "*" + EMPTY[1:]


def test_a_listeners_own_move_is_heard_after_the_one_before_it(host):
    page = host(TRAY)
    page.evaluate("gyoku.addEventListener('gempin-move', ({ detail }) => detail.log.length > 1 || gyoku.game.undo())")
    cell(page, (0, 0)).click()
    assert (marks(page), [len(detail["log"]) for _, detail in page.evaluate("heard")]) == (EMPTY, [1, 2])


def test_it_has_room_in_any_box_or_document_and_leaves_slotted_controls_their_keys(host):
    slotted = '<details slot="status"><summary>Rules</summary>…</details><b slot="status">0:00</b></gempin-chart>'
    page = host(
        f"<style>gempin-chart {{ height: auto }}</style><iframe></iframe>{TRAY.replace('</gempin-chart>', slotted)}"
    )
    page.locator("summary").press("Space")
    expect(page.locator("details")).to_have_attribute("open", "")
    rules, clock = (page.locator(each).bounding_box() for each in ("details", "b[slot]"))
    assert (marks(page), rules["x"] + rules["width"] < clock["x"]) == (EMPTY, True)
    assert page.locator(".board").bounding_box()["height"] > 250
    page.evaluate("frames[0].document.body.append(gyoku)")
    expect(page.frame_locator("iframe").locator(".board")).to_have_css("position", "relative")


def test_hints_come_from_the_host_which_may_fail_or_be_late(host):
    early = (
        "<script>asked = []; gyoku.hints = (...given) => new Promise((...ends) => asked.push([given, ends]))</script>"
    )
    page = host(TRAY + early)
    for ending, told in (
        ("[1](new Error('Log in first.'))", "No hint: Log in first."),
        ("[1]({ message: 'Slow down.' })", "No hint: Slow down."),
        ("[0](new Response())", "an unread Response"),
        ("[0]({ message: 'Busy' })", 'No hint: The answer was {"message":"Busy"}, which is no hint.'),
        (f"[0]({json.dumps(STEP | {'targets': [[9, 9]]})})", "No hint: [9,9] is not a (row, column)"),
        (f"[0]({json.dumps(STEP | {'kind': 'timeout'})})", "That costs you nothing."),
    ):
        click(page, "Hint")
        message(page).to_have_text("Looking for a hint…")
        page.evaluate(f"asked.pop()[1]{ending}")
        message(page).to_contain_text(told)
    click(page, "Hint")
    click(page, "Cancel")
    assert page.evaluate(
        "(step) => { const [given, ends] = asked.pop(); ends[0](step); return given[1].signal.aborted }", STEP
    )
    message(page).to_contain_text("0 of 4 gems")
    assert page.evaluate("gyoku.game.localReasons") == []

    # A hint for a board that has changed is not shown, but asked for again.
    click(page, "Hint")
    press(page, "Space")
    page.evaluate("(step) => asked.pop()[1][0](step)", STEP)
    assert page.evaluate("asked[0][0][0]") == {"code": GYOKU.code, "log": [["press", " ", False]]}
    message(page).to_have_text("Looking for a hint…")
    press(page, "z")
    page.evaluate("(step) => asked.pop()[1][0](step)", STEP)
    message(page).to_contain_text("The board changed")
    assert page.evaluate("[asked.length, gyoku.game.localReasons]") == [0, []]
    page.evaluate("(step) => { gyoku.hints = async () => step }", STEP)
    hint(page)
    press(page, "h", "h")
    followed = gyoku.Game(GYOKU)
    followed.follow(followed.next_step())
    assert page.evaluate("gyoku.game.log.at(-1)") == json.loads(json.dumps(followed.log[-1]))


WATCH = """
  running = new Set();
  const wrap = (owner, name, act) => {
    const real = owner[name];
    owner[name] = function (...given) {
      const result = real.apply(this, given);
      act(this, given, result);
      return result;
    };
  };
  for (const start of ["setTimeout", "setInterval"]) wrap(window, start, (_, __, id) => running.add(id));
  for (const stop of ["clearTimeout", "clearInterval"]) wrap(window, stop, (_, [id]) => running.delete(id));
  wrap(ResizeObserver.prototype, "observe", (observer) => running.add(observer));
  wrap(ResizeObserver.prototype, "disconnect", (observer) => running.delete(observer));
"""


def listeners(session):
    found = []
    for name in ("window", "document", "document.documentElement", "document.body"):
        target = session.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
        found += [
            each["type"] for each in session.send("DOMDebugger.getEventListeners", {"objectId": target})["listeners"]
        ]
    return sorted(found)


def test_removing_one_in_mid_gesture_leaves_nothing_behind(host):
    page = host(WINDOW, WATCH)
    session = page.context.new_cdp_session(page)
    page.evaluate(f"""() => {{
        const chart = document.createElement("gempin-chart");
        chart.hints = (_, given) => new Promise(() => {{ signal = given.signal; }});
        chart.code = "{GYOKU.code}";
        marker.replaceWith(chart);
        game = chart.game;
    }}""")
    click(page, "Hint")
    before, place = listeners(session), middle(page, (0, 0))
    page.mouse.move(*place)
    page.mouse.down()
    assert (listeners(session) != before, page.evaluate("running.size")) == (True, 2)
    page.evaluate(
        "{ const chart = document.querySelector('gempin-chart'); weak = new WeakRef(chart); chart.remove(); }"
    )
    page.mouse.up()
    left = [each for each in before if not each.endswith("print")]
    assert (listeners(session), page.evaluate("[running.size, signal.aborted]")) == (left, [0, True])

    # Not even its game, which the page still has, holds on to it.
    page.evaluate("signal = null; game.tap([0, 0])")
    page.mouse.click(1, 1)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    session.send("HeapProfiler.collectGarbage")
    assert page.evaluate("[weak.deref() === undefined, heard.length]") == [True, 0]
