"""Charts as janko.at keeps them: keyword lines, bare or inside a saved page."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from catalog.registry import KITS
from chartkit.errors import ChartError, quote
from chartkit.grid import Shape
from chartkit.puzzle import Puzzle, check_side
from chartkit.typed import Row, Sections
from gempin.files.decoding import Line
from gempin.files.item import MAX_CHART, TOO_LARGE, Item
from gempin.files.typing_habits import plain

VALUES = ("puzzle", "size", "rows", "cols", "title", "author")
GRIDS = ("problem", "rlabels", "clabels")
PASSED_SECTIONS = ("solution", "moves")
PASSED = ("setup", "solver", "source", "info", "infotext", "unit", "unitsize", "date", "mail", "rights", "pid")
KEYWORDS = ("begin", "end", *VALUES, *GRIDS, *PASSED_SECTIONS, *PASSED)

KEYWORD_LINE = re.compile(rf"\s*(\[)?({'|'.join(KEYWORDS)})(?(1)\]|(?!\S))\s*(.*?)\s*", re.IGNORECASE | re.ASCII)
SCRIPT_START = re.compile(r"<script\b[^<>]{0,200}application/x-janko[^<>]{0,200}>", re.IGNORECASE)
SCRIPT_END = re.compile(r"</script", re.IGNORECASE)


def keyword_of(line: str) -> tuple[str, str] | None:
    """The keyword that starts a line, and what follows it."""
    found = KEYWORD_LINE.fullmatch(" ".join(line.lstrip("\ufeff").split()))
    return (found[2].lower(), found[3]) if found else None


def script_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines inside a saved page's chart scripts, each script closed by an `end`."""
    inside = False
    for number, text in lines:
        if text is None and inside:
            yield number, None
        while text:
            found = (SCRIPT_END if inside else SCRIPT_START).search(text)
            if inside:
                yield number, html.unescape(text[: found.start()] if found else text)
            if not found:
                break
            if inside:
                yield number, "end"
            inside, text = not inside, text[found.end() :]


@dataclass
class Block:
    line: int
    values: dict[str, tuple[int, str]] = field(default_factory=dict)
    """Every keyword met, with its line and what follows it there."""
    rows: dict[str, list[Row]] = field(default_factory=dict)
    section: str | None = None
    size: int = 0
    failed: bool = False


def read_janko(lines: Iterable[Line]) -> Iterator[Item]:
    block = None
    for number, text in lines:
        if text is not None and (not plain(text).strip() or text.lstrip().startswith(("//", "```"))):
            continue
        keyword, value = keyword_of(text or "") or (None, "")
        # Without `begin` and `end`, a chart ends where its first keyword comes again.
        if block and (keyword in ("begin", "end") or (keyword and keyword == next(iter(block.values), None))):
            if not block.failed:
                yield _item(block)
            block = None
        if keyword == "end":
            continue
        block = block or Block(number)
        try:
            _add(block, number, text, keyword, value)
        except ChartError as error:
            if not block.failed:
                yield Item(error=str(error), line=number)
            block.failed = True
    if block and not block.failed:
        yield _item(block)


def _add(block: Block, number: int, text: str | None, keyword: str | None, value: str) -> None:
    block.size += len(text or "")
    if text is None or block.size > MAX_CHART:
        raise ChartError(TOO_LARGE)
    if keyword:
        if keyword in block.values and keyword in (*VALUES, *GRIDS):
            raise ChartError(f'"{keyword}" is given twice')
        if keyword in GRIDS and value:
            raise ChartError(f'the rows of "{keyword}" start on the next line')
        block.values[keyword], block.section = (number, value), keyword
        if keyword in GRIDS:
            block.rows[keyword] = []
    elif block.section in GRIDS:
        block.rows[block.section].append(Row(number, tuple(plain(text).split())))
    elif block.section in VALUES and not block.values[block.section][1] and block.section not in ("title", "author"):
        block.values[block.section] = number, text.strip()
    elif block.section not in PASSED_SECTIONS:
        raise ChartError(f"{quote(text.strip())} starts with no keyword of janko.at's form")


def _item(block: Block) -> Item:
    return Item.parsed(lambda: _parse(block), block.line)


def _parse(block: Block) -> Puzzle:
    line, name = block.values.get("puzzle", (block.line, ""))
    kit = next((kit for kit in KITS.values() if kit.janko_name == name.lower()), None)
    if not kit:
        raise ChartError(f'"puzzle" must be gyokuseki or yonmasu, not {quote(name)}', line)
    labels = {key: text for key in ("title", "author") if (text := block.values.get(key, (0, ""))[1])}
    return kit.notation.from_janko(Sections(block.line, _shape(block), block.rows, labels))


def _shape(block: Block) -> Shape:
    sides = {}
    for key in ("size", "rows", "cols"):
        if key in block.values:
            line, text = block.values[key]
            try:
                sides[key] = check_side(f'"{key}"', int(text) if text.isdecimal() and len(text) < 10 else text)
            except ChartError as error:
                raise ChartError(str(error), line) from None
    if "size" in sides and len(set(sides.values())) == 1:
        return sides["size"], sides["size"]
    if sides.keys() == {"rows", "cols"}:
        return sides["rows"], sides["cols"]
    raise ChartError('the size must be given once: by "size", or by "rows" and "cols"')
