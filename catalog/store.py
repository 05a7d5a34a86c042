"""A catalog's three files, and how charts and their fingerprints are added to two of them as one step.

A writer stages the longer list of fingerprints, then that of charts, and renames them into place in the same order.
The first rename is the moment of commitment. If the writer dies before the second, readers take the staged charts.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from chartkit.atomic_write import sync_folder, write_atomically

SETTINGS, CHARTS, FINGERPRINTS = "catalog.toml", "charts.jsonl", "pins.sha256"
STAGED_CHARTS, STAGED_FINGERPRINTS = "unfinished-write.charts", "unfinished-write.pins"
RETIREMENT = ("retired", "replaced_by")
"""The keys of a stored chart that a writer may change."""
LOCK = ".lock"
LOCK_SECONDS = 120


class CatalogError(Exception):
    """A catalog that is missing, damaged or too new, or that could not be written."""


class BrokenCatalogError(CatalogError):
    """A catalog whose charts and fingerprints do not agree."""


class Files(NamedTuple):
    settings: bytes | None
    charts: bytes | None
    fingerprints: bytes | None


def lines_of(content: bytes | None) -> dict[int, str]:
    """The lines that say something, by their numbers from 1. Bytes that are not UTF-8 become lone surrogates."""
    lines = (line.decode("utf-8-sig", "surrogateescape").strip() for line in (content or b"").split(b"\n"))
    return {number: line for number, line in enumerate(lines, start=1) if line}


def current(read: Callable[[str], bytes | None]) -> Files:
    """The files in force, given a way to read one by name."""
    files = Files(read(SETTINGS), read(CHARTS), read(FINGERPRINTS))
    staged = read(STAGED_CHARTS)
    return files._replace(charts=staged) if _completes(staged, files) and read(STAGED_FINGERPRINTS) is None else files


def _completes(staged: bytes | None, files: Files) -> bool:
    """Whether these are the charts on disk, one perhaps retired, plus just those that the fingerprints call for."""
    if staged is None or files.charts is None:
        return False
    old, new, fingerprints = (list(lines_of(each).values()) for each in (files.charts, staged, files.fingerprints))
    return len(old) < len(new) == len(fingerprints) and all(map(_is_same_chart, old, new))


def _is_same_chart(old: str, new: str) -> bool:
    try:
        return old == new or json.loads(old) | dict.fromkeys(RETIREMENT) == json.loads(new) | dict.fromkeys(RETIREMENT)
    except (ValueError, TypeError, RecursionError):
        return False


def read_files(folder: Path) -> Files:
    def read(name: str) -> bytes | None:
        try:
            return (folder / name).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise CatalogError(f"cannot read {folder / name}: {error.strerror}") from error

    # Readers take no lock, as the folder may be read-only. Two equal readings had no write between them.
    files = current(read)
    while files != (again := current(read)):
        files = again
    return files


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other writers out. The system lifts the lock if this process is killed."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(folder / LOCK, timeout=LOCK_SECONDS):
            yield
    except Timeout as error:
        raise CatalogError(f"another writer has held {folder} for {LOCK_SECONDS} s") from error
    except OSError as error:
        raise CatalogError(f"cannot write to {folder}: {error.strerror}") from error


def append(folder: Path, files: Files, charts: str, fingerprints: str) -> Files:
    """Add lines to these files, which become the current ones. Call it under the lock."""

    def longer(old: bytes | None, new: str) -> bytes:
        if old and not old.endswith(b"\n"):
            old += b"\n"
        return (old or b"") + new.encode()

    all_charts, all_fingerprints = longer(files.charts, charts), longer(files.fingerprints, fingerprints)
    _settle(folder)
    try:
        write_atomically(folder / STAGED_FINGERPRINTS, all_fingerprints)
        write_atomically(folder / STAGED_CHARTS, all_charts)
        os.replace(folder / STAGED_FINGERPRINTS, folder / FINGERPRINTS)
        sync_folder(folder)
        os.replace(folder / STAGED_CHARTS, folder / CHARTS)
        sync_folder(folder)
    finally:
        _settle(folder)
    return Files(files.settings, all_charts, all_fingerprints)


def replace_file(folder: Path, name: str, text: str) -> None:
    """Call it under the lock."""
    _settle(folder)
    write_atomically(folder / name, text.encode())


def _settle(folder: Path) -> None:
    """Finish a write that was committed, or drop one that was not."""
    if (folder / STAGED_CHARTS).exists():
        if read_files(folder).charts == (folder / STAGED_CHARTS).read_bytes():
            os.replace(folder / STAGED_CHARTS, folder / CHARTS)
        else:
            (folder / STAGED_CHARTS).unlink()
        sync_folder(folder)
    (folder / STAGED_FINGERPRINTS).unlink(missing_ok=True)
