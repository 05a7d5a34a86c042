"""Replacing one chart in a file's text, or adding one, with all else left as it is.

Files have many forms, so an edit is only proposed here. It is taken if the reader then finds just what it should.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from chartkit.errors import ChartError
from chartkit.games import chart_from_dict
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch
from gempin.files.end_mark import END_LINE, PROMISE_LINE, with_end_mark
from gempin.files.formats.text import COMMENT, LABEL
from gempin.files.item import Item
from gempin.files.reader import read_content
from gempin.files.writers import json_line

BOM = "\ufeff"
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
MOST_LINES = 200
"""Of one chart."""
DERIVED_KEYS = ("code", "grade", "score")
"""They are false once the clues change."""


class Drawing(NamedTuple):
    value: Puzzle | Sketch
    text: str
    """In the text form, which alone can hold a sketch."""


def is_same(one: Puzzle | Sketch, other: Puzzle | Sketch) -> bool:
    return one == other and as_sketch(one).chart.credits == as_sketch(other).chart.credits


def with_replaced(text: str, place: int, new: Drawing) -> str:
    """`place` counts the charts and sketches. Raises ChartError if that one cannot be replaced alone."""
    if text.startswith(BOM):
        return BOM + with_replaced(text[1:], place, new)
    items = read_content(text)
    old = [item for item in items if item.chart or item.sketch][place]
    if is_same(_value(old) or new.value, new.value):
        return text
    lines = LINE.findall(text)
    before, rest = lines[: (old.line or 1) - 1], lines[(old.line or 1) - 1 :]
    edits = chain(_in_json("".join(rest), old, new), _as_code(rest, old, new), _as_text(rest, old, new))
    # What `generate` says above a chart is not true of another.
    if before and old.chart and old.chart != new.value and re.match(f"// proved .*{old.chart.code}", before[-1]):
        before.pop()
    expected = [new.value if item is old else _value(item) for item in items]
    return _first_that_reads(("".join(before) + edit for edit in edits), expected, "replaced")


def with_added(text: str, new: Drawing, as_json: bool) -> str:
    """Raises ChartError if the file has no place for it."""
    newline = _newline_of(text)
    written = json_line(as_sketch(new.value).chart.to_dict()) if as_json else with_end_mark(new.text)
    gap = newline * ((not text.endswith(("\n", "\r"))) + (not as_json)) if text else ""
    edits = [text + gap + written.replace("\n", newline) + newline]
    if as_json and (array_end := re.search(r"\}(?=\s*\]\s*$)", text)):
        edits.insert(0, f"{text[: array_end.end()]},{newline}{written}{text[array_end.end() :]}")
    expected = [_value(item) for item in read_content(text) if item.line]
    return _first_that_reads(edits, [*expected, new.value], "added")


def _value(item: Item) -> Puzzle | Sketch | None:
    return item.chart or item.sketch


def _newline_of(text: str) -> str:
    return found[0] if (found := re.search("\r\n?|\n", text)) else "\n"


def _first_that_reads(edits: Iterable[str], expected: Sequence[Puzzle | Sketch | None], done: str) -> str:
    for edit in edits:
        found = list(map(_value, read_content(edit)))
        if len(found) == len(expected) and all(is_same(a, b) if a and b else a is b for a, b in zip(found, expected)):
            return edit
    raise ChartError(f"in a file of this form, one chart cannot be {done} alone; Share gives its text")


def _in_json(text: str, old: Item, new: Drawing) -> Iterator[str]:
    """The chart keeps its id and any keys of the designer's own."""
    if not (isinstance(chart := new.value, Puzzle) and old.chart):
        return
    for start in (found.start() for found in re.finditer(r"\{", text.partition("\n")[0])):
        with suppress(ValueError, RecursionError):
            data, end = json.JSONDecoder().raw_decode(text, start)
            if chart_from_dict(data) == old.chart:
                dropped = {*old.chart.to_dict(), *(DERIVED_KEYS if chart != old.chart else ())}
                own = replace(chart, id=old.id, tags=chart.tags or old.chart.tags).to_dict()
                yield text[:start] + json_line(own | {k: v for k, v in data.items() if k not in dropped}) + text[end:]


def _as_code(lines: Sequence[str], old: Item, new: Drawing) -> Iterator[str]:
    if isinstance(new.value, Puzzle) and old.chart:
        for found in re.finditer(old.chart.code, lines[0], re.IGNORECASE):
            yield "".join([lines[0][: found.start()], new.value.code, lines[0][found.end() :], *lines[1:]])


def _as_text(lines: Sequence[str], old: Item, new: Drawing) -> Iterator[str]:
    """In place of the fewest lines that hold the old chart. Their comments stay, and among them its id."""
    for end in range(1, min(len(lines), MOST_LINES) + 1):
        if list(map(_value, read_content("".join(lines[:end])))) == [_value(old)]:
            remarks = (COMMENT.search(line.strip()) for line in lines[:end] if not LABEL.match(line.strip().lower()))
            comments = [
                each[0] for each in remarks if each and not (PROMISE_LINE.match(each[0]) or END_LINE.match(each[0]))
            ]
            name, *rest = new.text.rstrip().split("\n")
            labels = [line for line in rest if LABEL.match(line)]
            written = with_end_mark("\n".join([name, *labels, *comments, *rest[len(labels) :]])) + "\n"
            yield "".join([written.replace("\n", _newline_of(lines[0])), *lines[end:]])
