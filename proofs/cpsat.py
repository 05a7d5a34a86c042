"""The driver for OR-Tools CP-SAT.

It uses one worker and never enumerates: with several workers, enumeration loses solutions and still
reports success. To show that there is no other solution, it blocks the known ones and requires INFEASIBLE.
"""

import threading
from collections.abc import Iterable, Set
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from proofs.forms import Model

QUICK_SECONDS = 0.5
"""Nearly every chart is decided within this time by plain search, before any presolve has paid off."""

QUICK = """
    cp_model_presolve: false  symmetry_level: 0  linearization_level: 0  cp_model_probing_level: 0
    use_sat_inprocessing: false
"""


_THREAD = threading.local()


class CpSatError(RuntimeError):
    """CP-SAT refused the model, or gave no answer."""


class CpSolver:
    def __init__(self, model: Model, budget: Budget) -> None:
        self._count = model.variables
        self._budget = budget
        self._constraints = _constraints_text(model)

    def accepts(self, true: Set[int]) -> bool:
        """Whether the model holds when exactly these variables are true."""
        domains = ["variables{domain:[0,0]}"] * self._count
        for variable in true:
            domains[variable] = "variables{domain:[1,1]}"
        return self._solve("".join(domains) + self._constraints) is not None

    def find(self, blocked: Iterable[Set[int]] = ()) -> set[int] | None:
        """The true variables of a solution other than the blocked ones, or None if there is none."""
        text = "variables{domain:[0,1]}" * self._count + self._constraints
        for true in blocked:
            differs = [~variable if variable in true else variable for variable in range(self._count)]
            text += f"constraints{{bool_or{{literals:{differs}}}}}"
        return self._solve(text)

    def _solve(self, text: str) -> set[int] | None:
        from ortools.sat.python import cp_model  # Late, because importing it takes half a second.

        # Making a CpModel takes as long as solving a small chart. Parsing replaces all that it held.
        if not hasattr(_THREAD, "model"):
            _THREAD.model = cp_model.CpModel()
        model = _THREAD.model
        if not model.proto.parse_text_format(text):
            raise CpSatError("CP-SAT could not read the model")
        for quick in (True, False):
            self._budget.spend()
            solver = cp_model.CpSolver()
            solver.parameters.parse_text_format(QUICK if quick else "")
            solver.parameters.num_workers = 1
            solver.parameters.catch_sigint_signal = False
            left = self._budget.seconds_left
            solver.parameters.max_time_in_seconds = min(left, QUICK_SECONDS) if quick else left
            status = solver.solve(model) if quick else _solve_interruptibly(solver, model, self._budget)
            if status == cp_model.INFEASIBLE:
                return None
            if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                return {variable for variable, value in enumerate(solver.response_proto.solution) if value}
            if status != cp_model.UNKNOWN:
                raise CpSatError(f"CP-SAT refused the model: {solver.solution_info()}")
        raise OutOfBudgetError("CP-SAT reached its time limit")


def _solve_interruptibly(solver: Any, model: Any, budget: Budget) -> Any:
    """Solve in a thread, because Ctrl-C and a cancelled budget are seen only by one that is not inside the solver."""
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model)
        try:
            while wait([solving], timeout=0.05).not_done:
                budget.spend(0)
            return solving.result()
        finally:
            while not solving.done():
                solver.stop_search()
                wait([solving], timeout=0.05)


def _constraints_text(model: Model) -> str:
    """The constraints in protobuf's text format, which is several times faster than the modelling API."""
    parts = [f"constraints{{exactly_one{{literals:{list(group)}}}}}" for group in model.exactly_one]
    parts += [f"constraints{{at_most_one{{literals:{list(group)}}}}}" for group in model.at_most_one]
    parts += [
        f"constraints{{enforcement_literal:{condition} "
        f"linear{{vars:{list(terms)} coeffs:{[1] * len(terms)} domain:[{total},{total}]}}}}"
        for condition, terms, total in model.sums
    ]
    return "".join(parts)
