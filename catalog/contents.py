"""What a catalog's files say, sound or not, and what is wrong with them."""

import json
import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Generic, Self

from catalog import ids
from catalog.site_settings import SiteSettings, read_date, read_site_settings
from catalog.store import CHARTS, FINGERPRINTS, SETTINGS, BrokenCatalogError, CatalogError, Files, lines_of, read_files
from chartkit.errors import quote
from chartkit.games import chart_from_dict
from chartkit.grid import is_integer
from chartkit.puzzle import ChartT
from chartkit.solving.candidates import GRADES, Grade

FORMAT = 1

Folder = str | os.PathLike[str]
"""The path of a catalog's folder."""

NOT_UTF_8 = re.compile("[\udc80-\udcff]")
CONFLICT_MARKER = re.compile(rb"(?m)^(<{7}|>{7}) ")
FINGERPRINT_LINE = re.compile(r"([0-9a-f]{64}) +(\S+)")


@dataclass(frozen=True)
class Entry(Generic[ChartT]):
    """A chart as a catalog holds it."""

    id: str
    chart: ChartT
    grade: Grade
    retired: bool = False
    replaced_by: str | None = None
    """The id of the chart that corrects a retired one."""
    release: date | None = None
    """Before this day, it is kept off the site."""

    @property
    def standing(self) -> str | None:
        """That it is retired or replaced, in words. None for a chart that is on the list."""
        if self.replaced_by:
            return f"retired, and replaced by {self.replaced_by}"
        return "retired" if self.retired else None

    def to_dict(self) -> dict[str, Any]:
        """The entry as a line of `charts.jsonl` holds it."""
        extras = {
            "code": self.chart.code,
            "grade": self.grade,
            "retired": self.retired,
            "replaced_by": self.replaced_by,
            "release": self.release and self.release.isoformat(),
        }
        return {"id": self.id} | self.chart.to_dict() | {key: value for key, value in extras.items() if value}


@dataclass(frozen=True)
class Fault:
    """A broken catalog rule, with the id that it concerns if that is known."""

    id: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.id}: {self.text}" if self.id else self.text


