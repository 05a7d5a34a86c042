"""A report's dated charts, by game and week."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from catalog.days import WEEK
from chartkit.games import kit_of
from gempin.reporting.rows import ReportRow

Weeks = dict[date, list[list[ReportRow]]]
"""By its Monday, the charts of each day of a week."""


def weeks_by_game(rows: Iterable[ReportRow]) -> dict[str, Weeks]:
    found: defaultdict[str, Weeks] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: row.release or date.min):
        if (day := row.release) and row.chart and row.verdict == "unique":
            weeks = found[kit_of(row.chart).title]
            weeks.setdefault(day - timedelta(day.weekday()), [[] for _ in range(WEEK)])[day.weekday()].append(row)
    return dict(sorted(found.items()))
