"""Seeded random play on the real pages. After every action, all that must always hold is checked.

GEMPIN_RANDOM_RUNS=40 makes it a long run.
"""

import os
from collections import Counter

import pytest
from playwright.sync_api import expect

import catalog
from chartkit.games import kit_of
from chartkit.generating.rng import Rng
from chartkit.grid import all_cells
from tests.support.browser import labels, marks, middle, mouse_drag, press, second_tab, solve_by_keys, think
from tests.support.helpers import wait_for

RUNS, ACTIONS = int(os.environ.get("GEMPIN_RANDOM_RUNS", 1)), 70
KEYS = {
    "gyoku": [*"120xncszzypd", "t", "Space", "Enter", "Delete", "ContextMenu"],
    "marker": [*"wasdzzyplr", "Space", "Space", "Enter", "Delete", "ContextMenu"],
}
ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]
STORED = "(code) => Object.values(localStorage).map(JSON.parse).find((all) => all?.charts?.[code])?.charts[code]"
NOTE_SIGNS = {".": "x", ".o": "n", "o*": "c", ".*": "s"}


class Player:
    def __init__(self, page, chart, rng):
        self.tabs, self.chart, self.rng = [page], chart, rng
        self.asked, self.names, self.submitted = {}, [], set()
        self.is_down = False
        page.context.route("**/api/*", self.pass_on)

    def pass_on(self, route):
        request = route.request
        if self.is_down:
            return route.abort()
        if request.url.endswith("/name"):
            self.names.append(request.post_data_json["name"])
        if request.url.endswith("/step"):
            self.asked[request.frame.page] = request.post_data_json["log"]
        return route.continue_()

    @property
    def page(self):
        return self.tabs[0]

    def game(self, log):
        return kit_of(self.chart).game.replay(self.chart, log).game

    def place(self):
        return self.rng.choice(all_cells(self.chart.shape))

    def press_a_button(self, where):
        buttons = self.page.locator(f"{where} button:visible").all()
        if buttons:
            button = self.rng.choice(buttons)
            name = button.inner_text()
            if name not in ("Load progress", "Save progress", "Leave", "Sign"):
                button.click(force=True) if self.rng.happens(0.5) else button.press("Enter")

    def tap(self):
        self.page.mouse.click(*middle(self.page, self.place()), button=self.rng.choice(["left"] * 4 + ["right"]))

    def drag(self):
        mouse_drag(self.page, [self.place(), self.place()])

    def key(self):
        self.page.get_by_role("grid").focus()
        press(self.page, self.rng.choice(ARROWS), self.rng.choice(KEYS[self.chart.game]))

    def hint(self):
        press(self.page, "h")

    def tool(self):
        self.press_a_button(".tools")

    def answer(self):
        self.press_a_button(".replies")

    def panel(self):
        self.press_a_button("#help")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(".board")

    def other_tab(self):
        self.tabs = [self.tabs[1] if self.tabs[1:] else second_tab(self.page), self.page]

    def outage(self):
        self.is_down = not self.is_down

    def act(self):
        if self.page.locator("dialog[open]").count():
            press(self.page, "Escape") if self.rng.happens(0.4) else self.press_a_button("dialog")
            return "in a panel"
        weights = {self.tap: 5, self.drag: 2, self.key: 8, self.hint: 8, self.tool: 4, self.answer: 4}
        rare = [self.panel, self.reload, self.other_tab, self.outage, self.outage]
        action = self.rng.choice([*Counter(weights).elements(), *rare])
        action()
        return action.__name__

    def check(self):
        expect(self.page.locator(".message")).not_to_contain_text("Looking for a hint")
        attempt = self.page.evaluate(STORED, self.chart.code).get("attempt")
        if attempt and not self.page.locator(".board.solved").count():
            game = self.game(attempt["log"])
            for tab in self.tabs:
                if not tab.locator(".board.solved").count():
                    wait_for(lambda tab=tab: shows(tab, as_drawn(tab, game)))
                    self.check_hint(tab, game)
        focused = "() => document.activeElement !== document.body && document.activeElement.checkVisibility()"
        assert self.page.evaluate(focused)

    def check_hint(self, tab, game):
        """It is the engine's for the board that was sent, and that board has gained nothing but its own marks."""
        if not tab.locator(".message:is(.hint, .mistake)").count():
            return
        then = self.game(self.asked[tab])
        before, found = on_the_board(then), then.next_step(timeout=None)
        assert tab.locator(".message.mistake").count() == (found.kind != "step")
        if found.kind == "step":
            then.follow(found)
        now, after = on_the_board(game), on_the_board(then)
        assert before & after <= now <= before | after

    def finish(self):
        """Solve it from the start, and see that every tab learns of it."""
        self.is_down = False
        for tab in self.tabs:
            if tab.locator("dialog[open]").count():
                press(tab, "Escape")
        if not self.page.locator(".board.solved").count():
            self.reload()
            self.page.get_by_role("button", name="Restart").press("Enter")
            if self.chart.game == "marker":
                press(self.page, "Enter")
            self.page.get_by_role("grid").focus()
            press(self.page, *["ArrowUp"] * 5)
            solve_by_keys(self.page, self.chart)
        expect(self.page.locator(".board.solved")).to_be_visible()
        for tab in self.tabs:
            expect(tab.locator(".times")).to_contain_text("Your first")


