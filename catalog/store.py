"""A catalog's three files, and how the two that change are replaced as one.

A writer stages the new pins, then the new charts, and renames them into place in the same order. The first
rename is the moment of commitment: staged charts without staged pins are the current ones.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

SETTINGS, CHARTS, PINS = "catalog.toml", "charts.jsonl", "pins.sha256"
STAGED_CHARTS, STAGED_PINS = f"{CHARTS}.new", f"{PINS}.new"
LOCK = ".lock"
LOCK_SECONDS = 120


class CatalogError(Exception):
    """A catalog that is missing, damaged or too new, or that could not be written."""


class BrokenCatalogError(CatalogError):
    """A catalog whose charts and pins do not agree."""


class Files(NamedTuple):
    settings: bytes | None
    charts: bytes | None
    pins: bytes | None


def current(read: Callable[[str], bytes | None]) -> Files:
    """The files in force, given a way to read one by name."""
    staged = read(STAGED_CHARTS)
    committed = staged is not None and read(STAGED_PINS) is None
    return Files(read(SETTINGS), staged if committed else read(CHARTS), read(PINS))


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


def replace_files(folder: Path, charts: str, pins: str) -> None:
    """Call it under the lock."""
    _settle(folder)
    try:
        write_durably(folder / STAGED_PINS, pins)
        write_durably(folder / STAGED_CHARTS, charts)
        os.replace(folder / STAGED_PINS, folder / PINS)
        sync_folder(folder)
    finally:
        _settle(folder)


def _settle(folder: Path) -> None:
    """Finish a write that was committed, or drop one that was not."""
    if (folder / STAGED_PINS).exists():
        (folder / STAGED_CHARTS).unlink(missing_ok=True)
        sync_folder(folder)
        (folder / STAGED_PINS).unlink()
    elif (folder / STAGED_CHARTS).exists():
        os.replace(folder / STAGED_CHARTS, folder / CHARTS)
        sync_folder(folder)


def write_durably(path: Path, text: str) -> None:
    with path.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows has no way to ask for that."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
