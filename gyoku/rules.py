"""The rule checker: the rules of Gyokuseki, read straight off a board."""

from dataclasses import dataclass

from chartkit.grid import Cell, as_rows, cell_names
from chartkit.words import plural
from gyoku.chart import EMPTY, GEM, SIDES, STONE, Board, Chart, Side, place_name


@dataclass(frozen=True)
class Trace:
    """A number's sightline: from its edge to the nearest gem, or the whole line if it has none."""

    cells: tuple[Cell, ...]
    count: int
    """The circles on those cells, the gem included."""
    number: int | None
    ends_at_gem: bool


@dataclass(frozen=True)
class Conflict:
    """A rule that a line does not keep. `side` and `index` name the number at fault, if it is one."""

    text: str
    cells: tuple[Cell, ...]
    side: Side | None = None
    index: int | None = None
    broken: bool = True
    """True if adding marks cannot mend it, and false if the line only lacks stones."""

    def __str__(self) -> str:
        return self.text


def line_from(size: int, side: Side, index: int) -> list[Cell]:
    """The cells of a row or column, starting at the given side."""
    cells = [(index, step) if side in ("left", "right") else (step, index) for step in range(size)]
    return cells if side in ("left", "top") else cells[::-1]


def trace(chart: Chart, board: Board, side: Side, index: int) -> Trace:
    cells = line_from(chart.size, side, index)
    marks = "".join([board[row][col] for row, col in cells])
    seen = marks[: marks.find(GEM) + 1] or marks
    return Trace(tuple(cells[: len(seen)]), len(seen) - seen.count(EMPTY), chart.side(side)[index], GEM in seen)


def conflicts(chart: Chart, board: Board, is_finished: bool = False) -> list[Conflict]:
    """What is wrong with a board. Unless it is meant as finished, a line with no gem is listed only if it is broken."""
    found = []
    lines: tuple[tuple[str, Side, Side], ...] = (("Row", "left", "right"), ("Column", "top", "bottom"))
    for name, near, far in lines:
        for index in range(chart.size):
            cells = line_from(chart.size, near, index)
            marks = "".join(board[row][col] for row, col in cells)
            gems = tuple(cell for cell, mark in zip(cells, marks) if mark == GEM)
            if len(gems) > 1:
                found.append(Conflict(f"{name} {index + 1} has {len(gems)} gems: {cell_names(gems)}.", gems))
            elif gems:
                for side in (near, far):
                    seen = trace(chart, board, side, index)
                    if seen.number not in (None, seen.count):
                        text = f"The {seen.number} {place_name(side, index)} sees {plural(seen.count, 'circle')}."
                        broken = not _can_see(seen.number, "".join(board[row][col] for row, col in seen.cells[:-1]))
                        found.append(Conflict(text, seen.cells, side, index, broken))
            elif is_finished:
                found.append(Conflict(f"{name} {index + 1} has no gem.", tuple(cells)))
            elif not any(
                mark == EMPTY
                and _can_see(chart.side(near)[index], marks[:at])
                and _can_see(chart.side(far)[index], marks[at + 1 :])
                for at, mark in enumerate(marks)
            ):
                found.append(Conflict(f"{name} {index + 1} has no place left where its gem fits.", tuple(cells)))
    return found


def _can_see(number: int | None, before_gem: str) -> bool:
    """Whether adding stones to the cells before a gem can make its number hold."""
    return number is None or before_gem.count(STONE) <= number - 1 <= len(before_gem)


def is_solution(chart: Chart, board: object) -> bool:
    """Whether a board, given as rows of `.`, `o` and `*`, keeps all the rules. Anything malformed does not."""
    cells = as_rows(board, chart.shape)
    if not cells or not all(isinstance(mark, str) and mark in (EMPTY, STONE, GEM) for row in cells for mark in row):
        return False
    rows = ["".join(row) for row in cells]
    columns = ["".join(column) for column in zip(*rows)]
    if any(line.count(GEM) != 1 for line in rows + columns):
        return False
    return all(given in (None, seen) for given, seen in zip(chart.numbers, numbers_seen(tuple(rows))))


def numbers_seen(board: Board) -> list[int]:
    """What each number sees on a board with one gem a line, in the order of `Chart.numbers`."""
    columns = ["".join(column) for column in zip(*board)]
    from_side = {
        "top": columns,
        "right": [row[::-1] for row in board],
        "bottom": [column[::-1] for column in columns],
        "left": board,
    }
    # The stones before the gem, and the gem itself.
    return [line[: line.index(GEM)].count(STONE) + 1 for side in SIDES for line in from_side[side]]
