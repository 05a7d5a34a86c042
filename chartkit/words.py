"""Small pieces of English."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from datetime import date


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
