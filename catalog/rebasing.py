"""`rebase`: finding the two sides in git, and writing what joining them gives."""

from catalog import ids, store
from catalog.changes import migrate
from catalog.conflicts import edited_lines
from catalog.contents import Contents, Folder
from catalog.history import Commit, default_branch, git_text, hash_of
from catalog.merging import Rebased, Side, merge, side_of
from catalog.store import CatalogError
from chartkit.errors import quote


def rebase(folder: Folder, ref: str) -> Rebased:
    """Make the catalog that of the git commit `ref`, followed by this branch's new charts under free ids.

    Both sides' tags, titles, dates and retirements are kept. It also works in the middle of a conflicted `git merge`,
    and keeps the edits made there. It refuses to move an id of the repository's default branch.
    """
    folder = Contents.of(folder).folder  # A folder that is no catalog gets its own error, and no lock file.
    commit = Commit(folder, ref)
    with store.locked(folder):
        here = Contents.of(folder)
        theirs, ours, branch = _sides(here, commit)
        base = side_of(commit.fork_from(branch).own_catalog())
        joined, rebased = merge(here.settings.prefix, base, theirs, ours)
        _protect_default_branch(commit, here, ours, joined)
        charts = joined.charts.values()
        lines = "".join(f"{store.chart_line(line)}\n" for _, line in charts).encode()
        fingerprints = "".join(f"{ids.fingerprint_line(line['id'], chart)}\n" for chart, line in charts).encode()
        Contents(folder, store.Files(here.files.settings, lines, fingerprints)).require_sound()
        if joined.is_calendar:
            migrate(folder, here.files, [] if here.faults else here.stored.values())
        store.rewrite(folder, lines, fingerprints)
    return rebased


def _sides(here: Contents, commit: Commit) -> tuple[Side, Side, str]:
    """Their catalog, ours, and our commit. In a merge, ours is whichever side `commit` is not."""
    folder, theirs = here.folder, commit.own_catalog()
    if not theirs or theirs.settings.prefix != here.settings.prefix:
        raise CatalogError(f"{commit.ref} has no catalog with the prefix {quote(here.settings.prefix)} in {folder}")
    theirs.require_sound()
    heads = ["HEAD", "MERGE_HEAD"] if hash_of(folder, "MERGE_HEAD") else ["HEAD"]
    own = [head for head in heads if git_text(folder, "rev-list", "-1", head, f"^{commit.hash}")]
    if len(own) > 1:
        raise CatalogError(f"a merge is under way, and {commit.ref} is neither of its two sides; name one of them")
    branch = own[0] if own else "HEAD"
    if here.faults and len(heads) > 1 and (ours := Commit(folder, branch).own_catalog()):
        our_lines, their_lines = edited_lines(here, ours.require_sound(), theirs, are_ours_first=branch == "HEAD")
        return side_of(theirs, their_lines), side_of(ours, our_lines), branch
    if here.has_conflicts:
        raise CatalogError(
            f"{folder} has conflict markers, but no git merge is under way; go back to before the conflict, "
            f"run git merge {commit.ref}, and then this command again"
        )
    return side_of(theirs), side_of(here.require_sound()), branch


def _protect_default_branch(commit: Commit, here: Contents, ours: Side, joined: Side) -> None:
    """Players know its ids."""
    local, remote = default_branch(here.folder)
    # What has not been pushed yet gives way to what has.
    names = [remote] if remote and hash_of(here.folder, remote) == commit.hash else [remote, local]
    new_ids = {key: line["id"] for key, (_, line) in joined.charts.items()}
    moved = {line["id"]: chart for key, (chart, line) in ours.charts.items() if new_ids[key] != line["id"]}
    for name in filter(None, names):
        known = Commit(here.folder, name).own_catalog()
        for chart_id, chart in moved.items():
            if known and known.fingerprints.get(chart_id) == ids.fingerprint(chart):
                raise CatalogError(
                    f"{chart_id} would get another id, but it is on {name}, the default branch, whose ids must stay; "
                    f"in the merge of the two, or on the other branch, run: "
                    f"gempin catalog rebase {name} --catalog {here.folder}"
                )
