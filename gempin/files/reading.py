"""The reader for programs: it gives charts, and raises ChartError at the first bad one."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from catalog.reader import AnyChart, Catalog
from chartkit.errors import ChartError, RequestError, quote
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from gempin.files.item import Item
from gempin.files.reader import read_content, read_sources

Source = Puzzle | str | os.PathLike[str]
"""A chart, or a file, folder, code or id."""

OnNote = Callable[[str], object]
"""It is given each remark that the command would print on standard error."""


def each_source(sources: object) -> Iterator[Source]:
    """One source, or any nest of lists of them, as one after another."""
    if isinstance(sources, Puzzle | str | os.PathLike):
        yield sources
    elif isinstance(sources, Catalog):
        yield sources.folder  # Its charts alone do not say which are out.
    elif isinstance(sources, Iterable) and not isinstance(sources, bytes):
        for source in sources:
            yield from each_source(source)
    else:
        raise RequestError(f"a source is a chart, a file, a folder, a code or an id, not {quote(sources)}")


def items_of(sources: Source | Iterable[Source], catalog: Catalog | None, encoding: str | None) -> Iterator[Item]:
    """For a function that goes on past a bad chart."""
    for source in each_source(sources):
        if isinstance(source, Puzzle):
            yield Item(source, source=source.code, id=source.id)
        else:
            yield from read_sources([os.fspath(source)], catalog, encoding=encoding)


def read(
    *sources: str | os.PathLike[str],
    catalog: Catalog | None = None,
    encoding: str | None = None,
    on_note: OnNote | None = None,
) -> Iterator[AnyChart]:
    """Yield the charts of files, folders, codes, Penpa+ links and ids.

    An id is looked up in `catalog`, or else in the bundled one. Files are in `encoding`, or else in UTF-8, 16
    or 32 or in Windows-1252, and `on_note` is told of a title that rests on that guess. Raises ChartError at the first
    bad chart.

    >>> [chart.game for chart in read("gyoku-4x4-001", "m4x4_6740dg010ag9ac")]
    ['gyoku', 'marker']
    """
    items = read_sources([os.fspath(source) for source in sources], catalog, encoding=encoding)
    return (_chart(item, on_note) for item in items)


def parse(content: str | bytes, *, encoding: str | None = None, on_note: OnNote | None = None) -> list[AnyChart]:
    """The charts in a file's content, in any format that `read` takes. `encoding` is that of bytes."""
    return [_chart(item, on_note) for item in read_content(content, "<text>", encoding)]


def parse_sketch(content: str | bytes, *, encoding: str | None = None) -> Sketch[AnyChart]:
    """The one sketch in a file's content, for `inspect`, `explain` and `generate`. Raises ChartError otherwise.

    >>> len(parse_sketch("marker\\no . ? ?\\n. . ? ?").unfinished)
    4
    """
    items = read_content(content, "<text>", encoding)
    if len(items) == 1 and items[0].sketch:
        return items[0].sketch
    fault = next((item for item in items if not item.chart and not item.sketch), None)
    found = "a finished chart" if len(items) == 1 else f"{len(items)} charts or sketches"
    raise _error(fault) if fault else ChartError(f"expected one sketch, not {found}")


def _error(item: Item) -> ChartError:
    return ChartError(f"{item.place}: {item.error}", item.line)


def _chart(item: Item, on_note: OnNote | None) -> Any:
    if item.chart is None:
        raise _error(item)
    if item.note and on_note:
        on_note(f"{item.place}: {item.note}")
    return item.chart
