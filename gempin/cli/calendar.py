"""A calendar as text: a table for each game, with a row for each week."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import zip_longest

from catalog.catalogs import Catalog
from catalog.days import WEEKDAYS, Day, Timetable, by_week
from catalog.entry import Entry
from chartkit.games import KITS
from chartkit.words import plural, short_listing

MOST_NAMED = 10


def calendar_lines(catalog: Catalog, days: Sequence[Day]) -> Iterator[str]:
    timetable, today = Timetable(catalog.entries()), catalog.site.today()
    for game, kit in KITS.items():
        if own := [entry for entry in catalog.entries(game) if entry.release]:
            last = max(entry.release or date.min for entry in own)
            yield f"{kit.title} (put {own[0].id.removesuffix(_short_id(own[0]))} before each id)"
            yield from _table([_week(game, week, today, last) for week in by_week(days)])
            yield ""
    for day in days:
        yield from (f"a gap: {day.date} has no {KITS[game].title} chart" for game in day.gaps)
    yield from Timetable(entry for day in days for entry in day.entries).clashes()
    if spares := [f"{entry.id} ({entry.grade})" for entry in catalog.entries(state="held")]:
        yield f"{plural(len(spares), 'held spare')}: {short_listing(spares, MOST_NAMED)}"
    if timetable.last == date.min:
        yield "no listed chart has a date"
    else:
        left = (timetable.last - today).days
        when = f"{plural(abs(left), 'day')} {'after' if left > 0 else 'before'} " if left else ""
        yield f"the last day is {timetable.last}, which is {when}today, {today}, in {catalog.site.timezone}"


def _week(game: str, week: Sequence[Day | None], today: date, last: date) -> list[list[str]]:
    """The lines of each of its cells."""
    first = next(day.date for day in week if day)
    cells = [[str(first - timedelta(first.weekday()))]]
    for day in week:
        if not day:
            cells.append([])
            continue
        own = [entry for entry in day.entries if entry.chart.game == game]
        marks = {"GAP": game in day.gaps, "CLASH": len(own) > 1, "today": day.date == today, "last": day.date == last}
        cell = [f"{day.date.day} {own[0].state if own else ''}"]
        cell += (line for entry in own for line in (_short_id(entry), entry.grade))
        cells.append([*cell, *(mark for mark, applies in marks.items() if applies)])
    return cells


def _short_id(entry: Entry) -> str:
    """Its size and number."""
    return entry.id.rpartition(f"{entry.chart.game}-")[2]


def _table(weeks: Sequence[Sequence[Sequence[str]]]) -> Iterator[str]:
    rows = [[["Week of"], *([name.title()] for name in WEEKDAYS)], *weeks]
    widths = [max(len(line) for cell in column for line in cell) for column in zip(*rows)]
    for row in rows:
        for lines in zip_longest(*row, fillvalue=""):
            yield "  ".join(line.ljust(width) for line, width in zip(lines, widths)).rstrip()
        yield "  ".join("─" * width for width in widths)
