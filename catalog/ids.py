"""Catalog ids, such as `gyoku-4x4-001` or `moss-marker-6x8-012`, and the fingerprints that bind them to charts."""

import hashlib
import re
from collections import defaultdict

from chartkit.games import KITS
from chartkit.puzzle import Puzzle

PREFIX = re.compile(r"(?=.{1,32}$)[a-z][a-z0-9]*(-[a-z0-9]+)*")
ID = re.compile(rf"([a-z][a-z0-9-]*-)?({'|'.join(KITS)})-[0-9]+x[0-9]+-[0-9]{{3,9}}")


def is_prefix(text: str) -> bool:
    # One that starts with a game's name would make ids that pass for the bundled ones.
    return PREFIX.fullmatch(text) is not None and text.split("-")[0] not in KITS


def stem(prefix: str, chart: Puzzle) -> str:
    """An id without its number. Only the bundled catalog has an empty prefix."""
    rows, cols = chart.shape
    return f"{prefix}-{chart.game}-{rows}x{cols}-".removeprefix("-")


def fits(chart_id: str, prefix: str, chart: Puzzle) -> bool:
    return re.fullmatch(re.escape(stem(prefix, chart)) + "[0-9]{3,9}", chart_id) is not None


def fingerprint(chart: Puzzle) -> str:
    """The stored formats call it a pin: in `pins.sha256`, and in the records."""
    return hashlib.sha256(chart.code.encode()).hexdigest()


def fingerprint_line(chart_id: str, chart: Puzzle) -> str:
    return f"{fingerprint(chart)}  {chart_id}"


class Numbering:
    """Gives out ids. Each follows the last one of its game and size, so that none is ever used again."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._last: defaultdict[str, int] = defaultdict(int)

    def take(self, chart_id: str) -> None:
        start, number = _parts(chart_id)
        self._last[start] = max(self._last[start], number)

    def is_free(self, chart_id: str) -> bool:
        start, number = _parts(chart_id)
        return number > self._last[start]

    def next_id(self, chart: Puzzle) -> str:
        start = stem(self._prefix, chart)
        return f"{start}{self._last[start] + 1:03}"


def _parts(chart_id: str) -> tuple[str, int]:
    """Its stem and its number."""
    start, dash, number = chart_id.rpartition("-")
    return start + dash, int(number)
