"""The `[site]` table of `catalog.toml`, and the days of its timezone."""

import difflib
import re
import time
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from chartkit.errors import quote

FROM_TODAY = re.compile(r"today([+-][0-9]{1,5})?")


@dataclass(frozen=True)
class SiteSettings:
    """What heads a catalog's site, and where its midnight is."""

    title: str | None = None
    intro: str | None = None
    timezone: str = "UTC"
    url: str | None = None
    """The site's public address."""

    def day_at(self, seconds: float) -> date:
        """The date in its timezone, at this time as `time.time` gives it."""
        return datetime.fromtimestamp(seconds, zone_named(self.timezone)).date()

    def start_of(self, day: date) -> float:
        """When that day begins in its timezone, as `time.time` gives it."""
        return datetime(day.year, day.month, day.day, tzinfo=zone_named(self.timezone)).timestamp()

    def today(self) -> date:
        """The date in its timezone now."""
        return self.day_at(time.time())

    def day_named(self, given: date | str) -> date:
        """A date, or `today`, `tomorrow` or such as `today+30` in its timezone. Raises ValueError, with the cause."""
        if isinstance(given, str) and (found := FROM_TODAY.fullmatch("today+1" if given == "tomorrow" else given)):
            return self.today() + timedelta(int(found[1] or 0))
        return read_date(given)


def day_or_word(given: date | str) -> date | str:
    """`today` stays a word, since only a catalog knows which day that is. Raises ValueError, with the cause."""
    SiteSettings().day_named(given)
    return given


@cache
def zone_named(name: str) -> tzinfo:
    """From the tzdata package: `ZoneInfo(name)` prefers the system's files, however old. Raises ValueError."""
    if name == "UTC":
        return UTC
    package = resources.files("tzdata")
    names = package.joinpath("zones").read_text(encoding="ascii").split()
    if name not in names:
        raise ValueError(f"the timezone {quote(name)} is unknown; {_zone_advice(name, names)}")
    with package.joinpath("zoneinfo", *name.split("/")).open("rb") as stream:
        return ZoneInfo.from_file(stream, name)


def _zone_advice(given: str, names: list[str]) -> str:
    """Only a place is suggested. Names such as PST and MST, or GMT+1 and Etc/GMT+1, look alike but are hours apart."""
    places = [name for name in names if "/" in name and not name.startswith("Etc/")]
    spellings = {spelling.lower(): name for name in places for spelling in (name, name.rpartition("/")[2])}
    near = difflib.get_close_matches(given.lower(), spellings, n=1, cutoff=0.85)
    return f"did you mean {spellings[near[0]]}?" if near else "give its IANA name, which is written as Area/City"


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
