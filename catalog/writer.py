"""Writing a catalog. Pins only grow, and an id is reported only once it is safely on disk."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from catalog import ids, store
from catalog.checks import Examination, examine
from catalog.reader import FORMAT, Catalog, Entry
from catalog.store import CatalogError
from chartkit.errors import quote
from chartkit.puzzle import Puzzle
from proofs.verdict import DEFAULT_TIMEOUT, Verdict

Folder = str | os.PathLike[str]


@dataclass(frozen=True)
class Addition:
    """What became of one chart: it has either an `id` or a `refusal`."""

    chart: Puzzle
    verdict: Verdict
    id: str | None = None
    grade: str | None = None
    refusal: str | None = None


def init(folder: Folder, prefix: str, *, seam_rule: bool = True) -> Catalog:
    """Start an empty catalog. `seam_rule=False` lets it hold Marker charts on which that rule does not matter."""
    if not ids.is_prefix(prefix):
        raise ValueError(
            f"{quote(prefix)} is no prefix: use up to 32 lower-case letters, digits and hyphens, "
            "and start with a letter but not with a game's name"
        )
    return create(Path(folder), prefix, seam_rule)


def create(folder: Path, prefix: str, seam_rule: bool) -> Catalog:
    """As `init`, but it also takes the bundled catalog's empty prefix."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CatalogError(f"cannot make the folder {folder}: {error.strerror}") from error
    with store.locked(folder):
        files = store.read_files(folder)
        if files.settings is not None or files.charts or files.pins:
            raise CatalogError(f"{folder} already holds a catalog, or a file with the name of one of its parts")
        store.replace_files(folder, "", "")
        if not (folder / ".gitignore").exists():
            store.write_durably(folder / ".gitignore", f"{store.LOCK}\n")
        # The settings come last: until they are there, the folder is no catalog and `init` can run again.
        staged = folder / f"{store.SETTINGS}.new"
        store.write_durably(staged, f'format = {FORMAT}\nprefix = "{prefix}"\nseam_rule = {json.dumps(seam_rule)}\n')
        os.replace(staged, folder / store.SETTINGS)
        store.sync_folder(folder)
    return Catalog(folder)


def add(folder: Folder, charts: Iterable[Puzzle], *, timeout: float | None = DEFAULT_TIMEOUT) -> list[Addition]:
    """Prove and grade the charts, and give the next free id to each that the catalog's rules allow."""
    Catalog(folder).require_sound()
    # Proving comes before the lock, so that other writers do not wait for it.
    examined = [(chart, examine(chart, timeout=timeout)) for chart in charts]
    with store.locked(Path(folder)):
        catalog = Catalog(folder)
        entries = catalog.entries(retired=True)
        twins = {entry.chart.twin_key: entry.id for entry in entries}
        pins = dict(catalog.pins)
        additions = []
        for chart, examination in examined:
            verdict, twin_key = examination.result.verdict, chart.twin_key
            refusal = _refusal(examination, twins.get(twin_key), catalog.seam_rule)
            if refusal or not examination.grade:
                additions.append(Addition(chart, verdict, refusal=refusal))
                continue
            chart_id = twins[twin_key] = ids.next_id(catalog.prefix, chart, pins)
            pins[chart_id] = ids.pin_of(chart)
            entries.append(Entry(chart_id, replace(chart, id=chart_id), examination.grade))
            additions.append(Addition(entries[-1].chart, verdict, chart_id, examination.grade))
        if len(pins) > len(catalog.pins):
            _write(catalog.folder, entries, pins)
    return additions


def _refusal(examination: Examination, twin: str | None, seam_rule: bool) -> str | None:
    result = examination.result
    if not result:
        return f"it is {result.verdict}" + (f": {result.reason}" if result.reason else "")
    if twin:
        return f"it is a rotation, mirror image or copy of {twin}"
    if seam_rule and examination.seam_fault:
        return f"the seam rule does not matter: {examination.seam_fault}"
    return None


def retire(folder: Folder, chart_id: str) -> None:
    """Take a chart off the list. Its id still loads, and is never given out again."""
    Catalog(folder).entry(chart_id)
    with store.locked(Path(folder)):
        catalog = Catalog(folder)
        entries = [replace(e, retired=True) if e.id == chart_id else e for e in catalog.entries(retired=True)]
        _write(catalog.folder, entries, catalog.pins)


def _write(folder: Path, entries: Sequence[Entry], pins: dict[str, str]) -> None:
    charts = "".join(json.dumps(entry.to_dict(), separators=(",", ":")) + "\n" for entry in entries)
    store.replace_files(folder, charts, "".join(f"{pin}  {chart_id}\n" for chart_id, pin in pins.items()))
