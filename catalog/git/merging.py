"""Joining what two git branches have done to one catalog.

The same id may name different charts on the two sides, so lines are matched by their charts, turned or not.
One side leads: the default branch. Wherever there is a clash or a doubt, the other gives way.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from catalog import ids
from catalog.contents import Contents, Line, changed
from catalog.entry import timing_of
from catalog.store import CatalogError
from chartkit.errors import quote
from chartkit.puzzle import Puzzle

AT_ONCE = "out with no date"
"""While lines are merged, their `release` is a date, this, or None for held. So a timing is merged as one value."""


class Moved(NamedTuple):
    """A chart of this branch that now has another id."""

    was: str
    id: str
    dropped: bool = False
    """True if the other branch had added it too, so that only that copy is left."""


@dataclass(frozen=True)
class Rebased:
    """What `rebase` did."""

    moved: tuple[Moved, ...]
    notes: tuple[str, ...]
    """One for each change that gave way to the default branch, and for each surprise in the result."""


class Stored(NamedTuple):
    chart: Puzzle
    line: Line
    is_out: bool


Side = dict[str, Stored]
"""A catalog as one branch has it, by twin key."""


def side_of(catalog: Contents, edits: Mapping[str, Line]) -> Side:
    """`edits` has the keys to change, by a chart's code."""
    side: Side = {}
    for chart_id, entry in catalog.stored.items():
        line = catalog.lines[chart_id] | timing_of(entry).to_keys() | edits.get(entry.chart.code, {})
        stored = Stored(entry.chart, _with_one_timing(line), entry.state == "out")
        if (first := side.setdefault(entry.chart.twin_key, stored)) is not stored:
            raise CatalogError(f"in {catalog.folder}, {chart_id} is a twin of {first.line['id']}; mend that first")
    return side


def _with_one_timing(line: Line) -> Line:
    timing = line.get("release") or (AT_ONCE if line.get("public") else None)
    return changed(line, {"release": timing, "public": None})


def release_undated(side: Side, keys: Container[str]) -> None:
    """For a side that has no dates and joins a calendar. Its other charts will be held."""
    for key in (key for key in side if key in keys):
        side[key].line.setdefault("release", AT_ONCE)


def renumber(prefix: str, theirs: Side, ours: Side, base: Side) -> list[Moved]:
    """Give each of our charts the id that it has from now on: theirs if they have it too, or else a free one."""
    numbering, new_ids, moved = ids.Numbering(prefix), {}, []
    for stored in theirs.values():
        numbering.take(stored.line["id"])
    for key, (chart, line, _) in ours.items():
        own = line["id"] if numbering.is_free(line["id"]) else numbering.next_id(chart)
        numbering.take(chart_id := theirs[key].line["id"] if key in theirs else own)
        new_ids[line["id"]] = chart_id
        if chart_id != line["id"]:
            moved.append(Moved(line["id"], chart_id, key in theirs and key not in base))
    for _, line, _ in ours.values():
        line |= {name: new_ids.get(line[name], line[name]) for name in ("id", "replaced_by") if name in line}
    return moved


@dataclass
class Merge:
    """`past` has each line that the lead has written since they first parted, by its code."""

    base: Side
    lead: Side
    other: Side
    past: Mapping[str, Sequence[Line]]
    lead_name: str
    notes: list[str] = field(default_factory=list)

    def lines(self, first: Side, today: date) -> list[tuple[Puzzle, Line]]:
        """The charts of `first`, which is either side, and then the rest. Each has its line as it is stored."""
        keys = dict.fromkeys([*first, *self.lead, *self.other])
        charts = {key: (first.get(key) or self.lead.get(key) or self.other[key]) for key in keys}
        merged = {key: self._merged(key, stored) for key, stored in charts.items()}
        for side in (self.lead, self.other):
            for key, correction in self._corrections_that_follow(side):
                merged[correction]["release"] = merged[key].get("release")
        earlier = set()
        for line in merged.values():
            if line.get("replaced_by") in earlier:
                self.notes.append(f"{line['id']} stays retired, but cannot point back to {line.pop('replaced_by')}")
            earlier.add(line["id"])
        return [(charts[key].chart, self._as_stored(key, line, today)) for key, line in merged.items()]

    def _merged(self, key: str, kept: Stored) -> Line:
        line, past = dict(kept.line), list(map(_with_one_timing, self.past.get(kept.chart.code, ())))
        if key not in self.other or (key not in self.lead and not past):
            return line
        # A chart that the lead has had and taken out again is kept, but without what the lead gave it.
        old, lead, other = (side[key].line if key in side else {} for side in (self.base, self.lead, self.other))
        of_the_chart = {"id", "code", "grade", *kept.chart.mirrored().to_dict()}
        for name in (name for name in dict.fromkeys([*lead, *other]) if name not in of_the_chart):
            was, leading, own = (each.get(name) for each in (old, lead, other))
            line[name] = leading
            # A first date only holds the other charts until they have a day, so a day is no clash with that.
            if was == AT_ONCE and None in (leading, own) and AT_ONCE not in (leading, own):
                was = None
            if own in (was, leading):
                continue
            # An earlier rebase may have copied the value from the lead, which has changed its mind since.
            is_copy = any(each.get(name) == own for each in past)
            if leading == was and not is_copy:
                line[name] = own
            elif name == "tags":
                line[name] = _merged_tags(was or [], leading or [], own or [])
            else:
                why = f"{self.lead_name} has taken back a {name}" if is_copy else f"both branches set {name}"
                told = f"{self.lead_name}'s {_shown(leading)} stays, and {_shown(own)} gave way"
                self.notes.append(f"{line['id']}: {why}; {told}")
        # One side may have restored a retired chart that the other has replaced.
        return line | {"retired": True} if line.get("replaced_by") else line

    def _corrections_that_follow(self, side: Side) -> Iterator[tuple[str, str]]:
        """Each chart with its new correction, unless that was given a timing of its own."""
        keys = {stored.line["id"]: key for key, stored in side.items()}
        for key, (_, line, _) in side.items():
            if (correction := keys.get(line.get("replaced_by"))) and correction not in self.base:
                inherited = [each[key].line.get("release") for each in (side, self.base) if key in each]
                if side[correction].line.get("release") in [*inherited, *[None] * (AT_ONCE in inherited)]:
                    yield key, correction

    def _as_stored(self, key: str, line: Line, today: date) -> Line:
        """A retired chart keeps its link just if the public has seen it, and it has not been put off since."""
        timing = line.get("release")
        is_public = timing == AT_ONCE
        if line.get("retired") and timing:
            is_public = (self.lead.get(key) or self.other[key]).is_out and (is_public or timing <= today.isoformat())
        keys = {"release": None if timing == AT_ONCE else timing, "public": is_public or None}
        return {name: value for name, value in (line | keys).items() if value is not None}


def _shown(value: object) -> str:
    return "none" if value is None else quote(value)


def _merged_tags(old: list[str], lead: list[str], other: list[str]) -> list[str]:
    """Without those that either side has taken away, and with those that either has added."""
    return [tag for tag in lead if tag in other or tag not in old] + [tag for tag in other if tag not in old + lead]
