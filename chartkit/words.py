"""Small pieces of English."""

from collections.abc import Sequence


def listing(words: Sequence[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def short_listing(words: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    return listing([*words[:most], f"{len(words) - most} more"] if len(words) > most else words)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
