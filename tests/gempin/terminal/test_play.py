"""`gempin play`, through Textual's pilot and through a real pseudo-terminal."""

import asyncio
import os
import pty
import select
import signal
import subprocess
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest
from textual.widgets import Button

import catalog
import gempin
from chartkit.drawing.terminal import centre_of
from chartkit.grid import all_cells, neighbours
from gempin.terminal import board
from gempin.terminal.kept import Played, kept_file
from gempin.terminal.screen import PlayApp
from marker.chart import relics_of
from tests.support.helpers import AMBIGUOUS, GEMPIN, GYOKU, GYOKU_SOLUTION, MARKER, MARKER_SOLUTION

CIRCLES = {cell: sign for cell, sign in zip(all_cells((4, 4)), "".join(GYOKU_SOLUTION)) if sign != "."}


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def session(script, *charts, size=(80, 24)):
    async def run():
        async with (app := PlayApp([Played(chart) for chart in charts])).run_test(size=size) as pilot:
            await script(app, pilot)
        return app.turns

    # Playwright keeps a loop running in the main thread.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, run()).result()


def said(app, name="#message"):
    return str(app.query_one(name).content)


def spot(app, *cells):
    return centre_of(app.game.text(labels=True), cells)[::-1]


def walk(focus, cell):
    down, right = cell[0] - focus[0], cell[1] - focus[1]
    return ["down"] * down + ["up"] * -down + ["right"] * right + ["left"] * -right


def gyoku_keys():
    path = [(0, 0), *CIRCLES]
    return [key for a, b in pairwise(path) for key in [*walk(a, b), "1" if CIRCLES[b] == "*" else "2", "space"]]


def connected(relic):
    path = [min(relic)]
    while len(path) < 4:
        path.append(min(pane for pane in relic - {*path} if {*path} & {*neighbours(pane)}))
    return path


def test_both_games_are_solved_in_turn_by_keys():
    async def script(app, pilot):
        await pilot.press(*gyoku_keys())
        assert said(app).startswith("Solved in")
        await pilot.press("]")
        for relic in relics_of(MARKER_SOLUTION):
            for pane in connected(relic):
                ahead = MARKER.open_panes.index(pane) - MARKER.open_panes.index(app.game.focus)
                await pilot.press(*walk((0, 0), (0, ahead)), "space")
            await pilot.press("enter")

    first, second, third = session(script, GYOKU, MARKER, AMBIGUOUS)
    assert (first.solved, second.solved, str(third)) == (True, True, f"{AMBIGUOUS.code}: not opened")
    assert str(first).endswith(", with no help")
    assert not kept_file(GYOKU).exists()


def test_both_games_are_solved_by_mouse():
    async def tool(app, pilot, name):
        await pilot.click(next(each for each in app.query(Button) if each.name == name and each.display))

    async def script(app, pilot):
        await pilot.click("#board", spot(app, (-1, 3)))
        assert "at the top sees 0 circles" in said(app)
        await pilot.click("#board", spot(app, (1, 4)), button=3)
        assert app.game.dimmed == {("right", 1)}
        for cell, sign in CIRCLES.items():
            await tool(app, pilot, "1" if sign == "*" else "2")
            await pilot.click("#board", spot(app, cell))
        await tool(app, pilot, "]")
        for kinds in (["wall"], ["link"], []):
            await pilot.click("#board", spot(app, (2, 2), (2, 3)))
            assert [note.kind for note in app.game.pencil] == kinds
        await pilot.click("#board", spot(app, (0, 0)))
        await pilot.click("#board", spot(app, (0, 0)), button=3)
        assert not app.game.draft
        for first, *others in map(connected, relics_of(MARKER_SOLUTION)):
            await pilot.mouse_down("#board", spot(app, first))
            for pane in others:
                await pilot.hover("#board", spot(app, pane))
            await pilot.mouse_up("#board", spot(app, others[-1]))

    assert [each.solved for each in session(script, GYOKU, MARKER)] == [True, True]


def test_a_what_if_is_stepped_through_and_leaves_the_board_alone():
    async def script(app, pilot):
        while not app.game.copy().next_step().steps[-1].suppose:
            app.game.follow(app.game.next_step())
        before, words, boards = str(app.game), [], set()
        while not words or "F does that" not in words[-1]:
            await pilot.press("h")
            words.append(said(app))
            boards.add(said(app, "#board"))
        assert words[0].startswith("Suppose ")
        assert all(each.startswith("Supposed: ") for each in words[1:-1])
        assert (len(boards) > 2, str(app.game)) == (True, before)
        await pilot.press("escape", "k", "f")
        assert str(app.game) != before

    [played] = session(script, catalog.load("gyoku-4x4-060"))
    assert str(played).endswith("with hints and Check")


