"""Users' text on its way out, and pictures made of characters."""

import re
from collections.abc import Sequence
from itertools import zip_longest

# Control characters, line separators, the marks that reorder text, and what XML cannot hold.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

ASCII = str.maketrans("┌┬┐├┼┤└┴┘╵╷╴╶─│○●◆█·×━┃═║╍╏┄┊◐ø", "+++++++++++++-|o**#.x-|=H~!::@/")


def printable(text: str) -> str:
    """The text on one line, with anything that a terminal would obey spelt out as an escape."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """The text for a format that gives it one line."""
    return printable(re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text)).strip()


def side_by_side(pictures: Sequence[str], gap: int) -> str:
    columns = [picture.split("\n") for picture in pictures]
    widths = [max(map(len, lines)) + gap for lines in columns]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def junction(up: bool, down: bool, left: bool, right: bool) -> str:
    """The character where up to four lines of a grid meet."""
    return " ╶╴─╷┌┐┬╵└┘┴│├┤┼"[8 * up + 4 * down + 2 * left + right]
