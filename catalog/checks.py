"""Checking a catalog from nothing: each chart's proof and grade, and the rules that bind them together."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from catalog import ids
from catalog.contents import Contents, Entry, Fault, Folder
from catalog.reader import BUNDLED
from catalog.registry import kit_of
from catalog.solving import grade_of
from catalog.store import PINS, SETTINGS, CatalogError, current
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.errors import OutOfBudgetError
from chartkit.puzzle import Puzzle
from proofs import verdict
from proofs.verdict import DEFAULT_TIMEOUT, Result


@dataclass(frozen=True)
class Examination:
    """All that a catalog asks about one chart. The grade and the seam rule are known only if it is unique."""

    result: Result
    grade: Grade | None = None
    seam_fault: str | None = None

    def faults(self, entry: Entry, seam_rule: bool) -> list[Fault]:
        found = []
        if self.grade not in (None, entry.grade):
            found.append(Fault(entry.id, f"it is {self.grade}, not {entry.grade}"))
        if seam_rule and self.seam_fault:
            found.append(Fault(entry.id, f"the seam rule does not matter: {self.seam_fault}"))
        return found


def examine(chart: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT, certificate: bool = False) -> Examination:
    budget = Budget(seconds=timeout)
    result = verdict.verify(chart, timeout=timeout, certificate=certificate)
    if not result:
        return Examination(result)
    seam_rule_fault = kit_of(chart).seam_rule_fault
    try:
        fault = seam_rule_fault(chart, result.solutions[0], budget) if seam_rule_fault else None
        return Examination(result, grade_of(chart, budget), fault)
    except OutOfBudgetError as error:
        return Examination(Result("undecided", reason=f"{error} in checking the grade and the seam rule"))


@dataclass(frozen=True)
class Report:
    """True only if the catalog has passed."""

    faults: tuple[Fault, ...]

    def __bool__(self) -> bool:
        return not self.faults


def verify(
    folder: Folder | None = None, *, against: str | None = None, timeout: float | None = DEFAULT_TIMEOUT
) -> Report:
    """Find all that is wrong with a catalog, with each chart proved from nothing."""
    catalog = Contents.of(BUNDLED if folder is None else folder)
    faults = [*catalog.faults, *twin_faults(catalog.stored.values())]
    if against is not None:
        faults += history_faults(catalog, against) or []
    for entry in catalog.stored.values():
        examination = examine(entry.chart, timeout=timeout)
        if not examination.result:
            faults.append(Fault(entry.id, f"it is {examination.result.verdict}"))
        faults += examination.faults(entry, catalog.seam_rule)
    return Report(tuple(faults))


def twin_faults(entries: Iterable[Entry]) -> list[Fault]:
    first: dict[str, str] = {}
    owners = ((entry.id, first.setdefault(entry.chart.twin_key, entry.id)) for entry in entries)
    return [Fault(each, f"it is a rotation, mirror image or copy of {twin}") for each, twin in owners if each != twin]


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

    folders = sorted(path.parent for path in paths if path.name == SETTINGS and path.with_name(PINS) in paths)
    if here in folders:
        earlier = [at_commit(here)]
    else:
        # This may be a catalog that has moved: one with the same prefix, or one whose own folder has gone.
        root = catalog.folder.joinpath(*[".."] * len(here.parts))
        others = {folder: at_commit(folder) for folder in folders}
        earlier = [o for at, o in others.items() if o.prefix == catalog.prefix or not (root / at / SETTINGS).exists()]
    faults = []
    for chart_id, pin in (item for other in earlier for item in other.pins.items()):
        if chart_id not in catalog.stored:
            faults.append(Fault(chart_id, f"it was in the catalog at {ref}, and has gone"))
        elif ids.pin_of(catalog.stored[chart_id].chart) != pin:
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
