"""Reading the cells of an answer's region. What cannot be read beyond doubt raises ChartError."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle, Solution
from chartkit.words import plural
from gempin.answers.lines import WORD, Line, line_of, split_cells
from gempin.answers.markup import without_emphasis

CLUE = re.compile(r"[0-9]{1,2}|-|")
BULLETS = "", "-", "*", "+", "•", ">", "Row"
REMARK_SIGNS = "-", "--", "–", "—", "#", "%", "//"


def read_region(chart: Puzzle, lines: list[Line], is_open: bool) -> Solution:
    """`is_open` says that the reply ends right at the last cell, so it may have been cut off within that."""
    answers, faults = kit_of(chart).answers, []
    for reading in _readings(lines, chart.shape[1]):
        try:
            *others, last = rows = _rows(chart, reading)
            board = read_rows(chart, rows, "the last grid")
        except ChartError as fault:
            faults.append(fault)
            continue
        cells = {cell for row in rows for cell in row.cells if is_open and cell.startswith(last.cells[-1])}
        longer = (answers.read(chart, [*others, Row(0, (*last.cells[:-1], cell))]) for cell in cells)
        could_be_right = not answers.is_solution(chart, board) and any(answers.is_solution(chart, b) for b in longer)
        if could_be_right or ("" in cells and cells & {*".#-"}):
            raise ChartError("the reply may be cut off within its last cell", last.line)
        return board
    raise faults[0]


def read_rows(chart: Puzzle, rows: Sequence[Row], name: str) -> Solution:
    """A board of the chart's shape, which may break any rule."""
    height, width = chart.shape
    for order, row in enumerate(rows, start=1):
        if len(row.cells) != width:
            message = f"row {order} of {name} has {plural(len(row.cells), 'cell')}, and the chart has {width}"
            raise ChartError(message, row.line)
    if len(rows) != height:
        raise ChartError(f"{name} has {plural(len(rows), 'row')}, and the chart has {height}", rows[0].line)
    return kit_of(chart).answers.read(chart, rows)


def _readings(lines: list[Line], width: int) -> Iterator[list[Line]]:
    """As they stand first, because a * may be a gem and a full stop an empty cell."""
    texts = without_emphasis("\n".join(line.label + line.cells + line.remark for line in lines)).split("\n")
    for *others, last in (lines, [line_of(line.number, text, width) for line, text in zip(lines, texts)]):
        yield [*others, last]
        yield [*others, last._replace(cells=re.sub(r"(?<=[^\s,;|])\. *$", "", last.cells))]


def _rows(chart: Puzzle, lines: list[Line]) -> list[Row]:
    """Without what stands around the grid. It takes away only what can be no part of a board."""
    (height, width), first = chart.shape, lines[0]
    if len(lines) == 1:
        splits = (re.split(row_end, first.cells.strip()) for row_end in ("/", ";", r"""["'], ?["']"""))
        lines = [first._replace(cells=row) for row in next((rows for rows in splits if len(rows) == height), [])]
    if not lines:
        told = quote((first.label + first.cells + first.remark).strip())
        raise ChartError(f"{told} could be the final try, but is no grid of {height} rows", first.number)
    numbers = [int(found[0]) for line in lines if (found := re.search("[0-9]{1,2}", line.label))]
    if len(numbers) == len(lines) and numbers != sorted(numbers):
        raise ChartError("the rows of the last grid are not numbered from the top", first.number)
    rows = [(line, split_cells(line.cells, width)) for line in lines]
    is_framed = kit_of(chart).answers.HAS_NUMBERS_AROUND and any(cell.isdigit() for _, cells in rows for cell in cells)
    if len(rows) > height:
        rows = [(line, cells) for line, cells in rows if any(cells)] or rows
    for edge in (0, -1):
        if is_framed and len(rows) > height and all(map(CLUE.fullmatch, rows[edge][1])):
            del rows[edge]
    if len(rows) > 1 and _are_headings(rows[0][1][-width:], rows[1][1][-width:], "c"):
        del rows[0]
    for _ in range(width):
        left, second = (["".join(cells[at : at + 1]) for _, cells in rows] for at in (0, 1))
        is_margin = (len(set(left)) == 1 and left[0] in BULLETS) or (is_framed and all(map(CLUE.fullmatch, left)))
        if (is_margin and any(any(cells[width:]) for _, cells in rows)) or _are_headings(left, second, "r"):
            rows = [(line, cells[1:]) for line, cells in rows]
    for line, cells in rows:
        if is_framed and cells[width:] and cells[0].isdigit():
            del cells[0]
        extra = cells[width:]
        is_remark = extra and extra[0] in REMARK_SIGNS and WORD.search(" ".join([*extra, line.remark]))
        if is_remark or (any(left) and not any(extra)) or (is_framed and all(map(CLUE.fullmatch, extra))):
            del cells[width:]
    return [Row(line.number, tuple(cells)) for line, cells in rows]


def _are_headings(cells: list[str], inner: list[str], letter: str) -> bool:
    """Whether they count the rows or columns. Relics that all differ along an edge go on unchanged beside it."""
    names, numbers = [cell.lower().rstrip(".") for cell in cells], [str(number) for number in range(len(cells) + 1)]
    is_counting = [name.removeprefix(letter) for name in names] in (numbers[:-1], numbers[1:])
    return (is_counting or names == list(ascii_lowercase[: len(cells)])) and names != list(map(str.lower, inner))
