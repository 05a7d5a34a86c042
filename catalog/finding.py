"""Which catalog a name stands for, and which catalogs lie in a folder."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from catalog.store import CHARTS, FINGERPRINTS, SETTINGS, is_catalog

BUNDLED = Path(__file__).parent / "published"

PUBLISHED = "published"
"""The name of the bundled catalog."""

MOST_FOLDERS = 20_000
"""A search from a home folder or the root must end soon."""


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
