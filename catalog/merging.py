"""Joining what two git branches have done to one catalog.

The same id may name different charts on the two sides, so lines are matched by their charts, turned or not.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from catalog import ids
from catalog.changes import changed
from catalog.contents import Contents, Line
from catalog.settings import CALENDAR
from catalog.store import CatalogError
from chartkit.errors import quote
from chartkit.puzzle import Puzzle

AT_ONCE = "at once"
"""Stands in for the date of a chart that is out without one, so that its timing is merged as one value."""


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
    """One for each change of this branch that clashed with the other's, and gave way."""


class Stored(NamedTuple):
    chart: Puzzle
    line: Line


@dataclass(frozen=True)
class Side:
    """A catalog as one branch has it."""

    charts: dict[str, Stored] = field(default_factory=dict)
    """By twin key."""
    is_calendar: bool = False
    has_marks: bool = True
    """False for a calendar of format 1, in which every chart is out unless it has a date."""


def side_of(catalog: Contents | None, edits: Mapping[str, Line] | None = None) -> Side:
    """`edits` has the keys to change, by a chart's code."""
    if catalog is None:
        return Side()
    found: dict[str, Stored] = {}
    has_marks = not catalog.is_calendar or catalog.settings.format == CALENDAR
    for chart_id, entry in catalog.stored.items():
        line = changed(catalog.lines[chart_id], (edits or {}).get(entry.chart.code, {}))
        stored = Stored(entry.chart, line | {"public": True} if entry.public and not has_marks else line)
        if (first := found.setdefault(entry.chart.twin_key, stored)) is not stored:
            raise CatalogError(f"in {catalog.folder}, {chart_id} is a twin of {first.line['id']}; mend that first")
    return Side(found, catalog.is_calendar, has_marks)


def merge(prefix: str, base: Side, theirs: Side, ours: Side) -> tuple[Side, Rebased]:
    """Their charts under their ids, followed by our new ones."""
    theirs, ours = _without_doubtful_marks(theirs, ours, base), _without_doubtful_marks(ours, theirs, base)
    new_ids = _new_ids(prefix, theirs.charts, ours.charts)
    merged = {key: Stored(chart, _with_one_timing(line)) for key, (chart, line) in theirs.charts.items()}
    moved, notes = [], []
    for key, (chart, line) in ours.charts.items():
        chart_id, is_added_twice = new_ids[line["id"]], key in merged and key not in base.charts
        if chart_id != line["id"]:
            moved.append(Moved(line["id"], chart_id, is_added_twice))
        line = line | {name: new_ids.get(line[name], line[name]) for name in ("id", "replaced_by") if line.get(name)}
        line = _with_one_timing(line)
        if key in merged:
            old = _with_one_timing(base.charts[key].line) if key in base.charts else {}
            chart, (line, lost) = merged[key].chart, _merged_line(old, merged[key], line)
            notes += [
                f"{chart_id}: both branches set {name}; this one's {quote(value)} gave way" for name, value in lost
            ]
        merged[key] = Stored(chart, line)
    for side in (theirs, ours):
        _move_corrections(merged, base, side)
    notes += _drop_pointers_back([line for _, line in merged.values()])
    charts = {key: Stored(chart, _as_stored(key, line, theirs, ours)) for key, (chart, line) in merged.items()}
    is_calendar = theirs.is_calendar or ours.is_calendar or any(line.get("release") for _, line in charts.values())
    return Side(charts, is_calendar), Rebased(tuple(moved), tuple(notes))


def _without_doubtful_marks(side: Side, other: Side, base: Side) -> Side:
    """An undated chart may be out only because its side had format 1. That must not end the other side's hold."""
    if not (side.is_calendar and other.is_calendar) or (side.has_marks and base.is_calendar):
        return side

    def is_doubtful(key: str, line: Line) -> bool:
        elsewhere = [_timing(each.charts[key].line) for each in (base, other) if key in each.charts]
        return _timing(line) == AT_ONCE and AT_ONCE not in elsewhere

    charts = {
        key: Stored(chart, changed(line, {"public": None}) if is_doubtful(key, line) else line)
        for key, (chart, line) in side.charts.items()
    }
    return replace(side, charts=charts)


