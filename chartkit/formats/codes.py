"""The frame of a chart's code: `<head>_<digits><check>`.

The head names the game and the size. Ids never hold an underscore, so the two cannot be confused.
A catalog's fingerprints hash these strings, so the spelling must never change.
"""

import math
import re
import zlib
from collections.abc import Sequence

from chartkit.errors import ChartError, quote

# Without i, l, o and u, which are misread or spell words.
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
CHECK_LENGTH = 4
CODE_START = re.compile(r"[a-z][0-9]{1,3}(x[0-9]{1,3})?_", re.IGNORECASE | re.ASCII)


def pack(head: str, digits: Sequence[int], bases: Sequence[int]) -> str:
    """Spell `digits`, each below its base, as a code."""
    value = 0
    for digit, base in zip(digits, bases, strict=True):
        value = value * base + digit
    body = f"{head}_{_spell(value, ((math.prod(bases) - 1).bit_length() + 4) // 5)}"
    return body + _spell(zlib.crc32(body.encode()), CHECK_LENGTH)


def unpack(code: str, bases: Sequence[int]) -> list[int]:
    """The digits that `pack` was given. A mistyped or cut code is refused, not read as another chart."""
    head, _, tail = code.lower().partition("_")
    digits: list[int] = []
    if len(tail) < 1000 and all(letter in ALPHABET for letter in tail):
        value = 0
        for letter in tail[:-CHECK_LENGTH]:
            value = value * 32 + ALPHABET.index(letter)
        for base in reversed(bases):
            value, digit = divmod(value, base)
            digits.append(digit)
        digits.reverse()
    if not digits or pack(head, digits, bases) != code.lower():
        raise ChartError(f"the code {quote(code)} is mistyped or cut short")
    return digits


def _spell(value: int, length: int) -> str:
    return "".join([ALPHABET[value >> shift & 31] for shift in range(5 * length - 5, -1, -5)])
