"""The one reader: from a SOURCE to its charts, with the format told from the content."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from catalog.catalogs import AnyChart, Catalog, UnknownIdError, bundled
from catalog.ids import ID
from catalog.store import CHARTS, PUBLISHED, CatalogError, is_catalog
from chartkit.errors import ChartError, RequestError, quote
from chartkit.games import KITS, chart_from_code, is_code
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch
from gempin.files.cursor import Cursor
from gempin.files.decoding import DecodedText, check_encoding
from gempin.files.formats.janko import CHART_SIGN
from gempin.files.item import Item
from gempin.files.splitting import split

CHART_SUFFIX = re.compile(rf"(?i)\.(jsonl?|ndjson|txt|[ct]sv|(x-)?janko|html?|charts?|codes?|{'|'.join(KITS)})")

OTHER_SUFFIX = re.compile(r"\.(md|rst|log|xml|svg|cnf|drat|py|sh|ya?ml|bak|orig|partial[0-9]*)|.*~", re.IGNORECASE)
"""Files that may mention or copy a chart without being one to check."""

LINK_SOURCE = re.compile(r"^https?://|[#?]m=(edit|solve)|^(tinyurl\.com|bit\.ly|is\.gd|git\.io)/")

Source = Puzzle | str | os.PathLike[str]
"""A chart, or a file, folder, code or id."""

OnNote = Callable[[str], object]
"""It is given each remark that the command would print on standard error."""


def read_sources(sources: Iterable[str], *catalogs: Catalog | None, encoding: str | None = None) -> Iterator[Item]:
    """Every chart of these sources, in order. Whatever goes wrong becomes an item with an error.

    An id is looked up in each of the catalogs in turn. None, or none at all, stands for the bundled one.
    """
    check_encoding(encoding)
    for source in sources:
        # Unlike pathlib, os.path takes a code that is too long for a file's name as simply not there.
        if source == "-" and not sys.stdin:
            yield Item(error="it is closed", source=source)
        elif source == "-":
            yield from read_stream(sys.stdin.buffer, source, encoding)
        elif os.path.isdir(source):
            yield from _read_folder(source, encoding)
        elif os.path.lexists(source):
            yield from _read_file(source, encoding)
        elif place := file_and_line(source):
            yield from _read_line(*place, encoding)
        elif LINK_SOURCE.search(source):
            yield from (replace(item, line=None) for item in read_content(source, source))
        elif source == PUBLISHED:
            yield from (replace(item, source=source) for item in _read_catalog(str(bundled().folder)))
        else:
            yield replace(read_name(source, catalogs or [None]), source=source)


def file_and_line(source: object) -> tuple[str, int] | None:
    found = re.fullmatch(r"(.+):([0-9]{1,9})", str(source))
    return (found[1], int(found[2])) if found and os.path.isfile(found[1]) and not os.path.lexists(found[0]) else None


def _read_line(path: str, line: int, encoding: str | None) -> list[Item]:
    """Only the line by which messages name a chart counts, since a guess could take the wrong one."""
    items = list(_read_file(path, encoding))
    nearest = min(items, key=lambda item: abs((item.line or line) - line))
    error = f"no chart starts on this line; the nearest is at {nearest.place}"
    return [item for item in items if item.line in (line, None)] or [Item(error=error, source=path, line=line)]


def files_of(sources: Iterable[object]) -> Iterator[str]:
    """The files that reading these sources opens, apart from a catalog's own."""
    for source in (os.fspath(each) for each in sources if isinstance(each, str | os.PathLike)):
        if os.path.isdir(source):
            yield from (found for found in _walk(source, frozenset(), None) if isinstance(found, str))
        else:
            yield "/dev/stdin" if source == "-" else (file_and_line(source) or [source])[0]


def read_name(name: str, catalogs: Iterable[Catalog | None]) -> Item:
    if is_code(name) and "." not in name:
        return Item.parsed(lambda: chart_from_code(name), None)
    if not ID.fullmatch(name):
        return Item(error="there is no such file or folder, and it is neither a code nor a catalog id")
    errors, catalogs = [], list(catalogs)
    if name.split("-")[0] in KITS and all(each is not None for each in catalogs):
        catalogs.append(None)  # An id with no prefix is the bundled catalog's.
    for catalog in (bundled() if each is None else each for each in catalogs):
        try:
            entry = catalog.entry(name)
            return Item(entry.chart, id=name).listed_as(entry, catalog.site)
        except (UnknownIdError, CatalogError) as error:
            errors.append(str(error))
    return Item(error="; ".join(errors), id=name)


