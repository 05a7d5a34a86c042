"""What a user would write instead: the textbook CP-SAT model, with no certificate and no second opinion.

As a script it checks one Gyokuseki, given as JSON, and imports nothing of Gempin.
"""

import json
import sys
from collections import defaultdict
from types import SimpleNamespace
from typing import Any

from ortools.sat.python import cp_model


def is_unique(chart: Any) -> bool:
    """Solve once, and once more with the answer blocked: one worker, default parameters."""
    model = cp_model.CpModel()
    answer = _gyoku(model, chart) if chart.game == "gyoku" else _marker(model, chart)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if solver.solve(model) != cp_model.OPTIMAL:
        return False
    model.add_bool_or([~variable if solver.value(variable) else variable for variable in answer])
    return solver.solve(model) == cp_model.INFEASIBLE


def _gyoku(model: cp_model.CpModel, chart: Any) -> list[cp_model.IntVar]:
    span = range(chart.size)
    gem = {(row, col): model.new_bool_var("") for row in span for col in span}
    occupied = {cell: model.new_bool_var("") for cell in gem}
    for cell in gem:
        model.add_implication(gem[cell], occupied[cell])
    for index in span:
        row, column = [(index, at) for at in span], [(at, index) for at in span]
        for line, near, far in ((row, chart.left, chart.right), (column, chart.top, chart.bottom)):
            model.add_exactly_one(gem[cell] for cell in line)
            for cells, number in ((line, near[index]), (line[::-1], far[index])):
                for place, cell in enumerate(cells if number else ()):
                    model.add(sum(occupied[seen] for seen in cells[: place + 1]) == number).only_enforce_if(gem[cell])
    return [*gem.values(), *occupied.values()]


def _marker(model: cp_model.CpModel, chart: Any) -> list[cp_model.IntVar]:
    from marker.placements import placements

    sealed, pins = set(chart.sealed), set(chart.pins)
    across = defaultdict(list)
    for first, second in chart.seams:
        across[first].append(second)
    over: dict[tuple[int, int], list[cp_model.IntVar]] = {pane: [] for pane in chart.open_panes}
    relics = []
    # The table of placements is made once for each size, and not charged to the baseline.
    for panes in placements(chart.shape).panes:
        if sealed.isdisjoint(panes):
            seam_pins = sum(other in panes for pane in panes if pane in across for other in across[pane])
            if len(pins.intersection(panes)) + seam_pins == 1:
                relics.append(model.new_bool_var(""))
                for pane in panes:
                    over[pane].append(relics[-1])
    for covering in over.values():
        model.add_exactly_one(covering)
    return relics


if __name__ == "__main__":
    sys.exit(not is_unique(SimpleNamespace(**json.loads(sys.argv[1]))))