class Contents:
    def __init__(self, folder: Path, files: Files) -> None:
        self.folder, self.files = folder, files
        self.prefix, self.seam_rule, self._site = self._settings(files.settings)
        self.faults: list[Fault] = []
        """Whether the charts are unique is not among them: that is for `verify` to say."""
        self.unread_tags: list[str] = []
        """The ids whose tags were edited into something else. They load, but do not verify."""
        self.fingerprints: dict[str, str] = {}
        self.stored: dict[str, Entry[Any]] = {}
        """Every line that reads as a chart, whether or not it matches its fingerprint."""
        self.has_conflicts = any(CONFLICT_MARKER.search(each or b"") for each in (files.charts, files.fingerprints))
        if self.has_conflicts:
            advice = f"to keep both branches' charts, run: gempin catalog rebase GIT_REF --catalog {folder}"
            self.faults.append(Fault(None, f"its files have git's conflict markers; {advice}"))
        self._read_fingerprints(files.fingerprints)
        self._order = {chart_id: place for place, chart_id in enumerate(self.fingerprints)}
        self._read_charts(files.charts)
        missing = [each for each in self.fingerprints if each not in self.stored]
        self.faults += [Fault(each, f"it is pinned, but not in {CHARTS}") for each in missing]

    @classmethod
    def of(cls, folder: Folder) -> "Contents":
        return cls(Path(folder), read_files(Path(folder)))

    def require_sound(self) -> Self:
        if self.faults:
            raise BrokenCatalogError(f"the catalog in {self.folder} is damaged: {self.faults[0]}")
        return self

    def site(self) -> SiteSettings:
        """A fault in them stops only what needs them."""
        try:
            return read_site_settings(self._site)
        except ValueError as error:
            raise CatalogError(f"{self.folder / SETTINGS}: {error}") from error

    def lines(self) -> list[dict[str, Any]]:
        """Each line of a sound catalog's charts, with any keys that were added by hand."""
        return [json.loads(line) for line in lines_of(self.require_sound().files.charts).values()]

    def _settings(self, content: bytes | None) -> tuple[str, bool, object]:
        if content is None:
            raise CatalogError(f"{self.folder} is no catalog: it has no {SETTINGS}; gempin catalog init starts one")
        if CONFLICT_MARKER.search(content):
            raise CatalogError(
                f"{self.folder / SETTINGS} has git's conflict markers; settle those by hand, "
                "and then run gempin catalog rebase for the charts"
            )
        try:
            settings = tomllib.loads(content.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise CatalogError(f"{self.folder / SETTINGS} is damaged: {error}") from error
        version, prefix, seam_rule = (settings.get(key) for key in ("format", "prefix", "seam_rule"))
        if is_integer(version) and version > FORMAT:
            raise CatalogError(f"the catalog in {self.folder} has format {version}, so it needs a newer Gempin")
        if version != FORMAT or not isinstance(prefix, str) or not isinstance(seam_rule, bool):
            raise CatalogError(f"{self.folder / SETTINGS} is damaged: it needs format, prefix and seam_rule")
        if prefix and not ids.is_prefix(prefix):
            raise CatalogError(f"{self.folder / SETTINGS} is damaged: {quote(prefix)} is no prefix")
        return prefix, seam_rule, settings.get("site", {})

    def _text_lines(self, name: str, content: bytes | None) -> Iterator[tuple[str, str]]:
        if content is None:
            self.faults.append(Fault(None, f"{name} is missing"))
        for number, line in lines_of(content).items():
            if NOT_UTF_8.search(line):
                self.faults.append(Fault(None, f"line {number} of {name} is not UTF-8"))
            else:
                yield f"line {number} of {name}", line

    def _read_fingerprints(self, content: bytes | None) -> None:
        for where, line in self._text_lines(FINGERPRINTS, content):
            if not (found := FINGERPRINT_LINE.fullmatch(line)):
                self.faults.append(Fault(None, f"{where} is no pin"))
            elif found[2] in self.fingerprints:
                self.faults.append(Fault(found[2], f"{where} pins it a second time"))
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
            release = self._release(chart_id, data.get("release"))
            entry = self.stored[chart_id] = Entry(chart_id, chart, data.get("grade"), *retirement, release)
            if data.get("tags") and not chart.tags:
                self.unread_tags.append(chart_id)
            if fault := self._entry_fault(entry, data):
                self.faults.append(Fault(chart_id, fault))

    def _release(self, chart_id: str, given: object) -> date | None:
        try:
            return None if given is None else read_date(given)
        except ValueError as error:
            self.faults.append(Fault(chart_id, f'its "release" is malformed: {error}'))
            return None

    def _entry_fault(self, entry: Entry, data: dict[str, Any]) -> str | None:
        if entry.id not in self.fingerprints:
            return f"it has no pin in {FINGERPRINTS}"
        if self.fingerprints[entry.id] != ids.fingerprint(entry.chart):
            return "its chart is not the one that is pinned to it"
        if not ids.fits(entry.id, self.prefix, entry.chart):
            return f"its id should start with {ids.stem(self.prefix, entry.chart)}"
        if data.get("code") != entry.chart.code:
            return "its stored code is not its chart's"
        if entry.grade not in GRADES or not isinstance(entry.retired, bool):
            return 'its "grade" or "retired" is malformed'
        if entry.replaced_by is not None and not (entry.retired and self._is_later(entry.replaced_by, entry.id)):
            return 'its "replaced_by" must name a later chart of the catalog, and it must be retired'
        return None

    def _is_later(self, other: object, chart_id: str) -> bool:
        """So that corrections never go round in a ring."""
        return isinstance(other, str) and self._order.get(other, -1) > self._order[chart_id]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) != len(pairs):
        raise ValueError("a key is given twice")
    return data
