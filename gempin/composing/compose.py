"""`compose`: a recipe in, a collection out."""

import itertools
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import MAXYEAR, MINYEAR, timedelta
from typing import Annotated

from catalog.contents import Folder
from catalog.date_range import Dates, date_range, days_from
from catalog.days import Timetable
from catalog.entry import Entry
from catalog.reader import AnyChart
from catalog.site_settings import SiteSettings
from catalog.states import Timing
from catalog.writer import OvertakenError, Writer
from chartkit.errors import OutOfBudgetError, RequestError
from chartkit.generating.request import ShortfallError
from chartkit.generating.rng import Rng
from chartkit.options import Option
from chartkit.solving.candidates import FAIR_GRADES
from chartkit.words import short_listing
from gempin.analysis.jumps import Jump, Jumps, Scored
from gempin.composing.collection import Collection, Composed, Pick
from gempin.composing.parts import DRAWS_A_CHART, make_part, what_gave_way
from gempin.composing.pool import Candidate, Taken, studied_entry
from gempin.composing.recipe import GivenRecipe, Part, read_recipe
from gempin.composing.weeks import Slot, Weeks, empty_slots
from gempin.generating.batch import Run, wanted
from gempin.generating.generate import excluded_charts, new_seed
from gempin.options import Making, UndatedOption, path, seconds
from gempin.validation import takes
from gempin.workers.parallel_map import Workers


@dataclass(frozen=True)
class ComposeRequest(Making):
    recipe: GivenRecipe
    _: KW_ONLY
    into: Annotated[Folder | None, Option("Add to this catalog what it lacks.", "DIR", read=path)] = None
    dates: Annotated[
        Dates | None,
        Option("The days to fill. ..today+60 starts tomorrow.", "FIRST..LAST", read=date_range),
    ] = None
    force: Annotated[bool, Option("Fill days in the past too, whose charts are out at once.")] = False
    undated: UndatedOption = None
    dry_run: Annotated[bool, Option("Say what would be added, and write nothing.")] = False
    timeout: Annotated[
        float | None,
        Option("The time limit for the whole run. Finished parts and weeks are kept.", "SECONDS", read=seconds),
    ] = None
    on_chart: Callable[[Composed], object] | None = None
    on_progress: Callable[[int, int], object] | None = None


