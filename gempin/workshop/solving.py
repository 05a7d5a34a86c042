"""Solving with the fast solver. Only `proofs` may call a chart unique."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from catalog.kits import kit_of
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError, quote
from chartkit.grid import is_integer
from chartkit.puzzle import Puzzle, Solution
from chartkit.svg import svg
from proofs.verdict import DEFAULT_TIMEOUT

MOST_PICTURES = 12


@dataclass(frozen=True)
class Solutions:
    """What `solve` found. It is a sequence of the solutions too."""

    solutions: tuple[Solution, ...]
    complete: bool
    """True if there are no others."""
    timed_out: bool = False
    chart: Puzzle | None = field(default=None, repr=False, compare=False)

    def _repr_svg_(self) -> str | None:
        drawings = (
            [kit_of(self.chart).draw(self.chart, each) for each in self.solutions[:MOST_PICTURES]] if self.chart else []
        )
        return svg(*drawings, columns=3) if drawings else None

    def __iter__(self) -> Iterator[Solution]:
        return iter(self.solutions)

    def __len__(self) -> int:
        return len(self.solutions)

    def __getitem__(self, index: int) -> Solution:
        return self.solutions[index]


def solve(chart: Puzzle, limit: int = 2, *, timeout: float | None = DEFAULT_TIMEOUT) -> Solutions:
    """Up to `limit` solutions, from the fast solver, within `timeout` seconds. Only `verify` proves anything.

    >>> import gyoku
    >>> solve(gyoku.Chart.from_code("g4_1zysfg3a1hd6"))[0]
    ('o..*', '..*o', '*.oo', 'o*oo')
    """
    if not is_integer(limit) or limit < 1:
        raise ValueError(f"the limit must be 1 or more, not {quote(limit)}")
    candidates = kit_of(chart).candidates(chart)
    found: list[Solution] = []
    try:
        for live in candidates.search(candidates.start, Budget(seconds=timeout)):
            if len(found) == limit:
                return Solutions(tuple(found), complete=False, chart=chart)
            found.append(candidates.solution(live))
    except OutOfBudgetError:
        return Solutions(tuple(found), complete=False, timed_out=True, chart=chart)
    return Solutions(tuple(found), complete=True, chart=chart)
