"""What a catalog's files say, sound or not, and what is wrong with them."""

import json
import os
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any, Self

from catalog import ids
from catalog.entry import Entry, Undated, timing_of
from catalog.settings import CALENDAR, as_calendar, read_settings
from catalog.site_settings import read_date
from catalog.store import (
    CHARTS,
    CONFLICT_MARKER,
    FINGERPRINTS,
    SETTINGS,
    BrokenCatalogError,
    Files,
    chart_line,
    lines_of,
    read_files,
)
from chartkit.errors import ChartError, RequestError, quote
from chartkit.games import chart_from_code, chart_from_dict, is_code, kit_of
from chartkit.puzzle import LABELS
from chartkit.solving.candidates import GRADES
from chartkit.words import advice_for, continuing, listing, plural, short_listing

Folder = str | os.PathLike[str]
"""The path of a catalog's folder."""

Line = dict[str, Any]
"""A line of `charts.jsonl`."""

Edits = Mapping[str, Mapping[str, object]]
"""For each id, the keys of its line to set. None takes a key away."""

KEYS = (*LABELS, "tags", "release", "code", "grade", "retired", "replaced_by", "public")
"""Those of a line, besides its game's own."""
MEANT = dict.fromkeys(("date", "day", "due", "publish", "published", "state"), "release") | {"name": "title"}

PUT_BACK = "put it back, and run gempin catalog retire to take it off the list"

NOT_UTF_8 = re.compile("[\udc80-\udcff]")
ID_IN_LINE = re.compile(ids.ID.pattern + r"\b")
FINGERPRINT_LINE = re.compile(r"([0-9a-f]{64}) +(\S+)")


@dataclass(frozen=True)
class Fault:
    """A catalog rule is broken. The text gives the cause, and then what to do."""

    id: str | None
    text: str
    file: str | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(filter(None, [place, self.id, self.text]))


