"""The terminal: results on standard output, all else on standard error."""

import io
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from enum import IntEnum
from typing import Any, Self, TextIO

import click

from chartkit.drawing.terminal import ASCII, side_by_side
from gempin.ci.github import annotation, harmless
from gempin.files.writers import json_line

PROGRESS_AFTER = 1.0
"""Seconds. A run that is over by then needs no bar."""

LINE_EVERY = 10
"""Seconds between two lines of progress, where there is no terminal."""

GAP = 4
PIPED_WIDTH = 200

_bars: list[Any] = []
_flags: dict[str, str] = {}


class Exit(IntEnum):
    OK = 0
    FAULT = 1
    INVALID = 2
    UNDECIDED = 3
    DISPUTED = 4
    PIPE_CLOSED = 141


EXITS = {
    "unique": Exit.OK,
    "right": Exit.OK,
    "wrong": Exit.FAULT,
    "unreadable": Exit.INVALID,
    "ambiguous": Exit.FAULT,
    "impossible": Exit.FAULT,
    "unfinished": Exit.FAULT,
    "invalid": Exit.INVALID,
    "undecided": Exit.UNDECIDED,
    "disputed": Exit.DISPUTED,
}


class PipeClosedError(Exception):
    """Whatever reads the output has had enough, as `head` does."""


def say(text: str = "") -> None:
    """Write lines of results. Users' text in them must have been through `printable`."""
    if _bars and sys.stdout.isatty():
        _above_bar(text)
        return
    try:
        _write(sys.stdout, text)
    except OSError as error:
        _silence(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise PipeClosedError from error
        raise


def say_as_file(text: str) -> None:
    """Write lines of a chart file, which is UTF-8 whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty() and not text.isascii():
        sys.stdout.reconfigure(encoding="utf-8")
    say(text)


def say_json(data: Any) -> None:
    say(json_line(data))


def warn(text: str) -> None:
    """Write one line that is not a result."""
    if _bars:
        _above_bar(harmless(text))
    else:
        try:
            _write(sys.stderr, harmless(text))
        except OSError:
            _silence(sys.stderr)


def annotate(text: str, file: str | None = None, line: int | None = None) -> None:
    """GitHub reads both streams, and this one leaves JSON alone."""
    _write(sys.stderr, annotation(with_flags(text), file, line))


def note(text: str) -> None:
    """Write a remark on the whole run."""
    warn(f"gempin: {with_flags(text)}")


def spell_options(flags: dict[str, str]) -> None:
    """`flags` has the running command's, by the names of its function's keywords."""
    _flags.clear()
    _flags.update(flags)


def with_flags(text: str) -> str:
    return re.sub(r"`(\w+)`", lambda found: _flags.get(found[1], found[0]), text)


def _silence(stream: TextIO) -> None:
    """After a failed write, which Python would try again on its way out, and then exit with a code of its own."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(ASCII).encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text + "\n")
    stream.flush()


def _above_bar(text: str) -> None:
    from rich.text import Text

    _bars[-1].console.print(Text.from_ansi(text), soft_wrap=True)


def is_coloured() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def verdict_word(verdict: str) -> str:
    colour = (
        "green" if verdict in ("unique", "right") else "yellow" if verdict in ("undecided", "unfinished") else "red"
    )
    return click.style(verdict, fg=colour, bold=True) if is_coloured() else verdict


def pictures(drawn: Sequence[str]) -> str:
    """Pictures side by side, as many as the terminal has room for."""
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    across = max(1, (room + GAP) // (max(map(len, drawn[0].split("\n"))) + GAP))
    picture = "\n".join(side_by_side(drawn[at : at + across], GAP) for at in range(0, len(drawn), across))
    return inked(picture)


def inked(picture: str) -> str:
    """In colour, if the terminal has it: bracketed cells yellow, and the facts that need search blue."""
    if is_coloured():
        for pattern, colour in ((r"\[.\]", "yellow"), (r"\(.\)|[╍╏┄┊]+", "bright_blue")):
            picture = re.sub(pattern, click.style(r"\g<0>", fg=colour, bold=True), picture)
    return picture


class Progress:
    """In a `with` block, a long run gets a bar on a terminal. With `in_logs`, a log gets a line now and then."""

    def __init__(self, label: str, total: int | None = None, in_logs: bool = False) -> None:
        self._label, self.total, self._in_logs, self.done = label, total, in_logs, 0
        self._over, self._stack = threading.Event(), ExitStack()

    def advance(self) -> None:
        self.done += 1

    def show(self, done: int, total: int) -> None:
        self.done, self.total = done, total

    def __enter__(self) -> Self:
        if sys.stderr.isatty() or self._in_logs:
            watcher = threading.Thread(target=self._bar() if sys.stderr.isatty() else self._lines, daemon=True)
            watcher.start()
            self._stack.callback(watcher.join)
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._stack.close()

    def _lines(self) -> None:
        seconds = 0
        while not self._over.wait(LINE_EVERY):
            seconds += LINE_EVERY
            warn(f"{self._label}: {self.done} of {self.total} after {seconds} s")

    def _bar(self) -> Callable[[], None]:
        """Starts it, and returns what keeps it up to date."""
        from rich import console, progress

        columns = self._label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
        quiet: dict[str, Any] = {"transient": True, "redirect_stdout": False, "redirect_stderr": False}
        bar = self._stack.enter_context(progress.Progress(*columns, console=console.Console(stderr=True), **quiet))
        task = bar.add_task(self._label, total=self.total, visible=False)
        _bars.append(bar)
        self._stack.callback(_bars.pop)

        def update() -> None:
            while not self._over.wait(0.1 if bar.tasks[0].visible else PROGRESS_AFTER):
                bar.update(task, completed=self.done, total=self.total, visible=True)

        return update
