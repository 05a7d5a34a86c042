"""Charts that are read from a calendar: their days, and whether the public may see them yet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date

from catalog.date_range import Dates, date_range
from catalog.site_settings import SiteSettings, read_date
from catalog.states import STATES, Timing
from chartkit.words import plural
from gempin.files.item import Item


def with_timing(item: Item) -> Item:
    """A line of `catalog list --json` keeps its date and state, and any other line a date that is still to come."""
    try:
        day = read_date(item.keys.get("release"))
    except ValueError:
        day = None
    item, state = replace(item, release=day), item.keys.get("state")
    if state not in STATES:
        if not day or day <= SiteSettings().today():
            return item
        state = "due"
    timing = Timing(day) if day and state != "held" else None if state == "out" else Timing()
    unread = {key: value for key, value in item.keys.items() if key not in ("state", "public")}
    return replace(item, is_out=state == "out", timing=timing, keys=unread)


def timing_keys(item: Item) -> dict[str, str]:
    """What a line of JSON needs, so that a chart which is not out stays so."""
    if item.is_out:
        return {}
    day = item.timing and item.timing.release
    return {"release": day.isoformat(), "state": "due"} if day else {"state": "held"}


def only_out(items: Iterable[Item], tell: Callable[[str], object]) -> Iterator[Item]:
    """`tell` hears at the end how many were left out."""
    left_out = 0
    for item in items:
        left_out += not item.is_out
        if item.is_out:
            yield item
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


NONE_ON_THESE_DATES = "`dates`: no chart has a date in that range; catalog calendar shows a catalog's days"
