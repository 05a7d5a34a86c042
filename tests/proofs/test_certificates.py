from dataclasses import replace
from functools import cache
from pathlib import Path

import dratify
import pytest

import gempin
from chartkit.budget import Budget
from proofs.certificate import certify
from proofs.judges import JUDGES, judges_of
from proofs.sat import SatSolver
from tests.support.helpers import AMBIGUOUS, GYOKU, GYOKU_SOLUTION, IMPOSSIBLE, MARKER, python, with_verdict


@cache
def certified():
    return [(chart, gempin.verify(chart, certificate=True).certificate) for chart in with_verdict("unique")]


def outside_opinion(certificate):
    # With its defaults, dratify accepts a false proof that deletes a clause and then adds its opposite.
    return dratify.check_proof(dratify.parse_dimacs(certificate.cnf), certificate.proof, check_rat=False).ok


def own_opinion(chart, certificate):
    try:
        gempin.recheck(chart, certificate)
    except gempin.CertificateError:
        return False
    return True


def test_recheck_and_an_outside_checker_accept_every_certificate():
    for chart, certificate in certified():
        assert own_opinion(chart, certificate)
        assert outside_opinion(certificate)
        assert certificate.proof.splitlines()[-1] == "0"
        assert f"c chart {chart.code}\n" in certificate.cnf
        assert "c var 1: " in certificate.cnf


@pytest.mark.slow
def test_cut_altered_and_transplanted_proofs_are_rejected():
    # On an easy chart, a few lemmas of any proof may be enough. These take search.
    charts = gempin.generate("marker", 7, count=12, grade="hard", sealed=1, seed=1)
    long = [(chart, gempin.verify(chart, certificate=True).certificate) for chart in charts]
    for (chart, certificate), (_, other) in zip(long, long[1:] + long[:1]):
        lines = certificate.proof.splitlines()
        negated = [" ".join(str(-int(word)) for word in line.split()) for line in lines]
        assert own_opinion(chart, certificate)
        for proof in (lines[:-1], [*lines[:3], "0"], negated, other.proof.splitlines()):
            assert not own_opinion(chart, replace(certificate, proof="\n".join(proof)))


def test_a_certificate_holds_only_for_its_own_chart():
    certificate = gempin.verify(GYOKU, certificate=True).certificate
    with pytest.raises(gempin.CertificateError, match="another chart"):
        gempin.recheck(AMBIGUOUS, certificate)
    renamed = replace(certificate, cnf=certificate.cnf.replace(GYOKU.code, AMBIGUOUS.code))
    with pytest.raises(gempin.CertificateError, match="not those of the chart"):
        gempin.recheck(AMBIGUOUS, renamed)


def test_a_last_clause_that_forbids_several_solutions_is_rejected():
    formula = judges_of(AMBIGUOUS).formula(AMBIGUOUS)
    with SatSolver(formula.clauses, Budget(), with_proof=True) as solver:
        gems_only = formula.blocking(solver.solve())[: formula.answers // 2]
        solver.add(gems_only)
        assert solver.solve() is None
        forged = certify(AMBIGUOUS, formula, gems_only, solver.refutation())
    assert outside_opinion(forged)
    with pytest.raises(gempin.CertificateError, match="exactly one solution"):
        gempin.recheck(AMBIGUOUS, forged)


@pytest.mark.parametrize("cnf", ["", "p cnf x y", "p cnf 3 1\n1 2"])
def test_a_damaged_cnf_is_rejected(cnf):
    with pytest.raises(gempin.CertificateError, match="DIMACS"):
        gempin.recheck(GYOKU, gempin.Certificate(f"c chart {GYOKU.code}\n{cnf}", "0\n"))


def test_recheck_needs_no_solver(cli, tmp_path):
    assert cli("verify", GYOKU.code, "--certificates", "out").code == 0
    ran = python(
        "import sys; sys.modules.update(ortools=None, pysat=None); from gempin.cli import run;"
        f"sys.exit(run(['recheck', '{GYOKU.code}', '--certificates', 'out']))",
        cwd=tmp_path,
    )
    assert (ran.returncode, ran.stdout) == (0, f"{GYOKU.code}: unique\n")


def test_an_impossible_chart_does_not_recheck_though_its_clauses_are_refuted():
    formula = judges_of(IMPOSSIBLE).formula(IMPOSSIBLE)
    with SatSolver(formula.clauses, Budget(), with_proof=True) as solver:
        assert solver.solve() is None
        forged = certify(IMPOSSIBLE, formula, formula.blocking({1, 4}), solver.refutation())
    assert outside_opinion(forged)
    with pytest.raises(gempin.CertificateError, match="no solution of the chart"):
        gempin.recheck(IMPOSSIBLE, forged)


def test_an_encoding_that_has_lost_every_solution_does_not_recheck(monkeypatch):
    sound = judges_of(GYOKU)
    formula = sound.formula(GYOKU)
    with SatSolver(formula.clauses, Budget()) as solver:
        true = solver.solve()
    assert formula.decode(true) == GYOKU_SOLUTION
    formula.clauses += [[1], [-1]]
    monkeypatch.setitem(JUDGES, type(GYOKU), replace(sound, formula=lambda chart: formula))
    with pytest.raises(gempin.CertificateError, match="does not satisfy the clauses"):
        gempin.recheck(GYOKU, certify(GYOKU, formula, formula.blocking(true), ["0"]))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("c var 1: gem", "c var 1: stone", "meaning"),
        ("c var 2:", "c  var  1:", "meaning"),
        ("c encoding 1", "c encoding 2", "newer Gempin"),
        ("c encoding 1", f"c chart {MARKER.code}", "another chart"),
        ("c chart", "c", "names no chart"),
    ],
)
def test_a_false_comment_is_rejected(old, new, cause):
    certificate = gempin.verify(GYOKU, certificate=True).certificate
    assert old in certificate.cnf
    with pytest.raises(gempin.CertificateError, match=cause):
        gempin.recheck(GYOKU, replace(certificate, cnf=certificate.cnf.replace(old, new)))


def test_a_unique_verdict_says_what_it_rests_on_and_a_wrong_certificate_is_named(cli):
    assert cli("verify", GYOKU.code, "--certificates", "out", "--json").objects[0]["basis"] == "proof"
    assert cli("recheck", GYOKU.code, "--certificates", "out", "--json").objects[0]["basis"] == "certificate"
    assert "basis" not in cli("verify", AMBIGUOUS.code, "--json").objects[0]
    ran = cli("recheck", MARKER.code, "--cnf", *Path("out").glob("*.cnf"))
    assert ran.code == 4
    assert f"is for another chart, '{GYOKU.code}'" in ran.out
