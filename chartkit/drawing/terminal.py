"""Pictures made of characters."""

from collections.abc import Sequence
from itertools import zip_longest

ASCII = str.maketrans("┌┬┐├┼┤└┴┘╵╷╴╶─│○●◆█·×━┃═║╍╏┄┊◐ø", "+++++++++++++-|o**#.x-|=H~!::@/")


def side_by_side(pictures: Sequence[str], gap: int) -> str:
    columns = [picture.split("\n") for picture in pictures]
    widths = [max(map(len, lines)) + gap for lines in columns]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def junction(up: bool, down: bool, left: bool, right: bool) -> str:
    """The character where up to four lines of a grid meet."""
    return " ╶╴─╷┌┐┬╵└┘┴│├┤┼"[8 * up + 4 * down + 2 * left + right]
