"""Changing keys of stored charts, and bringing a calendar to its format."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from catalog.contents import Line
from catalog.entry import Entry
from catalog.settings import as_calendar
from catalog.store import CHARTS, SETTINGS, Files, chart_line, lines_of
from chartkit.atomic_write import write_atomically

Changes = Mapping[str, Mapping[str, object]]
"""For each id, the keys of its line to set. None takes a key away."""


def changed(line: Line, change: Mapping[str, object]) -> Line:
    return {key: value for key, value in {**line, **change}.items() if value is not None or key not in change}


def with_changes(files: Files, changes: Changes) -> Files:
    """Every other line stays as it was written."""
    lines = (files.charts or b"").decode().split("\n")
    for number, line in lines_of(files.charts).items():
        old = json.loads(line)
        if (new := changed(old, changes.get(old["id"], {}))) != old:
            lines[number - 1] = chart_line(new)
    return files._replace(charts="\n".join(lines).encode())


def write_changes(folder: Path, files: Files, changes: Changes) -> Files:
    """Call it under the lock."""
    if changes and (new := with_changes(files, changes)) != files:
        write_atomically(folder / CHARTS, new.charts or b"")
        return new
    return files


def migrate(folder: Path, files: Files, entries: Iterable[Entry]) -> Files:
    """Give the catalog a calendar's format, if it lacks that. Call it under the lock, before any date is written.

    Marks change nothing in format 1, so they are written first. A kill between the two writes then does no harm.
    """
    if (settings := as_calendar(files.settings or b"")) == files.settings:
        return files
    files = write_changes(folder, files, {entry.id: {"public": True} for entry in entries if entry.public})
    write_atomically(folder / SETTINGS, settings)
    return files._replace(settings=settings)