class Contents:
    def __init__(self, folder: Path, files: Files) -> None:
        self.folder, self.on_disk = folder, files
        self.files = files
        """What a writer starts from. A calendar's files have its format here, even if those on disk do not."""
        self.settings = read_settings(folder, files.settings)
        self.faults = [Fault(None, text, str(folder / SETTINGS), line) for line, text in self.settings.faults]
        """Each is told once, by its cause. Whether the charts are unique is for `verify` to say."""
        self.misread: set[str | None] = set()
        """These ids have lost their chart or fingerprint, so any other fault of theirs may follow from that."""
        self._numbers: dict[tuple[str, str | None], int] = {}
        self.fingerprints: dict[str, str] = {}
        self.stored: dict[str, Entry[Any]] = {}
        """Every line that reads as a chart, whether or not it matches its fingerprint."""
        self.lines: dict[str, Line] = {}
        """The same, as they are written."""
        self.has_conflicts = any(CONFLICT_MARKER.search(each or b"") for each in (files.charts, files.fingerprints))
        self._read_fingerprints(files.fingerprints)
        self._order = {chart_id: place for place, chart_id in enumerate(self.fingerprints)}
        self._read_charts(files.charts)
        self.today = self.settings.site.today()
        self.is_calendar = self.settings.format == CALENDAR
        if not self.is_calendar and any(entry.release for entry in self.stored.values()):
            # In format 1, only a date that is still to come keeps a chart back.
            entries = self.stored.values()
            self._make_calendar(e.id for e in entries if not e.release or (e.retired and e.release <= self.today))
        self._set_states()
        self._check_entries()
        whole = list(self._file_faults())
        self.is_readable, self.faults = not whole, whole or self.faults

    def fault(self, chart_id: str | None, text: str, name: str = CHARTS, line: int | None = None) -> Fault:
        """It stands on the id's own line, unless another is given."""
        return Fault(chart_id, text, str(self.folder / name), line or self._numbers.get((name, chart_id)))

    @classmethod
    def of(cls, folder: Folder) -> "Contents":
        return cls(Path(folder), read_files(Path(folder)))

    def require_sound(self) -> Self:
        if self.faults:
            raise BrokenCatalogError(f"the catalog is damaged: {self.faults[0]}")
        return self

    def start_calendar(self, undated: Undated | None, dated: Container[str] = ()) -> None:
        """Make it a calendar, if it is none, for a write in which the ids in `dated` get dates. Nothing is written yet.

        Raises RequestError if that leaves listed charts without a date, and `undated` does not say what they become.
        """
        if undated not in (None, "hold", "keep"):
            raise RequestError(f"`undated`: it must be hold or keep, not {quote(undated)}")
        if self.is_calendar:
            return
        left = [each.id for each in self.stored.values() if not (each.retired or each.public or each.id in dated)]
        if left and not undated:
            raise RequestError(
                f"this would make {self.folder} a calendar, and leave {plural(len(left), 'chart')} with no date "
                f"({short_listing(left, 3)}); give `undated` keep for players to go on seeing such charts, "
                "or `undated` hold to take them off the site until they have a day"
            )
        self._make_calendar(() if undated == "hold" else self.stored)
        self._set_states()

    def _make_calendar(self, released: Iterable[str]) -> None:
        marks = {chart_id: {"public": True} for chart_id in released}
        self.stored |= {chart_id: replace(self.stored[chart_id], public=True) for chart_id in marks}
        self.is_calendar = True
        if not self.faults:
            self.files = with_edits(self.files, marks)._replace(settings=as_calendar(self.files.settings))

    def _set_states(self) -> None:
        for chart_id, entry in self.stored.items():
            state = timing_of(entry).state(entry.retired, self.today) if self.is_calendar else "out"
            self.stored[chart_id] = replace(entry, state=state)

    def _file_faults(self) -> Iterator[Fault]:
        """After one of these, nothing else that the files seem to say means much."""
        for name, content in ((CHARTS, self.on_disk.charts), (FINGERPRINTS, self.on_disk.fingerprints)):
            if content is None:
                yield self.fault(None, "it is missing; get it back from git", name)
            elif found := CONFLICT_MARKER.search(content):
                advice = f"to keep both branches' charts, run: gempin catalog rebase GIT_REF --catalog {self.folder}"
                line = content.count(b"\n", 0, found.start()) + 1
                yield self.fault(None, f"it has git's conflict markers; {advice}", name, line)
                return
        prefix, entries = self.settings.prefix, self.stored.values()
        if len(entries) > 1 and not any(ids.fits(each.id, prefix, each.chart) for each in entries):
            yield self.fault(None, f"no id starts with its prefix, {quote(prefix)}; put the old one back", SETTINGS)

    def _unreadable(self, name: str, number: int, line: str, text: str) -> None:
        """The line's id is only looked for to name it, and to keep quiet about its absence."""
        self.misread.add(chart_id := (found := ID_IN_LINE.search(line)) and found[0])
        text = "the line is not UTF-8; save the file with that encoding" if NOT_UTF_8.search(line) else text
        self.faults.append(self.fault(chart_id, text, name, number))

    def _is_first(self, name: str, number: int, chart_id: str) -> bool:
        if (first := self._numbers.setdefault((name, chart_id), number)) != number:
            self.faults.append(self.fault(chart_id, f"line {first} has this id too; delete one of them", name, number))
        return first == number

    def _read_fingerprints(self, content: bytes | None) -> None:
        for number, line in lines_of(content).items():
            if not (found := FINGERPRINT_LINE.fullmatch(line)) or NOT_UTF_8.search(line):
                self._unreadable(FINGERPRINTS, number, line, "this is no fingerprint; get the line back from git")
            elif self._is_first(FINGERPRINTS, number, found[2]):
                self.fingerprints[found[2]] = found[1]

    def _read_charts(self, content: bytes | None) -> None:
        may_be_secret = self.settings.format == CALENDAR or b'"release"' in (content or b"")
        for number, line in lines_of(content).items():
            try:
                data = json.loads(line.encode(), object_pairs_hook=_without_repeats)
                if (chart := chart_from_dict(data)).id is None or is_code(data["id"]):
                    raise ValueError("it has no id")
            except (ValueError, RecursionError) as error:
                place = f"{self.folder / CHARTS}:{number}" if may_be_secret else None
                self._unreadable(CHARTS, number, line, f"{_why_no_chart(error, place)}; correct the line")
                continue
            if self._is_first(CHARTS, number, chart_id := data["id"]):
                retirement = data.get("retired", False), data.get("replaced_by")
                timing = self._release(chart_id, data.get("release")), data.get("public", False)
                self.stored[chart_id] = Entry(chart_id, chart, data.get("grade"), *retirement, *timing)
                self.lines[chart_id] = data
                for key in sorted(data.keys() - {*KEYS, *chart.to_dict()}):
                    text = f"it has the unknown key {quote(key)}; {advice_for(key, KEYS, MEANT)}"
                    self.faults.append(self.fault(chart_id, text))

    def _release(self, chart_id: str, given: object) -> date | None:
        try:
            return None if given is None else read_date(given)
        except ValueError as error:
            self.faults.append(self.fault(chart_id, f'its "release" is malformed: {error}'))
            return None

    def _check_entries(self) -> None:
        lost = {pin: chart_id for chart_id, pin in self.fingerprints.items() if chart_id not in self.stored}
        is_unsure = None in self.misread  # A line that shows no id may be any that is missed.
        for entry in (entry for entry in self.stored.values() if entry.id not in self.misread):
            pin, own = self.fingerprints.get(entry.id), ids.fingerprint(entry.chart)
            if pin == own:
                text = self._entry_fault(entry)
            elif pin:
                text = self._why_unpinned(entry)
            elif own in lost:
                text = f"this chart's id is {lost[own]}, and ids never change; put that back"
                self.misread.add(lost[own])
            else:
                advice = "get that line back from git, or delete this one and run gempin catalog add"
                text = None if is_unsure else f"it has no fingerprint in {FINGERPRINTS}; {advice}"
            self.misread.update([entry.id] if pin != own else [])
            self.faults += [self.fault(entry.id, text)] if text else []
        for chart_id in (each for each in lost.values() if each not in self.misread and not is_unsure):
            self.faults.append(self.fault(chart_id, f"its line is not in {CHARTS}; {PUT_BACK}", FINGERPRINTS))
        self.misread.update(lost.values())

    def _why_unpinned(self, entry: Entry) -> str:
        """The stored code shows what the chart was. Of one that is not out, only the place of the edit is told."""
        advice = f"to correct a chart, run gempin catalog replace {entry.id} FILE"
        with suppress(ValueError):
            was = chart_from_code(str(self.lines[entry.id].get("code")))
            if ids.fingerprint(was) == self.fingerprints[entry.id] and ids.fits(
                entry.id, self.settings.prefix, entry.chart
            ):
                old, new = was.to_dict(), entry.chart.to_dict()
                places = [_place_in(key, old[key], new[key]) for key in old if old[key] != new[key]]
                edits = kit_of(was).edits.describe(entry.chart, was) if self._is_surely_out(entry) else []
                undo = short_listing(edits, 3) or "get the line back from git"
                return f"{listing(places)} was edited, so it does not match its fingerprint; {undo}, or {advice}"
        return f"its chart does not match its fingerprint; get its lines back from git, or {advice}"

    def _is_surely_out(self, entry: Entry) -> bool:
        is_marked = self.settings.format == CALENDAR and isinstance(entry.public, bool)
        return entry.state == "out" and (is_marked or not self.is_calendar)

    def _entry_fault(self, entry: Entry) -> str | None:
        if not ids.fits(entry.id, self.settings.prefix, entry.chart):
            return f"its id should start with {ids.stem(self.settings.prefix, entry.chart)}"
        if self.lines[entry.id].get("code") != entry.chart.code:
            return "its stored code is not its chart's; get the line back from git"
        if entry.grade not in GRADES or not isinstance(entry.retired, bool) or not isinstance(entry.public, bool):
            return 'its "grade", "retired" or "public" is malformed; get the line back from git'
        if entry.replaced_by is not None and not (entry.retired and self._is_later(entry.replaced_by, entry.id)):
            return 'its "replaced_by" must name a later chart of the catalog, and it must be retired'
        return None

    def _is_later(self, other: object, chart_id: str) -> bool:
        """So that corrections never go round in a ring."""
        return isinstance(other, str) and self._order.get(other, -1) > self._order[chart_id]


