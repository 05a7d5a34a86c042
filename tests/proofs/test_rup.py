from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

from proofs import rup

LITERALS = st.sampled_from([sign * variable for variable in range(1, 7) for sign in (1, -1)])
CLAUSES = st.lists(LITERALS, min_size=1, max_size=5)
ALL_OF_TWO = [(1, 2), (1, -2), (-1, 2), (-1, -2)]


def propagates_to_conflict(clauses, true):
    """Unit propagation with no cleverness at all."""
    while not any(-literal in true for literal in true):
        open_parts = [{each for each in clause if -each not in true} for clause in clauses if true.isdisjoint(clause)]
        if set() in open_parts:
            return True
        if not (units := {part.pop() for part in open_parts if len(part) == 1}):
            return False
        true = true | units
    return True


@settings(max_examples=600)
@given(st.lists(st.lists(LITERALS, min_size=2, max_size=5, unique=True), max_size=16), st.lists(CLAUSES, max_size=12))
def test_a_lemma_is_accepted_exactly_when_plain_propagation_shows_it(clauses, lemmas):
    propagator = rup.Propagator(6, clauses)
    for lemma in lemmas:
        follows = propagator.learn(lemma)
        assert follows == propagates_to_conflict(clauses, {-literal for literal in lemma})
        clauses = clauses + [lemma] * follows


@settings(max_examples=600)
@given(st.lists(CLAUSES, max_size=16), st.lists(CLAUSES, max_size=12))
@pytest.mark.slow
def test_no_accepted_lemma_loses_a_model_even_with_repeated_literals(clauses, lemmas):
    assignments = map(set, product(*((variable, -variable) for variable in range(1, 7))))
    models = [true for true in assignments if not any(map(true.isdisjoint, clauses))]
    propagator = rup.Propagator(6, clauses)
    for lemma in [*lemmas, []]:
        if propagator.learn(lemma):
            assert not any(true.isdisjoint(lemma) for true in models)


def test_a_short_refutation_passes_with_comments_and_deletions():
    assert rup.check(2, ALL_OF_TWO, ["c note", "1 0", "d 1 2 0", "", "0"]) is None


@pytest.mark.parametrize(
    ("proof", "fault"),
    [
        ([], "does not end in the empty clause"),
        (["1 0"], "does not end in the empty clause"),
        (["0"], "does not follow"),
        (["1", "0"], "does not end in 0"),
        (["x 0"], "not a clause"),
        (["3 0", "0"], "not among the variables"),
        (["1 0 2 0", "0"], "not among the variables"),
    ],
)
def test_a_bad_proof_is_rejected(proof, fault):
    with pytest.raises(rup.ProofError, match=fault):
        rup.check(2, ALL_OF_TWO, proof)


def test_a_deletion_cannot_make_a_false_lemma_pass():
    with pytest.raises(rup.ProofError):
        rup.check(2, [(1,), (-1, 2)], ["d -1 2 0", "-2 0", "0"])
