"""A checker for proofs by reverse unit propagation (RUP). It imports nothing from the project.

A lemma follows from the clauses so far if assuming it false, and propagating unit clauses, gives a conflict.
A proof is a list of such lemmas that ends in the empty clause. Deletion lines are passed over: keeping a
clause that does follow can never make a false lemma pass. A clause that repeats a literal may propagate less
than it could, which errs the same safe way.
"""

from collections.abc import Callable, Iterable, Sequence


class ProofError(ValueError):
    """The proof does not refute the formula."""


class Propagator:
    """Clauses over the variables 1 to `variables`, and the literals that they force."""

    def __init__(self, variables: int, clauses: Iterable[Sequence[int]]) -> None:
        self.variables = variables
        # Indexed by literal: Python counts a negative one from the end of the list. No two literals share
        # a place, since `_check_range` keeps them between -variables and variables.
        self.true = [False] * (2 * variables + 1)
        self.implied: list[list[int]] = [[] for _ in self.true]
        self.watching: list[list[list[int]]] = [[] for _ in self.true]
        self.trail: list[int] = []
        self.refuted = False
        clauses = list(clauses)
        self._check_range(set().union(*clauses))
        self._store(clauses)

    def _check_range(self, literals: set[int]) -> None:
        if literals and (0 in literals or max(literals) > self.variables or min(literals) < -self.variables):
            raise ProofError(f"a literal is not among the variables 1 to {self.variables}")

    def _store(self, clauses: Iterable[Sequence[int]]) -> None:
        """Add clauses whose literals have no value yet."""
        implied, watching = self.implied, self.watching
        units: list[int] = []
        for clause in clauses:
            if len(clause) == 2:
                first, second = clause
                implied[-first].append(second)
                implied[-second].append(first)
            elif len(clause) > 2:
                # The first two literals are watched: nothing can follow until one of them is false.
                watched = list(clause)
                watching[watched[0]].append(watched)
                watching[watched[1]].append(watched)
            elif clause:
                units.append(clause[0])
            else:
                self.refuted = True
        if not self.assume(units):
            self.refuted = True

    def assume(self, literals: Iterable[int]) -> bool:
        """Make these literals true, with all that they force. False on a conflict."""
        true, trail, implied, watching = self.true, self.trail, self.implied, self.watching
        forced = list(literals)
        visited = len(trail)
        while forced:
            # Binary clauses go first: they are cheap, and spare the watches many moves.
            for literal in forced:
                if not true[literal]:
                    if true[-literal]:
                        return False
                    true[literal] = True
                    trail.append(literal)
                    forced += implied[literal]
            forced = []
            for literal in trail[visited:]:
                visited += 1
                false = -literal
                if not (clauses := watching[false]):
                    continue
                # Each clause that watches this false literal needs another to watch, or else forces one.
                staying = watching[false] = []
                for clause in clauses:
                    other = clause[1] if clause[0] == false else clause[0]
                    if true[other]:
                        staying.append(clause)
                        continue
                    for free in clause:
                        if not true[-free] and free != other:
                            # `free` stood beyond the first two places, and changes places with the false literal.
                            clause[clause.index(free)] = false
                            clause[0], clause[1] = other, free
                            watching[free].append(clause)
                            break
                    else:
                        forced.append(other)
                        staying.append(clause)
                if forced:
                    break
        return True

    def learn(self, lemma: Sequence[int]) -> bool:
        """Add the lemma if it follows by unit propagation, and say whether it does."""
        literals = set(lemma)
        self._check_range(literals)
        if self.refuted:
            return True
        true, trail = self.true, self.trail
        known = len(trail)
        follows = not self.assume([-literal for literal in literals])
        for literal in trail[known:]:
            true[literal] = False
        del trail[known:]
        if follows and not any(true[literal] for literal in literals):
            self._store([[literal for literal in literals if not true[-literal]]])
        return follows


def check(
    variables: int,
    clauses: Iterable[Sequence[int]],
    proof: Iterable[str],
    tick: Callable[[], None] = lambda: None,
) -> None:
    """Raise ProofError unless the lines of `proof` refute the clauses. `tick` runs before each lemma."""
    propagator = Propagator(variables, clauses)
    for number, line in enumerate(proof, start=1):
        words = line.split()
        if not words or words[0] in ("c", "d"):
            continue
        tick()
        try:
            *lemma, end = map(int, words)
        except ValueError:
            raise ProofError(f"line {number} of the proof is not a clause") from None
        if end != 0:
            raise ProofError(f"line {number} of the proof does not end in 0")
        if not propagator.learn(lemma):
            raise ProofError(f"line {number} of the proof does not follow by unit propagation")
        if not lemma:
            return
    raise ProofError("the proof does not end in the empty clause")
