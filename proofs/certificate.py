"""Certificates: a DIMACS file and a RUP proof that any outside checker can confirm."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from chartkit.budget import Budget
from chartkit.puzzle import Puzzle
from proofs import rup
from proofs.forms import Clause, Formula
from proofs.judges import judges_of

CODE_COMMENT = "c chart "


class CertificateError(ValueError):
    """The certificate does not show that its chart is unique."""


@dataclass(frozen=True)
class Certificate:
    """The texts of the two files. The last clause of `cnf` spells the chart's solution."""

    cnf: str
    proof: str

    @property
    def code(self) -> str | None:
        """The code of the chart that the certificate says it is for."""
        named = (line for line in self.cnf.splitlines() if line.startswith(CODE_COMMENT))
        return next(named, "").removeprefix(CODE_COMMENT).strip() or None


def certify(chart: Puzzle, formula: Formula, blocking: Clause, proof: Sequence[str]) -> Certificate:
    lines = [
        f"{CODE_COMMENT}{chart.code}",
        "c The last clause forbids the known solution, so this file gives the answer away.",
        *(f"c var {variable}: {meaning}" for variable, meaning in enumerate(formula.meanings(), start=1)),
        f"p cnf {formula.variables} {len(formula.clauses) + 1}",
        *(" ".join(map(str, (*clause, 0))) for clause in (*formula.clauses, blocking)),
    ]
    return Certificate("\n".join(lines) + "\n", "\n".join(proof) + "\n")


def recheck(chart: Puzzle, certificate: Certificate, *, timeout: float | None = None) -> None:
    """Confirm, with no solver, that a certificate shows this chart to be unique.

    Raises CertificateError if it does not. The clauses are compared with the chart's own, because a proof
    about other clauses says nothing about the chart.
    """
    budget = Budget(seconds=timeout)
    judges = judges_of(chart)
    formula = judges.formula(chart)
    if certificate.code != chart.code:
        raise CertificateError("the certificate is for another chart")
    variables, clauses = _read_dimacs(certificate.cnf.splitlines())
    if variables != formula.variables or clauses[:-1] != [tuple(clause) for clause in formula.clauses]:
        raise CertificateError("the clauses are not those of the chart")
    answer = {-literal for literal in clauses[-1]}
    if list(clauses[-1]) != formula.blocking(answer):
        raise CertificateError("the last clause does not forbid exactly one solution")
    if not judges.is_solution(chart, formula.decode(answer)):
        raise CertificateError("the forbidden board is no solution of the chart")
    propagator = rup.Propagator(variables, formula.clauses)
    if propagator.refuted or not propagator.assume(answer) or not formula.holds(set(propagator.trail)):
        raise CertificateError("the forbidden board does not satisfy the clauses")
    try:
        rup.check(variables, clauses, certificate.proof.splitlines(), budget.spend)
    except rup.ProofError as error:
        raise CertificateError(str(error)) from error


def _read_dimacs(lines: Iterable[str]) -> tuple[int, list[tuple[int, ...]]]:
    header, *body = [words for line in lines if (words := line.split()) and words[0] != "c"] or [[]]
    try:
        variables, count = map(int, header[2:])
        clauses = [tuple(map(int, words)) for words in body]
    except ValueError:
        raise CertificateError("the CNF file is not in the DIMACS format") from None
    if header[:2] != ["p", "cnf"] or count != len(clauses) or any(clause[-1] for clause in clauses):
        raise CertificateError("the CNF file is cut short, or not in the DIMACS format")
    return variables, [clause[:-1] for clause in clauses]
