"""A solve without its words, and the score that it comes to."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from chartkit.budget import Budget
from chartkit.explaining.avoiding import without
from chartkit.explaining.deduction import Deduction, deductions, opening
from chartkit.explaining.steps import WHAT_IF, Step
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch


class Solve:
    """It is worked out only as far as it is asked for."""

    def __init__(self, chart: Puzzle | Sketch, budget: Budget, avoids: Collection[str] = ()) -> None:
        sketch = as_sketch(chart)
        self._chart, self._budget, self._avoids = sketch.chart, budget, avoids
        self.reasoner = without(kit_of(sketch.chart).sketches.reasoner(sketch), avoids)
        self.so_far: list[Deduction] = []
        self._rest = deductions(self.reasoner, self.reasoner.page_with(sketch.fixed), budget)

    def __iter__(self) -> Iterator[Deduction]:
        yield from self.so_far
        for found in self._rest:
            self.so_far.append(found)
            yield found

    def steps(self) -> tuple[Step, ...]:
        return tuple(each.told() for each in self)

    def what_ifs(self) -> list[Step]:
        return [each.told() for each in self if each.technique == WHAT_IF]

    def opening(self) -> list[Deduction]:
        return list(opening(self.reasoner, self))

    def score(self) -> int:
        """It is taken on one fixed twin, so that all twins score the same."""
        twin = scored_twin(self._chart)
        return sum(each.weight for each in (self if twin == self._chart else Solve(twin, self._budget, self._avoids)))


def scored_twin(chart: Puzzle) -> Puzzle:
    return min(chart.twins(), key=lambda each: each.code)


def score_of(chart: Puzzle, budget: Budget) -> int:
    return sum(each.weight for each in Solve(scored_twin(chart), budget))


def sharing(score: int, steps: Sequence[Step]) -> tuple[Step, ...]:
    """With weights that add up to the score. The scored twin meets its steps in another order, so sums can differ."""
    total = sum(step.weight for step in steps)
    if total in (0, score):
        return tuple(steps)
    shares = [divmod(step.weight * score, total) for step in steps]
    nearest_to_more = sorted(range(len(steps)), key=lambda at: (shares[at][0] > 0, -shares[at][1]))
    raised = set(nearest_to_more[: score - sum(whole for whole, _ in shares)])
    weights = (whole + (at in raised) for at, (whole, _) in enumerate(shares))
    return tuple(
        step if step.weight == weight else replace(step, weight=weight) for step, weight in zip(steps, weights)
    )