def _why_no_chart(error: Exception, secret_place: str | None) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"bad JSON at column {error.colno}: {continuing(error.msg.removesuffix(' at'))}"
    if secret_place and isinstance(error, ChartError):
        return f"it is no chart, and since it may not be out, only gempin show {secret_place} says why"
    return f"it is no chart: {error}"


def _place_in(key: str, old: Any, new: Any) -> str:
    """Where a list has one number for each place, the place gives no clue away."""
    pairs = zip(old, new) if len(old) == len(new) else ()
    places = [str(at) for at, (one, other) in enumerate(pairs, 1) if one != other and not isinstance(one, list)]
    return f'number {listing(places)} of "{key}"' if places else f'"{key}"'


def changed(line: Line, edit: Mapping[str, object]) -> Line:
    return {key: value for key, value in {**line, **edit}.items() if value is not None}


def with_edits(files: Files, edits: Edits) -> Files:
    """Every other line of the sound files stays as it was written."""
    lines = (files.charts or b"").decode().split("\n")
    for number, line in lines_of(files.charts).items() if edits else ():
        old = json.loads(line)
        if old["id"] in edits and (new := changed(old, edits[old["id"]])) != old:
            lines[number - 1] = chart_line(new)
    return files._replace(charts="\n".join(lines).encode())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) != len(pairs):
        raise ValueError("a key is given twice")
    return data
