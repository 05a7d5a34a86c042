"""Charts as janko.at keeps them: keyword lines, bare or inside a saved page."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from chartkit.errors import ChartError, quote
from chartkit.formats.text import WHOLE_NUMBER, JankoChart, Row
from chartkit.games import KITS, NAMES
from chartkit.grid import Shape
from chartkit.puzzle import Puzzle, check_side
from chartkit.words import listing
from gempin.files.cursor import Cursor
from gempin.files.formats.json import JSON_START
from gempin.files.formats.links import CODE, codes_in, read_codes
from gempin.files.formats.text import LABEL, content, game_named
from gempin.files.headings import SENTENCE
from gempin.files.item import MAX_CHART, TOO_LARGE, Item
from gempin.files.normalising import plain

VALUES = ("puzzle", "size", "rows", "cols", "title", "author")
GRIDS = ("problem", "rlabels", "clabels")
PASSED_SECTIONS = ("solution", "moves")
PASSED = ("setup", "solver", "source", "info", "infotext", "unit", "unitsize", "date", "mail", "rights", "pid")
KEYWORDS = ("begin", "end", *VALUES, *GRIDS, *PASSED_SECTIONS, *PASSED)

KEYWORD_LINE = re.compile(rf"\s*(\[)?({'|'.join(KEYWORDS)})(?(1)\]|(?!\S))\s*(.*?)\s*", re.IGNORECASE | re.ASCII)
JANKO_GAMES = {kit.other_sites.JANKO_NAME: kit for kit in KITS.values()}
LOOK_AHEAD = 400

SPACE = re.compile(r"\s*")
PAGE_START = re.compile(r"<(!doctype|\?xml|html|head|meta|title|body|div|script)[\s>]", re.IGNORECASE)
SCRIPT_START = re.compile(r"<script\b[^<>]{0,200}application/x-janko[^<>]{0,200}>", re.IGNORECASE)
SCRIPT_END = re.compile(r"</script\s*>", re.IGNORECASE)
CHART_SIGN = re.compile(
    rf"^[^\w\n]*(puzzle\W+)?({'|'.join(NAMES)})[^\w\n]*$|{CODE.pattern}"
    r'|"game"\s*:|[#?]m=(solve|edit)&',
    re.IGNORECASE | re.MULTILINE,
)
"""What shows that there is a chart in text that is not being read."""
PAGE_PART = re.compile(rf"{SCRIPT_START.pattern}|</html\s*>|{CHART_SIGN.pattern}", re.IGNORECASE | re.MULTILINE)


def keyword_of(line: str) -> tuple[str, str] | None:
    """The keyword that starts a line, and what follows it."""
    found = KEYWORD_LINE.fullmatch(" ".join(line.lstrip("\ufeff").split()))
    return (found[2].lower(), found[3]) if found else None


def starts_janko(cursor: Cursor) -> bool:
    """Keywords come in any order, and most are common words, so this looks ahead for one that settles it."""
    keywords: list[str] = []
    for line in islice(cursor.lines_ahead(), LOOK_AHEAD):
        keyword, value = keyword_of(line) or (None, "")
        # The name may have a line of its own.
        if (keyword == "puzzle" and value.lower() in JANKO_GAMES) or (
            keywords[-1:] == ["puzzle"] and content(line) in JANKO_GAMES
        ):
            return True
        if not keywords and (not keyword or keyword in ("puzzle", "end") or (value and keyword in ("begin", *GRIDS))):
            return False
        if _starts_another_format(line) or keyword in ("end", *keywords) or (keyword == "begin" and keywords):
            break
        keywords += [keyword] if keyword else []
    # A chart of some other puzzle, or one that names none, is still to be reported as what it is.
    return len(keywords) > 2 and not set(GRIDS).isdisjoint(keywords)


def _starts_another_format(line: str) -> bool:
    text = content(line)
    names_a_code = not keyword_of(line) and codes_in(text)
    return bool(game_named(text) or names_a_code or JSON_START.match(text) or PAGE_START.match(text))


def starts_page(cursor: Cursor) -> bool:
    if cursor.peek(1) not in ("<", " ", "\t"):
        return False
    start = cursor.peek(200).lstrip(" \t")
    # Browsers put a comment before a page that they save.
    return bool(PAGE_START.match(start) or (start.startswith("<!--") and PAGE_START.search(cursor.peek(1000))))


def read_page(cursor: Cursor) -> Iterator[Item]:
    """Read the charts of a page, or of a chart's script on its own."""
    is_lone_script = SCRIPT_START.match(cursor.peek(500).lstrip())
    start, has_chart, unread = cursor.line, False, None
    while (tag := cursor.skip_past(PAGE_PART)) and not tag.lower().startswith("</html"):
        if not SCRIPT_START.match(tag):
            unread = unread or cursor.line
            continue
        has_chart = True
        while not (end := SCRIPT_END.search(cursor.text, cursor.at)):
            if len(cursor.text) - cursor.at > MAX_CHART or not cursor.more():
                yield Item(error="the chart's script is never closed, or is over 1 MB", line=cursor.line)
                break
        else:
            script = Cursor(iter([html.unescape(cursor.text[cursor.at : end.start()])]))
            script.line = cursor.line
            while script.skip(SPACE):
                yield from read_janko(script)
            cursor.advance(end.end())
        if is_lone_script:
            return
    if not has_chart:
        yield Item(error="the HTML that starts here holds no janko.at chart, so it is not read", line=start)
    elif unread and not tag:
        yield Item(error="this may be a chart, but it is inside HTML that has no </html>", line=unread)