def test_an_unfinished_game_is_offered_again_and_a_slip_loses_nothing():
    async def begin(_, pilot):
        await pilot.press("space", "p", "right", "x", "b", "r", "n")

    async def slip(app, pilot):
        await pilot.press("space", "]", "x")
        assert "Go on from there?" in said(app)
        await pilot.press("escape", "right", "space")

    async def go_on(app, pilot):
        await pilot.press("y")
        assert (app.game.rows[0], app.game.pencil) == ("*...", ())
        await pilot.press("z")
        assert app.game.notes == {(0, 1)}

    for script in (begin, slip, go_on):
        session(script, GYOKU)


def test_a_kept_game_that_cannot_be_read_is_put_aside():
    kept_file(GYOKU).parent.mkdir(parents=True)
    kept_file(GYOKU).write_text("{")

    async def script(app, pilot):
        assert "is damaged" in said(app)
        await pilot.press("space")

    session(script, GYOKU)
    assert kept_file(GYOKU).with_suffix(".unread").read_text() == "{"


def test_a_chart_that_is_not_unique_is_named_and_a_title_stays_text():
    async def script(app, _):
        assert "AMBIGUOUS" in said(app, "#title")
        assert "[red]" in said(app, "#title")
        assert "\x1b" not in said(app, "#title")

    [played] = session(script, replace(AMBIGUOUS, title="[red]\x1b]0;x\x07"))
    assert "\x1b" not in str(played)


@pytest.mark.parametrize("game", ["gyoku", "marker"])
def test_a_7x7_fits_and_a_larger_board_follows_the_focus(game):
    async def script(app, pilot):
        view = app.query_one("#board").parent
        assert (view.max_scroll_x, view.max_scroll_y) == (0, 0)
        await pilot.press("]")
        app.game.tap(corner := app.game.chart.open_panes[-1] if game == "marker" else (13, 13))
        await pilot.press("z")
        await pilot.pause()
        assert view.scrollable_content_region.contains(*app.query_one("#board").region.offset + spot(app, corner))

    session(script, *(next(gempin.generate(game, size, grade="easy", seed=1)) for size in (7, 14)))


def test_neighbouring_relics_differ_in_colour():
    game = gempin.new_game(chart := next(gempin.generate("marker", 14, grade="easy", seed=1)))
    for relic in relics_of(gempin.solve(chart)[0]):
        game.place(relic)
    styles = {cells[0]: style for cells, style in board._glass(game) if len(set(cells)) == 1}
    for relic in game.relics:
        assert styles[min(relic)] not in {styles.get(each) for pane in relic for each in set(neighbours(pane)) - relic}


def test_without_a_terminal_or_before_its_day_nothing_is_played(cli, tmp_path):
    ran = cli("play", GYOKU.code)
    assert (ran.code, "needs a terminal" in ran.err) == (2, True)
    own = catalog.init(tmp_path / "own", "moss").folder
    [added] = catalog.add(own, [GYOKU])
    catalog.schedule(own, added.id, "today+9")
    for source in (own, added.id):
        assert "there is no chart to play" in cli("play", source, "--catalog", own).err
        assert "needs a terminal" in cli("play", source, "--catalog", own, "--unreleased").err


def read_until(terminal, wanted):
    shown, deadline = b"", time.monotonic() + 60
    while wanted not in shown:
        assert select.select([terminal], [], [], deadline - time.monotonic())[0], shown
        shown += os.read(terminal, 65536)
    return shown


@pytest.mark.parametrize("ending", ["solved", signal.SIGTERM, signal.SIGINT])
def test_in_a_real_terminal_with_charts_from_a_pipe(ending):
    terminal, inner = pty.openpty()
    termios.tcsetwinsize(inner, (24, 80))
    before, environment = termios.tcgetattr(inner), os.environ | {"TERM": "xterm-256color"}
    streams = {"stdin": subprocess.PIPE, "stdout": inner, "stderr": inner}
    with subprocess.Popen([*GEMPIN, "play", "-"], env=environment, **streams) as process:
        try:
            process.stdin.write(GYOKU.code.encode())
            process.stdin.close()
            read_until(terminal, b"Arrows move")
            if ending == "solved":
                codes = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "space": " "}
                os.write(terminal, "".join(codes.get(key, key) for key in [*gyoku_keys(), "q"]).encode())
                shown = read_until(terminal, b"solved in 0:")
            else:
                os.write(terminal, b" ")
                read_until(terminal, "●".encode())
                process.send_signal(ending)
                shown = read_until(terminal, b"interrupted")
            assert process.wait(60) == (0 if ending == "solved" else 128 + ending)
        finally:
            process.kill()
    assert b"\x1b[?1049l" in shown
    assert (termios.tcgetattr(inner), kept_file(GYOKU).exists()) == (before, ending != "solved")
    os.close(terminal)
    os.close(inner)