def _timing(line: Line) -> object:
    return line.get("release") or (AT_ONCE if line.get("public") else None)


def _with_one_timing(line: Line) -> Line:
    return changed(line, {"release": _timing(line), "public": None})


def _as_stored(key: str, line: Line, *sides: Side) -> Line:
    """A retired chart is out only if it was so where it was retired, and has not been moved since."""
    timing = line.get("release")
    is_public = timing == AT_ONCE
    if line.get("retired"):
        lines = [side.charts[key].line for side in sides if key in side.charts]
        is_public = all(each.get("public") and _timing(each) == timing for each in lines if each.get("retired"))
    return changed(line, {"release": None if timing == AT_ONCE else timing, "public": is_public or None})


def _move_corrections(merged: dict[str, Stored], base: Side, side: Side) -> None:
    """A side's new correction follows the chart that it corrects, unless it was given a timing of its own."""
    keys = {line["id"]: key for key, (_, line) in side.charts.items()}
    for key, (_, line) in side.charts.items():
        correction = keys.get(line.get("replaced_by"))
        if correction is None or correction in base.charts:
            continue
        inherited = [_timing(each.charts[key].line) for each in (side, base) if key in each.charts]
        if _timing(side.charts[correction].line) in ([*inherited, None] if AT_ONCE in inherited else inherited):
            merged[correction].line["release"] = merged[key].line.get("release")


def _drop_pointers_back(lines: list[Line]) -> list[str]:
    """Returns a note for each."""
    notes, earlier = [], set()
    for line in lines:
        if line.get("replaced_by") in earlier:
            notes.append(f"{line['id']} stays retired, but cannot point back to {line.pop('replaced_by')}")
        earlier.add(line["id"])
    return notes


def _new_ids(prefix: str, theirs: dict[str, Stored], ours: dict[str, Stored]) -> dict[str, str]:
    """For each of our ids, the one that its chart has from now on."""
    numbering, new_ids = ids.Numbering(prefix), {}
    for _, line in theirs.values():
        numbering.take(line["id"])
    for key, (chart, line) in ours.items():
        if key in theirs:
            chart_id = theirs[key].line["id"]
        else:
            chart_id = line["id"] if numbering.is_free(line["id"]) else numbering.next_id(chart)
        numbering.take(chart_id)
        new_ids[line["id"]] = chart_id
    return new_ids


def _merged_line(base: Line, theirs: Stored, ours: Line) -> tuple[Line, list[tuple[str, object]]]:
    """Their line with our changes to it, and those of our changes that clash with theirs."""
    line, lost = dict(theirs.line), []
    of_the_chart = {"id", "code", "grade", *theirs.chart.mirrored().to_dict()}
    for name in dict.fromkeys([*ours, *base]):
        old, their, our = (side.get(name) for side in (base, theirs.line, ours))
        if name in of_the_chart or our in (old, their):
            continue
        if their == old:
            line[name] = our
        elif name == "tags" and all(isinstance(tags or [], list) for tags in (old, their, our)):
            line[name] = _merged_tags(old or [], their or [], our or [])
        else:
            lost.append((name, our))
    # One side may have restored a retired chart that the other has replaced.
    if line.get("replaced_by"):
        line["retired"] = True
    return {name: value for name, value in line.items() if value is not None}, lost


def _merged_tags(old: list[str], theirs: list[str], ours: list[str]) -> list[str]:
    """Without those that either side has taken away, and with those that either has added."""
    kept = [tag for tag in theirs if tag in ours or tag not in old]
    return kept + [tag for tag in ours if tag not in old and tag not in theirs]
