"""Reading a `charts.jsonl` that git has left with conflict markers, and that someone may have edited since."""

import json
from collections.abc import Iterator

from catalog.contents import Contents, Line
from catalog.store import CHARTS, CatalogError, lines_of
from chartkit.games import chart_from_dict

FIRST, SECOND = 0, 1
BELONGS_TO = {"<" * 7: (FIRST,), "|" * 7: (), "=" * 7: (SECOND,), ">" * 7: (FIRST, SECOND)}
"""The sides of the lines that follow each marker. Those after the second kind are the common ancestor's."""


def edited_lines(
    here: Contents, ours: Contents, theirs: Contents, are_ours_first: bool
) -> tuple[dict[str, Line], dict[str, Line]]:
    """Our lines and theirs by id, as they now stand in the file. Raises CatalogError at one that would be lost."""
    catalogs = (ours, theirs) if are_ours_first else (theirs, ours)
    found: tuple[dict[str, Line], dict[str, Line]] = ({}, {})
    # Taking one side's whole file is no edit of the other side's charts.
    if here.files.charts in (ours.files.charts, theirs.files.charts):
        return found
    for number, text, sides in _lines(here.files.charts):
        where = f"line {number} of {here.folder / CHARTS}"
        line, owners = _read(text, where, catalogs)
        for side in [each for each in owners if each in sides] or owners:
            own = _with_own_pointer(line, catalogs[side], catalogs[1 - side])
            if found[side].setdefault(line["id"], own) != own:
                raise CatalogError(f"{where} is a second line for {line['id']}; keep one of the two")
    return found if are_ours_first else (found[SECOND], found[FIRST])


def _lines(content: bytes | None) -> Iterator[tuple[int, str, tuple[int, ...]]]:
    """Each with its number and its sides."""
    sides: tuple[int, ...] = (FIRST, SECOND)
    for number, text in lines_of(content).items():
        sides = BELONGS_TO.get(text[:7], sides)
        if sides and text[:7] not in BELONGS_TO:
            yield number, text, sides


def _read(text: str, where: str, catalogs: tuple[Contents, Contents]) -> tuple[Line, list[int]]:
    """The line, and the sides that have its chart under its id."""
    try:
        line = json.loads(text)
        chart = chart_from_dict(line)
    except (ValueError, RecursionError) as error:
        raise CatalogError(f"{where} is no chart: {error}; mend it, and run this again") from error
    entries = [catalog.stored.get(chart.id or "") for catalog in catalogs]
    if owners := [side for side, entry in enumerate(entries) if entry and entry.chart == chart]:
        return line, owners
    advice = "undo that edit, or move the line to another file and add it afterwards"
    raise CatalogError(f"{where} has a chart that neither branch has under that id; {advice}")


def _with_own_pointer(line: Line, own: Contents, other: Contents) -> Line:
    """A `replaced_by` that came from the other side may name another chart on this one."""
    pointer = line.get("replaced_by")
    if pointer and pointer == other.lines.get(line["id"], {}).get("replaced_by"):
        return line | {"replaced_by": own.lines[line["id"]].get("replaced_by")}
    return line
