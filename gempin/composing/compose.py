"""`compose`: a recipe in, a collection out."""

import itertools
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Annotated, cast

from catalog.contents import Folder
from catalog.entry import Entry
from catalog.reader import AnyChart
from catalog.states import State
from catalog.writer import Offer, OvertakenError, Writer
from chartkit.errors import OutOfBudgetError, RequestError
from chartkit.games import KITS
from chartkit.generating.request import ShortfallError
from chartkit.generating.rng import Rng
from chartkit.options import Option
from chartkit.solving.candidates import FAIR_GRADES, Grade
from gempin.composing.parts import DRAWS_A_CHART, make_part, what_gave_way
from gempin.composing.pool import Candidate, Pool, Taken
from gempin.composing.recipe import GivenRecipe, Part, read_recipe
from gempin.generating.batch import Run, prove, unless_error, wanted
from gempin.generating.generate import excluded_charts, new_seed
from gempin.options import Making, path
from gempin.validation import takes
from gempin.workers.parallel_map import Workers


@dataclass(frozen=True)
class Composed:
    """A chart of a collection, with what `compose --json` says of it."""

    chart: AnyChart
    grade: Grade
    score: int
    part: int
    state: State | None = None
    """In the catalog that it was added to."""


@dataclass(frozen=True)
class ComposeRequest(Making):
    recipe: GivenRecipe
    _: KW_ONLY
    into: Annotated[Folder | None, Option("Add to this catalog what it lacks.", "DIR", read=path)] = None
    dry_run: Annotated[bool, Option("Say what would be added, and write nothing.")] = False
    on_chart: Callable[[Composed], object] | None = None
    on_progress: Callable[[int, int], object] | None = None


@takes(ComposeRequest)
def compose(asked: ComposeRequest) -> Generator[AnyChart, None, None]:
    """The charts of a recipe's collection in their order, each proved unique and with its part's tags.

    With `into`, that catalog gets what it lacks before the call returns, and the charts have their new ids; `dry_run`
    writes nothing. In a calendar they are held. `on_note` hears what gave way, and the seed if one had to be drawn.
    `on_chart` is given each chart's score and part, and `on_progress` how many charts are done, of how many.
    The other arguments are as for `generate`. Raises RequestError at once for a mistake in the recipe, and
    ShortfallError, after the charts that it could make, if there are too few.

    >>> recipe = {"part": [{"game": "gyoku", "size": 5, "count": 3, "grade": "easy", "tags": ["Warming up"]}]}
    >>> [chart.tags for chart in compose(recipe)]
    [('Warming up',), ('Warming up',), ('Warming up',)]
    """
    charts = Composer(asked).run()
    return charts if asked.into is None else (chart for chart in list(charts))


class Composer:
    """Making one checks all that was asked. `run` does the work."""

    def __init__(self, asked: ComposeRequest) -> None:
        if asked.dry_run and asked.into is None:
            raise RequestError("`dry_run`: that is for topping up a catalog; name one with `into`")
        self._asked, self._tell = asked, asked.tell
        recipe, excluded = read_recipe(asked.recipe, asked), excluded_charts(asked)
        self._writer = None if asked.into is None else Writer(asked.into, asked.dry_run)
        self._excluded = {game: Taken(chart for chart in excluded if chart.game == game) for game in KITS}
        self._taken = {game: Taken() for game in KITS}
        self._recipe_parts, self._known_charts = recipe.parts, set[str]()
        self._catch_up()
        self._count, self._done = sum(self._lacking), 0
        seed = recipe.seed if asked.seed is None else asked.seed
        if seed is None and self._count:
            self._tell(f"seed {(seed := new_seed())}")
        # With the catalog's size in it, topping up does not draw the charts of the last run again.
        self._seed = seed or 0, len(self._known_charts)
        self._workers = Workers(asked.jobs, asked.scheduler)

    def _show_progress(self, charts_of_part: int = 0) -> None:
        if self._asked.on_progress:
            self._asked.on_progress(self._done + charts_of_part, self._count)

    def _catch_up(self) -> None:
        """Take in what the catalog holds by now."""
        entries = self._writer.entries if self._writer else []
        for entry in entries:
            if entry.chart.code not in self._known_charts:
                self._known_charts.add(entry.chart.code)
                self._taken[entry.chart.game].extend([entry.chart])
        self._lacking = _lacking(self._recipe_parts, entries)

    def run(self) -> Generator[AnyChart, None, None]:
        timeout, on_chart = self._asked.timeout, self._asked.on_chart
        deadline = None if timeout is None else time.time() + timeout
        self._show_progress()
        last_made: dict[object, Composed] = {}
        shortfalls = []
        try:
            with self._workers:
                for part in self._recipe_parts:
                    run = Run(part.game, part.request, Rng(*self._seed, part.index).below(2**53), deadline)
                    shelf = part.game, part.request.shape
                    made, why_short = self._make(part, run, last_made.get(shelf))
                    if made:
                        last_made[shelf] = made[-1]
                    if len(made) < (count := self._lacking[part.index]):
                        shortfalls.append(f"{part.name} got {len(made)} of {count} charts: {why_short}")
                    self._done += len(made)
                    self._show_progress()
                    for each in made:
                        if on_chart:
                            on_chart(each)
                        yield each.chart
        except OutOfBudgetError:
            shortfalls.append(f"the time limit of {timeout:g} s ran out after {self._done} of {self._count} charts")
        if shortfalls:
            raise ShortfallError("; ".join(shortfalls))

    def _make(self, part: Part, run: Run, before: Composed | None) -> tuple[list[Composed], str]:
        """What the part lacks, and the reason to give if that is too few. Another run may be filling it as well."""
        taken, excluded = self._taken[part.game], self._excluded[part.game]
        draws = itertools.count(1)

        def count_a_draw() -> None:
            """Nearly all of a part's time goes to drawing its pool."""
            self._show_progress(min(next(draws) // DRAWS_A_CHART, count - 1))

        while count := self._lacking[part.index]:
            taken.prepare_for(part.request.shape)
            excluded.prepare_for(part.request.shape)
            pool = Pool(run, taken, excluded, self._workers, count_a_draw)
            chosen = make_part(pool, part.request, count, _score_to_go_on_from(before, part))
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
            Composed(cast(AnyChart, replace(each.chart, tags=part.tags)), each.grade, candidate.score, part.index)
            for each, candidate in zip(proved, chosen)
        ]
        if not self._writer:
            return made
        additions = self._writer.add([Offer(each.chart) for each in made], None, unless_changed=True)
        for added in additions:
            if not added:
                self._tell(f"{part.name}: the catalog refused {added.chart.code}: {added.refusal}")
        return [replace(each, chart=added.chart, state=added.state) for each, added in zip(made, additions) if added]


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
