"""A catalog's three files, and how charts and their fingerprints change in two of them as one step.

A writer stages the new list of fingerprints, then that of charts, and renames them into place in the same order.
The first rename is the moment of commitment. If the writer dies before the second, readers take the staged charts.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from chartkit.atomic_write import sync_folder, write_atomically

SETTINGS, CHARTS, FINGERPRINTS = "catalog.toml", "charts.jsonl", "pins.sha256"
STAGED_CHARTS, STAGED_FINGERPRINTS = "unfinished-write.charts", "unfinished-write.pins"
STAGED_FOR = "unfinished-write.sha256"
"""Beside staged charts that do more than add to the old ones: a digest of the half-changed files that they complete."""
RETIREMENT = ("retired", "replaced_by", "public")
"""The keys of a stored chart that may change in the write that adds its correction."""
LOCK = ".lock"
LOCK_SECONDS = 120
FILE_NAMES = (SETTINGS, CHARTS, FINGERPRINTS, STAGED_CHARTS, STAGED_FINGERPRINTS, STAGED_FOR, LOCK)

CONFLICT_MARKER = re.compile(rb"(?m)^(<{7}|>{7}) ")


class CatalogError(Exception):
    """A catalog that is missing, damaged or too new, or that could not be written."""


class BrokenCatalogError(CatalogError):
    """A catalog whose charts and fingerprints do not agree."""


class Files(NamedTuple):
    settings: bytes | None
    charts: bytes | None
    fingerprints: bytes | None


def is_catalog(folder: str | os.PathLike[str]) -> bool:
    """One that has lost a file still counts, so that it is reported and not read as loose charts."""
    return sum(os.path.isfile(os.path.join(folder, name)) for name in (SETTINGS, CHARTS, FINGERPRINTS)) >= 2


def lines_of(content: bytes | None) -> dict[int, str]:
    """The lines that say something, by their numbers from 1. Bytes that are not UTF-8 become lone surrogates."""
    lines = (line.decode("utf-8-sig", "surrogateescape").strip() for line in (content or b"").split(b"\n"))
    return {number: line for number, line in enumerate(lines, start=1) if line}


def chart_line(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def current(read: Callable[[str], bytes | None]) -> Files:
    """The files in force, given a way to read one by name."""
    files = Files(read(SETTINGS), read(CHARTS), read(FINGERPRINTS))
    staged = read(STAGED_CHARTS)
    if staged is None or read(STAGED_FINGERPRINTS) is not None:
        return files
    return files._replace(charts=staged) if _completes(staged, files) or read(STAGED_FOR) == _digest(files) else files


def _digest(files: Files) -> bytes:
    """Of the lines alone, as git may change line ends."""
    lines = [*lines_of(files.charts).values(), *lines_of(files.fingerprints).values()]
    return hashlib.sha256(json.dumps(lines).encode()).hexdigest().encode()


def _completes(staged: bytes, files: Files) -> bool:
    """Whether these are the charts on disk, one perhaps retired, plus just those that the fingerprints call for."""
    if files.charts is None:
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
    """Keep other writers out, and clear up after one that was killed. The system lifts a killed writer's lock."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(folder / LOCK, timeout=LOCK_SECONDS):
            _settle(folder)
            yield
    except Timeout as error:
        raise CatalogError(f"another writer has held {folder} for {LOCK_SECONDS} s") from error
    except OSError as error:
        raise CatalogError(f"cannot write to {folder}: {error.strerror}") from error


def finish_write(folder: Path) -> None:
    """Clear up after a killed writer. With nothing to clear up, the folder may be read-only."""
    if any((folder / name).exists() for name in (STAGED_CHARTS, STAGED_FINGERPRINTS, STAGED_FOR)):
        with locked(folder):
            pass


def append(folder: Path, files: Files, charts: str, fingerprints: str) -> Files:
    """Add lines to these files, which become the current ones. Call it under the lock."""

    def longer(old: bytes | None, new: str) -> bytes:
        if old and not old.endswith(b"\n"):
            old += b"\n"
        return (old or b"") + new.encode()

    all_charts, all_fingerprints = longer(files.charts, charts), longer(files.fingerprints, fingerprints)
    _replace_both(folder, all_charts, all_fingerprints)
    return Files(files.settings, all_charts, all_fingerprints)


def rewrite(folder: Path, charts: bytes, fingerprints: bytes) -> None:
    """Put any charts and fingerprints in place of the current ones. Call it under the lock."""
    write_atomically(folder / STAGED_FOR, _digest(read_files(folder)._replace(fingerprints=fingerprints)))
    _replace_both(folder, charts, fingerprints)


def _replace_both(folder: Path, charts: bytes, fingerprints: bytes) -> None:
    try:
        write_atomically(folder / STAGED_FINGERPRINTS, fingerprints)
        write_atomically(folder / STAGED_CHARTS, charts)
        os.replace(folder / STAGED_FINGERPRINTS, folder / FINGERPRINTS)
        sync_folder(folder)
        os.replace(folder / STAGED_CHARTS, folder / CHARTS)
        sync_folder(folder)
    finally:
        _settle(folder)


def _settle(folder: Path) -> None:
    """Finish a write that was committed, or drop one that was not."""
    if (folder / STAGED_CHARTS).exists():
        if read_files(folder).charts == (folder / STAGED_CHARTS).read_bytes():
            os.replace(folder / STAGED_CHARTS, folder / CHARTS)
        else:
            (folder / STAGED_CHARTS).unlink()
        sync_folder(folder)
    (folder / STAGED_FINGERPRINTS).unlink(missing_ok=True)
    (folder / STAGED_FOR).unlink(missing_ok=True)
