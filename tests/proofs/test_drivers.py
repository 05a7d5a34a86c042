"""The traps in the two solver libraries."""

import gc
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest

import gempin
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from proofs import cpsat, rup, sat
from proofs.cpsat import CpSolver
from proofs.formulas import Model
from proofs.judges import judges_of
from proofs.sat import SatSolver
from tests.support.helpers import GYOKU, VERDICTS, python


def pigeons(holes):
    """One more pigeon than holes: easy to state, and far beyond plain search."""
    place = [[pigeon * holes + hole for hole in range(holes)] for pigeon in range(holes + 1)]
    return place, [pair for hole in zip(*place) for pair in combinations(hole, 2)]


def test_a_formula_that_propagation_alone_refutes_still_gets_a_proof():
    clauses = [(1,), (-1, 2), (-2,)]
    with SatSolver(clauses, Budget(), with_proof=True) as solver:
        assert solver.solve() is None
        proof = solver.refutation()
    assert proof[-1] == "0"
    rup.check(2, clauses, proof)


def test_an_unfinished_sat_search_is_not_a_no():
    places, clashes = pigeons(14)
    clauses = [[at + 1 for at in row] for row in places] + [(-a - 1, -b - 1) for a, b in clashes]
    with SatSolver(clauses, Budget(steps=3)) as solver, pytest.raises(OutOfBudgetError):
        solver.solve()


def test_an_unfinished_cp_sat_search_is_not_a_no(monkeypatch):
    monkeypatch.setattr(Budget, "seconds_left", 1e-9)
    places, clashes = pigeons(14)
    model = Model(15 * 14, None, None, exactly_one=places, at_most_one=clashes)
    with pytest.raises(OutOfBudgetError):
        CpSolver(model, Budget()).find()


def test_the_full_cp_sat_search_takes_over_from_the_quick_one(monkeypatch):
    monkeypatch.setattr(cpsat, "QUICK_SECONDS", 0.0)
    for chart, expect in VERDICTS[:40]:
        assert gempin.verify(chart).verdict == expect["verdict"]


def test_a_proof_that_is_too_long_to_check_is_undecided(monkeypatch):
    monkeypatch.setattr(sat, "MAX_PROOF_BYTES", -1)
    assert gempin.verify(GYOKU).verdict == "undecided"


def test_proving_leaves_ctrl_c_as_it_was():
    handler = signal.getsignal(signal.SIGINT)
    assert gempin.verify(GYOKU)
    assert signal.getsignal(signal.SIGINT) is handler
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


def test_threads_can_prove_side_by_side():
    with ThreadPoolExecutor(4) as threads:
        results = threads.map(gempin.verify, [chart for chart, _ in VERDICTS])
        assert [result.verdict for result in results] == [expect["verdict"] for _, expect in VERDICTS]


def test_a_proof_cut_short_by_a_full_disk_is_undecided():
    ran = python(
        "import catalog, gempin, resource; chart = catalog.load('marker-7x7-040'); gempin.verify(chart);"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); print(gempin.verify(chart))"
    )
    assert "'undecided'" in ran.stdout
    assert "temporary file" in ran.stdout


def test_with_no_temporary_folder_a_chart_is_undecided(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    result = gempin.verify(GYOKU)
    assert result.verdict == "undecided"
    assert "temporary file" in result.reason


def documented_way(model, blocked=(), fixed=None):
    """The same question through `cp_model`'s own classes, with its default search."""
    from ortools.sat.python import cp_model

    built = cp_model.CpModel()
    own = [built.new_bool_var("") for _ in range(model.variables)]
    for add, groups in ((built.add_exactly_one, model.exactly_one), (built.add_at_most_one, model.at_most_one)):
        for group in groups:
            add(own[at] for at in group)
    for condition, terms, total in model.sums:
        built.add(sum(own[at] for at in terms) == total).only_enforce_if(own[condition])
    for true in blocked:
        built.add_bool_or(~each if at in true else each for at, each in enumerate(own))
    if fixed is not None:
        built.add_bool_and(each if at in fixed else ~each for at, each in enumerate(own))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}[solver.solve(built)]


@pytest.mark.slow
def test_the_driver_agrees_with_the_documented_interface():
    for chart, _ in VERDICTS:
        if judges_of(chart).objection(chart):
            continue
        model, found = judges_of(chart).model(chart), []
        solver = CpSolver(model, Budget())
        while len(found) < 2 and (true := solver.find(found)) is not None:
            assert true not in found
            for each in (true, true ^ {0}):
                assert solver.accepts(each) == documented_way(model, fixed=each)
            assert solver.accepts(true)
            found.append(true)
        assert len(found) == 2 or not documented_way(model, found)


def test_one_question_to_cp_sat_leaves_nothing_behind_for_the_next():
    solver = CpSolver(Model(2, None, None, exactly_one=[[0, 1]]), Budget())
    assert (solver.accepts({0}), solver.find([{0}]), solver.find([{1}]), solver.accepts({1})) == (True, {1}, {0}, True)


@pytest.mark.parametrize("enabled", [False, True])
def test_proving_leaves_the_garbage_collector_as_it_was(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        assert (gempin.verify(GYOKU).verdict, gempin.verify(GYOKU, timeout=1e-9).verdict) == ("unique", "undecided")
        assert gc.isenabled() == enabled
    finally:
        gc.enable()


def test_verifying_one_chart_loads_no_library_that_it_does_not_need():
    ran = python(f"import sys; from gempin.cli import run; run(['verify', '{GYOKU.code}']); print(*sys.modules)")
    assert ran.stdout.startswith(f"{GYOKU.code}: unique")
    assert not {"pandas", "numpy", "networkx", "loky", "reportlab", "rich", "starlette"} & set(ran.stdout.split())
