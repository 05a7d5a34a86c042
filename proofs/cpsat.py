"""The driver for OR-Tools CP-SAT.

It uses one worker and never enumerates: with several workers, enumeration loses solutions and still
reports success. To show that there is no other solution, it blocks the known ones and requires INFEASIBLE.

It makes the same three calls of `cp_model_helper` that the documented `cp_model.CpSolver.solve` makes, because
importing `cp_model` also loads pandas and numpy. So pyproject.toml bounds the version, and a test compares the two.
"""

from collections.abc import Iterable, Set
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from proofs.formulas import Model

QUICK_SECONDS = 0.5
"""Nearly every chart is decided within this time by plain search, before any presolve has paid off."""

ALWAYS = "num_workers: 1  catch_sigint_signal: false"

QUICK = """
    cp_model_presolve: false  symmetry_level: 0  linearization_level: 0  cp_model_probing_level: 0
    use_sat_inprocessing: false
"""


class CpSatError(RuntimeError):
    """CP-SAT refused the model, or gave no answer."""


class CpSolver:
    def __init__(self, model: Model, budget: Budget) -> None:
        # Late, so that playing and drawing do not load it.
        from ortools.sat.python import cp_model_helper

        self._core: Any = cp_model_helper
        self._count = model.variables
        self._budget = budget
        self._model = self._core.CpModelProto()
        if not self._model.parse_text_format(_as_text(model)):
            raise CpSatError("CP-SAT could not read the model")

    def accepts(self, true: Set[int]) -> bool:
        """Whether the model holds when exactly these variables are true."""
        model = self._copy()
        model.constraints.add().bool_and.literals.extend([v if v in true else ~v for v in range(self._count)])
        return self._solve(model) is not None

    def find(self, blocked: Iterable[Set[int]] = ()) -> set[int] | None:
        """The true variables of a solution other than the blocked ones, or None if there is none."""
        model = self._copy()
        for true in blocked:
            model.constraints.add().bool_or.literals.extend([~v if v in true else v for v in range(self._count)])
        response = self._solve(model)
        return None if response is None else {variable for variable, value in enumerate(response.solution) if value}

    def _copy(self) -> Any:
        # Not `copy.copy`, whose result shares its constraints with the original.
        model = self._core.CpModelProto()
        model.copy_from(self._model)
        return model

    def _solve(self, model: Any) -> Any:
        """The response if there is a solution, and None if there is none."""
        core, statuses = self._core, self._core.CpSolverStatus
        for quick in (True, False):
            self._budget.spend()
            parameters = core.SatParameters()
            if not parameters.parse_text_format(ALWAYS + QUICK if quick else ALWAYS):
                raise CpSatError("CP-SAT could not read its parameters")
            left = self._budget.seconds_left
            parameters.max_time_in_seconds = min(left, QUICK_SECONDS) if quick else left
            solver = core.SolveWrapper()
            solver.set_parameters(parameters)
            response = solver.solve(model) if quick else _solve_interruptibly(solver, model, self._budget)
            if response.status == statuses.INFEASIBLE:
                return None
            if response.status in (statuses.OPTIMAL, statuses.FEASIBLE):
                return response
            if response.status != statuses.UNKNOWN:
                raise CpSatError(f"CP-SAT refused the model: {response.solution_info}")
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


def _as_text(model: Model) -> str:
    """The model in protobuf's text format, which is several times faster than the modelling API."""
    parts = ["variables{domain:[0,1]}" * model.variables]
    parts += [f"constraints{{exactly_one{{literals:{list(group)}}}}}" for group in model.exactly_one]
    parts += [f"constraints{{at_most_one{{literals:{list(group)}}}}}" for group in model.at_most_one]
    parts += [
        f"constraints{{enforcement_literal:{condition} "
        f"linear{{vars:{list(terms)} coeffs:{[1] * len(terms)} domain:[{total},{total}]}}}}"
        for condition, terms, total in model.sums
        if total <= len(terms)
    ]
    # A sum with too few terms can never be met. A third of all sums are such, and this says it in fewer words.
    unmet = [~condition for condition, terms, total in model.sums if total > len(terms)]
    parts.append(f"constraints{{bool_and{{literals:{unmet}}}}}")
    return "".join(parts)
