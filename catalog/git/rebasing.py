"""`rebase`: finding the two sides in git, and writing what joining them gives."""

from collections.abc import Iterator

from catalog import store
from catalog.comparison import compare
from catalog.contents import Contents, Folder
from catalog.days import Timetable
from catalog.git.commits import Commit, default_branch, git_text, hash_of, lines_since_parting
from catalog.git.hand_edits import HandEdits, edits_in_merge, is_one_side
from catalog.git.merging import Merge, Rebased, release_undated, renumber, side_of
from catalog.settings import as_calendar
from catalog.store import CatalogError
from chartkit.errors import quote


def rebase(folder: Folder, ref: str) -> Rebased:
    """Make the catalog that of the git commit `ref`, followed by this branch's new charts under free ids.

    Both sides' tags, titles, dates and retirements are kept, and in a clash or a doubt those of the default branch.
    It also works in the middle of a conflicted `git merge`, and keeps the edits made there. It refuses to move an id of
    the repository's default branch.
    """
    folder = Contents.of(folder).folder  # A folder that is no catalog gets its own error, and no lock file.
    commit = Commit(folder, ref)
    with store.locked(folder):
        here = Contents.of(folder)
        result, rebased = _joined(here, commit)
        store.write(folder, here.on_disk, result.files)
    return rebased


def _joined(here: Contents, commit: Commit) -> tuple[Contents, Rebased]:
    branch, (local, remote) = _own_branch(commit, here), default_branch(here.folder)
    forked = commit.fork_from(branch).own_catalog()
    their_catalog, our_catalog, edits = _catalogs(here, commit, branch, forked)
    base, theirs, ours = (
        side_of(forked, {}) if forked else {},
        side_of(their_catalog, edits),
        side_of(our_catalog, edits),
    )
    # What the default branch has not pushed yet gives way to what it has.
    is_remote = remote is not None and hash_of(here.folder, remote) == commit.hash
    we_lead = branch == "HEAD" and not is_remote and git_text(here.folder, "branch", "--show-current") == local
    lead, other, lead_catalog = (ours, theirs, our_catalog) if we_lead else (theirs, ours, their_catalog)
    has_dates = any(each.line.get("release", "")[:1].isdigit() for side in (ours, theirs) for each in side.values())
    if is_calendar := has_dates or their_catalog.is_calendar or our_catalog.is_calendar:
        for catalog, side in ((forked, base), (their_catalog, theirs), (our_catalog, ours)):
            if catalog and not catalog.is_calendar:
                release_undated(side, side if side is lead else base)
    moved = renumber(here.settings.prefix, theirs, ours, base)
    past = lines_since_parting(here.folder, *(("HEAD", commit.hash) if we_lead else (commit.hash, branch)))
    merge = Merge(base, lead, other, past, str(local) if we_lead else commit.ref)
    charts = merge.lines(theirs, here.today)
    settings = as_calendar(here.files.settings) if is_calendar else here.files.settings
    result = Contents(here.folder, store.with_charts(store.Files(settings, b"", b""), charts)).require_sound()
    for name in filter(None, [remote] if is_remote else [remote, local]):
        _protect_ids(Commit(here.folder, name), our_catalog, result)
    return result, Rebased(tuple(moved), (*merge.notes, *_surprises(lead_catalog, merge.lead_name, result)))


def _own_branch(commit: Commit, here: Contents) -> str:
    """In a merge, it is whichever side `commit` is not."""
    heads = ["HEAD", "MERGE_HEAD"] if hash_of(here.folder, "MERGE_HEAD") else ["HEAD"]
    own = [head for head in heads if git_text(here.folder, "rev-list", "-1", head, f"^{commit.hash}")]
    if len(own) > 1:
        raise CatalogError(f"a merge is under way, and {commit.ref} is neither of its two sides; name one of them")
    return own[0] if own else "HEAD"


def _catalogs(
    here: Contents, commit: Commit, branch: str, base: Contents | None
) -> tuple[Contents, Contents, HandEdits]:
    """Their catalog and ours, and what has been edited by hand in a conflicted merge of the two."""
    folder, theirs = here.folder, commit.own_catalog()
    if not theirs or theirs.settings.prefix != here.settings.prefix:
        raise CatalogError(f"{commit.ref} has no catalog with the prefix {quote(here.settings.prefix)} in {folder}")
    theirs.require_sound()
    if hash_of(folder, "MERGE_HEAD") and (ours := Commit(folder, branch).own_catalog()):
        sides = (ours, theirs) if branch == "HEAD" else (theirs, ours)
        if here.faults or is_one_side(here, sides):
            return theirs, ours.require_sound(), edits_in_merge(here, sides, base)
    if here.has_conflicts:
        raise CatalogError(
            f"{folder} has conflict markers, but no git merge is under way; go back to before the conflict, "
            f"run git merge {commit.ref}, and then this command again"
        )
    return theirs, here.require_sound(), {}


def _protect_ids(default: Commit, ours: Contents, result: Contents) -> None:
    """Players know the ids of the default branch. It is no fault of the rebase if this branch never had one."""
    known = default.own_catalog()
    for change in compare({}, result.stored, known.fingerprints) if known else ():
        if change.is_fault and known and ours.fingerprints.get(change.id) == known.fingerprints[change.id]:
            raise CatalogError(
                f"{change.id} would lose its chart, but it is on {default.ref}, the default branch, whose ids must "
                f"stay; in the merge of the two, or on the other branch, run: "
                f"gempin catalog rebase {default.ref} --catalog {result.folder}"
            )


def _surprises(lead: Contents, name: str, result: Contents) -> Iterator[str]:
    known = set(Timetable(lead.stored.values()).clashes())
    yield from (clash for clash in Timetable(result.stored.values()).clashes() if clash not in known)
    for change in compare(lead.stored, result.stored):
        if change.change == "withdrawn":
            yield f"{change.id} is out on {name}, but the other branch has held it or put it off"
