"""Reading a catalog as it was at a git commit, and comparing it with that."""

import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from catalog.comparison import Change, compare
from catalog.contents import Contents, Folder, Line
from catalog.store import CHARTS, FINGERPRINTS, SETTINGS, BrokenCatalogError, CatalogError, current, folder_named
from chartkit.errors import quote
from chartkit.installation import HOME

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

    def earlier_versions(self, catalog: Contents) -> list[Contents]:
        """The catalog as it was. If it has moved, that is each with the same prefix, or whose folder has gone."""
        if own := self.own_catalog():
            return [own]
        root = self._folder.joinpath(*[".."] * len(self.here.parts))
        others = {place: self.catalog_at(place) for place in self.catalog_places}
        return [
            other
            for place, other in others.items()
            if other.settings.prefix == catalog.settings.prefix or not (root / place / SETTINGS).exists()
        ]

    def fork_from(self, other: str) -> "Commit":
        """The last commit that the two have in common."""
        if base := git_text(self._folder, "merge-base", other, self.hash, may_find_nothing=True):
            return Commit(self._folder, base)
        raise CatalogError(f"{self.ref} and this branch have no commit in common{_shallow_advice(self._folder)}")

    def parting(self) -> "Commit":
        """Where this checkout parted from the commit, so that what came later there is not taken to have gone here.

        It is the commit itself if a shallow clone cannot tell, or if no branch leads to it, as after a force-push.
        """
        if git_text(self._folder, "for-each-ref", "--count=1", "--contains", self.hash):
            with suppress(CatalogError):
                return self.fork_from("HEAD")
        return self


def diff(folder: Folder | None, ref: str, *, force: bool = False) -> list[Change]:
    """What the catalog has changed since it parted from the git commit `ref`. `force` allows a withdrawal."""
    catalog = Contents.of(folder_to_compare(folder, ref))
    changes = changes_since(Commit(catalog.folder, ref).parting().earlier_versions(catalog), catalog, force)
    # An edited chart is named as such, but no other damage is.
    if {fault.id for fault in catalog.faults} - {change.id for change in changes if change.change == "rebound"}:
        catalog.require_sound()
    return changes


def changes_since(versions: Sequence[Contents], catalog: Contents, force: bool) -> list[Change]:
    entries = {chart_id: entry for each in versions for chart_id, entry in each.stored.items()}
    pins = {chart_id: pin for each in versions for chart_id, pin in each.fingerprints.items()}
    return compare(entries, catalog.stored, pins, force)


def lines_since_parting(folder: Path, lead: str, branch: str) -> dict[str, list[Line]]:
    """The lines that `lead` has written since `branch` first left it, by their codes, the newest first."""
    own = git_text(folder, "rev-list", "--first-parent", branch, f"^{lead}").split()
    options = "--patch", "-m", "--full-history", "--unified=0", "--text", "--no-color", "--no-textconv", "--format="
    found = defaultdict(list)
    for text in git_text(folder, "log", *options, lead, f"^{own[-1] if own else branch}", "--", CHARTS).split("\n"):
        with suppress(ValueError, LookupError, RecursionError):
            if text.startswith("+{") and (line := json.loads(text[1:])):
                found[str(line["code"])].append(line)
    return found


def folder_to_compare(folder: Folder | None, ref: str | None) -> Path:
    """With no folder it is the bundled catalog, but only in Gempin's own repository. Elsewhere, one was deleted."""
    if folder is None and ref and Path(git_text(Path(), "rev-parse", "--show-toplevel")) != HOME:
        if places := Commit(Path(), ref).catalog_places:
            raise BrokenCatalogError(f"{ref} has a catalog in {places[0]}, and it is not here; put it back, or name it")
        raise CatalogError(f"there is no catalog here or in {ref}; name one with `catalog`")
    return folder_named(folder)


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
