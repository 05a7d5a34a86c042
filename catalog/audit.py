"""Checking a catalog from nothing: each chart's proof and grade, and the rules that bind them together."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from catalog.assessment import assess
from catalog.contents import Contents, Fault, Folder
from catalog.date_range import MOST_DAYS
from catalog.days import Timetable
from catalog.entry import Entry
from catalog.finding import folder_named
from catalog.history import history_faults
from chartkit.errors import RequestError, quote
from chartkit.grid import is_integer
from chartkit.puzzle import Puzzle
from proofs.verdict import DEFAULT_TIMEOUT, Result

R = TypeVar("R")


@dataclass(frozen=True)
class Report:
    """What `verify` found. It is true only if the catalog has passed."""

    faults: tuple[Fault, ...]
    notes: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """What is no fault but should be known, such as that there was no earlier catalog to compare with."""

    def __bool__(self) -> bool:
        return not self.faults


def verify(
    folder: Folder | None = None,
    *,
    against: str | None = None,
    ahead: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    certificates: bool = False,
    on_entry: Callable[[Entry, Result, list[Fault], float], object] | None = None,
    mapper: Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]] = map,
) -> Report:
    """Find all that is wrong with the catalog in a folder, or the bundled one, with each chart proved from nothing.

    `against` names a git commit whose ids must still name the same charts. `timeout` is in seconds, for each chart.
    With `ahead`, it is also a fault if the calendar has a gap in that many days from today, or ends within them.
    `on_entry` is given each entry with its proof, the rules that it breaks and its seconds. With `certificates`, each
    proof has one. `mapper` may be a pool's `map`.
    """
    if ahead is not None and not (is_integer(ahead) and 0 <= ahead <= MOST_DAYS):
        raise RequestError(f"`ahead`: it must be a number of days from 0 to {MOST_DAYS:,}, not {quote(ahead)}")
    contents = Contents.of(folder_named(folder))
    if contents.has_conflicts:
        return Report(tuple(contents.faults[:1]))
    entries = contents.stored.values()
    changed = [] if against is None else history_faults(contents, against)
    notes = (f"{against} holds no catalog with this prefix, so all its ids are new",) if changed is None else ()
    faults, not_unique = [*contents.faults, *_twin_faults(entries), *(changed or ())], []
    if ahead is not None:
        faults += [Fault(None, text) for text in Timetable(entries).shortages(contents.today, ahead)]
    work = partial(timed, assess, timeout=timeout, certificate=certificates, seams=contents.settings.seam_rule)
    for entry, (found, seconds) in zip(entries, mapper(work, [entry.chart for entry in entries])):
        if not found.result:
            not_unique.append(Fault(entry.id, f"it is {found.result.verdict}"))
        if found.grade not in (None, entry.grade):
            faults.append(Fault(entry.id, f"it is {found.grade}, not {entry.grade}"))
        if found.seam_fault:
            faults.append(Fault(entry.id, f"the seam rule does not matter: {found.seam_fault}"))
        if on_entry:
            on_entry(entry, found.result, [fault for fault in faults if fault.id == entry.id], seconds)
    return Report((*faults, *not_unique), notes)


def timed(work: Callable[..., R], chart: Puzzle, **options: Any) -> tuple[R, float]:
    started = time.perf_counter()
    return work(chart, **options), time.perf_counter() - started


def _twin_faults(entries: Iterable[Entry]) -> list[Fault]:
    first: dict[str, str] = {}
    owners = ((entry.id, first.setdefault(entry.chart.twin_key, entry.id)) for entry in entries)
    return [Fault(each, f"it is a rotation, mirror image or copy of {twin}") for each, twin in owners if each != twin]
