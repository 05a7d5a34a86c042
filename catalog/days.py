"""A calendar by its days: what each has, and its gaps, its clashes and its end."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise
from typing import Any

from catalog.catalogs import Catalog
from catalog.contents import Folder
from catalog.date_range import MOST_DAYS, Dates, date_range, days_from
from catalog.entry import Entry
from catalog.store import CatalogError
from chartkit.errors import RequestError
from chartkit.games import KITS
from chartkit.words import listing, plural, short_listing

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEK = 7
SHORT_NOTICE = 14
"""Days. All that publishes says when fewer are left."""


@dataclass(frozen=True)
class Day:
    """A day of a calendar, with its listed charts."""

    date: date
    entries: tuple[Entry, ...] = ()
    gaps: tuple[str, ...] = ()
    """The games that it lacks, but that have a chart a week before and a week after."""

    @property
    def clashes(self) -> tuple[str, ...]:
        """The games of which it has more than one chart."""
        return tuple(game for game in KITS if sum(entry.chart.game == game for entry in self.entries) > 1)

    @property
    def flags(self) -> tuple[str, ...]:
        """`gap`, `clash`, both or neither."""
        return tuple(flag for flag, games in (("gap", self.gaps), ("clash", self.clashes)) if games)

    def to_dict(self) -> dict[str, Any]:
        """A line of `catalog calendar --json`."""
        return {"date": self.date.isoformat(), "ids": [entry.id for entry in self.entries], "flags": list(self.flags)}


def calendar(folder: Folder | Catalog, dates: Dates | None = None) -> list[Day]:
    """Every day of the range, which unless you give one runs from the first listed chart to the last."""
    catalog = folder if isinstance(folder, Catalog) else Catalog(folder)
    if not catalog.is_calendar:
        raise CatalogError(f"{catalog.name} has no dates; gempin compose --dates or catalog schedule gives them")
    timetable = Timetable(catalog.entries())
    if not dates and (timetable.last - timetable.first).days >= MOST_DAYS:
        first, last = (f"{day} ({timetable.day(day).entries[0].id})" for day in (timetable.first, timetable.last))
        raise RequestError(f"the calendar runs for over ten years, from {first} to {last}; check both, or give `dates`")
    ends = date_range(dates or "..").ends(catalog.site, timetable.first, timetable.last)
    return list(map(timetable.day, days_from(*ends)))


def by_week(days: Iterable[Day]) -> list[list[Day | None]]:
    """Rows from Monday to Sunday."""
    weeks = (
        {day.date.weekday(): day for day in week} for _, week in groupby(days, lambda day: day.date.isocalendar()[:2])
    )
    return [[week.get(weekday) for weekday in range(WEEK)] for week in weeks]


class Timetable:
    """The listed charts that have a date."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: defaultdict[date, list[Entry]] = defaultdict(list)
        self._ordinals: dict[str, set[int]] = {game: set() for game in KITS}
        for entry in entries:
            if entry.release and not entry.retired:
                self._entries[entry.release].append(entry)
                self._ordinals[entry.chart.game].add(entry.release.toordinal())
        self.first, self.last = min(self._entries, default=date.max), max(self._entries, default=date.min)

    def has(self, game: str, day: date) -> bool:
        return day.toordinal() in self._ordinals[game]

    def day(self, day: date) -> Day:
        around = {day.toordinal() - WEEK, day.toordinal() + WEEK}
        gaps = tuple(game for game, own in self._ordinals.items() if around <= own and not self.has(game, day))
        return Day(day, tuple(self._entries.get(day, ())), gaps)

    def clashes(self) -> list[str]:
        """Each in words."""
        found = []
        for day in map(self.day, sorted(self._entries)):
            for game in day.clashes:
                ids = [entry.id for entry in day.entries if entry.chart.game == game]
                found.append(f"a clash: {day.date} has {plural(len(ids), f'{KITS[game].title} chart')}, {listing(ids)}")
        return found

    def shortages(self, today: date, days: int) -> Iterator[str]:
        """In words, why it cannot be left to run for that many days."""
        if not self._entries:
            yield "the calendar has no days left: no listed chart has a date"
            return
        now = today.toordinal()
        runs_out = self.last.toordinal() < now + days
        for game, own in self._ordinals.items():
            title, last = KITS[game].title, max(own, default=0)
            if holes := sorted(str(date.fromordinal(each)) for each in _holes(own) if now <= each <= now + days):
                yield f"the calendar has a gap: no {title} chart on {short_listing(holes, 5)}"
            # A game that comes every week has ended once it misses one.
            if not runs_out and last - WEEK in own and now <= last + WEEK <= now + days:
                yield f"the calendar's last {title} chart is on {date.fromordinal(last)}"
        if self.last < today:
            yield f"the calendar has no days left: it ended on {self.last}"
        elif runs_out:
            yield f"the calendar has {plural((self.last - today).days, 'day')} left after today: it ends on {self.last}"


def _holes(ordinals: set[int]) -> Iterator[int]:
    """A game's gaps, and the other days that it misses on a weekday that it keeps to, two weeks running."""
    first, last = min(ordinals, default=0), max(ordinals, default=0)
    for weekday in {each % WEEK for each in ordinals}:
        days = sorted(each for each in ordinals if each % WEEK == weekday)
        for before, after in pairwise(days):
            if after - before == 2 * WEEK or before - WEEK in ordinals or after + WEEK in ordinals:
                yield from range(before + WEEK, after, WEEK)
        # A day of the game's first or last week has weeks on one side only.
        if days[0] + WEEK in ordinals and first < days[0] - WEEK < first + WEEK:
            yield days[0] - WEEK
        if days[-1] - WEEK in ordinals and last - WEEK < days[-1] + WEEK < last:
            yield days[-1] + WEEK


def short_notice(catalog: Catalog, today: date) -> list[str]:
    """What an editor must hear whenever a calendar is published."""
    found = Timetable(catalog.entries()).shortages(today, SHORT_NOTICE) if catalog.is_calendar else ()
    return [f"{each}; gempin compose --dates today..today+60 tops it up" for each in found]
