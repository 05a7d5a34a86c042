"""Whether a chart is fair with a pencil. A grade says what kind of reasoning it takes, but not how much."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from chartkit.budget import Budget
from chartkit.explaining.consequences import after_plain_steps
from chartkit.explaining.reasoner import Reasoner
from chartkit.explaining.steps import WHAT_IF, Step
from chartkit.explaining.what_ifs import best_what_if, unnested_what_if
from chartkit.grid import Shape
from chartkit.solving.candidates import Grade
from chartkit.words import listing, plural

FAIR_WHAT_IFS, CELLS_A_WHAT_IF = 2, 25
"""A hard chart may have two what-ifs, or one for every 25 cells if that is more."""
FAIR_CHAIN = 8


class Limits(NamedTuple):
    """The most toil that is allowed. None sets no limit."""

    what_ifs: int | None = None
    chain: int | None = None
    may_nest: bool = True

    def passed_by(self, steps: Sequence[Step], is_nested: bool = False) -> list[str]:
        """Each limit that a solve passes, in words. With `is_nested`, it nests even if these steps do not."""
        what_ifs, longest = list(what_ifs_in(steps)), longest_chain(steps)
        passed = []
        if self.what_ifs is not None and len(what_ifs) > self.what_ifs:
            limit = f"the limit is {self.what_ifs}" if self.what_ifs else "its grade should have none"
            passed.append(f"{plural(len(what_ifs), 'what-if')} ({limit})")
        if self.chain is not None and longest > self.chain:
            passed.append(f"a chain of {longest} steps (the limit is {self.chain})")
        is_nested |= any(inner.technique == WHAT_IF for step in what_ifs for inner in step.chain)
        if is_nested and not self.may_nest:
            passed.append("what-ifs inside what-ifs")
        return passed


def fair_limits(grade: Grade, shape: Shape) -> Limits:
    most = 0 if grade in ("easy", "medium") else max(FAIR_WHAT_IFS, shape[0] * shape[1] // CELLS_A_WHAT_IF)
    return Limits(most, FAIR_CHAIN, may_nest=False)


def longest_chain(steps: Iterable[Step]) -> int:
    """A chain's contradiction counts as one of its steps."""
    return max((len(step.chain) for step in what_ifs_in(steps)), default=0)


def what_ifs_in(steps: Iterable[Step]) -> Iterator[Step]:
    """Nested ones count too."""
    for step in steps:
        if step.technique == WHAT_IF:
            yield step
            yield from what_ifs_in(step.chain)


def why_slog(steps: Sequence[Step], grade: Grade, shape: Shape) -> str | None:
    """What makes a solve unfair, in words. None if it is fair."""
    # The steps of an unfair chart stop where the nesting would begin.
    passed = fair_limits(grade, shape).passed_by(steps, is_nested=grade == "unfair")
    return f"it needs {listing(passed)}" if passed else None


def is_within(reasoner: Reasoner, limits: Limits, budget: Budget) -> bool:
    """Whether the solve of a chart of a fair grade keeps to the limits. It stops at the first one that is passed.

    Plain steps end on the same page in whatever order they are taken, and a what-if depends on its page alone. So this
    meets the very what-ifs of the explanation, without choosing or wording the steps between them.
    """
    if limits == Limits():
        return True
    find_what_if = best_what_if if limits.may_nest else unnested_what_if
    steps: list[Step] = []
    page = after_plain_steps(reasoner, reasoner.blank, budget)
    while not reasoner.candidates.is_solved(page.live):
        if limits.what_ifs == len(list(what_ifs_in(steps))) or not (step := find_what_if(reasoner, page, budget)):
            return False
        steps.append(step)
        if limits.passed_by(steps):
            return False
        page = after_plain_steps(reasoner, reasoner.draw(page, reasoner.drawn_by(step)), budget)
    return True
