"""Charts on their way out of a calendar or into one: their days, and whether the public may see them yet."""

import difflib
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Any

from catalog.date_range import Dates, date_range
from catalog.entry import STATES, Timing
from catalog.site_settings import SiteSettings
from chartkit.errors import quote
from chartkit.words import plural
from gempin.files.item import Item

TIMING_KEYS = "release", "state", "public", "retired"
MIDNIGHT = r"(?:[T ]00:00(?::00(?:\.0+)?)?(?: ?(?:Z|UTC|[+-][0-9]{2}:?[0-9]{2}))?)?"
YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){MIDNIGHT}")
DAY_MILLISECONDS = 86_400_000
FIRST_ZONE, LAST_ZONE = SiteSettings(timezone="Etc/GMT-14"), SiteSettings(timezone="Etc/GMT+12")
"""Where a day begins first, and last."""

NONE_ON_THESE_DATES = "`dates`: no chart has a date in that range; catalog calendar shows a catalog's days"


def timed(items: Iterable[Item], site: SiteSettings | None = None) -> Iterator[Item]:
    """Each chart with the date and the state that its JSON gives. One whose timing is in doubt becomes an error.

    Without a `site` to say what day it is, a day has come only once it has begun everywhere.
    """
    for item in items:
        try:
            yield _with_timing(item, site) if item.chart and item.keys and not item.site else item
        except ValueError as error:
            yield replace(item, chart=None, error=str(error))


def _with_timing(item: Item, site: SiteSettings | None) -> Item:
    given, others = _timing_keys(item.keys)
    day, state = _day(given["release"]) if "release" in given else None, str(given.get("state", "")).strip().lower()
    if state not in ("", *STATES):
        raise ValueError(f'its "state" must be out, due or held, not {quote(given["state"])}')
    if any(given.get(key, True) not in (True, False) for key in ("public", "retired")):
        raise ValueError('its "public" and "retired" must be true or false')
    if day and state == "held" and not given.get("retired"):
        raise ValueError(f'it is held, but has the release date {day}; take away its "state" or its "release"')
    timing, is_out = None, True
    if state == "held" or (state == "due" and not day):
        timing, is_out = Timing(), False
    elif day:
        timing, is_out = Timing(day), day <= (site or (FIRST_ZONE if state == "out" else LAST_ZONE)).today()
    elif given.get("public"):
        timing = Timing(public=True)
    standing = "retired" if given.get("retired") else None
    return replace(item, release=day, timing=timing, is_out=is_out, standing=standing, keys=others)


def _timing_keys(keys: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those in any letter case that have a value, and all the others. Raises ValueError if one of those is a date."""
    given: dict[str, Any] = {}
    others = {}
    for key, value in keys.items():
        if value in (None, "", "NaT") or (isinstance(value, float) and math.isnan(value)):
            continue
        if (name := key.strip().lower()) not in TIMING_KEYS:
            others[key] = value
            if "release" in name or difflib.get_close_matches(name, ["release"], cutoff=0.8) or _is_to_come(value):
                raise ValueError(f'{quote(key)} may be its release date; call that key "release", or take it away')
        elif given.setdefault(name, value) != value:
            raise ValueError(f'it has two different keys "{name}"')
    return given, others


def _day(given: object) -> date:
    """From the spellings that can mean only one day. pandas writes a day as its midnight, often in milliseconds."""
    for form in ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y") if isinstance(given, str) and len(given) < 20 else ():
        with suppress(ValueError):
            return datetime.strptime(str(given).replace(",", " "), form).date()
    with suppress(ValueError, OverflowError):
        if isinstance(given, str) and (found := YEAR_FIRST.fullmatch(given.strip())):
            return date(*map(int, found.groups()))
        if isinstance(given, int | float) and given > 1e11 and given % DAY_MILLISECONDS == 0:
            return (datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=given)).date()
    raise ValueError(
        f'its "release", {quote(given)}, is no one day for sure; write year, month and day like 2027-01-31'
    )


def _is_to_come(value: object) -> bool:
    with suppress(ValueError):
        return _day(value) > LAST_ZONE.today()
    return False


def timing_keys(item: Item) -> dict[str, Any]:
    """What a line of JSON needs, so that its chart keeps its date and its state."""
    if item.timing is None:
        return {"retired": True} if item.standing else {}
    state = "out" if item.is_out else "due" if item.timing.release else "held"
    keys = item.timing.to_keys() | {"state": state, "retired": bool(item.standing)}
    return {key: value for key, value in keys.items() if value}


def only_out(items: Iterable[Item], tell: Callable[[str], object], named: bool = True) -> Iterator[Item]:
    """With `named`, also those that were named by their ids. `tell` hears at the end how many were left out."""
    left_out = 0
    for item in items:
        if item.is_out or (named and item.source == item.id):
            yield item
        else:
            left_out += 1
    if left_out:
        are = "is" if left_out == 1 else "are"
        tell(f"{plural(left_out, 'chart')} {are} left out, as not out yet; `unreleased` takes those too")


def on_dates(items: Iterable[Item], dates: Dates | None) -> Iterable[Item]:
    """With a range: the listed charts of its days, in their order. What could not be read stays, and comes first."""
    if dates is None:
        return items

    def is_wanted(item: Item) -> bool:
        first, last = date_range(dates).ends(item.site or SiteSettings())
        return not item.chart or bool(item.release and first <= item.release <= last and not item.standing)

    return sorted(filter(is_wanted, items), key=lambda item: item.release or date.min)
