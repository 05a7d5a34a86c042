"""Reading a catalog as it was at a git commit, and comparing it with that."""

import os
import subprocess
from functools import cache
from pathlib import Path, PurePosixPath

from catalog import ids
from catalog.contents import Contents, Fault
from catalog.store import FINGERPRINTS, SETTINGS, CatalogError, current
from chartkit.errors import quote

USUAL_DEFAULTS = ("main", "master", "trunk")


class Commit:
    """A commit of the repository that a folder lies in."""

    def __init__(self, folder: Path, ref: str) -> None:
        self._folder, self.ref = folder, ref
        if not (found := hash_of(folder, ref)):
            raise CatalogError(f"git has no commit {quote(ref)} in {folder}{_shallow_advice(folder)}")
        self.hash = found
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

    def fork_from(self, other: str) -> "Commit":
        """The last commit that the two have in common."""
        if base := git_text(self._folder, "merge-base", other, self.hash, may_find_nothing=True):
            return Commit(self._folder, base)
        raise CatalogError(f"{self.ref} and this branch have no commit in common{_shallow_advice(self._folder)}")


def hash_of(folder: Path, ref: str) -> str | None:
    arguments = "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"
    return git_text(folder, *arguments, may_find_nothing=True) or None


def default_branch(folder: Path) -> tuple[str | None, str | None]:
    """Its name here and at the remote, where it exists. A remote says which it is; failing that, the name does."""
    remotes = sorted(git_text(folder, "remote").split(), key=lambda remote: remote != "origin")
    heads = (git_text(folder, "for-each-ref", "--format=%(symref)", f"refs/remotes/{each}/HEAD") for each in remotes)
    told = [head.removeprefix(f"refs/remotes/{remote}/") for remote, head in zip(remotes, heads)]
    configured = git_text(folder, "config", "init.defaultBranch", may_find_nothing=True)
    for name in filter(None, [*told, configured, *USUAL_DEFAULTS]):
        local = name if hash_of(folder, f"refs/heads/{name}") else None
        remote = next((f"{each}/{name}" for each in remotes if hash_of(folder, f"refs/remotes/{each}/{name}")), None)
        if local or remote:
            return local, remote
    return None, None


def _shallow_advice(folder: Path) -> str:
    if git_text(folder, "rev-parse", "--is-shallow-repository") != "true":
        return ""
    return (
        "; this clone is shallow, so it lacks older commits and perhaps other branches: "
        "run git fetch --unshallow or, in GitHub Actions, check out with fetch-depth: 0"
    )


def history_faults(catalog: Contents, ref: str) -> list[Fault] | None:
    """The ids of a git commit that have gone or now name another chart. None if the catalog is newer than it."""
    commit = Commit(catalog.folder, ref)
    if own := commit.own_catalog():
        earlier = [own]
    else:
        # This may be a catalog that has moved: one with the same prefix, or one whose own folder has gone.
        root = catalog.folder.joinpath(*[".."] * len(commit.here.parts))
        others = {place: commit.catalog_at(place) for place in commit.catalog_places}
        earlier = [
            other
            for place, other in others.items()
            if other.settings.prefix == catalog.settings.prefix or not (root / place / SETTINGS).exists()
        ]
    faults = []
    for chart_id, fingerprint in (item for other in earlier for item in other.fingerprints.items()):
        if chart_id not in catalog.stored:
            faults.append(Fault(chart_id, f"it was in the catalog at {ref}, and has gone"))
        elif ids.fingerprint(catalog.stored[chart_id].chart) != fingerprint:
            faults.append(Fault(chart_id, f"it named another chart at {ref}"))
    return faults if earlier else None


def git_text(folder: Path, *arguments: str, may_find_nothing: bool = False) -> str:
    return _git(folder, *arguments, may_find_nothing=may_find_nothing).decode(errors="surrogateescape").strip()


def _git(folder: Path, *arguments: str, may_find_nothing: bool = False) -> bytes:
    """git exits with 1 when it finds nothing, and with more for an error."""
    try:
        environment = {name: value for name, value in os.environ.items() if name not in _repository_variables()}
        done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, env=environment, check=False)
    except OSError as error:
        raise CatalogError(f"comparing with a commit needs git: {error.strerror}") from error
    if done.returncode and not (may_find_nothing and done.returncode == 1):
        said = done.stderr.decode(errors="replace").strip()
        raise CatalogError(f"git cannot {arguments[0]} {arguments[-1].removesuffix('^{commit}')} in {folder}: {said}")
    return done.stdout


@cache
def _repository_variables() -> frozenset[str]:
    """git sets these for a hook in a linked worktree, and with them `-C` loses the folder's place. Settings stay."""
    names = subprocess.run(["git", "rev-parse", "--local-env-vars"], capture_output=True, text=True, check=False).stdout
    return frozenset(name for name in names.split() if not name.startswith("GIT_CONFIG"))
