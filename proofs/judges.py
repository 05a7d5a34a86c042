"""Which rule checker and which two encodings judge each type of chart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import gyoku.chart
import gyoku.rules
import marker.chart
import marker.rules
from chartkit.puzzle import Puzzle, Solution
from proofs import gyoku_cnf, gyoku_cpsat, marker_areas, marker_cnf, marker_cpsat
from proofs.formulas import Formula, Model, Objection


@dataclass(frozen=True)
class Judges:
    is_solution: Callable[[Any, Solution], bool]
    formula: Callable[[Any], Formula]
    model: Callable[[Any], Model]
    objection: Callable[[Any], Objection | None] = lambda chart: None


JUDGES: dict[type[Puzzle], Judges] = {
    gyoku.chart.Chart: Judges(gyoku.rules.is_solution, gyoku_cnf.encode, gyoku_cpsat.model),
    marker.chart.Chart: Judges(marker.rules.is_solution, marker_cnf.encode, marker_cpsat.model, marker_areas.objection),
}


def judges_of(chart: Puzzle) -> Judges:
    for kind, judges in JUDGES.items():
        if isinstance(chart, kind):
            return judges
    raise TypeError(f"expected a gyoku.Chart or a marker.Chart, not {type(chart).__name__}")
