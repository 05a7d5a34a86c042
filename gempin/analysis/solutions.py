"""Solving with the fast solver. Only `proofs` may call a chart unique."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Generic

from chartkit.budget import Budget
from chartkit.drawing.svg import svg
from chartkit.errors import OutOfBudgetError, quote
from chartkit.games import kit_of
from chartkit.grid import as_int, is_integer
from chartkit.puzzle import Puzzle, SolutionT
from proofs.verdict import DEFAULT_TIMEOUT

MOST_PICTURES = 12


@dataclass(frozen=True)
class Solutions(Generic[SolutionT]):
    """What `solve` found. It is a sequence of the solutions too."""

    solutions: tuple[SolutionT, ...]
    complete: bool
    """True if there are no others."""
    timed_out: bool = False
    chart: Puzzle | None = field(default=None, repr=False, compare=False)

    def _repr_svg_(self) -> str | None:
        if not self.chart or not self.solutions:
            return None
        picture = kit_of(self.chart).paper_picture
        return svg(*(picture(self.chart, each) for each in self.solutions[:MOST_PICTURES]), columns=3)

    def __iter__(self) -> Iterator[SolutionT]:
        return iter(self.solutions)

    def __len__(self) -> int:
        return len(self.solutions)

    def __getitem__(self, index: int) -> SolutionT:
        return self.solutions[index]


def solve(chart: Puzzle[SolutionT], limit: int = 2, *, timeout: float | None = DEFAULT_TIMEOUT) -> Solutions[SolutionT]:
    """Up to `limit` solutions, from the fast solver, within `timeout` seconds. Only `verify` proves anything.

    >>> import gyoku
    >>> solve(gyoku.Chart.from_code("g4_1zysfg3a1hd6"))[0]
    ('o..*', '..*o', '*.oo', 'o*oo')
    """
    if not is_integer(limit := as_int(limit)) or limit < 1:
        raise ValueError(f"the limit must be 1 or more, not {quote(limit)}")
    candidates = kit_of(chart).candidates(chart)
    found: list[Any] = []
    try:
        for live in candidates.search(candidates.start, Budget(seconds=timeout)):
            if len(found) == limit:
                return Solutions(tuple(found), complete=False, chart=chart)
            found.append(candidates.solution(live))
    except OutOfBudgetError:
        return Solutions(tuple(found), complete=False, timed_out=True, chart=chart)
    return Solutions(tuple(found), complete=True, chart=chart)
