"""Charts that are read from a calendar, and that the public may not see yet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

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
    state = item.keys.get("state")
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
