"""Reading an answer, alone or in a batch."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from catalog.catalogs import Catalog
from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row
from chartkit.games import chart_from_code, chart_from_dict, kit_of
from chartkit.puzzle import Puzzle, Solution
from gempin.answers.cells import read_region, read_rows
from gempin.answers.lines import LONGEST_LINE, split_cells
from gempin.answers.region import find_region
from gempin.files.cursor import Cursor
from gempin.files.decoding import DecodedText, opened
from gempin.files.formats.json import JsonReader, starts_json
from gempin.files.item import Item
from gempin.files.normalising import tidy
from gempin.files.reader import read_name

MAX_ANSWER = 1_000_000
"""Bytes, in UTF-8."""
TOO_LARGE = "an answer may not be over 1 MB"
MAX_LINE = 7 * MAX_ANSWER
"""Characters. JSON may spend six on one."""

PASSED_OVER = re.compile(r"(?:[\s,\ufeff\x1a]+|(?://|#|```).*)*")
"""Between objects: comments too, and the fence of Markdown."""
NOT_A_BATCH = 'this is no JSON object with an "answer"; to check a typed answer, give the chart and --answer FILE'


def read_answer(chart: Puzzle, answer: object) -> Solution:
    """A board of the chart's shape, which may break any rule. Raises ChartError with the reason if there is none."""
    if isinstance(answer, str):
        if len(answer) > MAX_ANSWER or len(answer.encode(errors="replace")) > MAX_ANSWER:
            raise ChartError(TOO_LARGE)
        answer = _from_json(answer)
    if isinstance(answer, str):
        return read_region(chart, *find_region(tidy(answer), chart.shape, kit_of(chart).answers.MARK_WORDS))
    if not (isinstance(rows := _listed(answer), list | tuple) and rows):
        raise ChartError("there is no answer" if answer is None else f"an answer is text or rows, not {quote(answer)}")
    return read_rows(chart, [Row(0, _cells(_listed(row), chart.shape[1])) for row in rows[:100]], "the answer")


def _from_json(text: str) -> Any:
    """What the text holds if all of it is JSON: a solution, a string, or a result of `solve --json`."""
    with suppress(ValueError, RecursionError):
        match json.loads(text.lstrip("\ufeff")):
            case {"solutions": [solution, *_]} | (str() as solution) | ([list(), *_] as solution):
                return solution
    return text


def _listed(given: object) -> object:
    return given.tolist() if hasattr(given, "tolist") else given  # As NumPy's arrays have


def _cells(row: object, width: int) -> tuple[str, ...]:
    if isinstance(row, list | tuple):
        return tuple("" if cell is None else tidy(str(cell)).strip() for cell in row[:LONGEST_LINE])
    return tuple(split_cells(tidy(str(row)[:LONGEST_LINE]), width))


def read_batch(path: str, catalog: Catalog | None, encoding: str | None) -> Iterator[Item]:
    """Each object's chart, with all its keys. They stream."""
    try:
        with opened(path) as stream:
            cursor = Cursor(iter(DecodedText(stream, encoding)))
            reader = JsonReader(cursor, lambda data, line: _item(data, line, catalog), MAX_LINE, TOO_LARGE, True)
            if not (cursor.skip(PASSED_OVER) and starts_json(cursor)) and not cursor.fault:
                yield Item(error=NOT_A_BATCH if cursor.peek(1) else "there is no answer in it", source=path)
                return
            while cursor.skip(PASSED_OVER):
                if starts_json(cursor):
                    yield from (replace(item, source=path) for item in reader.read())
                else:
                    yield Item(error="this line is no JSON object", line=cursor.line, source=path)
                    cursor.next_line()
            if cursor.fault:
                yield Item(error=str(cursor.fault), line=cursor.fault.line, source=path)
    except OSError as error:
        advice = "; to check a typed answer, give --answer FILE too" if isinstance(error, FileNotFoundError) else ""
        yield Item(error=f"cannot read it: {error.strerror}{advice}", source=path)


def _item(data: dict[str, Any], line: int, catalog: Catalog | None) -> Item:
    code, given_id = data.get("code"), data.get("id")
    item = Item.parsed(lambda: chart_from_dict(data | {"id": None}), line)
    if isinstance(code, str):
        whole, item = item.chart, Item.parsed(lambda: chart_from_code(code.strip()), line)
        if whole and item.chart and whole != item.chart:
            item = Item(error='its "code" is that of another chart than its other keys give', line=line)
    elif "game" not in data:
        missing = Item(error='it names no chart: give its "code", its "id" in a catalog, or all its keys')
        item = replace(read_name(given_id, [catalog]) if isinstance(given_id, str) else missing, line=line)
    name = None if isinstance(given_id, dict | list | None) else str(given_id)
    return replace(item, id=name, keys=data)
