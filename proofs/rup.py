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
    """Clauses over the variables 1 to `variables`, and the literals that they force.

    `trail` lists the literals that are true. A clause of two literals is kept in `implied`: each of them is listed
    under the negation of the other. A longer one is in `watching` under its first two literals, its watches.

    A proof is only as sound as this: a literal is made true only if it was assumed, or if all the other literals of a
    clause are false. The watches just find such clauses quickly. One that they missed could fail a good proof, but
    could never pass a bad one.
    """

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
        """Make these literals true, with all that they force. False on a conflict.

        Invariant: each literal in `forced` is assumed, or is the last one of a clause that is not false.

        For example, take the clauses (-1 2) and (-1 -2 3), and assume 1. The first clause forces 2, so the trail is
        1, 2. In the turn of 1, the second clause gives up its watch -1 for 3. In the turn of 2, it finds nothing to
        replace its watch -2, so it forces 3.
        """
        forced = list(literals)
        done = len(self.trail)
        while forced:
            if not self._make_true(forced):
                return False
            forced = []
            while done < len(self.trail) and not forced:
                false = -self.trail[done]
                done += 1
                if self.watching[false]:
                    forced = self._move_watches(false)
        return True

    def _make_true(self, forced: list[int]) -> bool:
        """With what clauses of two literals add to them. False if one is false already."""
        true, trail, implied = self.true, self.trail, self.implied
        for literal in forced:  # The list grows as it is read.
            if not true[literal]:
                if true[-literal]:
                    return False
                true[literal] = True
                trail.append(literal)
                forced += implied[literal]
        return True

    def _move_watches(self, false: int) -> list[int]:
        """Give each clause that watches this false literal another watch. Returns what those with none force."""
        true, watching = self.true, self.watching
        forced = []
        clauses, watching[false] = watching[false], []
        for clause in clauses:
            other = clause[1] if clause[0] == false else clause[0]
            watch = false
            if not true[other]:
                for spare in clause:
                    if not true[-spare] and spare != other:
                        # It stands beyond the two watches, and changes places with the false one.
                        clause[clause.index(spare)] = false
                        clause[0], clause[1] = other, spare
                        watch = spare
                        break
                else:
                    forced.append(other)  # Every literal but this is false.
            watching[watch].append(clause)
        return forced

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
