"""Reading a catalog as it was at a git commit, and comparing it with that."""

import subprocess
from pathlib import Path, PurePosixPath

from catalog import ids
from catalog.contents import Contents, Fault
from catalog.store import FINGERPRINTS, SETTINGS, CatalogError, current


class Commit:
    """A commit of the repository that a folder lies in."""

    def __init__(self, folder: Path, ref: str) -> None:
        self._folder, self.ref = folder, ref
        self.hash = git_text(folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        listing = git_text(folder, "ls-tree", "-rz", "--full-tree", "--name-only", self.hash)
        self._paths = paths = {PurePosixPath(path) for path in listing.split("\0")}
        self.here = PurePosixPath(git_text(folder, "rev-parse", "--show-prefix"))
        """The folder's place in the repository."""
        self.catalog_places = sorted(
            path.parent for path in paths if path.name == SETTINGS and path.with_name(FINGERPRINTS) in paths
        )

    def catalog_at(self, place: PurePosixPath) -> Contents:
        def read(name: str) -> bytes | None:
            path = place / name
            return _git(self._folder, "cat-file", "blob", f"{self.hash}:{path}") if path in self._paths else None

        return Contents(Path(f"{self.ref}:{place}"), current(read))

    def own_catalog(self) -> Contents | None:
        """The one in the folder's own place."""
        return self.catalog_at(self.here) if self.here in self.catalog_places else None


def history_faults(catalog: Contents, ref: str) -> list[Fault] | None:
    """The ids of a git commit that have gone or now name another chart. None if the catalog is newer than it."""
    commit = Commit(catalog.folder, ref)
    if own := commit.own_catalog():
        earlier = [own]
    else:
        # This may be a catalog that has moved: one with the same prefix, or one whose own folder has gone.
        root = catalog.folder.joinpath(*[".."] * len(commit.here.parts))
        others = {place: commit.catalog_at(place) for place in commit.catalog_places}
        earlier = [o for at, o in others.items() if o.prefix == catalog.prefix or not (root / at / SETTINGS).exists()]
    faults = []
    for chart_id, fingerprint in (item for other in earlier for item in other.fingerprints.items()):
        if chart_id not in catalog.stored:
            faults.append(Fault(chart_id, f"it was in the catalog at {ref}, and has gone"))
        elif ids.fingerprint(catalog.stored[chart_id].chart) != fingerprint:
            faults.append(Fault(chart_id, f"it named another chart at {ref}"))
    return faults if earlier else None


def git_text(folder: Path, *arguments: str) -> str:
    return _git(folder, *arguments).decode(errors="surrogateescape").strip()


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=False)
    except OSError as error:
        raise CatalogError(f"comparing with a commit needs git: {error.strerror}") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise CatalogError(f"git cannot {arguments[0]} {arguments[-1].removesuffix('^{commit}')} in {folder}: {said}")
    return done.stdout
