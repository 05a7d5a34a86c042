"""What stands around a typed grid: a chart's numbers, a table's headings, bullets, and a spreadsheet's empty cells."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from chartkit.formats.text import Row
from chartkit.grid import Shape

NUMBER = re.compile(r"[0-9]{1,2}|-|")
HEADING = re.compile(r"(?i)(?:r|c|row|col|column)? ?([0-9]{1,2}|[a-z])[.:]?")
MOST_MARGIN = 100
"""Columns. With more, it is no grid with margins."""

Cells = list[str]


def without_margins(given: Sequence[Row], shape: Shape) -> list[Row]:
    """It takes away only what is too much for the shape, and can be no part of a board."""
    height, width = shape
    if len(given) > height and any({".", "#"} & set(row.cells) for row in given):
        given = [row for row in given if any(row.cells)]
    lines, rows = [row.line for row in given], [list(row.cells) for row in given]
    if len(rows) == 1 and len(rows[0]) == height * width:
        return [Row(lines[0], tuple(rows[0][at : at + width])) for at in range(0, height * width, width)]
    # Only a board of marks can be told from the numbers around it.
    is_framed = any("*" in row for row in rows) and any(cell.isdigit() for row in rows for cell in row)
    if len(rows) > height and ((is_framed and _are_numbers(rows[0])) or _are_headings(rows[0], rows[1], width)):
        del rows[0], lines[0]
    if len(rows) > height and is_framed and _are_numbers(rows[-1]):
        del rows[-1], lines[-1]
    return [Row(line, tuple(row)) for line, row in zip(lines, _padded(_narrowed(rows, width, is_framed), width))]


def _narrowed(rows: list[Cells], width: int, is_framed: bool) -> list[Cells]:
    while width < (widest := max(map(len, rows))) <= width + MOST_MARGIN:
        left, second, right = (["".join(row[at : at + 1]) for row in rows] for at in (0, 1, widest - 1))
        is_bulleted = set(left) in ({"-"}, {">"})
        if is_bulleted or _are_headings(left, second, len(rows)) or (is_framed and any(left) and _are_numbers(left)):
            rows = [row[1:] for row in rows]
        elif not any(right) or (is_framed and _are_numbers(right)):
            rows = [row[: widest - 1] for row in rows]
        elif not any(left):
            rows = [row[1:] for row in rows]
        else:
            break
    return rows


def _padded(rows: list[Cells], width: int) -> list[Cells]:
    """Some programs leave out the empty cells at the end of a row."""
    cells = {cell for row in rows for cell in row}
    is_sheet = "" in cells and cells.isdisjoint(".#") and max(map(len, rows)) == width
    return [row + [""] * (width - len(row)) for row in rows] if is_sheet else rows


def _are_numbers(cells: Cells) -> bool:
    return all(map(NUMBER.fullmatch, cells))


def _are_headings(cells: Cells, inner: Cells, count: int) -> bool:
    """Whether they count the rows or columns. Relics that all differ along an edge go on unchanged beside it."""
    names = [found[1].lower() for found in map(HEADING.fullmatch, cells) if found]
    numbers = [str(number) for number in range(count + 1)]
    return names in (numbers[:-1], numbers[1:], list(ascii_lowercase[:count])) and cells != inner
