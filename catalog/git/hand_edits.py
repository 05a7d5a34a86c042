"""The edits that someone has made to `charts.jsonl` in a conflicted git merge."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from catalog import ids
from catalog.contents import Contents, Line
from catalog.store import CHARTS, CONFLICT_MARKER, CatalogError, lines_of
from chartkit.games import chart_from_dict
from chartkit.puzzle import Puzzle

HandEdits = dict[str, Line]
"""By a chart's code: the keys that were changed by hand, with None for one that was taken away."""

MARKERS = tuple(sign * 7 for sign in "<|=>")
LABELS = ("title", "author", "tags")


def edits_in_merge(here: Contents, sides: Sequence[Contents], base: Contents | None) -> HandEdits:
    """`sides` are the committed catalogs, HEAD's first. Raises CatalogError at an edit that cannot be kept."""
    if is_one_side(here, sides):
        return {}
    found = [(where, *_read(text, where, sides), side) for where, text, side in _lines(here)]
    _refuse_removals(here, sides, {chart.code for _, chart, *_ in found})
    copies = Counter(chart.code for _, chart, *_ in found)
    has_markers = CONFLICT_MARKER.search(here.on_disk.charts or b"") is not None
    edits: HandEdits = {}
    for where, chart, line, side in found:
        committed = [own for each in sides if (own := _line_of(each, chart))]
        if copies[chart.code] > 1 and line in committed:
            continue
        if side is not None and (own := _line_of(sides[side], chart)):
            committed = [own]
        old = (base and _line_of(base, chart)) or {}
        for key in {*line, *(key for each in committed for key in each)}:
            value, values = line.get(key), [each.get(key) for each in committed]
            changes = [each for each in values if each != old.get(key)] or values
            # With the markers gone, an old value may only mean that one side's lines were taken.
            is_taken = value in values and value == old.get(key) and not has_markers and key not in LABELS
            if is_taken or all(each == value for each in changes) or (key == "replaced_by" and value in values):
                continue
            if key == "replaced_by":
                raise CatalogError(f'{where} has another "replaced_by"; undo that edit, and use catalog replace')
            if edits.setdefault(chart.code, {}).setdefault(key, value) != value:
                raise CatalogError(f'{where} gives {chart.id} a second new "{key}"; make the two agree')
    return edits


def is_one_side(here: Contents, sides: Sequence[Contents]) -> bool:
    """Taking one side's whole file is no edit of the other side's charts."""
    return lines_of(here.on_disk.charts) in [lines_of(side.on_disk.charts) for side in sides]


def _lines(here: Contents) -> Iterator[tuple[str, str, int | None]]:
    """Each with its place and, inside a conflict, its side. The common ancestor's lines are left out."""
    marker = MARKERS[-1]
    for number, text in lines_of(here.on_disk.charts).items():
        if text.startswith(MARKERS):
            marker = text[:7]
        elif marker != MARKERS[1]:
            yield f"line {number} of {here.folder / CHARTS}", text, {MARKERS[0]: 0, MARKERS[2]: 1}.get(marker)


def _read(text: str, where: str, sides: Sequence[Contents]) -> tuple[Puzzle, Line]:
    try:
        line = json.loads(text)
        chart = chart_from_dict(line)
    except (ValueError, RecursionError) as error:
        raise CatalogError(f"{where} is no chart: {error}; mend it, and run this again") from error
    if not any(_line_of(side, chart) for side in sides):
        advice = "undo that edit, or move the line to another file and add it afterwards"
        raise CatalogError(f"{where} has a chart that neither branch has under that id; {advice}")
    return chart, line


def _line_of(catalog: Contents, chart: Puzzle) -> Line | None:
    entry = catalog.stored.get(chart.id or "")
    return catalog.lines[entry.id] if entry and entry.chart == chart else None


def _refuse_removals(here: Contents, sides: Sequence[Contents], kept_codes: set[str]) -> None:
    for entry in (entry for side in sides for entry in side.stored.values() if entry.chart.code not in kept_codes):
        if ids.fingerprint(entry.chart).encode() not in (here.on_disk.fingerprints or b""):
            raise CatalogError(
                f"{entry.id} of one branch was taken out during the merge, but a rebase keeps every chart; "
                f"put its line back in {CHARTS}, and retire it afterwards"
            )
