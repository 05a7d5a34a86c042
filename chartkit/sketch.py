"""A chart that is not finished yet."""

from dataclasses import dataclass
from typing import Generic

from chartkit.explaining.steps import Mark
from chartkit.grid import Cell, Shape
from chartkit.puzzle import ChartT, Puzzle

UNFINISHED = "?"


@dataclass(frozen=True)
class Sketch(Generic[ChartT]):
    """A chart with places still to fill. `gempin.parse_sketch` makes one. It is no Puzzle, so nothing can prove it."""

    chart: ChartT
    """All that is final."""
    unfinished: frozenset[Cell] = frozenset()
    """Where the question marks stand. One beside the board has a row or a column just outside it."""
    fixed: tuple[Mark, ...] = ()
    """Parts of the answer that the finished chart must force."""

    @property
    def shape(self) -> Shape:
        """(rows, columns)."""
        return self.chart.shape


def as_sketch(given: Puzzle | Sketch) -> Sketch:
    """A chart is a sketch with nothing left to fill."""
    return given if isinstance(given, Sketch) else Sketch(given)
