"""Small pieces of English, and users' text made safe for a terminal or a one-line format."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from datetime import date

# Control characters, line separators, the marks that reorder text, and what XML cannot hold.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def listing(words: Sequence[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def short_listing(words: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    return listing([*words[:most], f"{len(words) - most} more"] if len(words) > most else words)


def continuing(sentence: str) -> str:
    """A sentence as the rest of another."""
    return sentence[:1].lower() + sentence[1:]


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def advice_for(word: object, known: Collection[str], meant: Mapping[str, str]) -> str:
    """What to say of a word that is not known. `meant` has wrong words whose right ones are spelt nothing like them."""
    lower = str(word).lower()
    near = difflib.get_close_matches(meant.get(lower, lower), known, n=1)
    return f"did you mean {near[0]}?" if near else f"choose from {listing(list(known))}"


def day_name(day: date) -> str:
    """`Sunday, 31 January 2027`."""
    return f"{day:%A}, {day.day} {day:%B %Y}"


def printable(text: str) -> str:
    """The text on one line, with anything that a terminal would obey spelt out as an escape."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """The text for a format that gives it one line."""
    return printable(re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text)).strip()
