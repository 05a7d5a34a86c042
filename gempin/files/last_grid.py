"""Finding the last grid in free text. A line is a row by what it holds, not by whether the grid then fits the chart."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from chartkit.errors import ChartError
from chartkit.formats.text import Row, Spelling
from chartkit.grid import Shape
from gempin.files.answer_lines import PUNCTUATION, Line, lines_of
from gempin.files.margins import without_margins

SIGN = re.compile(r".?|[a-z]?-?[0-9]{1,3}(\.0)?|null|none|nan")
"""What can only be a cell. A word is one only if it repeats."""
NO_ROW = re.compile(r"[-=_]{3,}|\*{3}|\.{3}|[0-9]{2,3}")
"""A ruled line, an ellipsis or a number, unless a grid needs it."""
WORD = re.compile(r"[A-Z][a-z]+\.*")
REACH = 3
"""Lines. No relic is taller than this and one."""


def last_grid(text: str, spelling: Spelling, shape: Shape) -> list[Row]:
    """Its rows, of whatever shape, without the numbers around them. Raises ChartError if there is none."""
    lines = _Lines(list(lines_of(text, spelling, shape)), shape)
    end = len(lines.all)
    while end:
        start = lines.start_of(end - 1) if lines.is_row(end - 1) else None
        if start is not None and (rows := lines.grid(start, end)):
            return without_margins(rows, shape)
        end = end - 1 if start is None else start
    raise ChartError(f"there is no grid in it: the chart needs {shape[0]} lines of {shape[1]} cells")


class _Lines:
    def __init__(self, lines: list[Line], shape: Shape) -> None:
        self.all, self._shape = lines, shape
        self._cells = [[cell.lower() for cell in line.cells] for line in lines]
        self._share: Callable[[int], float] = cache(self._share_of_cells)

    def _near(self, at: int, reach: int = 1) -> list[int]:
        return [other for other in range(max(0, at - reach), min(len(self.all), at + reach + 1)) if other != at]

    def _alike(self, at: int, reach: int = 1) -> list[int]:
        """The lines nearby that have as many cells, written in the same way."""
        form = len(self._cells[at]), self.all[at].is_run_together
        return [
            each for each in self._near(at, reach) if (len(self._cells[each]), self.all[each].is_run_together) == form
        ]

    def _share_of_cells(self, at: int) -> float:
        """How much of a line looks like cells: signs, and letters or words that go on beside them, as relics do."""
        cells, beside = self._cells[at], [self._cells[other] for other in self._near(at)]
        if len(cells) < 2 or not any(cells) or not PUNCTUATION.isdisjoint("".join(cells)):
            return 0
        if not self.all[at].is_run_together:
            names = self._names(at)
            return sum(cell in names or bool(SIGN.fullmatch(cell)) for cell in cells) / len(cells)
        if NO_ROW.fullmatch(text := "".join(cells)) and not (text.isdigit() and self._alike(at)):
            return 0
        if set(cells) <= {cell for other in self._alike(at, self._shape[0]) for cell in self._cells[other]}:
            return 1
        goes_on = (
            cell in cells[max(0, col - 1) : col] + cells[col + 1 : col + 2]
            or any(other[col : col + 1] == [cell] for other in beside)
            for col, cell in enumerate(cells)
        )
        return sum(cell == "o" or not cell.isalpha() or does for cell, does in zip(cells, goes_on)) / len(cells)

    def _names(self, at: int) -> set[str]:
        """The words of a line that repeat nearby. Sentences that begin alike do that too, but never side by side."""
        cells, near = self._cells[at], [self._cells[other] for other in self._near(at, REACH)]
        doubled = {one for row in (cells, *near) for one, other in pairwise(row) if one == other and one[1:]}
        is_grid = not doubled.isdisjoint(cells) or "#" in cells or cells in near
        return doubled.union(*near) if is_grid else set()

    def is_row(self, at: int) -> bool:
        """Whether it is one beyond doubt."""
        if self._share(at) <= 0.5 or self.all[at].follows_words:
            return False
        has_support = any(self._share(other) > 0.5 for other in self._alike(at))
        return self._share(at) == 1 or (has_support and not WORD.fullmatch(self.all[at].text.strip()))

    def _may_be_row(self, at: int, beside: int) -> bool:
        """Such a line counts only between rows, or where the grid is short without it."""
        if at not in self._alike(beside, abs(at - beside)):
            return False
        cells = self._cells[at]
        is_blank = not any(cells) or bool(NO_ROW.fullmatch("".join(cells)))
        return is_blank or self._share(at) >= 0.5 or not set(cells).isdisjoint(self._cells[beside])

    def start_of(self, last: int) -> int:
        """Of the grid that ends there. Where there are too many rows, a wider gap than the others parts two grids."""
        start = last
        for at in range(last - 1, max(-1, last - 2 * self._shape[0] - 4), -1):
            if self.is_row(at):
                start = at
            elif self.all[at].follows_words or not self._may_be_row(at, start):
                break
        if len(without_margins(self.all[start : last + 1], self._shape)) == self._shape[0]:
            return start
        gaps = [line.gap for line in self.all[start + 1 : last + 1]]
        return start + max((order for order, gap in enumerate(gaps, start=1) if gap > min(gaps)), default=0)

    def grid(self, start: int, end: int) -> Sequence[Line]:
        """Those lines, and the doubtful ones that complete them. Empty if they are no grid after all."""
        gap = self.all[start + 1].gap if end - start > 1 else 0
        while len(without_margins(self.all[start:end], self._shape)) < self._shape[0]:
            above = self._may_be_row(start - 1, start) and self.all[start].gap == gap
            below = self._may_be_row(end, end - 1) and self.all[end].gap == gap and not self.all[end].follows_words
            if below and not (above and self._share(start - 1) > self._share(end)):
                end += 1
            elif above:
                start -= 1
            else:
                break
        is_grid = self._is_cut_short(start) if end - start == 1 else not self._is_other_table(start)
        return self.all[start:end] if is_grid else []

    def _is_cut_short(self, at: int) -> bool:
        """Whether a row on its own is all that there is of a grid, or a whole one with no line ends."""
        cells, width = self._cells[at], self._shape[1]
        is_ornament = len(set(cells)) == 1 and not cells[0].isalnum()
        return self.all[at].is_fenced or (not is_ornament and (abs(len(cells) - width) <= 1 or len(cells) > 2 * width))

    def _is_other_table(self, at: int) -> bool:
        """One with words for its headings and too few columns, as when a solver sums up its checks."""
        has_headings = self.all[at].is_under_rule and at > 0 and "|" in self.all[at - 1].text
        return (
            has_headings
            and any(self._cells[at - 1])
            and self._share(at - 1) < 0.5
            and (len(self._cells[at]) < self._shape[1])
        )
