"""Generating: propose, grade, prove.

Each chart depends on the seed, its index and the charts of earlier rounds. Budgets count steps, not time. So the output
is the same however the work is shared out.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeVar

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.games import KITS, kit_of
from chartkit.generating.request import Request, ShortfallError
from chartkit.generating.rng import Rng
from chartkit.puzzle import Puzzle, Solution
from chartkit.solving.candidates import Grade
from chartkit.solving.near_twins import NearTwins
from chartkit.words import listing, plural
from gempin.generating.few_finishes import MOST_FINISHES, fitting_finishes
from gempin.generating.fit import Fit
from gempin.generating.search import find_chart, has_a_climb_a_grade
from gempin.workers.parallel_map import Workers
from proofs.verdict import DisputedError, verify

T = TypeVar("T")

STEPS_A_CHART = 1_500_000
TRIES_A_CHART, TRIES_A_CELL = 3000, 60
"""A small board has few charts, so fewer tries show that none of them fits."""

REPEATS_IN_A_ROW, REPEATS_A_CHART = 200, 12
"""After this many charts with nothing new among them, hardly any are left. With few known, fewer repeats show it."""

NEAR_IN_A_ROW = 200
"""After this many near twins, there is hardly a choice, and they are given out too."""

LEARNING_ROUNDS = (1, 2, 4, 8)
"""The search for a theme learns from the grades of this many charts before it goes on."""


@dataclass(frozen=True)
class Made:
    chart: Puzzle
    grade: Grade
    twin_key: str
    solution: Solution
    is_slog: bool
    """Whether the default limits on what-ifs gave way for it."""
    is_near_twin: bool = False
    """Of an earlier chart of the run."""


@dataclass(frozen=True)
class Run:
    """All that a chart depends on but its index. Workers get a copy."""

    game: str
    request: Request
    seed: int
    deadline: float | None
    """By the wall clock, because that is the only one that other processes share."""
    takes_slogs: bool = False
    first_grades: tuple[Grade, ...] = ()

    def budget(self, steps: int | None = None) -> Budget:
        return Budget(steps=steps, seconds=None if self.deadline is None else max(1e-6, self.deadline - time.time()))


def make_charts(
    game: str,
    request: Request,
    count: int,
    seed: int,
    workers: Workers,
    exclude: Iterable[Puzzle] = (),
    timeout: float | None = None,
) -> Iterator[Made]:
    """Proved charts, with no twins, no near twins of excluded ones, and none of each other while there is a choice.

    Raises ShortfallError if too few are found, or if `timeout` seconds run out first.
    """
    run = Run(game, request, seed, None if timeout is None else time.time() + timeout)
    rivals = [chart for chart in exclude if chart.game == game and sorted(chart.shape) == sorted(request.shape)]
    seen = {chart.twin_key for chart in rivals}
    made = 0
    if request.sketch and (finishes := KITS[game].proposer.finishes(request, MOST_FINISHES)) is not None:
        charts = _new_finishes(run, finishes, seen)
    else:
        charts = _new_charts(run, lambda: count - made, workers, seen)
    # All the charts for a designer's own solution are near twins.
    if not request.start:
        charts = _varied(_unlike(rivals, charts, request))
    try:
        for found in islice(charts, count):
            made += 1
            yield found
    except OutOfBudgetError:
        raise ShortfallError(f"the time limit of {timeout:g} s ran out after {made} of {count} charts") from None


def _new_charts(run: Run, missing: Callable[[], int], workers: Workers, seen: set[str]) -> Iterator[Made]:
    """It ends only in an error. `missing` says how many more are wanted, and `seen` holds the twin keys to avoid."""
    index = repeats = 0
    grades: list[Grade] = []
    pauses = LEARNING_ROUNDS if has_a_climb_a_grade(run.request) else ()
    while True:
        if index in pauses:
            run = replace(run, first_grades=tuple(grades))
        # Ask for more at a time as repeats grow common, or the last few charts would come one by one.
        end = min([index + missing() + repeats, *(pause for pause in pauses if pause > index)])
        for result in workers.map(partial(_make, run), range(index, end)):
            index, found = index + 1, unless_error(result)
            if index <= max(pauses, default=0):
                grades.append(found.grade)
            repeats = repeats + 1 if found.twin_key in seen else 0
            if not repeats:
                seen.add(found.twin_key)
                yield found
            elif repeats == min(REPEATS_IN_A_ROW, REPEATS_A_CHART * (len(seen) + 1)):
                if run.takes_slogs:
                    raise ShortfallError(
                        f"the last {repeats} charts were all twins of ones already made or excluded, "
                        f"so there is hardly another {wanted(run.request)}"
                    )
                # The fair charts have run out.
                run, repeats = replace(run, takes_slogs=True), 0
                break


def _new_finishes(run: Run, finishes: Sequence[Puzzle], seen: set[str]) -> Iterator[Made]:
    """As `_new_charts`, for a sketch whose finishes can all be tried."""
    fits = fitting_finishes(KITS[run.game], run.request, finishes, Rng(run.seed), run.budget())
    for fit in fits:
        if fit.chart.twin_key not in seen:
            seen.add(fit.chart.twin_key)
            yield unless_error(prove(run, fit))
    tried = f"this start has only {plural(len(finishes), 'way')} to be finished"
    if fits:
        raise ShortfallError(
            f"{tried}, and each that fits is made already, or is like an excluded one; put a ? in more places"
        )
    asked = wanted(replace(run.request, sketch=None))
    raise ShortfallError(f"{tried}, and none fits: none gives a unique {asked}; put a ? in more places")


def _unlike(excluded: Sequence[Puzzle], charts: Iterator[Made], request: Request) -> Iterator[Made]:
    """Without the near twins of excluded charts."""
    known, in_a_row = NearTwins(), 0
    for chart in excluded:
        if solution := kit_of(chart).some_solution(chart):
            known.add(chart.code, solution)
    for found in charts:
        in_a_row = in_a_row + 1 if known.of(found.solution) else 0
        if not in_a_row:
            yield found
        elif in_a_row == NEAR_IN_A_ROW:
            raise ShortfallError(
                f"the last {in_a_row} charts were all near twins of excluded ones, "
                f"so there is hardly another {wanted(request)}"
            )


def _varied(charts: Iterator[Made]) -> Iterator[Made]:
    """Near twins of earlier charts are held back until no others come."""
    known = NearTwins()
    held: list[Made] = []
    different = in_a_row = 0
    try:
        for found in charts:
            if found.is_slog and held:
                # A fair near twin is the better chart.
                yield from held
                held = []
            if known.of(found.solution):
                held.append(replace(found, is_near_twin=True))
                if (in_a_row := in_a_row + 1) >= min(NEAR_IN_A_ROW, REPEATS_A_CHART * (different + 1)):
                    yield from held
                    held = []
            else:
                known.add(found.twin_key, found.solution)
                different, in_a_row = different + 1, 0
                yield found
    except ShortfallError:
        yield from held
        raise


def wanted(request: Request) -> str:
    rows, cols = request.shape
    options = [f"{value} {name}" for name, value in request.options.items()]
    options += request.theme.phrases()
    if request.start or request.sketch:
        options.append("that start")
    return f"{request.grade or 'fair'} {rows}×{cols} chart{f' with {listing(options)}' if options else ''}"


def _make(run: Run, index: int) -> Made | Exception:
    """The chart with this index. An error is returned, not raised, so that it reaches the user in its turn."""
    fit = draw(run, index)
    return fit if isinstance(fit, Exception) else prove(run, fit)


def draw(run: Run, index: int, steps: int = STEPS_A_CHART) -> Fit | Exception:
    """The chart with this index, not yet proved. OutOfBudgetError stands for the end of the run's time."""
    request, rng, budget = run.request, Rng(run.seed, index), run.budget(steps)
    tries = min(TRIES_A_CHART, TRIES_A_CELL * request.shape[0] * request.shape[1])
    try:
        if fit := find_chart(KITS[run.game], request, tries, rng, budget, run.takes_slogs, run.first_grades):
            return fit
    except ShortfallError as error:
        return error
    except OutOfBudgetError as error:
        if not budget.seconds_left:
            return error
    return ShortfallError(f"no {wanted(request)} was found within the budget for one chart")


def prove(run: Run, fit: Fit) -> Made | Exception:
    chart, budget = fit.chart, run.budget()
    result = verify(chart, timeout=budget.as_timeout())
    if result.verdict == "undecided" and not budget.seconds_left:
        return OutOfBudgetError(result.reason)
    if result.verdict == "undecided":
        return ShortfallError(f"{chart.code} could not be proved: {result.reason}")
    if not result:
        return DisputedError(f"reasoning solves {chart.code}, but the provers say {result.verdict}; this is a bug")
    return Made(chart, fit.grade, chart.twin_key, result.solutions[0], fit.misfit.fits_as_a_slog)


def unless_error(result: T | Exception) -> T:
    """Raises an error that a worker has returned."""
    if isinstance(result, Exception):
        raise result
    return result
