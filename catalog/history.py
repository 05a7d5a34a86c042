"""Comparing a catalog with what it was at a git commit."""

import subprocess
from pathlib import Path, PurePosixPath

from catalog import ids
from catalog.contents import Contents, Fault
from catalog.store import FINGERPRINTS, SETTINGS, CatalogError, current


def history_faults(catalog: Contents, ref: str) -> list[Fault] | None:
    """The ids of a git commit that have gone or now name another chart. None if the catalog is newer than it."""
    commit = _git(catalog.folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
    listing = _git(catalog.folder, "ls-tree", "-rz", "--full-tree", "--name-only", commit)
    paths = {PurePosixPath(path) for path in listing.decode(errors="surrogateescape").split("\0")}
    here = PurePosixPath(_git(catalog.folder, "rev-parse", "--show-prefix").decode(errors="surrogateescape").strip())

    def at_commit(folder: PurePosixPath) -> Contents:
        def read(name: str) -> bytes | None:
            return (
                _git(catalog.folder, "cat-file", "blob", f"{commit}:{folder / name}")
                if folder / name in paths
                else None
            )

        return Contents(Path(f"{ref}:{folder}"), current(read))

    folders = sorted(path.parent for path in paths if path.name == SETTINGS and path.with_name(FINGERPRINTS) in paths)
    if here in folders:
        earlier = [at_commit(here)]
    else:
        # This may be a catalog that has moved: one with the same prefix, or one whose own folder has gone.
        root = catalog.folder.joinpath(*[".."] * len(here.parts))
        others = {folder: at_commit(folder) for folder in folders}
        earlier = [o for at, o in others.items() if o.prefix == catalog.prefix or not (root / at / SETTINGS).exists()]
    faults = []
    for chart_id, fingerprint in (item for other in earlier for item in other.fingerprints.items()):
        if chart_id not in catalog.stored:
            faults.append(Fault(chart_id, f"it was in the catalog at {ref}, and has gone"))
        elif ids.fingerprint(catalog.stored[chart_id].chart) != fingerprint:
            faults.append(Fault(chart_id, f"it named another chart at {ref}"))
    return faults if earlier else None


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=False)
    except OSError as error:
        raise CatalogError(f"comparing with a commit needs git: {error.strerror}") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise CatalogError(f"git cannot {arguments[0]} {arguments[-1].removesuffix('^{commit}')} in {folder}: {said}")
    return done.stdout
