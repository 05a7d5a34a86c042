"""Writing a catalog. Fingerprints only grow, and an id is reported only once it is safely on disk."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from catalog import ids, store
from catalog.contents import FORMAT, Contents, Entry, Folder
from catalog.examining import Examination, examine
from catalog.reader import Catalog
from catalog.store import CatalogError
from chartkit.errors import quote
from chartkit.puzzle import Puzzle
from proofs.verdict import DEFAULT_TIMEOUT, Verdict


@dataclass(frozen=True)
class Addition:
    """What became of one chart: it has either an `id` or a `refusal`."""

    chart: Puzzle
    verdict: Verdict
    id: str | None = None
    grade: str | None = None
    refusal: str | None = None

    def __bool__(self) -> bool:
        return self.id is not None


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
        if files.settings is not None or files.charts or files.fingerprints:
            raise CatalogError(f"{folder} already holds a catalog, or a file with the name of one of its parts")
        for name in (store.CHARTS, store.FINGERPRINTS):
            store.replace_file(folder, name, "")
        if not (folder / ".gitignore").exists():
            store.replace_file(folder, ".gitignore", f"{store.LOCK}\n")
        # The settings come last: until they are there, the folder is no catalog and `init` can run again.
        settings = f'format = {FORMAT}\nprefix = "{prefix}"\nseam_rule = {json.dumps(seam_rule)}\n'
        store.replace_file(folder, store.SETTINGS, settings)
    return Catalog(folder)


def add(folder: Folder, charts: Iterable[Puzzle], *, timeout: float | None = DEFAULT_TIMEOUT) -> list[Addition]:
    """Prove and grade the charts, and give the next free id to each that the catalog's rules allow."""
    Contents.of(folder).require_sound()
    # Proving comes before the lock, so that other writers do not wait for it.
    examined = [(chart, examine(chart, timeout=timeout)) for chart in charts]
    with store.locked(Path(folder)):
        catalog = Contents.of(folder).require_sound()
        twins = {entry.chart.twin_key: entry.id for entry in catalog.stored.values()}
        used = list(catalog.fingerprints)
        entries = []
        additions = []
        for chart, examination in examined:
            verdict, twin_key = examination.result.verdict, chart.twin_key
            refusal = _refusal(examination, twins.get(twin_key), catalog.seam_rule)
            if refusal or not examination.grade:
                additions.append(Addition(chart, verdict, refusal=refusal))
                continue
            chart_id = twins[twin_key] = ids.next_id(catalog.prefix, chart, used)
            used.append(chart_id)
            entries.append(Entry(chart_id, replace(chart, id=chart_id), examination.grade))
            additions.append(Addition(entries[-1].chart, verdict, chart_id, examination.grade))
        if entries:
            _append(catalog, entries)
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
        catalog = Contents.of(folder).require_sound()
        lines = [line.removeprefix("\ufeff") for line in (catalog.files.charts or b"").decode().split("\n")]
        at = next(at for at, line in enumerate(lines) if line.strip() and json.loads(line)["id"] == chart_id)
        lines[at] = _line(json.loads(lines[at]) | {"retired": True})
        store.replace_file(catalog.folder, store.CHARTS, "\n".join(lines))


def _append(catalog: Contents, entries: Sequence[Entry]) -> None:
    charts = "".join(f"{_line(entry.to_dict())}\n" for entry in entries)
    fingerprints = "".join(f"{ids.fingerprint(entry.chart)}  {entry.id}\n" for entry in entries)
    store.append(catalog.folder, catalog.files, charts, fingerprints)


def _line(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
