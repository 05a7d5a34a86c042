"""The screen of `gempin play`. A key and a button do the same, and all is drawn again from the game after each."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Grid, Horizontal, ScrollableContainer
from textual.geometry import Region
from textual.widgets import Button, Static

import gyoku
import marker
from chartkit import Cell, Hint, Mark, Refusal, SaveError, Step
from chartkit.drawing.terminal import centre_of
from chartkit.games import kit_of
from chartkit.grid import is_inside, shape_name
from chartkit.words import plural
from gempin.engine import Game, new_game, resume
from gempin.terminal import board
from gempin.terminal.kept import Played, clock, keep, kept_file
from proofs import verify

OWN_TOOLS = {
    "gyoku": {"1": "Gem", "2": "Stone", "0": "Clear", "x": "Empty _", "n": "No gem ×", "s": "No stone ø"}
    | {"c": "Circle ◐", "t": "Trace", "d": "Dim number", "k": "Check"},
    "marker": {"enter": "Place", "backspace": "Drop", "l": "Lift relic"},
}
TOOLS = {"z": "Undo", "y": "Redo", "p": "Checkpoint", "b": "Go back", "h": "Hint", "f": "Follow hint", "r": "Restart"}
TOOLS |= {"?": "Help", "[": "Last chart", "]": "Next chart", "q": "Leave"}
KEYS = {"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight", "space": " "}
KEYS |= {"enter": "Enter", "backspace": "Backspace", "delete": "Delete"}
CONTROLS = {
    "gyoku": "Arrows move, Space marks, and Backspace erases. Click or drag to mark, right-click to erase, and hold to "
    "note an empty cell. Click a number to trace it, or right-click to dim it.",
    "marker": "Arrows move, Space takes a pane, and Enter places the four. W, A, S and D note a wall or a link. "
    "Click or drag over four panes, right-click to take them back, and click a seam for a note.",
}
LONG_PRESS, PROOF_SECONDS = 0.5, 10


class PlayApp(App[None]):
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    CSS = """
    #title { height: 1; text-style: bold; }
    #board { width: auto; }
    Grid { width: 32; grid-size: 2; grid-rows: 1; margin: 1 0 0 1; }
    Button { width: 100%; min-width: 0; text-align: left; content-align: left middle; }
    #message { min-height: 4; }
    """
    game: Game[Any, Any]

    def __init__(self, turns: Sequence[Played]) -> None:
        super().__init__()
        self.turns, self.at, self.message, self.verdict = turns, 0, "", ""
        self.question: tuple[str, Callable[[], Refusal | None]] | None = None
        """These are its words, and what a yes does."""
        self.stages: list[tuple[Hint, Game[Any, Any]]] = []
        """These are what is left of a hint or a trace, each with the board that its words are true of."""
        self.before = self.stages
        self.traced: tuple[gyoku.Side, int] | None = None
        self.is_helping, self.stroke, self.pressed_at = False, list[tuple[Cell, ...]](), 0.0

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal():
            with ScrollableContainer(can_focus=False):
                yield Static(id="board")
            with Grid():
                for game, tools in (*OWN_TOOLS.items(), ("both", TOOLS), ("answer", {"y": "Yes", "n": "No"})):
                    for key, label in tools.items():
                        button = Button(Text(f"{key.title()} {label}"), name=key, classes=game, compact=True)
                        button.can_focus, button.active_effect_duration = False, 0
                        yield button
        yield Static(id="message")

    def on_mount(self) -> None:
        self.open(0)
        self.set_interval(0.25, self.show_title)
        self.show()

    def on_unmount(self) -> None:
        self.keep()

    def keep(self) -> None:
        try:
            keep(self.turns[self.at], self.game)
        except OSError as error:
            self.message = f"This game cannot be kept for later: {error.strerror}."

    def open(self, at: int) -> None:
        self.at, turn = at, self.turns[at]
        self.game = resume(turn.save) if turn.save else new_game(turn.chart)
        self.verdict, self.message = verify(turn.chart, timeout=PROOF_SECONDS).verdict, CONTROLS[turn.chart.game]
        try:
            with suppress(OSError):
                if not turn.save and (kept := resume(save := kept_file(turn.chart).read_bytes())):
                    question = f"You left this chart unfinished after {clock(kept.elapsed)}. Go on from there?"
                    self.question = question, lambda: setattr(self, "game", resume(save))
        except SaveError as error:
            aside = kept_file(turn.chart).replace(kept_file(turn.chart).with_suffix(".unread"))
            self.message = f"Your unfinished game is now in {aside}, as {error}."

    def show_title(self) -> None:
        turn, chart = self.turns[self.at], self.game.chart
        warning = "" if self.verdict == "unique" else f" ({self.verdict.upper()}, so not proved unique)"
        lead = f"{clock(self.game.elapsed)}  {self.at + 1}/{len(self.turns)}  {kit_of(chart).title}"
        self.query_one("#title", Static).update(Text(f"{lead} {shape_name(chart.shape)}{warning}  {turn.name}"))

    def show(self) -> None:
        game, kit, canvas = self.game, kit_of(self.game.chart), self.query_one("#board", Static)
        hint, shown = self.stages[0] if self.stages else (None, game)
        words = hint.text if hint else self.message or _status(game)
        if self.question:
            words = f"{self.question[0]} (Y or N)"
        if self.is_helping:
            example = kit.text_picture(kit.example, kit.example_solution)
            rules, note = (textwrap.fill(text, 44) for text in (" ".join(kit.rules), kit.example_note))
            canvas.update(Text(f"{rules}\n{example}\n{note}"))
            words = f"{CONTROLS[kit.name]} Escape closes this."
        else:
            canvas.update(board.painted(shown, game, hint))
            y, x = centre_of(game.text(labels=True), [hint.cells[0] if hint and hint.cells else game.focus])
            scroll = self.query_one(ScrollableContainer).scroll_to_region
            self.call_after_refresh(scroll, Region(max(0, x - 10), max(0, y - 3), 20, 7), animate=False)
        self.query_one("#message", Static).update(Text(words))
        for button in self.query(Button):
            button.display = bool(button.classes & ({"answer"} if self.question else {"both", kit.name}))
        self.show_title()

    def on_key(self, event: events.Key) -> None:
        if self.is_helping and event.key in ("up", "down"):
            self.query_one(ScrollableContainer).scroll_relative(y=1 if event.key == "down" else -1, animate=False)
        elif event.key == "ctrl+c":
            self.exit()
        else:
            self.do(self.key, event.key if event.key in KEYS or not event.is_printable else event.character)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.do(self.key, event.button.name)

    def do(self, action: Callable[..., Refusal | None], *arguments: object) -> None:
        """A hint, a trace and a message last until the next input."""
        self.before, self.stages, self.message = self.stages, [], ""
        was_helping, self.is_helping = self.is_helping, False
        if not was_helping and (refusal := action(*arguments)):
            self.message = refusal.message
        self.keep()
        self.show()

    def key(self, key: str) -> Refusal | None:
        game = self.game
        if self.question:
            return self.answer(key.lower())
        match key.lower(), game:
            case "q" | "escape", _ if key != "escape" or not self.before:
                self.exit()
            case "[" | "]", _:
                self.keep()
                self.open((self.at + (1 if key == "]" else -1)) % len(self.turns))
            case "?", _:
                self.is_helping = True
            case "h", _:
                self.stages = self.before[1:] or list(_stages(game, game.next_step()))
            case "f", _:
                game.follow(game.next_step())
            case "r", _:
                self.question = "Empty the board?", game.restart
            case "p", _:
                self.message = "The checkpoint is set. B goes back to it."
                return game.checkpoint()
            case "b", _:
                return game.go_back()
            case "l", marker.Game():
                return game.lift()
            case "k", gyoku.Game():
                found = sorted(game.check(), key=lambda each: not each.broken)
                said = [f"{'Broken' if each.broken else 'Unfinished'}: {each}" for each in found[:3]]
                text = " ".join([*said, f"And {len(found) - 3} more." if found[3:] else ""]).strip()
                cells = tuple(cell for each in found if each.broken for cell in each.cells)
                self.stages = [(Hint("mistake", text or "Check finds no conflict.", cells), game)]
            case "t", gyoku.Game():
                (row, col), places = game.focus, board.numbers(game).values()
                own = [(side, at) for side, at in places if at == (row if side in ("left", "right") else col)]
                self.trace(game, own[(own.index(self.traced) + 1) % 4 if self.traced in own else 0])
            case "d", gyoku.Game():
                return game.dim(*self.traced) if self.traced else Refusal("", "Trace a number first, with T.")
            case _:
                return game.press(KEYS.get(key, key), shift=key.isupper())
        return None

    def answer(self, key: str) -> Refusal | None:
        """Any other key leaves the question open, so that a slip loses no game."""
        on_yes = self.question
        if key == "q" or (key == "escape" and not self.game.log):
            self.exit()
        elif key in ("y", "n", "escape"):
            self.question = None
        return on_yes[1]() if on_yes and key == "y" else None

    def trace(self, game: gyoku.Game, place: tuple[gyoku.Side, int]) -> None:
        self.traced, seen = place, game.trace(*place)
        number, end = seen.number or "blank", "up to its gem" if seen.ends_at_gem else "and no gem yet"
        text = f"The {number} at the {place[0]} sees {plural(seen.count, 'circle')}, {end}."
        self.stages = [(Hint("step", text, seen.cells), game)]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.stroke, self.pressed_at = self.pointed(event), event.time

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.stroke:
            self.stroke += [each for each in self.pointed(event) if len(each) == 1 and each != self.stroke[-1]]

    def on_mouse_up(self, event: events.MouseUp) -> None:
        stroke, self.stroke = self.stroke, []
        if stroke and not self.question:
            self.do(self.pointer, stroke, event.button == 3, event.time - self.pressed_at > LONG_PRESS)

    def pointed(self, event: events.MouseEvent) -> list[tuple[Cell, ...]]:
        x, y = event.screen_offset - self.query_one("#board").region.offset
        is_in_view = self.query_one(ScrollableContainer).scrollable_content_region.contains(*event.screen_offset)
        return [board.under(self.game, x, y)] if is_in_view else []

    def pointer(self, stroke: Sequence[tuple[Cell, ...]], is_right: bool, is_long: bool) -> Refusal | None:
        game, first = self.game, stroke[0]
        cells = [each[0] for each in stroke if len(each) == 1 and is_inside(each[0], game.chart.shape)]
        if len(cells) > 1 and not is_right:
            return game.drag(cells)
        if cells and is_long and not is_right and isinstance(game, gyoku.Game):
            return game.note(cells[0])
        if cells:
            return game.clear(cells[0]) if is_right else game.tap(cells[0])
        if isinstance(game, marker.Game) and len(first) == 2 and set(first) <= set(game.chart.open_panes):
            wall = marker.SeamMark((first[0], first[1]), "wall")
            if wall.opposite in game.pencil:
                return game.rub_out([wall.opposite])
            return game.draw([wall.opposite if wall in game.pencil else wall])
        if isinstance(game, gyoku.Game) and (place := next(filter(None, map(board.numbers(game).get, first)), None)):
            self.trace(game, place)
            return game.dim(*place) if is_right else None
        return None


def _status(game: Game[Any, Any]) -> str:
    if game.solved:
        return f"Solved in {clock(game.elapsed)}! ] opens the next chart, and Q leaves."
    if isinstance(game, marker.Game):
        if len(game.draft) == 4:
            return game.draft_fault or "Enter places the relic."
        return "A relic is selected, and L lifts it." if game.selected else CONTROLS["marker"]
    return f"Brush: {game.state().get('brush')}"


def _stages(game: Game[Any, Any], hint: Hint) -> Iterator[tuple[Hint, Game[Any, Any]]]:
    """A what-if is shown step by step on a copy of the game, and then its outcome on the game itself."""

    def supposed(before: Game[Any, Any], step: Step) -> Iterator[tuple[Hint, Game[Any, Any]]]:
        if step.suppose:
            before = _with(before, [step.suppose])
            yield Hint("step", f"Suppose {step.suppose.phrase}. H goes on.", step.suppose.cells), before
        for inner in step.chain:
            yield from supposed(before, inner)
            before = _with(before, inner.marks)
            yield Hint("step", f"Supposed: {inner.text} H goes on.", inner.cells), before

    if hint.kind == "step":
        yield from supposed(game, hint.steps[-1])
    yield replace(hint, text=hint.text + (" F does that." if hint.kind in ("step", "mistake") else "")), game


def _with(game: Game[Any, Any], marks: Sequence[Mark]) -> Game[Any, Any]:
    (twin := game.copy()).draw(marks)
    return twin
