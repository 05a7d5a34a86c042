"""Checking a catalog from nothing: each chart's proof and grade, and the rules that bind them together."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from catalog.assessment import Assessment, assess
from catalog.contents import Contents, Fault, Folder
from catalog.entry import Entry
from catalog.finding import folder_named
from catalog.history import history_faults
from proofs.verdict import DEFAULT_TIMEOUT


@dataclass(frozen=True)
class Report:
    """What `verify` found. It is true only if the catalog has passed."""

    faults: tuple[Fault, ...]
    notes: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """What is no fault but should be known, such as that there was no earlier catalog to compare with."""

    def __bool__(self) -> bool:
        return not self.faults


class Audit:
    """One check of a catalog. The caller assesses each entry, wherever it likes, and hands the result in."""

    def __init__(self, folder: Folder | None, against: str | None) -> None:
        self.contents = Contents.of(folder_named(folder))
        self.entries = self.contents.stored
        self.faults = [*self.contents.faults, *_twin_faults(self.entries.values())]
        """The catalog's broken rules. A chart that is not unique has its verdict to say so."""
        self.faults += [Fault(each, 'its "tags" must be a list of text') for each in self.contents.unread_tags]
        self.notes: list[str] = []
        self._not_unique: list[Fault] = []
        if against is not None:
            if (changed := history_faults(self.contents, against)) is None:
                self.notes.append(f"{against} holds no catalog with this prefix, so all its ids are new")
            self.faults += changed or []

    def hand_in(self, entry: Entry, found: Assessment) -> None:
        if not found.result:
            self._not_unique.append(Fault(entry.id, f"it is {found.result.verdict}"))
        if found.grade not in (None, entry.grade):
            self.faults.append(Fault(entry.id, f"it is {found.grade}, not {entry.grade}"))
        if self.contents.settings.seam_rule and found.seam_fault:
            self.faults.append(Fault(entry.id, f"the seam rule does not matter: {found.seam_fault}"))

    def report(self) -> Report:
        return Report((*self.faults, *self._not_unique), tuple(self.notes))


def verify(
    folder: Folder | None = None, *, against: str | None = None, timeout: float | None = DEFAULT_TIMEOUT
) -> Report:
    """Find all that is wrong with the catalog in a folder, or the bundled one, with each chart proved from nothing.

    `against` names a git commit whose ids must still name the same charts. `timeout` is in seconds, for each chart.
    """
    audit = Audit(folder, against)
    for entry in audit.entries.values():
        audit.hand_in(entry, assess(entry.chart, timeout=timeout))
    return audit.report()


def _twin_faults(entries: Iterable[Entry]) -> list[Fault]:
    first: dict[str, str] = {}
    owners = ((entry.id, first.setdefault(entry.chart.twin_key, entry.id)) for entry in entries)
    return [Fault(each, f"it is a rotation, mirror image or copy of {twin}") for each, twin in owners if each != twin]
