"""The driver for the SAT solver: Glucose 4.2.1, through python-sat.

CaDiCaL is faster on large formulas, but it cannot be interrupted, and it writes an unread proof into
whichever file next gets its descriptor.
"""

import os
from collections.abc import Iterable, Sequence
from typing import Self

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from proofs.formulas import Clause

SLICE = 2000
"""Conflicts between two looks at the clock and at Ctrl-C."""

LAST_SECONDS, LAST_SLICE = 4, 100
"""On a 20×20 chart a slice can take seconds, so they are short just before the time limit."""

MAX_PROOF_BYTES = 100_000_000
"""A longer proof would take the RUP checker hours, and more memory than one chart deserves."""


class SatSolver:
    """One solver for one formula. Use it in a `with` block."""

    def __init__(self, clauses: Iterable[Clause], budget: Budget, *, with_proof: bool = False) -> None:
        from pysat.solvers import Glucose42  # Late, so that playing and drawing do not load it.

        self._budget = budget
        # Clauses come after the proof is switched on: the solver already simplifies as it reads them.
        try:
            self._solver = Glucose42(with_proof=with_proof)
        except OSError as error:
            raise OutOfBudgetError(f"the proof needs a temporary file: {error.strerror}") from error
        add = self._solver.add_clause
        for clause in clauses:
            add(clause)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    def add(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def solve(self, assumptions: Sequence[int] = (), budget: Budget | None = None) -> set[int] | None:
        """The true literals of a model, or None if there is none. Raises OutOfBudgetError if unknown.

        `budget` replaces the solver's own for this call.
        """
        budget = budget or self._budget
        while True:
            budget.spend()
            self._solver.conf_budget(SLICE if budget.seconds_left > LAST_SECONDS else LAST_SLICE)
            # With `expect_interrupt`, python-sat leaves SIGINT to Python. Its own handler jumps out of
            # the solver and leaves the signal blocked.
            answer = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if answer is not None:
                return set(self._solver.get_model()) if answer else None

    def core(self) -> list[int]:
        """Assumptions that were enough to make the last `solve` fail."""
        return list(self._solver.get_core() or [])

    def refutation(self) -> list[str]:
        """The lemmas that refute the formula, ending in the empty clause, after `solve` found no model."""
        descriptor = self._solver.prfile.fileno()
        if os.fstat(descriptor).st_size > MAX_PROOF_BYTES:
            raise OutOfBudgetError(f"the proof is over {MAX_PROOF_BYTES // 10**6} MB, too long to check")
        lines = [line.strip() for line in self._solver.get_proof()]
        try:
            # On a full disk, Glucose cuts its proof short in silence. One more byte shows whether it had room.
            os.lseek(descriptor, 0, os.SEEK_END)
            os.write(descriptor, b"\n")
        except OSError as error:
            raise OutOfBudgetError(f"the proof could not be written to a temporary file: {error.strerror}") from error
        # Deletions only speed checkers up, and some checkers mishandle them. The solver writes no
        # empty clause if it met the conflict while reading, so that line is always ours.
        return [*(line for line in lines if line and line != "0" and line[0] != "d"), "0"]
