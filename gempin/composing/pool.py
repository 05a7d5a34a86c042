"""The charts that one part chooses from. They are graded and scored, and only the chosen ones get proved."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from catalog.entry import Entry
from chartkit.errors import OutOfBudgetError, RequestError
from chartkit.explaining.steps import WHAT_IF
from chartkit.games import KITS, kit_of
from chartkit.generating.request import Request, ShortfallError
from chartkit.generating.rng import Rng
from chartkit.grid import Shape
from chartkit.puzzle import Puzzle, Solution
from chartkit.solving.near_twins import NearTwins
from gempin.analysis.scores import Solve, scored_twin
from gempin.generating.batch import STEPS_A_CHART, Run, draw, unless_error
from gempin.generating.few_finishes import MOST_FINISHES, fitting_finishes
from gempin.generating.fit import Fit, Misfit
from gempin.workers.parallel_map import Workers

STEPS_A_CELL = 3000
"""The budget for a chart that would only make the part better. It is too small for a hunt."""


@dataclass(frozen=True)
class Candidate:
    fit: Fit
    twin_key: str
    solution: Solution
    score: int
    traits: tuple[Hashable, ...]
    """Its set of techniques, its break-in, and then how it looks."""

    @property
    def is_slog(self) -> bool:
        return self.fit.misfit.fits_as_a_slog


class Taken:
    """Charts of one game that new ones must differ from. Those of a size are solved only once a part asks for them."""

    def __init__(self, charts: Iterable[Puzzle] = ()) -> None:
        self._waiting: dict[tuple[int, ...], list[Puzzle]] = {}
        self._twin_keys: set[str] = set()
        self._near_twins = NearTwins()
        self.extend(charts)

    def extend(self, charts: Iterable[Puzzle]) -> None:
        for chart in charts:
            self._waiting.setdefault(tuple(sorted(chart.shape)), []).append(chart)

    def _solve(self, shape: Shape) -> None:
        for chart in self._waiting.pop(tuple(sorted(shape)), ()):
            self.add(chart.twin_key, kit_of(chart).some_solution(chart))

    def add(self, twin_key: str, solution: Solution | None) -> None:
        self._twin_keys.add(twin_key)
        if solution:
            self._near_twins.add(twin_key, solution)

    def has_twin(self, candidate: Candidate) -> bool:
        self._solve(candidate.fit.chart.shape)
        return candidate.twin_key in self._twin_keys

    def has_near_twin(self, candidate: Candidate) -> bool:
        self._solve(candidate.fit.chart.shape)
        return bool(self._near_twins.of(candidate.solution))


class Pool:
    def __init__(
        self, run: Run, taken: Taken, excluded: Taken, workers: Workers, on_draw: Callable[[], object]
    ) -> None:
        """A near twin of a `taken` chart is a last resort, and one of an `excluded` chart is never used."""
        self._run, self._taken, self._excluded, self._workers, self._on_draw = run, taken, excluded, workers, on_draw
        self._own = Taken()
        self._batches = count()
        self.best: list[Candidate] = []
        """Fair charts that are near neither each other nor a taken one."""
        self.spare: list[Candidate] = []
        """Near twins and slogs."""
        self.shortfall: ShortfallError | None = None
        """Why the last search that failed did so."""

    def __len__(self) -> int:
        return len(self.best) + len(self.spare)

    def add_every_finish(self) -> bool:
        """False, with none added, unless the part starts from a sketch with few finishes."""
        run, kit = self._run, KITS[self._run.game]
        if not run.request.sketch or (finishes := kit.proposer.finishes(run.request, MOST_FINISHES)) is None:
            return False
        for fit in fitting_finishes(kit, run.request, finishes, Rng(run.seed), run.budget()):
            self._add(_studied(run, fit))
        return True

    def draw(self, aim: Request, draws: int, insist: bool = False) -> bool:
        """Draw charts for the part's request, or a narrower one. False if they could hardly be found."""
        try:
            KITS[self._run.game].proposer.check_request(aim)
        except (RequestError, ShortfallError):
            return False
        run = replace(self._run, request=aim, seed=Rng(self._run.seed, next(self._batches)).below(2**53))
        steps = STEPS_A_CHART if insist else STEPS_A_CELL * aim.shape[0] * aim.shape[1]
        found = failed = 0
        for indexes in _growing_batches(draws):
            for result in self._workers.map(partial(_drawn, run, steps), indexes):
                if isinstance(result, ShortfallError):
                    self.shortfall, failed = result, failed + 1
                else:
                    self._add(unless_error(result))
                    found += 1
                self._on_draw()
            if failed > found:
                return False
        return True

    def _add(self, new: Candidate) -> None:
        if any(each.has_twin(new) for each in (self._taken, self._excluded, self._own)):
            return
        # All the charts for a designer's own solution are near twins.
        if self._excluded.has_near_twin(new) and not self._run.request.start:
            return
        is_best = not (new.is_slog or self._taken.has_near_twin(new) or self._own.has_near_twin(new))
        self._own.add(new.twin_key, new.solution if is_best else None)
        (self.best if is_best else self.spare).append(new)


def _growing_batches(draws: int) -> Iterator[range]:
    """A search that keeps failing is given up between two batches, so at the same point on any number of workers."""
    start = 0
    while start < draws:
        end = min(draws, max(2, 4 * start))
        yield range(start, end)
        start = end


def _drawn(run: Run, steps: int, index: int) -> Candidate | Exception:
    fit = draw(run, index, steps)
    try:
        return fit if isinstance(fit, Exception) else _studied(run, fit)
    except OutOfBudgetError as error:
        return error


def studied_entry(run: Run, entry: Entry) -> Candidate | None:
    """None for a chart that reasoning does not solve."""
    return None if entry.grade == "unfair" else _studied(run, Fit(entry.chart, entry.grade, Misfit()))


def _studied(run: Run, fit: Fit) -> Candidate:
    chart, kit, budget = fit.chart, KITS[run.game], run.budget()
    # One solve gives both the score and, near enough, the techniques of the chart as it lies.
    twin = scored_twin(chart)
    solve = Solve(twin, budget)
    candidates = kit.candidates(chart)
    solution = candidates.solution(next(candidates.search(candidates.start, budget)))
    break_in = frozenset(each.technique for each in Solve(chart, budget).opening())
    hardest = max(break_in, key=[*(each.name for each in solve.reasoner.techniques), WHAT_IF].index)
    traits = (frozenset(each.technique for each in solve), ("break-in", break_in), ("hardest of it", hardest))
    score = sum(each.weight for each in solve)
    return Candidate(fit, twin.code, solution, score, (*traits, *kit.proposer.traits(chart, solution)))
