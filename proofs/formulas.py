"""The plain data that an encoding hands to its solver's driver."""

from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from dataclasses import dataclass, field

from chartkit.grid import Cell
from chartkit.puzzle import Solution

Clause = Sequence[int]


@dataclass(frozen=True)
class Objection:
    """Why a chart is impossible, where arithmetic alone shows it."""

    text: str
    cells: tuple[Cell, ...]


@dataclass
class Formula:
    """A CNF. Variables 1 to `answers` spell a solution, and unit propagation fixes the others from them."""

    variables: int
    answers: int
    clauses: list[Clause]
    decode: Callable[[Set[int]], Solution]
    """The board that these true literals spell."""
    meanings: Callable[[], Iterable[str]]
    """What each answer variable means, in order."""
    parts: dict[Hashable, range] = field(default_factory=dict)
    """Which clauses come from which number (side, index) or pane (row, column), to trace a conflict to the chart."""

    def holds(self, true: Set[int]) -> bool:
        """Whether these true literals satisfy every clause."""
        return not any(map(true.isdisjoint, self.clauses))

    def blocking(self, true: Set[int]) -> Clause:
        """The clause that forbids one solution and no other: it names every answer variable."""
        return [-variable if variable in true else variable for variable in range(1, self.answers + 1)]


@dataclass
class Model:
    """A CP-SAT model over Booleans numbered from 0. Every one of them is an answer variable."""

    variables: int
    encode: Callable[[Solution], set[int] | None]
    """The variables that are true in a solution. None if the model has no way to spell it."""
    decode: Callable[[Set[int]], Solution]
    exactly_one: list[Sequence[int]] = field(default_factory=list)
    at_most_one: list[Sequence[int]] = field(default_factory=list)
    sums: list[tuple[int, Sequence[int], int]] = field(default_factory=list)
    """(condition, terms, total): if the condition is true, exactly `total` of the terms are."""
