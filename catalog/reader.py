"""Reading a catalog. A chart is never handed out under an id whose pin it does not match."""

import json
import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from catalog import ids
from catalog.registry import chart_from_dict, kit_named
from catalog.store import CHARTS, PINS, SETTINGS, BrokenCatalogError, CatalogError, Files, read_files
from chartkit.candidates import FAIR_GRADES, Grade
from chartkit.errors import quote
from chartkit.grid import Shape, is_integer
from chartkit.puzzle import Puzzle

FORMAT = 1
BUNDLED = Path(__file__).parent / "published"

PIN_LINE = re.compile(r"([0-9a-f]{64}) +(\S+)")


class UnknownIdError(KeyError):
    """The catalog has never had this id."""

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class Entry:
    id: str
    chart: Puzzle
    grade: Grade
    retired: bool = False

    def to_dict(self) -> dict[str, Any]:
        extras = {"code": self.chart.code, "grade": self.grade} | ({"retired": True} if self.retired else {})
        return {"id": self.id} | self.chart.to_dict() | extras


@dataclass(frozen=True)
class Fault:
    """A broken catalog rule, with the id that it concerns if that is known."""

    id: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.id}: {self.text}" if self.id else self.text


class Catalog:
    """The catalog in a folder, as it was when opened. Without a folder, the bundled one."""

    def __init__(self, folder: str | os.PathLike[str] | None = None, *, _files: Files | None = None) -> None:
        self.folder = BUNDLED if folder is None else Path(folder)
        files = _files or read_files(self.folder)
        self.prefix, self.seam_rule = self._settings(files.settings)
        self.faults: list[Fault] = []
        """What is wrong with the files. Whether the charts are unique is for `verify` to say."""
        self.pins: dict[str, str] = {}
        self.stored: dict[str, Entry] = {}
        """Every line that reads as a chart, whether or not it matches its pin."""
        self._read_pins(files.pins)
        self._read_charts(files.charts)
        self.faults += [
            Fault(each, f"it is pinned, but not in {CHARTS}") for each in self.pins if each not in self.stored
        ]

    def load(self, chart_id: str) -> Puzzle:
        """The chart with this id, retired or not."""
        return self.entry(chart_id).chart

    def entry(self, chart_id: str) -> Entry:
        for fault in self.faults:
            if fault.id == chart_id:
                raise BrokenCatalogError(str(fault))
        if chart_id not in self.stored:
            raise UnknownIdError(f"the catalog has no chart with the id {quote(chart_id)}")
        return self.stored[chart_id]

    def entries(
        self,
        game: str | None = None,
        size: int | Shape | None = None,
        grade: str | None = None,
        *,
        retired: bool = False,
    ) -> list[Entry]:
        """The entries that match, in the order of the file. `retired` includes the retired ones."""
        self.require_sound()
        kit = kit_named(game) if game else None
        if game and not kit:
            raise ValueError(f"the game must be gyoku or marker, not {quote(game)}")
        if grade not in (None, *FAIR_GRADES, "unfair"):
            raise ValueError(f"{quote(grade)} is no grade")
        shape = (size, size) if isinstance(size, int) else size and tuple(size)
        return [
            entry
            for entry in self.stored.values()
            if (not kit or entry.chart.game == kit.name)
            and shape in (None, entry.chart.shape)
            and grade in (None, entry.grade)
            and (retired or not entry.retired)
        ]

    def require_sound(self) -> None:
        if self.faults:
            raise BrokenCatalogError(f"the catalog in {self.folder} is damaged: {self.faults[0]}")

    def __iter__(self) -> Iterator[Puzzle]:
        """The charts that are not retired."""
        return (entry.chart for entry in self.entries())

    def __len__(self) -> int:
        return len(self.entries())

    def __contains__(self, chart_id: object) -> bool:
        return chart_id in self.pins or chart_id in self.stored

    def __repr__(self) -> str:
        return f"Catalog({str(self.folder)!r})"

    def _settings(self, content: bytes | None) -> tuple[str, bool]:
        if content is None:
            raise CatalogError(f"{self.folder} is no catalog: it has no {SETTINGS}")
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
        return prefix, seam_rule

    def _lines(self, name: str, content: bytes | None) -> Iterator[tuple[str, str]]:
        if content is None:
            self.faults.append(Fault(None, f"{name} is missing"))
        for number, line in enumerate((content or b"").split(b"\n"), start=1):
            try:
                if text := line.decode("utf-8-sig").strip():
                    yield f"line {number} of {name}", text
            except UnicodeDecodeError:
                self.faults.append(Fault(None, f"line {number} of {name} is not UTF-8"))

    def _read_pins(self, content: bytes | None) -> None:
        for where, line in self._lines(PINS, content):
            if not (found := PIN_LINE.fullmatch(line)):
                self.faults.append(Fault(None, f"{where} is no pin"))
            elif found[2] in self.pins:
                self.faults.append(Fault(found[2], f"{where} pins it a second time"))
            else:
                self.pins[found[2]] = found[1]

    def _read_charts(self, content: bytes | None) -> None:
        for where, line in self._lines(CHARTS, content):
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
            entry = self.stored[chart_id] = Entry(chart_id, chart, data.get("grade"), data.get("retired", False))
            if fault := self._entry_fault(entry, data):
                self.faults.append(Fault(chart_id, fault))

    def _entry_fault(self, entry: Entry, data: dict[str, Any]) -> str | None:
        if entry.id not in self.pins:
            return f"it has no pin in {PINS}"
        if self.pins[entry.id] != ids.pin_of(entry.chart):
            return "its chart is not the one that is pinned to it"
        if not ids.fits(entry.id, self.prefix, entry.chart):
            return f"its id should start with {ids.stem(self.prefix, entry.chart)}"
        if data.get("code") != entry.chart.code:
            return "its stored code is not its chart's"
        if entry.grade not in (*FAIR_GRADES, "unfair") or not isinstance(entry.retired, bool):
            return 'its "grade" or "retired" is malformed'
        return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) != len(pairs):
        raise ValueError("a key is given twice")
    return data


@cache
def bundled() -> Catalog:
    return Catalog()