def on_the_board(game):
    pieces = game.relics if game.chart.game == "marker" else enumerate("".join(game.rows))
    return {*game.pencil, *(piece for piece in pieces if game.chart.game == "marker" or piece[1] != ".")}


def as_drawn(page, game):
    """While a hint says why a mark is wrong, the board is drawn without the wrong ones."""
    said = page.locator(".message.mistake").all_text_contents()
    if not said or "Hint, 1 of" in said[0]:
        return game
    game = type(game).replay(game.chart, game.log).game
    for wrong in game.next_step(timeout=None).wrong:
        game.rub_out([wrong.note]) if wrong.note else game.clear(wrong.cells[0])
    return game


def shows(page, game):
    cells = all_cells(game.chart.shape)
    if game.chart.game == "gyoku":
        notes = {note.cell: NOTE_SIGNS[note.may] for note in game.pencil}
        signs = "".join(notes.get(at, game.rows[at[0]][at[1]]) for at in cells)
        return (marks(page), page.locator(".number.done").count()) == (signs, len(game.dimmed))
    signs = dict.fromkeys(game.chart.sealed, "#") | dict.fromkeys(game.draft, "d")
    signs |= {pane: str(number) for number, relic in enumerate(game.relics, start=1) for pane in relic}
    notes = sum(label.count("wall on") + label.count("link on") for label in labels(page))
    return (marks(page), notes) == ("".join(signs.get(at, ".") for at in cells), 2 * len(game.pencil))


@pytest.mark.parametrize("seed", range(RUNS))
@pytest.mark.parametrize("game", ["gyoku", "marker"])
def test_random_play_keeps_the_page_true(visit, server, game, seed):
    rng = Rng(game, seed)
    chart = rng.choice(catalog.charts(game, 5))
    player = Player(visit(f"{server.url}#{chart.id}"), chart, rng)
    for _ in range(ACTIONS):
        print(player.act())  # noqa: T201 - pytest shows the actions of a run that fails.
        player.check()
    player.finish()


@pytest.mark.parametrize("seed", range(RUNS))
def test_random_outages_and_tabs_send_only_what_was_submitted(visit, server, seed):
    rng = Rng(seed)
    chart = rng.choice(catalog.charts("marker", 4))
    page = visit(f"{server.url}#{chart.id}")
    player, other = Player(page, chart, rng), second_tab(page, f"{server.url}#marker")
    think(page, server)
    player.is_down = rng.happens(0.7)
    solve_by_keys(page, chart)
    field, last = page.get_by_label("Your nickname"), None
    for turn in range(12):
        action = rng.choice(["type", "type", "submit", "outage", "reload the other tab", "wake"])
        if action in ("type", "submit"):
            field.fill(name := f"{action} {turn}")
        if action == "submit":
            player.submitted.add(last := name)
            field.press("Enter")
        if action == "outage":
            player.outage()
        if action == "reload the other tab":
            other.reload()
        if action == "wake":
            other.evaluate("dispatchEvent(new Event('online'))")
        assert set(player.names) <= player.submitted
    player.is_down = False
    other.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("dialog")).to_contain_text("Verified")
    for best in (page.locator(".status .best"), other.locator(".card .best")):
        expect(best).to_contain_text(f"by {last or 'Anonymous'}")
    assert set(player.names) <= player.submitted
