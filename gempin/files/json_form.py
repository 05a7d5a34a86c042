"""Charts in JSON: one a line, one object, or an array. One chart is held at a time, and a bad one costs no other."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from catalog.registry import chart_from_dict
from chartkit.errors import ChartError, quote
from gempin.files.item import MAX_CHART, TOO_LARGE, Item

MAX_DEPTH = 16
TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} deep"

# The mark that starts a file turns up between charts when files are joined.
BETWEEN = re.compile(r"[\s,\ufeff\x1a]*")
NEXT_OBJECT = re.compile(r"\n[ \t\ufeff]*(?=\{)|\},[ ]?(?=\{)")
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


DECODER = json.JSONDecoder(object_pairs_hook=_object)


class Splitter:
    def __init__(self, pieces: Iterator[str], line: int = 1) -> None:
        self._pieces = pieces
        self._text = ""
        self._at = 0
        self._line = line

    def items(self) -> Iterator[Item]:
        array_line = None
        while first := self._peek():
            if first == "[" and array_line is None:
                array_line = self._line
                self._advance(self._at + 1)
            elif first == "]" and array_line is not None:
                array_line = None
                self._advance(self._at + 1)
            elif first in "/`" and self._is_comment():
                self._skip_to(re.compile("\n"))
            else:
                line = self._line
                try:
                    data = self._value()
                except ChartError as error:
                    yield Item(error=str(error), line=error.line or line)
                    if not self._skip_to(NEXT_OBJECT):
                        return
                else:
                    yield _item(data, line)
        if array_line is not None:
            yield Item(error="the array that starts here is never closed: is the file cut short?", line=array_line)

    def _more(self) -> bool:
        piece = next(self._pieces, None)
        self._text, self._at = self._text[self._at :] + (piece or ""), 0
        return piece is not None

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _peek(self) -> str:
        """The next character that is not a separator, or nothing at the end."""
        while True:
            between = BETWEEN.match(self._text, self._at)
            assert between
            self._advance(between.end())
            if self._at < len(self._text) or not self._more():
                return self._text[self._at : self._at + 1]

    def _is_comment(self) -> bool:
        """Also the fence of a Markdown block."""
        while len(self._text) - self._at < 3 and self._more():
            pass
        return self._text.startswith(("//", "```"), self._at)

    def _skip_to(self, pattern: re.Pattern[str]) -> bool:
        while not (found := pattern.search(self._text, self._at)):
            self._advance(max(self._at, len(self._text) - 200))
            if not self._more():
                self._advance(len(self._text))
                return False
        self._advance(found.end())
        return True

    def _value(self) -> Any:
        if self._text[self._at] != "{":
            nested = self._text.startswith("[" * MAX_DEPTH, self._at)
            start = self._text[self._at : self._at + 40].split("\n")[0]
            raise ChartError(TOO_DEEP if nested else f"a chart is a JSON object, not {quote(start)}")
        while True:
            try:
                data, end = DECODER.raw_decode(self._text, self._at)
            except RecursionError:
                raise ChartError(TOO_DEEP) from None
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated") or len(self._text) - error.pos < LONGEST_TOKEN
                fault = self._syntax_error(error)
                if unfinished and len(self._text) - self._at > MAX_CHART:
                    raise ChartError(TOO_LARGE) from None
                if not (unfinished and self._more()):
                    raise fault from None
            except ValueError:
                raise ChartError("the JSON holds a number of thousands of digits") from None
            else:
                if end - self._at > MAX_CHART:
                    raise ChartError(TOO_LARGE)
                self._advance(end)
                return data

    def _syntax_error(self, error: json.JSONDecodeError) -> ChartError:
        read = self._text[self._at : error.pos + 1]
        if error.pos == len(self._text) or re.search(r"\n[ \t]*\{", read):
            return ChartError("the JSON object that starts here is never closed: is it cut short?")
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        near = self._text[error.pos : error.pos + 20].split("\n")[0]
        where = f"at {quote(near)}" if near else "at the end of the line"
        return ChartError(f"bad JSON {where}: {cause[0].lower()}{cause[1:]}", self._line + read[:-1].count("\n"))


def _item(data: dict[str, Any], line: int) -> Item:
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        inner = (value.values() if isinstance(value, dict) else value for value in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
        if not level:
            break
    if level:
        item = Item(error=TOO_DEEP, line=line)
    elif isinstance(data, Repeated):
        item = Item(error=f"the key {quote(data.key)} is given twice", line=line)
    else:
        item = Item.parsed(lambda: chart_from_dict(data), line)
    return replace(item, id=data["id"]) if item.error and isinstance(data.get("id"), str) else item
