"""The changes to a catalog, for a terminal and as Markdown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from catalog.comparison import Change
from catalog.git import commits
from chartkit.words import plural
from gempin.ci.github import escaped
from gempin.options import or_bundled

MOST_LISTED = 30
"""Of one kind of change. A year's new charts would bury the rest."""


def folder_to_compare(folder: Path | None, ref: str | None) -> Path:
    if folder is None:
        or_bundled(None)  # It raises if the user has a catalog of their own.
    return commits.folder_to_compare(folder, ref)


def summary(changes: Sequence[Change]) -> str:
    counts = Counter(change.change for change in changes)
    return ", ".join(f"{count} {kind}" for kind, count in counts.most_common()) or "no change"


def markdown(changes: Sequence[Change], ref: str) -> Iterator[str]:
    """For a pull request. The faults come first."""
    yield f"### The catalog against {escaped(ref)}\n\n{summary(changes).capitalize()}."
    if faults := [change for change in changes if change.is_fault]:
        yield f"\n**{plural(len(faults), 'fault')} to mend before merging**\n"
        yield from _items(faults)
    for kind in dict.fromkeys(change.change for change in changes if not change.is_fault):
        yield f"\n**{kind.capitalize()}**\n"
        yield from _items([change for change in changes if change.change == kind and not change.is_fault])


def _items(changes: Sequence[Change]) -> Iterator[str]:
    for change in changes[:MOST_LISTED]:
        detail = "" if change.change == "retired" else f": {escaped(change.detail or change.text)}"
        yield f"- {escaped(change.id)}{detail}"
    if changes[MOST_LISTED:]:
        yield f"- and {len(changes) - MOST_LISTED} more"
