"""Certificates: a DIMACS file and a RUP proof that any outside checker can confirm."""

from collections.abc import Sequence
from dataclasses import dataclass

from chartkit.budget import Budget
from chartkit.errors import quote
from chartkit.puzzle import Puzzle
from proofs import rup
from proofs.formulas import Clause, Formula
from proofs.judges import judges_of

ENCODING = 1
"""Raise it with any change to the clauses of either game, and keep the old encoder for stored certificates."""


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
        return next(iter(_comments(self.cnf, "chart")), None)


def certify(chart: Puzzle, formula: Formula, blocking: Clause, proof: Sequence[str]) -> Certificate:
    lines = [
        f"c chart {chart.code}",
        f"c encoding {ENCODING}",
        "c The last clause forbids the known solution, so this file gives the answer away.",
        *(f"c var {meaning}" for meaning in _meanings(formula)),
        f"p cnf {formula.variables} {len(formula.clauses) + 1}",
        *(" ".join(map(str, (*clause, 0))) for clause in (*formula.clauses, blocking)),
    ]
    return Certificate("\n".join(lines) + "\n", "\n".join(proof) + "\n")


def recheck(chart: Puzzle, certificate: Certificate, *, timeout: float | None = None) -> None:
    """Confirm, with no solver, that a certificate shows this chart to be unique.

    Raises CertificateError if it does not, and OutOfBudgetError after `timeout` seconds. The clauses are compared
    with the chart's own, because a proof about other clauses says nothing about the chart.
    """
    budget = Budget(seconds=timeout)
    judges = judges_of(chart)
    formula = judges.formula(chart)
    _check_comments(chart, formula, certificate.cnf)

    # The file holds the chart's clauses, and one more.
    variables, clauses = _read_dimacs(certificate.cnf)
    if variables != formula.variables or clauses[:-1] != [tuple(clause) for clause in formula.clauses]:
        raise CertificateError("the clauses are not those of the chart")

    # That one forbids a single board. It is a solution, so the chart has at least one.
    answer = {-literal for literal in clauses[-1]}
    if list(clauses[-1]) != formula.blocking(answer):
        raise CertificateError("the last clause does not forbid exactly one solution")
    if not judges.is_solution(chart, formula.decode(answer)):
        raise CertificateError("the forbidden board is no solution of the chart")
    propagator = rup.Propagator(variables, formula.clauses)
    if propagator.refuted or not propagator.assume(answer) or not formula.holds(set(propagator.trail)):
        raise CertificateError("the forbidden board does not satisfy the clauses")

    # With it forbidden, none is left.
    try:
        rup.check(variables, clauses, certificate.proof.splitlines(), budget.spend)
    except rup.ProofError as error:
        raise CertificateError(f"{error}; the proof file is damaged, or belongs to another CNF file") from error


def _meanings(formula: Formula) -> list[str]:
    return [f"{variable}: {meaning}" for variable, meaning in enumerate(formula.meanings(), start=1)]


def _check_comments(chart: Puzzle, formula: Formula, cnf: str) -> None:
    """The proof needs none of them, but someone with an outside checker relies on them."""
    codes = _comments(cnf, "chart")
    if not codes:
        raise CertificateError("the CNF file names no chart, so Gempin did not write it")
    for code in codes:
        if code != chart.code:
            raise CertificateError(f"the certificate is for another chart, {quote(code)}; name this chart's own")
    # A certificate with no such comment has encoding 1.
    for encoding in _comments(cnf, "encoding"):
        if encoding != str(ENCODING):
            raise CertificateError(f"the certificate has encoding {quote(encoding)}, so it needs a newer Gempin")
    if not set(_comments(cnf, "var")) <= set(_meanings(formula)):
        raise CertificateError("a comment gives a variable a meaning that it does not have")


def _comments(cnf: str, key: str) -> list[str]:
    """What follows `c` and the key, on each line that starts so."""
    lines = [line.split() for line in cnf.splitlines()]
    return [" ".join(words[2:]) for words in lines if words[:2] == ["c", key]]


def _read_dimacs(cnf: str) -> tuple[int, list[tuple[int, ...]]]:
    """The number of variables, and the clauses, of which each has a line of its own."""
    lines = [line.split() for line in cnf.splitlines()]
    lines = [words for words in lines if words and words[0] != "c"]
    if not lines or lines[0][:2] != ["p", "cnf"]:
        raise CertificateError("the CNF file has no DIMACS header")
    try:
        variables, count = map(int, lines[0][2:])
        clauses = [tuple(map(int, words)) for words in lines[1:]]
    except ValueError:
        raise CertificateError("the CNF file is not in the DIMACS format") from None
    if len(clauses) != count or any(clause[-1] != 0 for clause in clauses):
        raise CertificateError("the CNF file is cut short, or not in the DIMACS format")
    return variables, [clause[:-1] for clause in clauses]