def _read_folder(folder: str, encoding: str | None) -> Iterator[Item]:
    empty = True
    for found in _walk(folder, frozenset(), encoding):
        empty = False
        if isinstance(found, Item):
            yield found
        else:
            yield from _read_catalog(found) if os.path.isdir(found) else _read_file(found, encoding)
    if empty:
        yield Item(error="there is no chart file in this folder", source=folder)


def _walk(folder: str, above: frozenset[str], encoding: str | None) -> Iterator[str | Item]:
    real = os.path.realpath(folder)
    try:
        names = [] if real in above else sorted(os.listdir(folder))
    except OSError as error:
        yield Item(error=f"cannot read it: {error.strerror}", source=folder)
        return
    if names and is_catalog(folder):
        yield folder
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith("."):
            continue
        if os.path.isdir(path):
            yield from _walk(path, above | {real}, encoding)
        elif _is_chart_file(Path(path), encoding):
            yield path


def _is_chart_file(path: Path, encoding: str | None) -> bool:
    if (path.exists() and not path.is_file()) or OTHER_SUFFIX.fullmatch(path.suffix):
        return False
    if CHART_SUFFIX.fullmatch(path.suffix):
        return True
    try:
        with path.open("rb") as stream:
            return CHART_SIGN.search(next(iter(DecodedText(stream, encoding)))) is not None
    except ChartError:
        return False
    except OSError:
        return True  # So that the failure to read it is reported.


def _read_catalog(folder: str) -> Iterator[Item]:
    """Through its fingerprints, so that no chart comes out under an id that is not its own."""
    try:
        catalog = Catalog(folder)
        for entry in catalog.entries():
            yield Item(entry.chart, source=folder, id=entry.id).listed_as(entry, catalog.site)
    except CatalogError as error:
        yield Item(error=str(error), source=folder)


def _read_file(path: str, encoding: str | None) -> Iterator[Item]:
    try:
        with open(path, "rb") as stream:
            items = read_stream(stream, path, encoding)
            folder, name = os.path.split(os.path.realpath(path))
            yield from _timed_by(folder, items) if name == CHARTS and is_catalog(folder) else items
    except OSError as error:
        yield Item(error=f"cannot read it: {error.strerror}", source=path)


def _timed_by(folder: str, items: Iterable[Item]) -> Iterator[Item]:
    """A catalog's lines alone do not say which are out. If it is damaged, none is taken to be."""
    try:
        catalog = Catalog(folder)
        entries = {entry.id: entry for entry in catalog.entries(retired=True)}
    except CatalogError:
        entries = {}
    for item in items:
        if item.id in entries and item.chart:
            yield item.listed_as(entries[item.id], catalog.site)
        else:
            yield replace(item, keys={**item.keys, "state": "due"})


def read_content(content: str | bytes, source: str = "", encoding: str | None = None) -> list[Item]:
    if isinstance(content, str):
        content, encoding = content.encode(errors="surrogatepass"), "utf-8"
    return list(read_stream(io.BytesIO(content), source, encoding))


def read_stream(stream: IO[bytes], source: str, encoding: str | None = None) -> Iterator[Item]:
    text = DecodedText(stream, encoding)
    cursor = Cursor(iter(text))
    empty = True
    for item in split(cursor):
        empty = False
        yield replace(item, source=source, note=credits_note(text, item.chart or item.sketch))
    if cursor.fault:
        yield Item(error=str(cursor.fault), line=cursor.fault.line, source=source)
    elif empty:
        yield Item(error="there is no chart in it", source=source)


def credits_note(text: DecodedText, chart: Puzzle | Sketch | None) -> str | None:
    """A warning for the first of a chart's title, author and tags whose letters rest on a guess."""
    if chart is None or not text.is_taken_as_windows:
        return None
    chart = as_sketch(chart).chart
    words = [*chart.credits.items(), *(("tag", tag) for tag in chart.tags)]
    return next(filter(None, (text.note_on(f"its {key}", value) for key, value in words)), None)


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
