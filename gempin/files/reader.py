"""The one reader: from a SOURCE to its charts, with the format told from the content."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO

from catalog.ids import ID
from catalog.reader import Catalog, UnknownIdError, bundled
from catalog.registry import chart_from_code, is_code, kit_named
from catalog.store import CatalogError
from chartkit.errors import ChartError
from gempin.files.decoding import CHUNK, chunks, lines
from gempin.files.item import Item
from gempin.files.janko_form import GRIDS, keyword_of, read_janko, script_lines
from gempin.files.json_form import Splitter
from gempin.files.text_form import read_text
from gempin.files.typing_habits import bare, plain

CHART_SUFFIX = re.compile(r"\.(jsonl?|ndjson|txt|[ct]sv|(x-)?janko|html?|gyoku|marker|charts?|codes?)", re.IGNORECASE)

JSON_START = re.compile(r"\{|\[\s*([\[\]{\"0-9-]|$)")


def read_sources(sources: Iterable[str], catalog: Catalog | None = None) -> Iterator[Item]:
    """Every chart of these sources, in order. Whatever goes wrong becomes an item with an error."""
    for source in sources:
        # Unlike pathlib, os.path takes a code that is too long for a file's name as simply not there.
        if source == "-":
            yield from read_stream(sys.stdin.buffer, "-") if sys.stdin else [Item(error="it is closed", source="-")]
        elif os.path.isdir(source):
            yield from _read_folder(source)
        elif os.path.lexists(source):
            yield from _read_file(source)
        else:
            yield replace(_read_name(source, catalog), source=source)


def _read_name(name: str, catalog: Catalog | None) -> Item:
    if is_code(name) and "." not in name:
        return Item.parsed(lambda: chart_from_code(name), None)
    if not ID.fullmatch(name):
        return Item(error="there is no such file or folder, and it is neither a code nor a catalog id")
    try:
        return Item((bundled() if catalog is None else catalog).load(name), id=name)
    except (UnknownIdError, CatalogError) as error:
        return Item(error=str(error), id=name)


def _read_folder(folder: str) -> Iterator[Item]:
    empty = True
    for found in _walk(folder, frozenset()):
        empty = False
        yield from _read_file(found) if isinstance(found, str) else [found]
    if empty:
        yield Item(error="there is no chart file in this folder", source=folder)


def _walk(folder: str, above: frozenset[str]) -> Iterator[str | Item]:
    real = os.path.realpath(folder)
    try:
        names = [] if real in above else sorted(os.listdir(folder))
    except OSError as error:
        yield Item(error=f"cannot read it: {error.strerror}", source=folder)
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith("."):
            continue
        if os.path.isdir(path):
            yield from _walk(path, above | {real})
        elif _is_chart_file(Path(path)):
            yield path


def _is_chart_file(path: Path) -> bool:
    if path.exists() and not path.is_file():
        return False
    if path.suffix:
        return CHART_SUFFIX.fullmatch(path.suffix) is not None
    try:
        with path.open("rb") as stream:
            return _sniff(chunks(stream))[0] is not None
    except ChartError:
        return False
    except OSError:
        return True  # So that the failure to read it is reported.


def _read_file(path: str) -> Iterator[Item]:
    try:
        with open(path, "rb") as stream:
            yield from read_stream(stream, path)
    except OSError as error:
        yield Item(error=f"cannot read it: {error.strerror}", source=path)


def read_stream(stream: IO[bytes], source: str) -> Iterator[Item]:
    empty = True
    try:
        for item in _read_pieces(chunks(stream)):
            empty = False
            yield replace(item, source=source)
    except ChartError as error:
        yield Item(error=str(error), line=error.line, source=source)
    else:
        if empty:
            yield Item(error="there is no chart in it", source=source)


def _read_pieces(pieces: Iterator[str]) -> Iterator[Item]:
    form, head = _sniff(pieces)
    pieces = chain([head], pieces)
    if form == "json":
        return Splitter(pieces).items()
    if form == "page":
        return read_janko(script_lines(lines(pieces)))
    return read_janko(lines(pieces)) if form == "janko" else read_text(lines(pieces))


def _sniff(pieces: Iterator[str]) -> tuple[str | None, str]:
    """The format, as told by the first line that belongs to only one, and the text read to get there."""
    head, checked, first = "", 0, True
    for piece in chain(pieces, [None]):
        head += piece or ""
        last = piece is None or len(head) > CHUNK
        for line in head[checked:].splitlines(keepends=True):
            if not (last or line.endswith("\n") or line.startswith("{")):
                break
            checked += len(line)
            text = plain(line).strip()
            if text and not text.startswith(("//", "```")):
                if form := _form_of(text, first):
                    return form, head
                first = False
        if last:
            break
    return None, head


def _form_of(text: str, first: bool) -> str | None:
    if first and JSON_START.match(text):
        return "json"
    if (first and re.match("<[!?a-z]", text)) or "application/x-janko" in text:
        return "page"
    if kit_named(bare(text)) or is_code(bare(text)) or text.startswith("{"):
        return "text"
    keyword, value = keyword_of(text) or (None, "")
    if (keyword in ("begin", *GRIDS) and not value) or (keyword == "puzzle" and value in ("gyokuseki", "yonmasu")):
        return "janko"
    return None
