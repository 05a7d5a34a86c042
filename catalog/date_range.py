"""A range of days, as `--dates` takes it."""

from datetime import date, timedelta
from typing import NamedTuple

from catalog.site_settings import SiteSettings, day_or_word
from chartkit.errors import RequestError, quote

Dates = str | date | tuple[date | str | None, date | str | None]
"""`FIRST..LAST`, or the two ends, which are both included. Either may be left out, and one day may stand alone."""

MOST_DAYS = 3653
"""Ten years. More is a mistyped year."""


class DateRange(NamedTuple):
    """An end may be a word such as `today`, since only a catalog knows which day that is."""

    first: date | str | None = None
    last: date | str | None = None

    def ends(self, site: SiteSettings, first: date = date.min, last: date = date.max) -> tuple[date, date]:
        """The arguments stand in for the ends that were left out. Raises RequestError if the range makes no sense."""
        first, last = (site.day_named(end) if end else usual for end, usual in zip(self, (first, last)))
        if self.first and self.last:
            if last < first:
                raise RequestError(f"`dates`: the range runs backward, from {first} to {last}; put the earlier first")
            days_from(first, last)
        return first, last


def date_range(given: object) -> DateRange:
    """Raises ValueError, with the cause."""
    if isinstance(given, str) and ".." in given:
        given = [end.strip() or None for end in given.split("..")]
    ends = (given, given) if isinstance(given, str | date) else given
    if not (isinstance(ends, tuple | list) and len(ends) == 2):
        raise ValueError(f"{quote(given)} is no range of days; write it like 2027-01-01..2027-03-31, or ..today+60")
    return DateRange(*(None if end is None else day_or_word(end) for end in ends))


def days_from(first: date, last: date) -> list[date]:
    """Both included. Raises RequestError if they are too many."""
    if (count := (last - first).days + 1) > MOST_DAYS:
        raise RequestError(f"`dates`: {first} to {last} is over ten years; check the years, or give a shorter range")
    return [first + timedelta(offset) for offset in range(count)]
