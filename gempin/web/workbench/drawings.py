"""A drawing on its way between the page and Python. The page sends the text form, which the one reader reads."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from catalog.catalogs import Catalog
from catalog.ids import ID
from chartkit.errors import ChartError
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch
from gempin.files.item import Item
from gempin.files.reader import read_content, read_name

MOST_OFFERED = 200


def read_drawing(text: str, tags: Sequence[str] = ()) -> Puzzle | Sketch:
    """Raises ChartError unless the text holds exactly one. The tags come apart, since the text form has none."""
    found = drawings_in(read_content(text))
    if len(found) > 1:
        raise ChartError("there is more than one chart in it")
    return replace(found[0], tags=tags) if tags and isinstance(found[0], Puzzle) else found[0]


def read_pasted(text: str, catalog: Catalog | None) -> list[Puzzle | Sketch]:
    """A file's content, a code, a link or an id. It is never taken for the name of a file."""
    name = text.strip()
    return drawings_in(
        [read_name(name, [None] if catalog is None else [catalog, None])] if ID.fullmatch(name) else read_content(text)
    )


def drawings_in(items: Iterable[Item]) -> list[Puzzle | Sketch]:
    found: list[Puzzle | Sketch] = []
    for item in items:
        if not (drawing := item.chart or item.sketch):
            if item.source:
                raise ChartError(f"{item.place}: {item.error}", item.line)
            raise ChartError(f"line {item.line}: {item.error}" if (item.line or 0) > 1 else str(item.error), item.line)
        if len(found) == MOST_OFFERED:
            raise ChartError(f"that holds over {MOST_OFFERED} charts; give the code or the id of one")
        found.append(drawing)
    return found


def drawing_keys(drawing: Puzzle | Sketch) -> dict[str, Any]:
    sketch = as_sketch(drawing)
    open_parts = {"unfinished": sorted(sketch.unfinished), "fixed": [mark.to_dict() for mark in sketch.fixed]}
    return {"code": sketch.chart.code} | sketch.chart.labels | {"tags": sketch.chart.tags} | open_parts
