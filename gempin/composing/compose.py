"""`compose`: a recipe in, a collection out."""

import itertools
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from datetime import MAXYEAR, MINYEAR, timedelta
from functools import partial
from typing import Annotated

from catalog.catalogs import AnyChart
from catalog.contents import Folder
from catalog.date_range import Dates, date_range, days_from
from catalog.days import Timetable
from catalog.site_settings import SiteSettings
from catalog.writer import Writer
from chartkit.errors import OutOfBudgetError, RequestError
from chartkit.generating.request import ShortfallError
from chartkit.generating.rng import Rng
from chartkit.option_fields import Option
from chartkit.words import plural, short_listing
from gempin.composing.chooser import Slot
from gempin.composing.collection import Collection, Composed
from gempin.composing.keeping import kept_charts, slots_around
from gempin.composing.parts import DRAWS_A_CHART, slots_of_part
from gempin.composing.recipe import GivenRecipe, Part, read_recipe
from gempin.composing.weeks import Weeks
from gempin.files.reader import Source
from gempin.generating.generate import excluded_charts, new_seed, out_of_time
from gempin.generating.supply import Run, Supply
from gempin.options import Making, UndatedOption, path, seconds, sources
from gempin.validation import takes
from gempin.workers.parallel_map import Workers


@dataclass(frozen=True)
class ComposeRequest(Making):
    recipe: GivenRecipe
    _: KW_ONLY
    into: Annotated[Folder | None, Option("Add to this catalog what it lacks.", "DIR", read=path)] = None
    keep: Annotated[
        Source | Iterable[Source], Option("Keep these charts, and make the rest.", "FILE", read=sources, repeats=True)
    ] = ()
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
    writes nothing. The charts of `keep` stay in the parts that they fit.
    A part with `days` fills its empty days among `dates`, and in a calendar other charts are held.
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
        if asked.keep and (asked.into is not None or asked.dates is not None):
            raise RequestError("`keep`: that is for a file of charts; in a catalog, retire one and give only `into`")
        recipe, excluded = read_recipe(asked.recipe, asked), excluded_charts(asked)
        writer = None if asked.into is None else Writer(asked.into, asked.dry_run)
        if writer and any(part.days for part in recipe.parts) and asked.dates is not None:
            writer.start_calendar(asked.undated)
        self._collection = Collection(recipe.parts, writer, excluded, Workers(asked.jobs, asked.scheduler), asked.tell)
        self._parts, self._weekly = recipe.parts, [part for part in recipe.parts if part.days]
        self._kept = kept_charts(asked.keep, self._collection, asked)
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
        self._seed = seed or 0, len(self._collection.entries) + sum(map(len, self._kept))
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
        days = itertools.product(days_from(first, last), self._weekly)
        slots = [Slot(p, (), day) for day, p in days if day.weekday() in p.days and not timetable.has(p.game, day)]
        coming = [slot for slot in slots if slot.day and slot.day >= today]
        if self._asked.force or not (past := sorted({str(slot.day) for slot in slots[: len(slots) - len(coming)]})):
            return slots
        why = f"a chart for a day before today, {today}, is out at once; give `force` if you mean that"
        if last < today:
            raise RequestError(f"`dates`: these days are in the past, and {why}")
        self._tell(f"left empty: {short_listing(past, 3)}, since {why}")
        return coming

    def _lacking(self) -> list[int]:
        """How many charts each part lacks of its count. Beside parts with days, it counts only the spares."""
        missing = [part.count for part in self._parts]
        for entry in self._collection.entries:
            takers = [part.index for part in self._parts if missing[part.index] and part.takes(entry)]
            if takers and not entry.retired and not (self._weekly and (entry.release or entry.public)):
                missing[takers[0]] -= 1
        return missing

    def _show_progress(self, charts_of_part: int = 0) -> None:
        if self._asked.on_progress:
            self._asked.on_progress(self._done + charts_of_part, self._count)

    def _run_of(self, part: Part) -> Run:
        return Run(part.game, part.request, Rng(*self._seed, part.index).below(2**53), self._deadline, ("traits",))

    def run(self) -> Generator[AnyChart, None, None]:
        timeout, on_chart = self._asked.timeout, self._asked.on_chart
        self._deadline = None if timeout is None else time.time() + timeout
        self._show_progress()
        try:
            with self._collection.workers:
                for made in itertools.chain(self._weeks(), map(self._counted, self._parts)):
                    self._done += len(made)
                    self._show_progress()
                    for each in made:
                        if on_chart:
                            on_chart(each)
                        yield each.chart
        except OutOfBudgetError:
            self._shortfalls.append(out_of_time(self._asked, self._done, self._count))
        if self._shortfalls:
            raise ShortfallError("; ".join(self._shortfalls))

    def _weeks(self) -> Iterator[list[Composed]]:
        """Each week is one write, so a run that is stopped loses little."""
        collection, weeks = self._collection, Weeks(self._slots, self._collection, self._run_of)
        for _, days in itertools.groupby(self._slots, lambda slot: slot.day and slot.day.isocalendar()[:2]):
            yield collection.fill(partial(weeks.slots, list(days)), self._run_of(self._weekly[0]))
        for part in self._weekly:
            empty = [str(s.day) for s in self._slots if s.part is part and (part.game, s.day) not in collection.dated]
            if empty:
                left = f"{part.name} left {plural(len(empty), 'day')} empty ({short_listing(empty, 3)})"
                self._shortfalls.append(f"{left}: {_why_short(weeks.supplies[part.index])}; try a larger size")

    def _counted(self, part: Part) -> list[Composed]:
        collection, run, draws, count = self._collection, self._run_of(part), itertools.count(1), 0
        supplies: list[Supply] = []

        def plan() -> list[Slot]:
            nonlocal count
            if not (count := self._lacking()[part.index]):
                return []
            supplies.append(supply := Supply(run, collection.workers, collection.seen))
            # Nearly all of a part's time goes to drawing.
            supply.on_chart = lambda: self._show_progress(min(next(draws) // DRAWS_A_CHART, count - 1))
            before, kept = (
                collection.latest.get((part.game, part.request.shape)),
                self._kept[part.index],
            )
            return slots_around(kept, part, supply, before) if kept else slots_of_part(part, supply, count, before)

        if len(made := collection.fill(plan, run)) < count:
            self._shortfalls.append(f"{part.name} got {len(made)} of {count} charts: {_why_short(supplies[-1])}")
        return made


def _why_short(supply: Supply) -> str:
    return str(supply.shortfall or f"there is hardly another {supply.run.request.in_words}")
