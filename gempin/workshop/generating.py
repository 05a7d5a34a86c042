"""Generating: propose, grade, prove.

Each chart depends on the seed and its index alone, and budgets count steps, not time. So the output is the
same however the work is shared out.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from catalog.kits import KITS, kit_of
from chartkit.budget import Budget
from chartkit.candidates import FAIR_GRADES, Grade
from chartkit.chance import Chance
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle
from chartkit.request import Request, ShortfallError
from chartkit.words import listing
from gempin.workers.sharing import Workers
from proofs.verdict import DisputedError, verify

STEPS_A_CHART = 1_500_000
TRIES_A_CHART = 3000

REPEATS_IN_A_ROW = 200
"""After this many charts with nothing new among them, hardly any are left."""


@dataclass(frozen=True)
class Made:
    chart: Puzzle
    grade: Grade
    twin_key: str


def make_charts(
    game: str, request: Request, count: int, seed: int, workers: Workers, exclude: Iterable[Puzzle] = ()
) -> Iterator[Made]:
    """Proved charts, none a twin of another or of an excluded one. Raises ShortfallError if too few are found."""
    seen = {chart.twin_key for chart in exclude}
    made = index = repeats = 0
    while made < count:
        # Ask for more at a time as repeats grow common, or the last few charts would come one by one.
        indexes = range(index, index + count - made + repeats)
        index = indexes.stop
        for found in workers.map(partial(_make, game, request, seed), indexes):
            if isinstance(found, Exception):
                raise found
            if found is None:
                raise ShortfallError(f"no {_wanted(request)} was found within the budget for one chart")
            if found.twin_key in seen:
                repeats += 1
                if repeats == REPEATS_IN_A_ROW:
                    raise ShortfallError(
                        f"the last {repeats} charts were all twins of ones already made or excluded, "
                        f"so there is hardly another {_wanted(request)}"
                    )
                continue
            seen.add(found.twin_key)
            made, repeats = made + 1, 0
            yield found
            if made == count:
                return


def _wanted(request: Request) -> str:
    rows, cols = request.shape
    options = [f"{value} {name}" for name, value in request.options.items()] + ["that start"] * bool(request.start)
    return f"{request.grade or 'fair'} {rows}×{cols} chart{f' with {listing(options)}' if options else ''}"


def _make(game: str, request: Request, seed: int, index: int) -> Made | DisputedError | ShortfallError | None:
    """The chart with this index. An error is returned, not raised, so that it reaches the user in its turn."""
    chance, budget = Chance(seed, index), Budget(steps=STEPS_A_CHART)
    try:
        for _ in range(TRIES_A_CHART):
            chart = KITS[game].proposer.propose(request, chance, budget)
            if chart and (grade := kit_of(chart).grade(chart, budget)) in (
                (request.grade,) if request.grade else FAIR_GRADES
            ):
                break
        else:
            return None
    except OutOfBudgetError:
        return None
    result = verify(chart, timeout=None)
    if result.verdict == "undecided":
        return ShortfallError(f"{chart.code} could not be proved: {result.reason}")
    if not result:
        return DisputedError(f"reasoning solves {chart.code}, but the provers say {result.verdict}; this is a bug")
    return Made(chart, grade, chart.twin_key)