@dataclass
class Block:
    line: int
    values: dict[str, tuple[int, str]] = field(default_factory=dict)
    """Every keyword met, with its line and what follows it there."""
    rows: dict[str, list[Row]] = field(default_factory=dict)
    section: str | None = None
    size: int = 0
    failed: bool = False


def read_janko(cursor: Cursor) -> Iterator[Item]:
    """Read one chart."""
    block, after_gap = Block(cursor.line), False
    while (text := cursor.this_line()) is not None:
        keyword, value = keyword_of(text) or (None, "")
        awaits_name = block.section == "puzzle" and not block.values["puzzle"][1]
        if cursor.line > block.line and (keyword == "begin" or (_starts_another_format(text) and not awaits_name)):
            break
        if not keyword and _is_past_its_end(block, text, after_gap):
            break
        after_gap = not text.strip()
        # Without `end`, a chart ends where its first keyword, or `puzzle`, comes again.
        if keyword in block.values and keyword in ("puzzle", next(iter(block.values))):
            if block.section in ("title", "author"):
                yield from _fail(
                    block,
                    f'this "{block.section}" may belong to the next chart: add "end" lines',
                    block.values[block.section][0],
                )
            break
        if keyword != "end" and plain(text).strip() and not text.lstrip().startswith(("//", "```")):
            try:
                _add(block, cursor.line, text, keyword, value)
            except ChartError as error:
                yield from _fail(block, str(error), cursor.line)
        if cursor.peek(len(text) + 1) == text and _may_end_in_half_a_number(block, text):
            yield from _fail(block, 'its last number may be cut short; if it is not, add the line "end"', cursor.line)
        cursor.next_line()
        if keyword == "end":
            break
    if not block.failed:
        yield Item.parsed(lambda: _parse(block), block.line)


def _is_past_its_end(block: Block, text: str, after_gap: bool) -> bool:
    """Whether words follow a chart that has no `end`. A section that is passed over must not swallow them."""
    said = content(text)
    is_passed = block.section in PASSED_SECTIONS and ";" not in text
    is_other = SENTENCE.fits(said) or (not LABEL.match(said) and read_codes(said, 0)) or (is_passed and "." in said)
    return (after_gap or is_passed) and "puzzle" in block.values and bool(block.rows) and bool(is_other)


def _may_end_in_half_a_number(block: Block, last_line: str) -> bool:
    """A cut anywhere else leaves a grid too small. Gempin writes `begin`, so other files may end like this."""
    numbers = last_line.split()
    is_open = "begin" in block.values and block.section in GRIDS and last_line[-1:].isdigit()
    return is_open and numbers[-1] in ("1", "2") and 10 * int(numbers[-1]) <= len(numbers)


def _fail(block: Block, error: str, line: int) -> Iterator[Item]:
    if not block.failed:
        block.failed = True
        yield Item(error=error, line=line)


def _add(block: Block, number: int, text: str, keyword: str | None, value: str) -> None:
    block.size += len(text)
    if block.size > MAX_CHART:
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


def _parse(block: Block) -> Puzzle:
    line, name = block.values.get("puzzle", (block.line, ""))
    kit = JANKO_GAMES.get(name.lower())
    if not kit:
        raise ChartError(f'"puzzle" must be {listing(list(JANKO_GAMES), "or")}, not {quote(name)}', line)
    labels = {key: text for key in ("title", "author") if (text := block.values.get(key, (0, ""))[1])}
    return kit.other_sites.from_janko(JankoChart(block.line, _shape(block), block.rows, labels))


def _shape(block: Block) -> Shape:
    sides = {}
    for key in ("size", "rows", "cols"):
        if key in block.values:
            line, text = block.values[key]
            try:
                sides[key] = check_side(f'"{key}"', int(float(text)) if WHOLE_NUMBER.fullmatch(text) else text)
            except ChartError as error:
                raise ChartError(str(error), line) from None
    if "size" in sides and len(set(sides.values())) == 1:
        return sides["size"], sides["size"]
    if sides.keys() == {"rows", "cols"}:
        return sides["rows"], sides["cols"]
    raise ChartError('the size must be given once: by "size", or by "rows" and "cols"')
