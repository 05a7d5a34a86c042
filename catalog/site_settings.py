"""The `[site]` table of `catalog.toml`, and release dates."""

import difflib
import re
from dataclasses import dataclass, fields
from datetime import date, datetime
from zoneinfo import ZoneInfo, available_timezones

from chartkit.errors import quote
from chartkit.words import listing


@dataclass(frozen=True)
class SiteSettings:
    """What heads a catalog's site, and where its midnight is."""

    title: str | None = None
    intro: str | None = None
    timezone: str = "UTC"

    def day_at(self, seconds: float) -> date:
        """The date in its timezone, at this time as `time.time` gives it."""
        return datetime.fromtimestamp(seconds, ZoneInfo(self.timezone)).date()


def read_site_settings(table: object) -> SiteSettings:
    """Raises ValueError, with the cause."""
    known = [each.name for each in fields(SiteSettings)]
    if not isinstance(table, dict):
        raise ValueError("site must be a table, which starts with the line [site]")
    for key, value in table.items():
        if key not in known:
            raise ValueError(f"[site] has no key {quote(key)}; it takes {listing(known)}")
        if not isinstance(value, str):
            raise ValueError(f"the {key} in [site] must be text in quotes, not {quote(value)}")
    if "timezone" in table and table["timezone"] not in (zones := available_timezones()):
        near = difflib.get_close_matches(table["timezone"], sorted(zones), n=1)
        example = near[0] if near else "Europe/Paris"
        raise ValueError(f"the timezone {quote(table['timezone'])} is unknown; use an IANA name, such as {example}")
    return SiteSettings(**table)


def read_date(given: object) -> date:
    """Raises ValueError, with the cause."""
    if isinstance(given, date) and not isinstance(given, datetime):
        return given
    if not (isinstance(given, str) and re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", given)):
        raise ValueError(f"{quote(given)} is no date; write the year, month and day like 2027-01-31")
    try:
        return date.fromisoformat(given)
    except ValueError as error:
        raise ValueError(f"{given} is no date: {error}") from None
