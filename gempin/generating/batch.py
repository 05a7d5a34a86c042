"""Generating: propose, grade, prove.

Each chart depends on the seed and its index alone, and budgets count steps, not time. So the output is the
same however the work is shared out.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.games import KITS
from chartkit.generating.request import Request, ShortfallError
from chartkit.generating.rng import Rng
from chartkit.puzzle import Puzzle, Solution
from chartkit.solving.candidates import Grade
from chartkit.solving.near_twins import NearTwins
from chartkit.words import listing
from gempin.generating.search import find_chart
from gempin.workers.parallel_map import Workers
from proofs.verdict import DisputedError, verify

STEPS_A_CHART = 1_500_000
TRIES_A_CHART, TRIES_A_CELL = 3000, 60
"""A small board has few charts, so fewer tries show that none of them fits."""

REPEATS_IN_A_ROW, REPEATS_A_CHART = 200, 12
"""After this many charts with nothing new among them, hardly any are left. With few known, fewer repeats show it."""

NEAR_IN_A_ROW = 60
"""After this many near twins, there is hardly a choice, and they are given out too."""


@dataclass(frozen=True)
class Made:
    chart: Puzzle
    grade: Grade
    twin_key: str
    solution: Solution


def make_charts(
    game: str,
    request: Request,
    count: int,
    seed: int,
    workers: Workers,
    exclude: Iterable[Puzzle] = (),
    timeout: float | None = None,
) -> Iterator[Made]:
    """Proved charts, none a twin of another or of an excluded one, and no near twins while there is a choice.

    Raises ShortfallError if too few are found, or if `timeout` seconds run out first.
    """
    # The wall clock, because it is the only one that other processes share.
    deadline = None if timeout is None else time.time() + timeout
    make = partial(_make, game, request, seed, deadline)
    made = 0
    new = _new_charts(make, lambda: count - made, request, workers, exclude)
    try:
        # All the charts for a designer's own solution are near twins.
        for found in islice(new if request.start else _varied(new), count):
            made += 1
            yield found
    except OutOfBudgetError:
        raise ShortfallError(f"the time limit of {timeout:g} s ran out after {made} of {count} charts") from None


def _new_charts(
    make: Callable[[int], Made | Exception | None],
    missing: Callable[[], int],
    request: Request,
    workers: Workers,
    exclude: Iterable[Puzzle],
) -> Iterator[Made]:
    """It ends only in an error. `missing` says how many more are wanted."""
    seen = {chart.twin_key for chart in exclude}
    index = repeats = 0
    while True:
        # Ask for more at a time as repeats grow common, or the last few charts would come one by one.
        indexes = range(index, index + missing() + repeats)
        index = indexes.stop
        for found in workers.map(make, indexes):
            if isinstance(found, Exception):
                raise found
            if found is None:
                raise ShortfallError(f"no {_wanted(request)} was found within the budget for one chart")
            repeats = repeats + 1 if found.twin_key in seen else 0
            if not repeats:
                seen.add(found.twin_key)
                yield found
            elif repeats == min(REPEATS_IN_A_ROW, REPEATS_A_CHART * (len(seen) + 1)):
                raise ShortfallError(
                    f"the last {repeats} charts were all twins of ones already made or excluded, "
                    f"so there is hardly another {_wanted(request)}"
                )


def _varied(charts: Iterator[Made]) -> Iterator[Made]:
    """Near twins of earlier charts are held back until no others come."""
    given, held = NearTwins(), []
    fresh = in_a_row = 0
    try:
        for found in charts:
            if given.of(found.solution):
                held.append(found)
                if (in_a_row := in_a_row + 1) == min(NEAR_IN_A_ROW, REPEATS_A_CHART * (fresh + 1)):
                    break
            else:
                given.add(found.twin_key, found.solution)
                fresh, in_a_row = fresh + 1, 0
                yield found
    except ShortfallError:
        yield from held
        raise
    yield from held
    yield from charts


def _wanted(request: Request) -> str:
    rows, cols = request.shape
    options = [f"{value} {name}" for name, value in request.options.items()]
    options += request.theme.phrases()
    if request.start or request.sketch:
        options.append("that start")
    return f"{request.grade or 'fair'} {rows}×{cols} chart{f' with {listing(options)}' if options else ''}"


def _make(game: str, request: Request, seed: int, deadline: float | None, index: int) -> Made | Exception | None:
    """The chart with this index. An error is returned, not raised, so that it reaches the user in its turn.

    OutOfBudgetError stands for the end of the run's time, and None for the end of this chart's steps.
    """
    seconds = None if deadline is None else max(1e-6, deadline - time.time())
    budget = Budget(steps=STEPS_A_CHART, seconds=seconds)
    tries = min(TRIES_A_CHART, TRIES_A_CELL * request.shape[0] * request.shape[1])
    try:
        found = find_chart(KITS[game], request, tries, Rng(seed, index), budget)
    except OutOfBudgetError as error:
        return None if budget.seconds_left else error
    if not found:
        return None
    chart, grade = found
    result = verify(chart, timeout=budget.as_timeout())
    if result.verdict == "undecided" and not budget.seconds_left:
        return OutOfBudgetError(result.reason)
    if result.verdict == "undecided":
        return ShortfallError(f"{chart.code} could not be proved: {result.reason}")
    if not result:
        return DisputedError(f"reasoning solves {chart.code}, but the provers say {result.verdict}; this is a bug")
    return Made(chart, grade, chart.twin_key, result.solutions[0])
