"""`compose`: a recipe in, a collection out."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from catalog.contents import Folder
from catalog.entry import Entry
from catalog.reader import AnyChart
from catalog.states import State
from catalog.writer import Offer, OvertakenError, Writer
from chartkit.errors import ChartError, OutOfBudgetError
from chartkit.games import KITS
from chartkit.generating.request import RequestError, ShortfallError, UnreadableRequestError
from chartkit.generating.rng import Rng
from chartkit.solving.candidates import FAIR_GRADES, Grade
from gempin.composing.parts import DRAWS_A_CHART, make_part, what_gave_way
from gempin.composing.pool import Candidate, Pool, Taken
from gempin.composing.recipe import GivenRecipe, Part, read_recipe
from gempin.files.reading import OnNote, Source
from gempin.generating.batch import Run, prove, unless_error, wanted
from gempin.generating.generate import check_run, excluded_charts, new_seed
from gempin.workers.parallel_map import Workers


def compose(
    recipe: GivenRecipe,
    *,
    seed: int | None = None,
    exclude: Source | Iterable[Source] = (),
    into: Folder | None = None,
    dry_run: bool = False,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    encoding: str | None = None,
    on_note: OnNote | None = None,
) -> Iterator[AnyChart]:
    """The charts of a recipe's collection in their order, each proved unique and with its part's tags.

    With `into`, that catalog gets what it lacks before the call returns, and the charts have their new ids; `dry_run`
    writes nothing. In a calendar they are held. `on_note` hears what gave way, and the seed if one had to be drawn.
    The other arguments are as for `generate`.
    Raises RequestError at once for a mistake in the recipe, and ShortfallError, after the charts that it could make,
    if there are too few.

    >>> recipe = {"part": [{"game": "gyoku", "size": 5, "count": 3, "grade": "easy", "tags": ["Warming up"]}]}
    >>> [chart.tags for chart in compose(recipe)]
    [('Warming up',), ('Warming up',), ('Warming up',)]
    """
    composer = Composer(recipe, seed, exclude, into, dry_run, timeout, jobs, scheduler, encoding, on_note)
    if composer.new_seed is not None and on_note:
        on_note(f"seed {composer.new_seed}")
    charts = (composed.chart for composed in composer.run())
    return charts if into is None else iter(list(charts))


@dataclass(frozen=True)
class Composed:
    chart: Any
    grade: Grade
    score: int
    part: int
    state: State | None = None
    """In the catalog that it was added to."""


class Composer:
    """Making one checks all that was asked. `run` does the work."""

    def __init__(
        self,
        recipe: GivenRecipe,
        seed: int | None,
        exclude: Source | Iterable[Source],
        into: Folder | None,
        dry_run: bool,
        timeout: float | None,
        jobs: int | None,
        scheduler: str | None,
        encoding: str | None,
        on_note: OnNote | None,
    ) -> None:
        check_run(seed, jobs, scheduler, timeout)
        if dry_run and into is None:
            raise RequestError("a dry run is for topping up a catalog; name one with --into")
        self._tell = on_note or (lambda note: None)
        read = read_recipe(recipe, encoding, self._tell)
        self.starts = read.starts
        self._writer = None if into is None else Writer(into, dry_run)
        try:
            excluded = list(excluded_charts(exclude, None, encoding))
        except ChartError as error:
            raise UnreadableRequestError(str(error), error.line) from error
        self._excluded = {game: Taken(chart for chart in excluded if chart.game == game) for game in KITS}
        self._taken = {game: Taken() for game in KITS}
        self._recipe_parts, self._known_charts = read.parts, set[str]()
        self._catch_up()
        self.count = sum(self._lacking)
        """How many charts are to be made."""
        seed = read.seed if seed is None else seed
        self.new_seed = new_seed() if seed is None and self.count else None
        """The seed, if it was drawn here. Only the user may learn it."""
        # With the catalog's size in it, topping up does not draw the charts of the last run again.
        self._seed = seed or self.new_seed or 0, len(self._known_charts)
        self._timeout, self._workers = timeout, Workers(jobs, scheduler)

    def _catch_up(self) -> None:
        """Take in what the catalog holds by now."""
        entries = self._writer.entries if self._writer else []
        for entry in entries:
            if entry.chart.code not in self._known_charts:
                self._known_charts.add(entry.chart.code)
                self._taken[entry.chart.game].extend([entry.chart])
        self._lacking = _lacking(self._recipe_parts, entries)

    def run(self, advance: Callable[[], object] = lambda: None) -> Generator[Composed, None, None]:
        """`advance` is called for each chart that is to be made, as the work goes on."""
        deadline = None if self._timeout is None else time.time() + self._timeout
        last_made: dict[object, Composed] = {}
        shortfalls, done = [], 0
        try:
            with self._workers:
                for part in self._recipe_parts:
                    run = Run(part.game, part.request, Rng(*self._seed, part.index).below(2**53), deadline)
                    shelf = part.game, part.request.shape
                    made, why_short = self._make(part, run, last_made.get(shelf), advance)
                    if made:
                        last_made[shelf] = made[-1]
                    if len(made) < (count := self._lacking[part.index]):
                        shortfalls.append(f"{part.name} got {len(made)} of {count} charts: {why_short}")
                    done += len(made)
                    yield from made
        except OutOfBudgetError:
            shortfalls.append(f"the time limit of {self._timeout:g} s ran out after {done} of {self.count} charts")
        if shortfalls:
            raise ShortfallError("; ".join(shortfalls))

    def _make(
        self, part: Part, run: Run, before: Composed | None, advance: Callable[[], object]
    ) -> tuple[list[Composed], str]:
        """What the part lacks, and the reason to give if that is too few. Another run may be filling it as well."""
        taken, excluded = self._taken[part.game], self._excluded[part.game]
        progress = _Progress(self._lacking[part.index], advance)
        while count := self._lacking[part.index]:
            taken.prepare_for(part.request.shape)
            excluded.prepare_for(part.request.shape)
            pool = Pool(run, taken, excluded, self._workers, progress.count_a_draw)
            chosen = make_part(pool, part.request, count, _score_to_go_on_from(before, part))
            progress.finish()
            try:
                made = self._deliver(part, run, chosen)
            except OvertakenError:
                self._tell(f"{part.name}: the catalog has changed meanwhile, so what it lacks is worked out again")
                self._catch_up()
                continue
            near_twins = 0
            for each in chosen:
                near_twins += taken.is_near(each.solution) or excluded.is_near(each.solution)
                taken.add(each.twin_key, each.solution)
            for note in what_gave_way(chosen, near_twins, part.request, before.score if before else None):
                self._tell(f"{part.name}: {note}")
            return made, str(pool.shortfall or f"there is hardly another {wanted(part.request)}")
        return [], ""

    def _deliver(self, part: Part, run: Run, chosen: Sequence[Candidate]) -> list[Composed]:
        """Prove the charts, and add them to the catalog in one write."""
        proved = map(unless_error, self._workers.map(partial(prove, run), [each.fit for each in chosen]))
        made = [
            Composed(replace(each.chart, tags=part.tags), each.grade, candidate.score, part.index)
            for each, candidate in zip(proved, chosen)
        ]
        if not self._writer:
            return made
        additions = self._writer.add([Offer(each.chart) for each in made], None, unless_changed=True)
        for added in additions:
            if not added:
                self._tell(f"{part.name}: the catalog refused {added.chart.code}: {added.refusal}")
        return [replace(each, chart=added.chart, state=added.state) for each, added in zip(made, additions) if added]


class _Progress:
    """Nearly all of a part's time goes to drawing its pool, so that is what is counted."""

    def __init__(self, charts: int, advance: Callable[[], object]) -> None:
        self._left, self._advance, self._draws = charts, advance, 0

    def count_a_draw(self) -> None:
        self._draws += 1
        if self._draws % DRAWS_A_CHART == 0 and self._left > 1:
            self._left -= 1
            self._advance()

    def finish(self) -> None:
        for _ in range(self._left):
            self._advance()
        self._left = 0


def _lacking(parts: Sequence[Part], entries: Iterable[Entry]) -> list[int]:
    """How many charts each part still lacks. A listed chart counts for the first that takes it."""
    missing = [part.count for part in parts]
    for entry in entries:
        takers = (part.index for part in parts if missing[part.index] and part.takes(entry))
        if not entry.retired and (index := next(takers, None)) is not None:
            missing[index] -= 1
    return missing


def _score_to_go_on_from(before: Composed | None, part: Part) -> int | None:
    """The last score of the same game and size, if this part is of a harder grade than that chart."""
    grade = part.request.grade
    return before.score if before and grade and FAIR_GRADES.index(before.grade) < FAIR_GRADES.index(grade) else None
