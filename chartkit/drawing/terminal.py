"""Pictures made of characters."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from chartkit.grid import Cell, Shape

ASCII = str.maketrans("┌┬┐├┼┤└┴┘╵╷╴╶─│○●◆█·×━┃═║╍╏┄┊◐ø", "+++++++++++++-|o**#.x-|=H~!::@/")


def side_by_side(pictures: Sequence[str], gap: int) -> str:
    columns = [picture.split("\n") for picture in pictures]
    widths = [max(map(len, lines)) + gap for lines in columns]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def junction(up: bool, down: bool, left: bool, right: bool) -> str:
    """The character where up to four lines of a grid meet."""
    return " ╶╴─╷┌┐┬╵└┘┴│├┤┼"[8 * up + 4 * down + 2 * left + right]


def centre_of(picture: str, cells: Sequence[Cell]) -> tuple[int, int]:
    """This is the line and the column of the middle of a cell, or of the seam between two."""
    before = picture[: picture.index("┌")].split("\n")
    (top, left), (bottom, right) = cells[0], cells[-1]
    return len(before) + top + bottom, len(before[-1]) + 2 * (left + right + 1)


def stamped(picture: str, signs: Iterable[tuple[Sequence[Cell], str]]) -> str:
    """Each sign of three characters is centred on its cell or seam. The picture shows through a blank."""
    lines = [list(line) for line in picture.split("\n")]
    for cells, sign in signs:
        line, middle = centre_of(picture, cells)
        for column, character in enumerate(sign, middle - 1):
            lines[line][column] = character.strip() or lines[line][column]
    return "\n".join(map("".join, lines))


def labelled(picture: str, shape: Shape) -> str:
    """The rows and columns get the names that hints use."""
    top, left = centre_of(picture, [(0, 0)])
    names = {top + 2 * row: f"r{row + 1}" for row in range(shape[0])}
    heading = " " * (left + 1) + "".join(f"{f'c{col + 1}':>4}" for col in range(shape[1]))
    return "\n".join([heading, *(f"{names.get(at, ''):<4}{line}" for at, line in enumerate(picture.split("\n")))])
