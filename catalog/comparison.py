"""What has changed between two versions of a catalog. All that must know asks here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from catalog.entry import Entry
from catalog.ids import fingerprint
from chartkit.words import listing

ChangeKind = Literal[
    "added", "retired", "restored", "replaced", "released", "dated", "edited", "rebound", "gone", "withdrawn"
]
"""What has happened to an id. The last three are faults."""

WORDS = {
    "rebound": "it names another chart than before",
    "gone": "it is no longer in the catalog",
    "withdrawn": "it was out, and its link no longer leads to it",
    "released": "released with no date",
    "restored": "back on the list",
}


@dataclass(frozen=True)
class Change:
    """One thing that has happened to one id. It holds no clue or code, since the chart may not be out."""

    id: str
    change: ChangeKind
    was: date | str | None = None
    now: date | str | None = None
    """With `was`: the two days if it is `dated`, and the two ids if it is `replaced`."""
    detail: str = ""
    """The grade and state of a chart that was added, or the labels of one that was edited. It may hold users' text."""
    is_fault: bool = False

    @property
    def text(self) -> str:
        """The change in words, without its id."""
        if self.change == "dated":
            return f"moved from {self.was or 'no date'} to {self.now or 'no date'}" if self.was else f"dated {self.now}"
        if self.change == "replaced":
            return f"replaced by {self.now}"
        return WORDS.get(self.change) or ": ".join(filter(None, [self.change, self.detail]))

    def __str__(self) -> str:
        return f"{self.id}: {self.text}"

    def to_dict(self) -> dict[str, Any]:
        """A line of `catalog diff --json`."""
        values = {"was": self.was and str(self.was), "now": self.now and str(self.now)}
        return {"id": self.id, "change": self.change} | (values if self.change in ("dated", "replaced") else {})


def compare(
    old: Mapping[str, Entry], new: Mapping[str, Entry], pins: Mapping[str, str] | None = None, force: bool = False
) -> list[Change]:
    """The changes from `old` to `new`, by their entries' states. With `force`, a withdrawal is no fault.

    `pins` are the old version's fingerprints. If that version is damaged, they still say which chart an id names.
    """
    pins = {chart_id: fingerprint(entry.chart) for chart_id, entry in old.items()} | dict(pins or {})
    found = []
    for chart_id, pin in pins.items():
        if chart_id not in new or fingerprint(new[chart_id].chart) != pin:
            found.append(Change(chart_id, "rebound" if chart_id in new else "gone", is_fault=True))
        elif chart_id in old:
            found += _changes_of(old[chart_id], new[chart_id])
    for entry in (entry for entry in new.values() if entry.id not in pins):
        timing = f"{entry.state}, on {entry.release}" if entry.release else entry.state
        found.append(Change(entry.id, "added", detail=f"{entry.grade}, {'retired' if entry.retired else timing}"))
    return [replace(each, is_fault=not force) if each.change == "withdrawn" else each for each in found]


def _changes_of(old: Entry, new: Entry) -> Iterator[Change]:
    if new.replaced_by and new.replaced_by != old.replaced_by:
        yield Change(new.id, "replaced", new.id, new.replaced_by)
    elif new.retired != old.retired:
        yield Change(new.id, "retired" if new.retired else "restored")
    if new.release != old.release:
        yield Change(new.id, "dated", old.release, new.release)
    if old.state != "out" == new.state and not new.release:
        yield Change(new.id, "released")
    if old.state == "out" != new.state:
        yield Change(new.id, "withdrawn")
    was, now = (
        {"title": each.title, "author": each.author, "tags": ", ".join(each.tags)} for each in (old.chart, new.chart)
    )
    if labels := [f'{key} now "{now[key]}"' if now[key] else f"no {key} now" for key in now if now[key] != was[key]]:
        yield Change(new.id, "edited", detail=listing(labels))
