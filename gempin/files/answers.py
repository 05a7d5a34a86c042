"""Reading an answer, alone or in a batch."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

from catalog.reader import Catalog
from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row
from chartkit.games import chart_from_code, chart_from_dict, kit_of
from chartkit.puzzle import Puzzle, Solution
from chartkit.words import plural
from gempin.files.answer_lines import line_of
from gempin.files.cursor import Cursor
from gempin.files.decoding import DecodedText, opened
from gempin.files.formats.json import JsonReader, starts_json
from gempin.files.item import Item
from gempin.files.last_grid import last_grid
from gempin.files.normalising import ordinary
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
    kit, (height, width) = kit_of(chart), chart.shape
    if isinstance(answer, str):
        if len(answer) > MAX_ANSWER or len(answer.encode(errors="replace")) > MAX_ANSWER:
            raise ChartError(TOO_LARGE)
        answer = _from_json(answer)
    if isinstance(answer, str):
        name, rows = "the last grid", last_grid(answer, kit.text.SPELLING, chart.shape)
    elif isinstance(answer, list | tuple) and all(isinstance(row, str | list | tuple) for row in answer):
        name, rows = "the answer", [_row(chart, row) for row in answer[: height + 1]]
    else:
        raise ChartError("there is no answer" if answer is None else f"an answer is text or rows, not {quote(answer)}")
    if (count := len(answer if name == "the answer" else rows)) != height:
        many = f"over {2 * height} rows" if count > 2 * height else plural(count, "row")
        raise ChartError(f"{name} has {many}, and the chart has {height}")
    for number, row in enumerate(rows, start=1):
        if len(row.cells) != width:
            raise ChartError(f"row {number} of {name} has {plural(len(row.cells), 'cell')}, and the chart has {width}")
    return kit.answers.read(chart, rows)


def _from_json(text: str) -> Any:
    """What the text holds if all of it is JSON: a solution, a string, or a result of `solve --json`."""
    with suppress(ValueError, RecursionError):
        match json.loads(text.lstrip("\ufeff")):
            case {"solutions": [solution, *_]} | (str() as solution) | ([str() | list(), *_] as solution):
                return solution
    return text


def _row(chart: Puzzle, row: str | list[Any] | tuple[Any, ...]) -> Row:
    spelling = kit_of(chart).text.SPELLING
    if len(row) > MAX_ANSWER:
        raise ChartError(TOO_LARGE)
    if isinstance(row, str):
        return line_of(ordinary(spelling.spelt(row)), chart.shape[1])
    if nested := [cell for cell in row if isinstance(cell, list | tuple | dict)]:
        raise ChartError(f"a cell holds one sign or name, not {quote(nested[0])}")
    return Row(0, tuple("" if cell is None else ordinary(spelling.spelt(str(cell))).strip() for cell in row))


def decoded(stream: IO[bytes], encoding: str | None) -> str:
    return DecodedText(stream, encoding).read(MAX_ANSWER, TOO_LARGE)


def read_batch(path: str, catalog: Catalog | None, encoding: str | None) -> Iterator[Item]:
    """Each object's chart, with the `answer` among its keys. They stream."""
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
    return replace(item, id=name, keys={"answer": data.get("answer")})
