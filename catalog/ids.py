"""Catalog ids, such as `gyoku-4x4-001` or `moss-marker-6x8-012`, and the fingerprints that bind them to charts."""

import hashlib
import re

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
