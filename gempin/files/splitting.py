"""Splitting a file into its charts. Each may be in any format, so that files can simply be joined."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from catalog.ids import ID
from chartkit.kit import Kit
from gempin.files.cursor import Cursor
from gempin.files.end_mark import CUT_SHORT, awaits_end
from gempin.files.formats.janko import read_janko, read_page, starts_janko, starts_page
from gempin.files.formats.json import read_json, starts_json
from gempin.files.formats.links import read_links_and_codes
from gempin.files.formats.text import LABEL, SIZE, FileLine, content, game_named, meant_game, parse_text, stray
from gempin.files.headings import SENTENCE, heading_start, is_heading
from gempin.files.item import MAX_CHART, TOO_LARGE, Item
from gempin.files.normalising import FENCE, plain

Following = Literal["name", "code", "json", "end"]
"""What ends a block. A janko.at chart counts as a name."""


@dataclass
class Block:
    """The lines from a game's name to the start of the next chart. With no `kit`, lines outside any chart."""

    kit: Kit | None = None
    name: FileLine = (0, "")
    body: list[FileLine] = field(default_factory=list)
    size: int = 0
    awaits_end: bool = False

    @property
    def is_too_large(self) -> bool:
        return self.size > MAX_CHART


def split(cursor: Cursor) -> Iterator[Item]:
    block, started = Block(), False
    while cursor.peek(1):
        number = cursor.line
        if starts_json(cursor):
            yield from _finish(block, "json")
            yield from read_json(cursor)
        elif starts_page(cursor):
            yield from _finish(block, "name")
            yield from read_page(cursor)
        elif len(raw := cursor.this_line() or "") > MAX_CHART:
            yield from _add(block, number, raw)
            cursor.next_line()
            continue
        elif starts_janko(cursor):
            yield from _finish(block, "name")
            yield from read_janko(cursor)
        else:
            cursor.next_line()
            text = content(raw)
            if kit := game_named(text):
                yield from _finish(block, "name")
                block, started = Block(kit, (number, raw)), True
                continue
            if not (items := read_links_and_codes(raw, number)):
                if text or "//" not in raw:
                    yield from _add(block, number, "" if FENCE.fullmatch(text) else raw)
                else:
                    block.awaits_end = awaits_end(plain(raw), block.awaits_end)
                continue
            yield from _finish(block, "code")
            yield from items
        block, started = Block(), True
    # Words alone are no chart with a fault, and a chart cut off by damage is not whole.
    if not cursor.fault and (started or heading_start([content(raw) for _, raw in block.body]) > 0):
        yield from _finish(block, "end")


def _add(block: Block, number: int, raw: str) -> Iterator[Item]:
    if not block.is_too_large and (block.kit or block.body or content(raw)):
        block.size += len(raw) + 1
        block.body.append((number, raw))
        if block.is_too_large:
            block.body = []
            yield Item(error=TOO_LARGE, line=number if len(raw) > MAX_CHART else block.name[0] or number)


def _finish(block: Block, following: Following) -> Iterator[Item]:
    if block.is_too_large:
        return
    if block.kit and block.awaits_end:
        yield Item(error=CUT_SHORT, line=block.name[0])
        return
    texts = [content(raw) for _, raw in block.body]
    end = heading_start(texts)
    faulty = _faulty_start(block, texts, end)
    heading = [(line, text) for line, text in zip(block.body[end:], texts[end:]) if text]
    # A game's name with nothing under it is a heading too.
    if block.kit and (any(texts[:faulty]) or following in ("json", "end")):
        yield Item.parsed(partial(parse_text, block.kit, block.name, block.body[:faulty]), block.name[0])
    if faulty < end or (heading and following in ("json", "end")):
        number, raw = block.body[faulty] if faulty < end else heading[0][0]
        yield Item(error=str(stray(number, raw)), line=number)
    elif following == "code":
        yield from (
            Item(error="an id in a file is not read; give it as an argument", line=line[0])
            for line, text in heading
            if ID.fullmatch(text)
        )


def _faulty_start(block: Block, texts: list[str], end: int) -> int:
    """Where lines start that belong to no chart, and clearly not to this one: a next chart whose name is wrong."""
    if not block.kit:
        written = [at for at in range(end) if texts[at]]
        return next(
            (at for at in written if meant_game(texts[at]) or not SENTENCE.fits(texts[at])),
            written[0] if written else end,
        )
    rows = (at for at in range(end) if texts[at] and not (SIZE.fullmatch(texts[at]) or is_heading(texts[at])))
    first_row = next((at for at in rows if not LABEL.match(texts[at])), end)
    after_gaps = (at for at in range(first_row + 1, end) if texts[at] and not texts[at - 1])
    return next((at for at in after_gaps if LABEL.match(texts[at]) or meant_game(texts[at])), end)
