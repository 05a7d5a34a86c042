"""One bug must not fool every judge: each is broken in turn, and no wrong verdict may pass."""

from dataclasses import replace

import pytest

import gempin
from catalog.study import proved
from chartkit.budget import Budget
from marker.search import MarkerCandidates
from proofs import judges
from proofs.cpsat import CpSolver
from proofs.sat import SatSolver
from tests.support.helpers import GYOKU, MARKER, VERDICTS, with_verdict


def drop_clauses(formula):
    """Forget every third number, or that every third pane must be covered."""
    dropped = {place for part in list(formula.parts.values())[::3] for place in part}
    formula.clauses = [clause for place, clause in enumerate(formula.clauses) if place not in dropped]


def add_clause(formula):
    formula.clauses.append([-1])


def drop_constraints(model):
    model.sums, model.exactly_one = model.sums[len(model.sums) // 2 :], model.exactly_one[4:]


def add_constraint(model):
    model.exactly_one.append([0, 1, 3][: model.variables])


def first_two(kind, encoding):
    """An encoding's answer: none, one solution, or that there are several."""
    found = []
    if kind == "formula":
        with SatSolver(encoding.clauses, Budget()) as solver:
            while len(found) < 2 and (true := solver.solve()) is not None:
                found.append(true)
                solver.add(encoding.blocking(true))
    else:
        while len(found) < 2 and (true := CpSolver(encoding, Budget()).find(found)) is not None:
            found.append(true)
    return "several" if len(found) == 2 else [encoding.decode(true) for true in found]


@pytest.mark.parametrize("game", ["gyoku", "marker"])
@pytest.mark.parametrize(
    ("kind", "damage"),
    [("formula", drop_clauses), ("formula", add_clause), ("model", drop_constraints), ("model", add_constraint)],
)
def test_a_broken_encoding_never_gives_unique_or_impossible(monkeypatch, game, kind, damage):
    charts = [chart for chart, _ in VERDICTS if chart.game == game]
    sound = judges.judges_of(charts[0])

    def broken(chart):
        encoding = getattr(sound, kind)(chart)
        damage(encoding)
        return encoding

    monkeypatch.setitem(judges.JUDGES, type(charts[0]), replace(sound, **{kind: broken}))
    changed = [
        c
        for c in charts
        if not sound.objection(c) and first_two(kind, broken(c)) != first_two(kind, getattr(sound, kind)(c))
    ]
    assert len(changed) >= 5
    for chart in changed:
        verdict = gempin.verify(chart).verdict
        assert verdict == "disputed" or (verdict == "ambiguous" and chart in with_verdict("ambiguous")), chart


@pytest.mark.parametrize("game", ["gyoku", "marker"])
def test_a_cnf_that_hides_all_but_one_solution_is_caught(monkeypatch, game):
    charts = with_verdict("ambiguous", game)
    sound = judges.judges_of(charts[0])

    def hiding(chart):
        formula = sound.formula(chart)
        with SatSolver(formula.clauses, Budget()) as solver:
            formula.clauses += [[-literal] for literal in formula.blocking(solver.solve())]
        return formula

    monkeypatch.setitem(judges.JUDGES, type(charts[0]), replace(sound, formula=hiding))
    assert {gempin.verify(chart).verdict for chart in charts} == {"disputed"}


def test_a_rule_checker_that_rejects_all_is_disputed(monkeypatch):
    sound = judges.judges_of(GYOKU)
    monkeypatch.setitem(judges.JUDGES, type(GYOKU), replace(sound, is_solution=lambda chart, board: False))
    assert gempin.verify(GYOKU).verdict == "disputed"


def test_a_sat_solver_that_gives_up_and_says_no_is_caught_by_the_rup_checker(monkeypatch):
    monkeypatch.setattr(SatSolver, "solve", lambda *_, **__: None)
    monkeypatch.setattr(SatSolver, "refutation", lambda self: ["0"])
    result = gempin.verify(GYOKU)
    assert result.verdict == "disputed"
    assert "RUP" in result.reason


def test_generate_stops_if_the_provers_disagree_with_reasoning(monkeypatch, cli):
    monkeypatch.setattr(CpSolver, "accepts", lambda self, true: False)
    ran = cli("generate", "gyoku", "--size", 4, "--seed", 1)
    assert (ran.code, ran.out) == (4, "")


def test_a_cnf_that_spells_one_solution_twice_is_disputed(monkeypatch):
    sound = judges.judges_of(GYOKU)
    formula = sound.formula(GYOKU)
    formula.blocking = lambda true: [1, -1]
    monkeypatch.setitem(judges.JUDGES, type(GYOKU), replace(sound, formula=lambda chart: formula))
    assert gempin.verify(GYOKU) == gempin.Result("disputed", reason="the CNF spells one solution in two ways")


def test_a_model_that_breaks_a_clause_is_disputed(monkeypatch):
    monkeypatch.setattr(SatSolver, "solve", lambda *_, **__: set())
    assert gempin.verify(GYOKU).reason == "the SAT solver's model does not satisfy the CNF"


def test_the_seam_rule_does_not_rest_on_the_fast_solver(monkeypatch):
    monkeypatch.setattr(MarkerCandidates, "search", lambda *_, **__: iter([]))
    assert proved(MARKER, ["seam_fault"], timeout=None).seam_fault is None
    assert gempin.inspect(MARKER).seam_rule_matters
