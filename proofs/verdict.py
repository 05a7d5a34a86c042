"""The whole proof: four judges, and the verdict that they add up to."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle, Solution, SolutionT
from proofs import rup
from proofs.certificate import Certificate, certify
from proofs.cpsat import CpSatError, CpSolver
from proofs.formulas import Formula
from proofs.judges import Judges, judges_of
from proofs.sat import SatSolver

Verdict = Literal["unique", "ambiguous", "impossible", "undecided", "disputed"]
"""Only `unique` is a pass. `undecided` is a time-out, and `disputed` a disagreement between the judges."""

Basis = Literal["proof", "certificate"]
"""What a `unique` rests on: all four judges, or a stored certificate and no solver."""

DEFAULT_TIMEOUT = 60.0


@dataclass(frozen=True)
class Result(Generic[SolutionT]):
    """What `verify` found. It is true only if the chart is unique."""

    verdict: Verdict
    solutions: tuple[SolutionT, ...] = field(default=(), repr=False)
    """The one solution of a unique chart, or two of an ambiguous one."""
    reason: str | None = None
    """Why the chart is impossible, undecided or disputed."""
    certificate: Certificate | None = field(default=None, repr=False)

    @property
    def basis(self) -> Basis | None:
        """Only a unique chart has one."""
        return "proof" if self else None

    def __bool__(self) -> bool:
        # So that `if verify(chart):` cannot pass a chart by accident.
        return self.verdict == "unique"


class DisputedError(RuntimeError):
    """One judge contradicts another, or the judges contradict reasoning. That is a bug in Gempin."""


def verify(
    chart: Puzzle[SolutionT], *, timeout: float | None = DEFAULT_TIMEOUT, certificate: bool = False
) -> Result[SolutionT]:
    """Decide whether a chart has exactly one solution. `timeout` is in seconds; None sets no limit.

    With `certificate`, a unique chart's result holds one, for `recheck` or an outside checker.

    >>> import gyoku
    >>> verify(gyoku.Chart.from_code("g4_1zysfg3a1hd6")).verdict
    'unique'
    """
    judges = judges_of(chart)
    budget = Budget(seconds=timeout)
    try:
        return _prove(chart, judges, budget, certificate)
    except OutOfBudgetError as error:
        return Result("undecided", reason=str(error))
    except rup.ProofError as error:
        return Result("disputed", reason=f"the RUP checker rejects the SAT solver's proof: {error}")
    except (DisputedError, CpSatError) as error:
        return Result("disputed", reason=str(error))


def decided(result: Result, chart: Puzzle) -> Result:
    """A time-out or a dispute in this chart's result is raised, so that neither can pass for a plain no."""
    if result.verdict == "undecided":
        raise OutOfBudgetError(result.reason)
    if result.verdict == "disputed":
        raise DisputedError(f"on the edited chart {chart.code}, {result.reason}")
    return result


def is_ambiguous(chart: Puzzle, budget: Budget) -> bool:
    return decided(verify(chart, timeout=budget.as_timeout()), chart).verdict == "ambiguous"


def _prove(chart: Puzzle, judges: Judges, budget: Budget, with_certificate: bool) -> Result[Any]:
    formula = judges.formula(chart)
    solutions: list[Solution] = []
    blocked = []
    with SatSolver(formula.clauses, budget, with_proof=True) as solver:
        # A chart that has a solution can meet no objection.
        if (true := _quick_model(solver, budget)) is None:
            if objection := judges.objection(chart):
                return Result("impossible", reason=objection.text)
            true = solver.solve()
        while true is not None:
            solutions.append(_checked_solution(chart, judges, formula, true))
            if len(solutions) == 2:
                if solutions[0] == solutions[1]:
                    raise DisputedError("the CNF spells one solution in two ways")
                return Result("ambiguous", tuple(solutions))
            blocked.append(formula.blocking(true))
            solver.add(blocked[0])
            true = solver.solve()
        proof = solver.refutation()
    rup.check(formula.variables, formula.clauses + blocked, proof, budget.spend)
    _ask_cp_sat(chart, judges, budget, solutions)
    if not solutions:
        return Result("impossible", reason="both solvers find no solution")
    certificate = certify(chart, formula, blocked[0], proof) if with_certificate else None
    return Result("unique", tuple(solutions), certificate=certificate)


def _quick_model(solver: SatSolver, budget: Budget) -> set[int] | None:
    """None says only that a short try found no model."""
    try:
        return solver.solve(budget=budget.part(1))
    except OutOfBudgetError:
        return None


def _checked_solution(chart: Puzzle, judges: Judges, formula: Formula, true: set[int]) -> Solution:
    if not formula.holds(true):
        raise DisputedError("the SAT solver's model does not satisfy the CNF")
    solution = formula.decode(true)
    if not judges.is_solution(chart, solution):
        raise DisputedError("the rule checker rejects a solution of the CNF")
    return solution


def _ask_cp_sat(chart: Puzzle, judges: Judges, budget: Budget, solutions: list[Solution]) -> None:
    """Raise DisputedError unless CP-SAT has exactly these solutions."""
    model = judges.model(chart)
    solver = CpSolver(model, budget)
    known = []
    for solution in solutions:
        true = model.encode(solution)
        if true is None or not solver.accepts(true):
            raise DisputedError("CP-SAT rejects a solution that the rule checker accepts")
        known.append(true)
    if (other := solver.find(known)) is not None:
        opinion = "accepts" if judges.is_solution(chart, model.decode(other)) else "rejects"
        raise DisputedError(f"CP-SAT finds a solution that the SAT solver does not; the rule checker {opinion} it")