@takes(ComposeRequest)
def compose(asked: ComposeRequest) -> Generator[AnyChart, None, None]:
    """The charts of a recipe's collection in their order, each proved unique and with its part's tags.

    With `into`, that catalog gets what it lacks before the call returns, and the charts have their new ids; `dry_run`
    writes nothing. A part with `days` fills its empty days among `dates`, and in a calendar other charts are held.
    `on_note` hears what gave way, and a drawn seed unless the charts go into a catalog or have dates.
    `on_chart` is given each chart's score, part and date, and `on_progress` how many charts are done, of how many.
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
        writer = None if asked.into is None else Writer(asked.into, asked.dry_run)
        if writer and any(part.days for part in recipe.parts) and asked.dates is not None:
            writer.start_calendar(asked.undated)
        self._collection = Collection(writer, excluded, Workers(asked.jobs, asked.scheduler), asked.tell)
        self._parts, self._weekly = recipe.parts, [part for part in recipe.parts if part.days]
        self._slots = self._empty_slots(writer.site if writer else SiteSettings())
        self._count, self._done = len(self._slots) + sum(self._lacking()), 0
        seed = recipe.seed if asked.seed is None else asked.seed
        if seed is not None and self._slots:
            self._tell("whoever has the recipe and its seed can make these charts before their days; leave it out")
        if seed is None and self._count:
            seed = new_seed()
            # A log may be public, and the seed gives charts away that are not out.
            if asked.dry_run or (asked.into is None and asked.dates is None):
                self._tell(f"seed {seed}")
        # With the catalog's size in it, topping up does not draw the charts of the last run again.
        self._seed = seed or 0, len(self._collection.entries)
        self._deadline: float | None = None
        self._shortfalls: list[str] = []

    def _empty_slots(self, site: SiteSettings) -> list[Slot]:
        dates, timetable, today = self._asked.dates, Timetable(self._collection.entries), site.today()
        if dates is None and self._weekly:
            raise RequestError(f"part {self._weekly[0].index + 1} has days, so give `dates`, such as ..today+60")
        if dates is None:
            return []
        if not self._weekly:
            raise RequestError(
                '`dates`: no part of the recipe has days; in place of count, write days = ["mon", "tue"]'
            )
        first, last = date_range(dates).ends(site, today + timedelta(1), timetable.last)
        if last < first and date_range(dates).last:
            raise RequestError(f"`dates`: with no first day it starts tomorrow, {first}, which is after {last}")
        if last < first:
            raise RequestError(f"`dates`: give a last day, as in ..today+60, since no chart is dated {first} or later")
        if first.year == MINYEAR or last.year == MAXYEAR:  # There, a day has no weeks around it.
            raise RequestError(f"`dates`: check the years of {first}..{last}")
        slots = empty_slots(self._weekly, days_from(first, last), timetable)
        if self._asked.force or not (past := sorted({str(slot.day) for slot in slots if slot.day < today})):
            return slots
        why = f"a chart for a day before today, {today}, is out at once; give `force` if you mean that"
        if last < today:
            raise RequestError(f"`dates`: these days are in the past, and {why}")
        self._tell(f"left empty: {short_listing(past, 3)}, since {why}")
        return [slot for slot in slots if slot.day >= today]

    def _lacking(self) -> list[int]:
        """How many charts each part lacks of its count. Beside parts with days, it counts only the spares."""
        entries = self._collection.entries
        return _lacking(self._parts, (each for each in entries if not (self._weekly and (each.release or each.public))))

    def _show_progress(self, charts_of_part: int = 0) -> None:
        if self._asked.on_progress:
            self._asked.on_progress(self._done + charts_of_part, self._count)

    def _run_of(self, part: Part) -> Run:
        return Run(part.game, part.request, Rng(*self._seed, part.index).below(2**53), self._deadline)

    def run(self) -> Generator[AnyChart, None, None]:
        timeout, on_chart = self._asked.timeout, self._asked.on_chart
        self._deadline = None if timeout is None else time.time() + timeout
        self._show_progress()
        try:
            with self._collection.workers:
                for made in itertools.chain(self._weeks(), self._counted_parts()):
                    self._done += len(made)
                    self._show_progress()
                    for each in made:
                        if on_chart:
                            on_chart(each)
                        yield each.chart
        except OutOfBudgetError:
            self._shortfalls.append(
                f"the time limit of {timeout:g} s ran out after {self._done} of {self._count} charts"
            )
        if self._shortfalls:
            raise ShortfallError("; ".join(self._shortfalls))

    def _weeks(self) -> Iterator[list[Composed]]:
        weeks = Weeks(self._weekly, self._collection, self._run_of)
        try:
            yield from weeks.fill(self._slots)
        finally:
            self._shortfalls += weeks.shortfalls()

    def _counted_parts(self) -> Iterator[list[Composed]]:
        last_made: dict[object, Composed] = {}
        for part in self._parts:
            shelf = part.game, part.request.shape
            if made := self._make(part, last_made.get(shelf)):
                last_made[shelf] = made[-1]
            yield made

    def _make(self, part: Part, before: Composed | None) -> list[Composed]:
        """What the part lacks. Another run may be filling it as well."""
        run, draws = self._run_of(part), itertools.count(1)

        def count_a_draw() -> None:
            """Nearly all of a part's time goes to drawing its pool."""
            self._show_progress(min(next(draws) // DRAWS_A_CHART, count - 1))

        while count := self._lacking()[part.index]:
            pool = self._collection.pool(run, count_a_draw)
            chosen = make_part(pool, part.request, count, _score_to_go_on_from(before, part))
            notes = what_gave_way(chosen, self._near_twins(chosen), part.request, self._jumps_in(chosen, run, before))
            try:
                made = self._collection.add(
                    [Pick(part, each, Timing() if self._weekly else None) for each in chosen], run
                )
            except OvertakenError:
                self._tell(f"{part.name}: the catalog has changed meanwhile, so what it lacks is worked out again")
                continue
            for note in notes:
                self._tell(f"{part.name}: {note}")
            if len(made) < count:
                why = pool.shortfall or f"there is hardly another {wanted(part.request)}"
                self._shortfalls.append(f"{part.name} got {len(made)} of {count} charts: {why}")
            return made
        return []

    def _near_twins(self, chosen: Sequence[Candidate]) -> int:
        earlier, count = Taken(), 0
        for each in chosen:
            count += self._collection.has_one_like(each) or earlier.has_near_twin(each)
            earlier.add(each.twin_key, each.solution)
        return count

    def _jumps_in(self, chosen: Sequence[Candidate], run: Run, before: Composed | None) -> list[Jump]:
        """As `report` will find them, which is also from the last such chart of the catalog."""
        jumps, shelf = Jumps(), (run.game, run.request.shape)
        listed = (each for each in reversed(self._collection.entries) if not (each.retired or each.release))
        last = next((each for each in listed if (each.chart.game, each.chart.shape) == shelf), None)
        if before:
            jumps.add(before.chart, Scored("", before.score))
        elif last and (studied := studied_entry(run, last)):
            jumps.add(last.chart, Scored("", studied.score))
        return [jump for each in chosen if (jump := jumps.add(each.fit.chart, Scored("", each.score)))]


def _lacking(parts: Sequence[Part], entries: Iterable[Entry]) -> list[int]:
    """A listed chart counts for the first part that takes it."""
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
