"""What a catalog's files say, sound or not, and what is wrong with them."""

import json
import os
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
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
    BrokenCatalogError,
    Files,
    chart_line,
    lines_of,
    read_files,
)
from chartkit.errors import RequestError, quote
from chartkit.games import chart_from_dict
from chartkit.puzzle import LABELS
from chartkit.solving.candidates import GRADES
from chartkit.words import advice_for, plural, short_listing

Folder = str | os.PathLike[str]
"""The path of a catalog's folder."""

Line = dict[str, Any]
"""A line of `charts.jsonl`."""

Edits = Mapping[str, Mapping[str, object]]
"""For each id, the keys of its line to set. None takes a key away."""

KEYS = (*LABELS, "tags", "release", "code", "grade", "retired", "replaced_by", "public")
"""Those of a line, besides its game's own."""
MEANT = dict.fromkeys(("date", "day", "due", "publish", "published", "state"), "release") | {"name": "title"}

NOT_UTF_8 = re.compile("[\udc80-\udcff]")
FINGERPRINT_LINE = re.compile(r"([0-9a-f]{64}) +(\S+)")


@dataclass(frozen=True)
class Fault:
    """A broken catalog rule, with the id that it concerns if that is known."""

    id: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.id}: {self.text}" if self.id else self.text


class Contents:
    def __init__(self, folder: Path, files: Files) -> None:
        self.folder, self.on_disk = folder, files
        self.files = files
        """What a writer starts from. A calendar's files have its format here, even if those on disk do not."""
        self.settings = read_settings(folder, files.settings)
        self.faults = [Fault(None, text) for text in self.settings.faults]
        """Whether the charts are unique is not among them: that is for `verify` to say."""
        self.fingerprints: dict[str, str] = {}
        self.stored: dict[str, Entry[Any]] = {}
        """Every line that reads as a chart, whether or not it matches its fingerprint."""
        self.lines: dict[str, Line] = {}
        """The same, as they are written."""
        self.has_conflicts = any(CONFLICT_MARKER.search(each or b"") for each in (files.charts, files.fingerprints))
        if self.has_conflicts:
            advice = f"to keep both branches' charts, run: gempin catalog rebase GIT_REF --catalog {folder}"
            self.faults.insert(0, Fault(None, f"its files have git's conflict markers; {advice}"))
        self._read_fingerprints(files.fingerprints)
        self._order = {chart_id: place for place, chart_id in enumerate(self.fingerprints)}
        self._read_charts(files.charts)
        missing = [each for each in self.fingerprints if each not in self.stored]
        self.faults += [Fault(each, f"it has a fingerprint, but is not in {CHARTS}") for each in missing]
        self.today = self.settings.site.today()
        self.is_calendar = self.settings.format == CALENDAR
        if not self.is_calendar and any(entry.release for entry in self.stored.values()):
            # In format 1, only a date that is still to come keeps a chart back.
            entries = self.stored.values()
            self._make_calendar(e.id for e in entries if not e.release or (e.retired and e.release <= self.today))
        self._set_states()

    @classmethod
    def of(cls, folder: Folder) -> "Contents":
        return cls(Path(folder), read_files(Path(folder)))

    def require_sound(self) -> Self:
        if self.faults:
            raise BrokenCatalogError(f"the catalog in {self.folder} is damaged: {self.faults[0]}")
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

    def _text_lines(self, name: str, content: bytes | None) -> Iterator[tuple[str, str]]:
        if content is None:
            self.faults.append(Fault(None, f"{name} is missing"))
        for number, line in lines_of(content).items():
            if NOT_UTF_8.search(line):
                self.faults.append(Fault(None, f"line {number} of {name} is not UTF-8; save it with that encoding"))
            else:
                yield f"line {number} of {name}", line

    def _read_fingerprints(self, content: bytes | None) -> None:
        for where, line in self._text_lines(FINGERPRINTS, content):
            if not (found := FINGERPRINT_LINE.fullmatch(line)):
                self.faults.append(Fault(None, f"{where} is no fingerprint"))
            elif found[2] in self.fingerprints:
                self.faults.append(Fault(found[2], f"{where} gives it a second fingerprint"))
            else:
                self.fingerprints[found[2]] = found[1]

    def _read_charts(self, content: bytes | None) -> None:
        for where, line in self._text_lines(CHARTS, content):
            chart_id = None
            try:
                data = json.loads(line, object_pairs_hook=_without_repeats)
                chart_id = data["id"] if isinstance(data, dict) and isinstance(data.get("id"), str) else None
                chart = chart_from_dict(data)
            except (ValueError, RecursionError) as error:
                self.faults.append(Fault(chart_id, f"{where} is no chart: {error}"))
                continue
            if chart_id is None or chart_id in self.stored:
                self.faults.append(Fault(chart_id, f"{where} {'repeats this id' if chart_id else 'has no id'}"))
                continue
            retirement = data.get("retired", False), data.get("replaced_by")
            timing = self._release(chart_id, where, data.get("release")), data.get("public", False)
            entry = self.stored[chart_id] = Entry(chart_id, chart, data.get("grade"), *retirement, *timing)
            self.lines[chart_id] = data
            for key in sorted(data.keys() - {*KEYS, *chart.to_dict()}):
                fault = f"{where} has the unknown key {quote(key)}; {advice_for(key, KEYS, MEANT)}"
                self.faults.append(Fault(chart_id, fault))
            if broken := self._entry_fault(entry, data):
                self.faults.append(Fault(chart_id, broken))

    def _release(self, chart_id: str, where: str, given: object) -> date | None:
        try:
            return None if given is None else read_date(given)
        except ValueError as error:
            self.faults.append(Fault(chart_id, f'in {where}, its "release" is malformed: {error}'))
            return None

    def _entry_fault(self, entry: Entry, data: dict[str, Any]) -> str | None:
        if entry.id not in self.fingerprints:
            return f"it has no fingerprint in {FINGERPRINTS}"
        if self.fingerprints[entry.id] != ids.fingerprint(entry.chart):
            return "its chart does not match its fingerprint"
        if not ids.fits(entry.id, self.settings.prefix, entry.chart):
            return f"its id should start with {ids.stem(self.settings.prefix, entry.chart)}"
        if data.get("code") != entry.chart.code:
            return "its stored code is not its chart's"
        if entry.grade not in GRADES or not isinstance(entry.retired, bool) or not isinstance(entry.public, bool):
            return 'its "grade", "retired" or "public" is malformed'
        if entry.replaced_by is not None and not (entry.retired and self._is_later(entry.replaced_by, entry.id)):
            return 'its "replaced_by" must name a later chart of the catalog, and it must be retired'
        return None

    def _is_later(self, other: object, chart_id: str) -> bool:
        """So that corrections never go round in a ring."""
        return isinstance(other, str) and self._order.get(other, -1) > self._order[chart_id]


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
