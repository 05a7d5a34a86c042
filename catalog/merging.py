"""Joining what two git branches have done to one catalog.

The same id may name different charts on the two sides, so lines are matched by their charts, turned or not.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from catalog import ids, store
from catalog.contents import Contents, Folder
from catalog.history import Commit, git_text
from catalog.store import CatalogError
from chartkit.errors import quote
from chartkit.puzzle import Puzzle

Line = dict[str, Any]
"""A line of `charts.jsonl`."""


class Moved(NamedTuple):
    """A chart of this branch that now has another id."""

    was: str
    id: str
    dropped: bool = False
    """True if the other branch had added it too, so that only that copy is left."""


@dataclass(frozen=True)
class Rebased:
    """What `rebase` did."""

    moved: tuple[Moved, ...]
    notes: tuple[str, ...]
    """One for each change of this branch that clashed with the other's, and gave way."""


class Stored(NamedTuple):
    chart: Puzzle
    line: Line


def rebase(folder: Folder, ref: str) -> Rebased:
    """Make the catalog that of the git commit `ref`, followed by this branch's new charts under free ids.

    Both sides' tags, titles and retirements are kept. It also works in the middle of a conflicted `git merge`.
    """
    folder = Path(folder)
    Contents.of(folder)  # A folder that is no catalog gets its own error, and no lock file.
    commit = Commit(folder, ref)
    with store.locked(folder):
        here = Contents.of(folder)
        ours, branch = _our_side(here, commit)
        theirs = commit.own_catalog()
        if not theirs or theirs.prefix != here.prefix:
            raise CatalogError(f"{ref} has no catalog with the prefix {quote(here.prefix)} in {folder}")
        base = Commit(folder, git_text(folder, "merge-base", branch, commit.hash)).own_catalog()
        charts, rebased = _merged(here.prefix, _by_twin_key(base), _by_twin_key(theirs), _by_twin_key(ours))
        lines = "".join(f"{store.chart_line(line)}\n" for _, line in charts).encode()
        fingerprints = "".join(f"{ids.fingerprint_line(line['id'], chart)}\n" for chart, line in charts).encode()
        Contents(folder, store.Files(here.files.settings, lines, fingerprints)).require_sound()
        store.rewrite(folder, lines, fingerprints)
    return rebased


def _our_side(here: Contents, theirs: Commit) -> tuple[Contents, str]:
    """This branch's catalog, and its commit. In a merge, that is whichever side `theirs` is not."""
    folder, sides = here.folder, ["HEAD"]
    with suppress(CatalogError):
        sides.append(Commit(folder, "MERGE_HEAD").hash)
    own = [side for side in sides if git_text(folder, "rev-list", "-1", side, f"^{theirs.hash}")]
    if len(own) > 1:
        raise CatalogError(f"a merge is under way, and {theirs.ref} is neither of its two sides; name one of them")
    branch = own[0] if own else "HEAD"
    if here.faults and len(sides) > 1 and (committed := Commit(folder, branch).own_catalog()):
        return committed, branch
    if here.has_conflicts:
        raise CatalogError(
            f"{folder} has conflict markers, but no git merge is under way; go back to before the conflict, "
            f"run git merge {theirs.ref}, and then this command again"
        )
    return here, branch


def _by_twin_key(catalog: Contents | None) -> dict[str, Stored]:
    found: dict[str, Stored] = {}
    if catalog is None:
        return found
    for line in catalog.lines():
        chart = catalog.stored[line["id"]].chart
        if (first := found.setdefault(chart.twin_key, Stored(chart, line))).line is not line:
            raise CatalogError(f"in {catalog.folder}, {line['id']} is a twin of {first.line['id']}; mend that first")
    return found


def _merged(
    prefix: str, base: dict[str, Stored], theirs: dict[str, Stored], ours: dict[str, Stored]
) -> tuple[list[Stored], Rebased]:
    new_ids = _new_ids(prefix, theirs, ours)
    merged, moved, notes = dict(theirs), [], []
    for key, (chart, line) in ours.items():
        chart_id, is_added_twice = new_ids[line["id"]], key in theirs and key not in base
        if chart_id != line["id"]:
            moved.append(Moved(line["id"], chart_id, is_added_twice))
        line = line | {name: new_ids[line[name]] for name in ("id", "replaced_by") if line.get(name)}
        if key in theirs:
            chart = theirs[key].chart
            line, lost = _merged_line(base[key].line if key in base else {}, theirs[key], line)
            notes += [
                f"{chart_id}: both branches set {name}; this one's {quote(value)} gave way" for name, value in lost
            ]
        merged[key] = Stored(chart, line)
    order = {line["id"]: place for place, (_, line) in enumerate(merged.values())}
    for _, line in merged.values():
        if line.get("replaced_by") and order[line["replaced_by"]] < order[line["id"]]:
            notes.append(f"{line['id']} stays retired, but cannot point back to {line.pop('replaced_by')}")
    return list(merged.values()), Rebased(tuple(moved), tuple(notes))


def _new_ids(prefix: str, theirs: dict[str, Stored], ours: dict[str, Stored]) -> dict[str, str]:
    """For each of our ids, the one that its chart has from now on."""
    numbering, new_ids = ids.Numbering(prefix), {}
    for _, line in theirs.values():
        numbering.take(line["id"])
    for key, (chart, line) in ours.items():
        if key in theirs:
            chart_id = theirs[key].line["id"]
        else:
            chart_id = line["id"] if numbering.is_free(line["id"]) else numbering.next_id(chart)
        numbering.take(chart_id)
        new_ids[line["id"]] = chart_id
    return new_ids


def _merged_line(base: Line, theirs: Stored, ours: Line) -> tuple[Line, list[tuple[str, object]]]:
    """Their line with our changes to it, and those of our changes that clash with theirs."""
    line, lost = dict(theirs.line), []
    of_the_chart = {"id", "code", "grade", *theirs.chart.mirrored().to_dict()}
    for name in dict.fromkeys([*ours, *base]):
        old, their, our = (side.get(name) for side in (base, theirs.line, ours))
        if name in of_the_chart or our in (old, their):
            continue
        if their == old:
            line[name] = our
        elif name == "tags" and all(isinstance(tags or [], list) for tags in (old, their, our)):
            line[name] = _merged_tags(old or [], their or [], our or [])
        else:
            lost.append((name, our))
    # One side may have restored a retired chart that the other has replaced.
    if line.get("replaced_by"):
        line["retired"] = True
    return {name: value for name, value in line.items() if value is not None}, lost


def _merged_tags(old: list[str], theirs: list[str], ours: list[str]) -> list[str]:
    """Without those that either side has taken away, and with those that either has added."""
    kept = [tag for tag in theirs if tag in ours or tag not in old]
    return kept + [tag for tag in ours if tag not in old and tag not in theirs]
