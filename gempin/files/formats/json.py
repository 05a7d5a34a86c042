"""Charts in JSON: one a line, one object, or an array. One chart is held at a time, and a bad one costs no other."""

import json
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from typing import Any

from chartkit.errors import ChartError, quote
from chartkit.formats.text import WHOLE_NUMBER
from chartkit.games import chart_from_dict
from chartkit.words import continuing
from gempin.files.cursor import Cursor
from gempin.files.item import MAX_CHART, TOO_LARGE, Item

MAX_DEPTH = 16
TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} deep"

# The mark that starts a file turns up between charts when files are joined.
BETWEEN = re.compile(r"[\s,\ufeff\x1a]*")
JSON_START = re.compile(r"[ \t\ufeff]*(\{|\[\s*[\[\]{])")
LOOK_AHEAD = 100
# After an error: the next object or array, or a line of words, as starts a chart in any other format.
NEXT_CHART = re.compile(r'\n[ \t,\ufeff]*(?=\[?\{)|\},\s*(?=\{)|, ?(?=\{"game")|\n(?=[A-Za-z][^\n:]*:?\n)')
NEXT_LINE = re.compile(r"\n(?=[ \t,\ufeff]*\[?\{)")
LONGEST_TOKEN = 16


class Repeated(dict[str, Any]):
    """An object in which a key is given twice."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) == len(pairs):
        return data
    repeated = Repeated(data)
    repeated.key = Counter(key for key, _ in pairs).most_common(1)[0][0]
    return repeated


def _number(text: str) -> int | float:
    """pandas and spreadsheets write a whole number as `4.0`."""
    return int(float(text)) if WHOLE_NUMBER.fullmatch(text) else float(text)


DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)


def starts_json(cursor: Cursor) -> bool:
    """Whether the line under the cursor starts an object, or an array of them."""
    first = cursor.peek(1)
    if first not in ("{", "[", " ", "\t", "\ufeff"):
        return False
    start = first if first == "{" else cursor.peek(LOOK_AHEAD)
    return JSON_START.match(start) is not None


def read_json(cursor: Cursor) -> Iterator[Item]:
    return JsonReader(cursor, _chart_item, MAX_CHART, TOO_LARGE).read()


@dataclass(frozen=True)
class JsonReader:
    cursor: Cursor
    item_of: Callable[[dict[str, Any], int], Item]
    """For an object and its line."""
    limit: int
    too_large: str
    holds_text: bool = False
    """Whether its strings are free text, in which anything may look like the start of the next object."""

    def read(self) -> Iterator[Item]:
        """Read objects and arrays of them, and stop at whatever else comes."""
        cursor = self.cursor
        while cursor.skip(BETWEEN) and starts_json(cursor):
            if cursor.peek(1) == "[":
                yield from self._read_array()
            else:
                yield from self._read_object()

    def _read_array(self) -> Iterator[Item]:
        cursor = self.cursor
        start = cursor.line
        cursor.advance(cursor.at + 1)
        while first := cursor.skip(BETWEEN):
            if first == "]":
                cursor.advance(cursor.at + 1)
                return
            if first == "/" and cursor.peek(2) == "//":
                cursor.next_line()
                continue
            was_sound = yield from self._read_object()
            # Where the damage ends is unknown, so only another object shows that the array goes on.
            if not was_sound and cursor.peek(1) != "{":
                return
        yield Item(error="the array that starts here is never closed: is the file cut short?", line=start)

    def _read_object(self) -> Generator[Item, None, bool]:
        """Returns whether it was sound JSON. If not, the cursor moves on to where the next chart seems to start."""
        cursor = self.cursor
        line = cursor.line
        try:
            data = self._value()
        except ChartError as error:
            yield Item(error=str(error), line=error.line or line)
            cursor.skip_past(NEXT_LINE if self.holds_text else NEXT_CHART)
            return False
        for each in _frame_rows(data) or [data]:
            yield _fault_of(each, line) or self.item_of(each, line)
        return True

    def _value(self) -> Any:
        cursor = self.cursor
        if cursor.peek(1) != "{":
            start = cursor.peek(40).split("\n")[0]
            raise ChartError(
                TOO_DEEP if start.startswith("[" * MAX_DEPTH) else f"a chart is a JSON object, not {quote(start)}"
            )
        while True:
            try:
                data, end = DECODER.raw_decode(cursor.text, cursor.at)
            except RecursionError:
                raise ChartError(TOO_DEEP) from None
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated") or len(cursor.text) - error.pos < LONGEST_TOKEN
                fault = _syntax_error(cursor, error)
                held = len(cursor.text) - cursor.at
                if unfinished and held > self.limit:
                    raise ChartError(self.too_large) from None
                # Twice as much each time, since all of it is decoded again.
                if not unfinished or len(cursor.peek(2 * held)) == held:
                    raise fault from None
            except ValueError:
                raise ChartError("the JSON holds a number of thousands of digits") from None
            else:
                if end - cursor.at > self.limit:
                    raise ChartError(self.too_large)
                cursor.advance(end)
                return data


def _syntax_error(cursor: Cursor, error: json.JSONDecodeError) -> ChartError:
    read = cursor.text[cursor.at : error.pos + 1]
    # Newer versions of Python follow any depth, and only find that the brackets are never closed.
    if "[" * MAX_DEPTH in read:
        return ChartError(TOO_DEEP)
    if error.pos == len(cursor.text) or re.search(r"\n[ \t]*\{", read):
        return ChartError("the JSON object that starts here is never closed: is it cut short?")
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    near = cursor.text[error.pos : error.pos + 20].split("\n")[0]
    where = f"at {quote(near)}" if near else "at the end of the line"
    return ChartError(f"bad JSON {where}: {continuing(cause)}", cursor.line + read[:-1].count("\n"))


def _frame_rows(data: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a whole frame, as pandas' `to_json` writes it by columns, by index, split or as a table."""
    match data:
        case Repeated():
            return []
        case {"schema": _, "data": list(rows)} if all(isinstance(row, dict) for row in rows):
            return rows
        case {"columns": list(keys), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [_object(list(zip(map(str, keys), row))) for row in rows]
    if not all(isinstance(part, dict) for part in data.values()):
        return []
    if "game" not in data and "answer" not in data:
        return list(data.values())
    if any(isinstance(column, Repeated) for column in data.values()):
        return []
    indexes = dict.fromkeys(index for column in data.values() for index in column)
    return [{key: column.get(index) for key, column in data.items()} for index in indexes]


def _fault_of(data: dict[str, Any], line: int) -> Item | None:
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        inner = (value.values() if isinstance(value, dict) else value for value in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
        if not level:
            break
    if level:
        return _named(Item(error=TOO_DEEP, line=line), data)
    if isinstance(data, Repeated):
        return _named(Item(error=f"the key {quote(data.key)} is given twice", line=line), data)
    return None


def _chart_item(data: dict[str, Any], line: int) -> Item:
    item = Item.parsed(lambda: chart_from_dict(data), line)
    if not item.chart:
        return _named(item, data)
    own = item.chart.to_dict().keys() - {"id"}
    return replace(item, keys={key: value for key, value in data.items() if key not in own})


def _named(fault: Item, data: dict[str, Any]) -> Item:
    """Its keys say whether the error may be shown in public."""
    timing = {key: value for key, value in data.items() if re.search("(?i)release|state|date", key)}
    return replace(fault, id=data["id"] if isinstance(data.get("id"), str) else None, keys=timing)
