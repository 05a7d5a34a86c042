"""The terminal: results on standard output, all else on standard error."""

import io
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, TextIO

import click

from chartkit.text import ASCII, printable, side_by_side
from gempin.files.formats import json_line

PROGRESS_AFTER = 1.0
"""Seconds. A run that is over by then needs no bar."""

GAP = 4
PIPED_WIDTH = 200

_bars: list[Any] = []


class Exit(IntEnum):
    OK = 0
    FAULT = 1
    INVALID = 2
    UNDECIDED = 3
    DISPUTED = 4
    PIPE_CLOSED = 141


EXITS = {
    "unique": Exit.OK,
    "ambiguous": Exit.FAULT,
    "impossible": Exit.FAULT,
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
        _above_bar(printable(text))
    else:
        try:
            _write(sys.stderr, printable(text))
        except OSError:
            _silence(sys.stderr)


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
    colour = "green" if verdict == "unique" else "yellow" if verdict == "undecided" else "red"
    return click.style(verdict, fg=colour, bold=True) if is_coloured() else verdict


def pictures(drawn: Sequence[str]) -> str:
    """Pictures side by side, as many as the terminal has room for, with their bracketed cells in colour too."""
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    across = max(1, (room + GAP) // (max(map(len, drawn[0].split("\n"))) + GAP))
    picture = "\n".join(side_by_side(drawn[at : at + across], GAP) for at in range(0, len(drawn), across))
    if not is_coloured():
        return picture
    return re.sub(r"\[.\]", lambda found: click.style(found[0], fg="yellow", bold=True), picture)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Gives a function to call for each finished chart. A bar shows only on a terminal, in a long run."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn(label), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False)
    task = bar.add_task(label, total=total, visible=False)
    timer = threading.Timer(PROGRESS_AFTER, bar.update, [task], {"visible": True})
    _bars.append(bar)
    try:
        with bar:
            timer.start()
            yield lambda: bar.advance(task)
    finally:
        timer.cancel()
        _bars.pop()
