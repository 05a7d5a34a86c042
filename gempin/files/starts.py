"""What `generate --from` reads: a designer's own sketch, chart, filled board, partition or window."""

import io
import json
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from catalog.catalogs import Catalog
from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row
from chartkit.games import kit_named
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle, Solution
from chartkit.sketch import UNFINISHED, Sketch, as_sketch
from gempin.files.decoding import DecodedText, opened
from gempin.files.end_mark import CUT_SHORT
from gempin.files.formats.links import codes_in
from gempin.files.formats.text import content, game_named
from gempin.files.headings import LIST_KEYS
from gempin.files.item import MAX_CHART, TOO_LARGE, Item
from gempin.files.normalising import FENCE, bare, grid_rows, plain
from gempin.files.reader import LINK_SOURCE, credits_note, read_content, read_sources

Start = Solution | Sketch

GivenStart = Puzzle | Sketch | str | os.PathLike[str] | Sequence[Any]
"""A chart or a sketch; a file, a code, a link or an id; or a board, as text or as rows."""

HEADING = re.compile(r"\W*([A-Z][a-z]{2}|[a-z]{3,} \w)")
"""A capitalised word, or a word and then more. `aabb` alone is a row of a partition."""

CHART_ONLY = re.compile(rf'(?m)(^|[ ,;\t]){re.escape(UNFINISHED)}|^({"|".join(LIST_KEYS)})\b|"game"')
"""What a board or a partition never holds. With it, the fault to report is the one of a chart."""


def read_start(
    kit: Kit, given: GivenStart, catalog: Catalog | None, encoding: str | None, on_note: Callable[[str], object]
) -> Start:
    """Text of one line is first tried as the name of a file, and then as an id."""
    if isinstance(given, os.PathLike) or (isinstance(given, str) and (given == "-" or os.path.lexists(given))):
        return _from_file(kit, os.fspath(given), encoding, on_note)
    if not isinstance(given, str):
        return _from_value(kit, given)
    is_name = "\n" not in given and "\r" not in given and not given.lstrip().startswith(("[", "{"))
    if is_name and not (codes_in(content(given)) or LINK_SOURCE.search(given)):
        item, *others = read_sources([given.strip()], catalog, encoding=encoding)
        if others or not (chart := item.chart or item.sketch):
            raise ChartError(f"{given}: {item.error or 'a start is one board'}")
        return _from_value(kit, chart)
    stream = io.BytesIO(given.encode(errors="surrogatepass"))
    return _from_text(kit, DecodedText(stream, "utf-8").read(MAX_CHART, TOO_LARGE))


def _from_file(kit: Kit, path: str, encoding: str | None, on_note: Callable[[str], object]) -> Start:
    try:
        with opened(path) as stream:
            text = DecodedText(stream, encoding)
            start = _from_text(kit, text.read(MAX_CHART, TOO_LARGE))
    except ChartError as error:
        place = f"{path}:{error.line}" if error.line else path
        raise ChartError(f"{place}: {error}", error.line) from error
    except OSError as error:
        raise ChartError(f"{path}: cannot read it: {error.strerror}") from error
    if isinstance(start, Sketch) and (note := credits_note(text, start)):
        on_note(f"{path}: {note}")
    return start


def _from_text(kit: Kit, text: str) -> Start:
    items = _items(kit, text)
    if given := items[0].chart or items[0].sketch:
        if len(items) > 1:
            fault = None if items[1].sketch else items[1].error
            raise ChartError(fault or "a start is one board, and here another begins", items[1].line)
        return _from_value(kit, given)
    if items[0].error == CUT_SHORT:
        raise ChartError(CUT_SHORT, items[0].line)
    try:
        return _from_value(kit, _json_board(text)) if text.lstrip().startswith(("[", "{")) else _board(kit, text)
    except ChartError:
        if CHART_ONLY.search(text):
            raise ChartError(f"read as a chart or a sketch: {items[0].error}", items[0].line) from None
        raise


def _items(kit: Kit, text: str) -> list[Item]:
    """The text as a file of charts. It may leave out the game's name, which the command has given."""
    lines = [content(line) for line in text.split("\n")]
    items = read_content(text)
    if any(item.chart for item in items) or any(map(game_named, lines)) or text.lstrip().startswith(("[", "{")):
        return items
    named = read_content(f"{kit.name}\n{text}")
    return [replace(item, line=item.line and max(1, item.line - 1)) for item in named]


def _board(kit: Kit, text: str) -> Start:
    grid: list[tuple[int, str]] = []
    for number, raw in enumerate(kit.text.SPELLING.spelt(text).split("\n"), start=1):
        line = plain(raw).split("//")[0]
        if named := kit_named(bare(line)):
            if named is not kit:
                raise ChartError(f"this is a start for {named.name}, not for {kit.name}", number)
            if any(bare(row) for _, row in grid):
                raise ChartError("a start is one board, and here another begins", number)
            grid.clear()
        elif not FENCE.fullmatch(bare(line)) and (grid or (line.strip(" ") and not HEADING.match(raw))):
            grid.append((number, line))
    rows, _ = grid_rows(grid)
    if not rows:
        raise ChartError("there is no board in it")
    return kit.text.read_start(rows)


def _from_value(kit: Kit, board: Puzzle | Sketch | Sequence[Any]) -> Start:
    """A start from a chart, a sketch, or rows in the form that `solve --json` prints."""
    if isinstance(board, Puzzle | Sketch):
        sketch = as_sketch(board)
        if sketch.chart.game != kit.name:
            raise ChartError(f"this is a start for {sketch.chart.game}, not for {kit.name}")
        return sketch if sketch.unfinished or sketch.fixed else kit.sketches.loosened(sketch.chart)
    if not isinstance(board, list | tuple) or not board or not all(isinstance(r, str | list | tuple) for r in board):
        raise ChartError(f"a board is a list of rows, not {quote(board)}")
    cells = [row.replace(" ", "") if isinstance(row, str) else row for row in board]
    return kit.text.read_start([Row(0, tuple("#" if c is None else str(c) for c in row)) for row in cells])


def _json_board(text: str) -> Any:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ChartError(f"bad JSON: {error}", getattr(error, "lineno", None)) from None
    if not isinstance(data, dict):
        return data
    solutions = data.get("solutions")
    if not isinstance(solutions, list) or not solutions:
        raise ChartError('a JSON start is a list of rows, or a result of `solve --json` with "solutions"')
    return solutions[0]
