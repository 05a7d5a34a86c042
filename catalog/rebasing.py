"""`rebase`: finding the two sides in git, and writing what joining them gives."""

from collections.abc import Iterator
from dataclasses import replace

from catalog import ids, store
from catalog.changes import migrate
from catalog.conflicts import edits_in_merge, is_one_side
from catalog.contents import Contents, Folder
from catalog.days import Timetable
from catalog.history import Commit, default_branch, git_text, hash_of
from catalog.merging import Rebased, Side, merge, side_of
from catalog.settings import as_calendar
from catalog.store import CatalogError
from chartkit.errors import quote
from chartkit.words import short_listing


def rebase(folder: Folder, ref: str) -> Rebased:
    """Make the catalog that of the git commit `ref`, followed by this branch's new charts under free ids.

    Both sides' tags, titles, dates and retirements are kept. It also works in the middle of a conflicted `git merge`,
    and keeps the edits made there. It refuses to move an id of the repository's default branch.
    """
    folder = Contents.of(folder).folder  # A folder that is no catalog gets its own error, and no lock file.
    commit = Commit(folder, ref)
    with store.locked(folder):
        here = Contents.of(folder)
        base, theirs, ours = _sides(here, commit)
        joined, rebased = merge(here.settings.prefix, base, theirs, ours)
        _protect_default_branch(commit, here, ours, joined)
        charts = joined.charts.values()
        lines = "".join(f"{store.chart_line(line)}\n" for _, line in charts).encode()
        fingerprints = "".join(f"{ids.fingerprint_line(line['id'], chart)}\n" for chart, line in charts).encode()
        settings = as_calendar(here.files.settings or b"") if joined.is_calendar else here.files.settings
        result = Contents(folder, store.Files(settings, lines, fingerprints)).require_sound()
        if joined.is_calendar:
            migrate(folder, here.files, [] if here.faults else here.stored.values())
        store.rewrite(folder, lines, fingerprints)
    return replace(rebased, notes=(*rebased.notes, *_surprises(commit, result)))


def _sides(here: Contents, commit: Commit) -> tuple[Side, Side, Side]:
    """The common ancestor's catalog, theirs and ours. In a merge, ours is whichever side `commit` is not."""
    folder, theirs = here.folder, commit.own_catalog()
    if not theirs or theirs.settings.prefix != here.settings.prefix:
        raise CatalogError(f"{commit.ref} has no catalog with the prefix {quote(here.settings.prefix)} in {folder}")
    theirs.require_sound()
    heads = ["HEAD", "MERGE_HEAD"] if hash_of(folder, "MERGE_HEAD") else ["HEAD"]
    own = [head for head in heads if git_text(folder, "rev-list", "-1", head, f"^{commit.hash}")]
    if len(own) > 1:
        raise CatalogError(f"a merge is under way, and {commit.ref} is neither of its two sides; name one of them")
    branch = own[0] if own else "HEAD"
    base = commit.fork_from(branch).own_catalog()
    if len(heads) > 1 and (ours := Commit(folder, branch).own_catalog()):
        sides = (ours, theirs) if branch == "HEAD" else (theirs, ours)
        if here.faults or is_one_side(here, sides):
            edits = edits_in_merge(here, sides, base)
            return side_of(base), side_of(theirs, edits), side_of(ours.require_sound(), edits)
    if here.has_conflicts:
        raise CatalogError(
            f"{folder} has conflict markers, but no git merge is under way; go back to before the conflict, "
            f"run git merge {commit.ref}, and then this command again"
        )
    return side_of(base), side_of(theirs), side_of(here.require_sound())


def _surprises(commit: Commit, result: Contents) -> Iterator[str]:
    theirs = commit.own_catalog()
    known = set(Timetable(theirs.stored.values() if theirs else ()).clashes())
    yield from (clash for clash in Timetable(result.stored.values()).clashes() if clash not in known)
    if theirs and theirs.is_calendar:
        gone = [each.id for each in theirs.stored.values() if each.state == "out" != result.stored[each.id].state]
        if gone:
            yield f"out on {commit.ref}, but now held or put off by this branch: {short_listing(gone, 5)}"


def _protect_default_branch(commit: Commit, here: Contents, ours: Side, joined: Side) -> None:
    """Players know its ids."""
    local, remote = default_branch(here.folder)
    # What has not been pushed yet gives way to what has.
    names = [remote] if remote and hash_of(here.folder, remote) == commit.hash else [remote, local]
    kept = {(line["id"], chart) for chart, line in joined.charts.values()}
    moved = {line["id"]: chart for chart, line in ours.charts.values() if (line["id"], chart) not in kept}
    for name in filter(None, names):
        known = Commit(here.folder, name).own_catalog()
        for chart_id, chart in moved.items():
            if known and known.fingerprints.get(chart_id) == ids.fingerprint(chart):
                raise CatalogError(
                    f"{chart_id} would lose its chart, but it is on {name}, the default branch, whose ids must stay; "
                    f"in the merge of the two, or on the other branch, run: "
                    f"gempin catalog rebase {name} --catalog {here.folder}"
                )
