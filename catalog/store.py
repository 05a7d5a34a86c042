"""A catalog's files: finding them, reading them as one, and changing them as one."""

import hashlib
import json
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from catalog.ids import fingerprint_line
from chartkit.atomic_write import sync_folder, write_atomically
from chartkit.puzzle import Puzzle

SETTINGS, CHARTS, FINGERPRINTS = "catalog.toml", "charts.jsonl", "pins.sha256"
STAGED = STAGED_SETTINGS, STAGED_CHARTS, STAGED_FINGERPRINTS, STAGED_FOR = tuple(
    f"unfinished-write.{ending}" for ending in ("toml", "charts", "pins", "sha256")
)
"""The last is a digest of the half-changed files that the staged charts complete."""
RETIREMENT = ("retired", "replaced_by", "public")
"""The keys of a stored chart that may change in the write that adds its correction."""
LOCK = ".lock"
LOCK_SECONDS = 120
FILE_NAMES = (SETTINGS, CHARTS, FINGERPRINTS, *STAGED, LOCK)

CONFLICT_MARKER = re.compile(rb"(?m)^(<{7}|>{7}) ")

BUNDLED = Path(__file__).parent / "published"

PUBLISHED = "published"
"""The name of the bundled catalog."""

MOST_FOLDERS = 20_000
"""A search from a home folder or the root must end soon."""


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
    if read(STAGED_FOR) == _digest(files) or _completes(staged, files):
        return Files(read(STAGED_SETTINGS) or files.settings, staged, files.fingerprints)
    return files


def _digest(files: Files) -> bytes:
    """Of the lines alone, as git may change line ends."""
    lines = [*lines_of(files.charts).values(), *lines_of(files.fingerprints).values()]
    return hashlib.sha256(json.dumps(lines).encode()).hexdigest().encode()


def _completes(staged: bytes, files: Files) -> bool:
    """Before 1.6.0, a write that only added charts left no digest. Its staged charts are those on disk, and more."""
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
    if any((folder / name).exists() for name in STAGED):
        with locked(folder):
            pass


def with_charts(files: Files, charts: Sequence[tuple[Puzzle, Mapping[str, Any]]]) -> Files:
    """The files with a line and a fingerprint more for each of these charts."""

    def longer(old: bytes | None, lines: Iterable[str]) -> bytes:
        start = old + b"\n" if old and not old.endswith(b"\n") else old or b""
        return start + "".join(f"{line}\n" for line in lines).encode()

    pins = longer(files.fingerprints, (fingerprint_line(line["id"], chart) for chart, line in charts))
    return Files(files.settings, longer(files.charts, (chart_line(line) for _, line in charts)), pins)


def write(folder: Path, old: Files, new: Files) -> None:
    """Put the new files in place of those on disk, all of them or none. Call it under the lock."""
    if new._replace(charts=old.charts) == old:
        if new != old:
            write_atomically(folder / CHARTS, new.charts or b"")
        return
    try:
        write_atomically(folder / STAGED_FOR, _digest(old._replace(fingerprints=new.fingerprints)))
        write_atomically(folder / STAGED_FINGERPRINTS, new.fingerprints or b"")
        write_atomically(folder / STAGED_CHARTS, new.charts or b"")
        if new.settings != old.settings:
            write_atomically(folder / STAGED_SETTINGS, new.settings or b"")
        os.replace(folder / STAGED_FINGERPRINTS, folder / FINGERPRINTS)
        sync_folder(folder)
    finally:
        _settle(folder)


def _settle(folder: Path) -> None:
    """Finish a write that was committed, or drop one that was not. The staged charts are the last that readers need."""
    if (folder / STAGED_CHARTS).exists():
        files = read_files(folder)
        for staged, name, content in (
            (STAGED_SETTINGS, SETTINGS, files.settings),
            (STAGED_CHARTS, CHARTS, files.charts),
        ):
            if (folder / staged).exists() and (folder / staged).read_bytes() == content:
                os.replace(folder / staged, folder / name)
            (folder / staged).unlink(missing_ok=True)
            sync_folder(folder)
    for staged in STAGED:
        (folder / staged).unlink(missing_ok=True)


def folder_named(name: str | os.PathLike[str] | None) -> Path:
    """A catalog of the user's own that is called `published` comes first, even a damaged one."""
    if name is None:
        return BUNDLED
    is_own = any(os.path.lexists(Path(name, each)) for each in (SETTINGS, CHARTS, FINGERPRINTS))
    return BUNDLED if os.fspath(name) == PUBLISHED and not is_own else Path(name)


def catalogs_under(top: Path) -> Iterator[Path]:
    """Those in or under a folder, the nearest first. Hidden folders and Gempin's own are passed over."""
    waiting = deque([top])
    for _ in range(MOST_FOLDERS):
        if not waiting:
            return
        folder = waiting.popleft()
        if is_catalog(folder) and not folder.samefile(BUNDLED):
            yield folder
        names = next((names for _, names, _ in os.walk(folder)), [])
        # A checkout or an installation of Gempin has the bundled catalog, and samples for its tests.
        passed = {"node_modules", *(("catalog", "tests") if {"chartkit", "gempin"} <= set(names) else ())}
        waiting += [folder / name for name in sorted(names) if name not in passed and not name.startswith(".")]
