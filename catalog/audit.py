"""Checking a catalog from nothing: each chart's proof and grade, and the rules that bind them together."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from catalog.contents import PUT_BACK, Contents, Fault, Folder
from catalog.date_range import MOST_DAYS
from catalog.days import Timetable
from catalog.entry import Entry
from catalog.git.commits import Commit, changes_since, folder_to_compare, lines_since_parting
from catalog.study import Fact, proved
from chartkit.errors import RequestError, quote
from chartkit.grid import as_int, is_integer
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import GRADES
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
    force: bool = False,
    ahead: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    certificates: bool = False,
    on_entry: Callable[[Entry, Result, list[Fault], float], object] | None = None,
    mapper: Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]] = map,
) -> Report:
    """Find all that is wrong with the catalog in a folder, or the bundled one, with each chart proved from nothing.

    `against` names a git commit: each fault of `diff` is one here too, and so is an id that both have given out since.
    `force` allows a withdrawal, and `timeout` is in seconds, for each chart.
    With `ahead`, it is also a fault if the calendar has a gap in that many days from today, or ends within them.
    `on_entry` is given each entry with its proof, the rules that it breaks and its seconds. With `certificates`, each
    proof has one. `mapper` may be a pool's `map`.
    """
    if ahead is not None and not (is_integer(ahead := as_int(ahead)) and 0 <= ahead <= MOST_DAYS):
        raise RequestError(f"`ahead`: it must be a number of days from 0 to {MOST_DAYS:,}, not {quote(ahead)}")
    contents = Contents.of(folder_to_compare(folder, against))
    if not contents.is_readable:
        return Report(tuple(contents.faults))
    entries = contents.stored.values()
    changed, notes = _history_faults(contents, against, force) if against is not None else ({}, ())
    faults = list(contents.faults)

    def add(chart_id: str | None, text: str) -> None:
        if chart_id is None or chart_id not in contents.misread:
            faults.append(contents.fault(chart_id, text))

    sound = [entry for entry in entries if entry.id not in contents.misread]
    for chart_id, text in (*_twin_faults(sound), *changed.items()):
        add(chart_id, text)
    for text in Timetable(entries).shortages(contents.today, ahead) if ahead is not None else ():
        add(None, text)
    facts: tuple[Fact, ...] = ("grade", "seam_fault") if contents.settings.seam_rule else ("grade",)
    work = partial(timed, proved, facts=facts, timeout=timeout, certificate=certificates)
    for entry, (study, seconds) in zip(entries, mapper(work, [entry.chart for entry in entries])):
        if not study.proof:
            reason = f" ({study.proof.reason})" if study.proof.verdict in ("undecided", "disputed") else ""
            add(entry.id, f"it is {study.proof.verdict}{reason}; gempin inspect {entry.id} says more")
        elif study.grade != entry.grade and entry.grade in GRADES:
            add(entry.id, f'it is {study.grade}, not {entry.grade}; correct its "grade"')
        if study.proof and "seam_fault" in facts and study.seam_fault:
            add(entry.id, f"the seam rule does not matter: {study.seam_fault}; retire it, or replace it")
        if on_entry:
            on_entry(entry, study.proof, [fault for fault in faults if fault.id == entry.id], seconds)
    return Report(tuple(faults), notes)


def _history_faults(catalog: Contents, ref: str, force: bool) -> tuple[dict[str, str], tuple[str, ...]]:
    """With a note, if there was nothing to compare with."""
    tip = Commit(catalog.folder, ref)
    parted, latest = tip.parting().earlier_versions(catalog), tip.earlier_versions(catalog)
    rebase = f"gempin catalog rebase {ref}"
    advice = {
        "gone": PUT_BACK,
        "rebound": "put its chart back, and run gempin catalog replace to correct it",
        "withdrawn": f"if it was retired before its day, run {rebase}; if you mean it, give `force`",
    }
    changes = changes_since(parted, catalog, force)
    faults = {each.id: f"{each.text} (against {ref}); {advice[each.change]}" for each in changes if each.is_fault}
    # git merges such a date without a conflict, and the chart would come out on it.
    dated = [each for each in changes if each.change == "dated" and each.now and not force]
    past = lines_since_parting(catalog.folder, tip.hash, "HEAD") if dated else {}
    for each in dated:
        days = [line.get("release") for line in past.get(catalog.stored[each.id].chart.code, ())]
        if str(each.now) in days[1:] and str(each.now) != days[0]:
            faults[each.id] = f"{ref} has had the date {each.now} and taken it back; run {rebase}, or give `force`"
    for each in (each for each in changes_since(latest, catalog, force) if each.change == "rebound"):
        faults.setdefault(each.id, f"{ref} has given this id to another chart meanwhile; run {rebase}")
    notes = () if parted or latest else (f"{ref} holds no catalog with this prefix, so all its ids are new",)
    return faults, notes


def timed(work: Callable[..., R], chart: Puzzle, **options: Any) -> tuple[R, float]:
    started = time.perf_counter()
    return work(chart, **options), time.perf_counter() - started


def _twin_faults(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    first: dict[str, str] = {}
    owners = ((entry.id, first.setdefault(entry.chart.twin_key, entry.id)) for entry in entries)
    return [(each, f"it is a rotation, mirror image or copy of {twin}") for each, twin in owners if each != twin]
