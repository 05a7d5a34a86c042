"""`play`: taking over the terminal, and giving it back as it was."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from chartkit import Puzzle
from chartkit.errors import RequestError
from chartkit.games import kit_of
from gempin.terminal.kept import Played


def play(*charts: Puzzle) -> list[Played]:
    """Play these charts in the terminal, in turn. It raises RequestError if there is no terminal."""
    from gempin.terminal.screen import PlayApp  # Late, because Textual is slow to load.

    if not [kit_of(chart) for chart in charts]:
        raise RequestError("there is no chart to play")
    app, stopped_by = PlayApp(turns := [Played(chart) for chart in charts]), []

    def stop(number: int, _frame: object) -> None:
        stopped_by.append(number)
        app.exit()

    with _keyboard(), ExitStack() as stack:
        for name in ("SIGINT", "SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ():
            if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, stop))
        app.run()
    for number in stopped_by[:1]:
        signal.raise_signal(number)  # The terminal is as it was, so the caller's own handler may have it.
    if app.return_code:
        raise RuntimeError("the game's screen has crashed")
    return turns


@contextmanager
def _keyboard() -> Iterator[None]:
    """Textual draws on standard error. Standard input may be the pipe that the charts came through."""
    if not os.isatty(2) or os.environ.get("TERM") == "dumb" or not (os.isatty(0) or os.name == "posix"):
        raise RequestError("play needs a terminal; gempin show and gempin explain do not")
    with ExitStack() as stack:
        if not os.isatty(0):
            stack.callback(os.close, pipe := os.dup(0))
            stack.callback(os.dup2, pipe, 0)
            with open(os.ttyname(2), "rb") as terminal:
                os.dup2(terminal.fileno(), 0)
        yield
