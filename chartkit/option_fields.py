"""What a request's field says of itself. Its flag, its recipe key and its checks are all made from this."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from chartkit.errors import quote


@dataclass(frozen=True)
class Option:
    """It goes in a field's `Annotated`. A field without `help` gets no flag."""

    help: str = ""
    metavar: str | None = None
    flag: str | None = None
    """If that is not the field's name."""
    choices: Sequence[str] = ()
    least: int | None = None
    most: int | None = None
    read: Callable[[Any], object] | None = None
    """For a value that can be given in several forms. It returns the plain one, or raises ValueError."""
    repeats: bool = False
    game: str | None = None
    """If only one game has it."""


def texts(given: object) -> tuple[str, ...]:
    """One text, or several."""
    found = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(each, str) for each in found):
        raise ValueError(f'it must be a list of text, such as ["one", "two"], not {quote(given)}')
    return found
