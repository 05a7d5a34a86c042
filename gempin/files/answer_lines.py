"""The lines of a typed answer as cells, whatever stands between and around them. Which are rows is decided later."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chartkit.formats.text import Row, Spelling
from chartkit.grid import Shape
from gempin.files.normalising import delimiter_of, ordinary, sheet_cells

LINE_END = re.compile(r"\r\r\n|\r\n|[\n\r\v\f\x85\u2028\u2029]|<br ?/?>")
FENCE = re.compile(r"\s*(```|~~~)[\w ]*")
TAG = re.compile(r"</?\w{2,20}>")
RULE = re.compile(r"(?=.*[|+─])(?=.*(--|─|:-|\|-\|))[-:|+ \u2500-\u257f]+|\\hline")
"""Between the rows of a table."""

ROW_NAME = re.compile(r"(?i)[\s*>-]{0,9}(row ?|r)[0-9]{1,2}(\*\*)?:(\*\*)?|\s{0,9}[0-9]{1,2}[:)] ")
QUOTING = re.compile(r"[`\\]|(?<!\w)'|'(?!\w)")
BOLD = re.compile(r"\*\*(\w+)\*\*")
FLAT_LIST = re.compile(r"""\[(?:[\s,]++|[\w.-]++|"[^"\n\[]*+"|'[^'\n\[]*+')*+\]""")
"""A list with no other inside, which JSON may spread over many lines."""

BETWEEN_ROWS = [re.compile(each) for each in (r"\] ?,? ?\[", r"""["'] ?, ?["']""", r"\\n", "/", ";", r"\|", ",", " +")]
CELL_NAME = re.compile(r"(?i)r[0-9]+c[0-9]")
PUNCTUATION = frozenset("!()[]=→:,;'\"")
"""Sentences have these, and grids do not."""


@dataclass(frozen=True)
class Line(Row):
    """Its cells keep their letter case. A line of prose has its words."""

    text: str = ""
    is_run_together: bool = False
    follows_words: bool = False
    """Whether its cells stand after a colon, as in `Answer: o..*`."""
    is_fenced: bool = False
    is_under_rule: bool = False


def lines_of(text: str, spelling: Spelling, shape: Shape) -> Iterator[Line]:
    """All but the blank ones. A grid on a single line gives one for each row, between two without cells."""
    lines = list(_lines(ordinary(spelling.spelt(text)), shape[1]))
    for at, line in enumerate(lines):
        beside = [*lines[max(0, at - 1) : at], *lines[at + 1 : at + 2]]
        # The names in a row, as in `blue pink pink pink`, may be as long as a row is.
        is_one_of_many = any(_share_words(line, other) for other in beside)
        rows = [] if is_one_of_many else _in_one_line(line.text, shape)
        yield from [Line(line.line, ()), *rows, Line(line.line, ())] if rows else [line]


def _lines(text: str, width: int) -> Iterator[Line]:
    text = FLAT_LIST.sub(lambda found: " ".join(found[0].split()), text)
    gap, is_fenced, is_under_rule = 0, False, False
    for number, raw in enumerate(LINE_END.split(text), start=1):
        if not (raw := TAG.sub("", raw)).strip(" "):
            gap += 1
        elif FENCE.fullmatch(raw):
            is_fenced = not is_fenced
            yield Line(number, ())
        elif RULE.fullmatch(raw.strip()):
            is_under_rule = True
        else:
            yield replace(line_of(raw, width), line=number, gap=gap, is_fenced=is_fenced, is_under_rule=is_under_rule)
            gap, is_under_rule = 0, False


def line_of(text: str, width: int) -> Line:
    name = ROW_NAME.match(text)
    words, _, last = text[name.end() if name else 0 :].rpartition(": ")
    cells = _cells(last, width)
    filled = [cell for cell in cells if cell]
    is_run_together = len(filled) == 1 and len(cells) < max(width, 3)
    return Line(0, tuple(filled[0] if is_run_together else cells), 0, text, is_run_together, bool(words))


def _cells(text: str, width: int) -> list[str]:
    if (bracketed := text.strip(" \t,")).startswith(("[", "{")) or bracketed.endswith(("]", "}")):
        text = bracketed.strip("[]{} ")
    text = QUOTING.sub("", text).replace("│", "|")
    if "|" in text:
        parts = text.strip().split("|")
        # Gempin's own picture has its numbers outside the bars.
        cells = parts[1:-1] if len(parts) == width + 2 else text.strip().removeprefix("|").removesuffix("|").split("|")
    elif delimiter := "&" if text.count(" & ") >= width - 1 else delimiter_of(text):
        cells = sheet_cells(text, delimiter)
    else:
        cells = text.strip(" ,;").split()
    cells = [cell.strip().strip('"') for cell in cells]
    return [bold[1] if len(cells) > 1 and (bold := BOLD.fullmatch(cell)) else cell for cell in cells]


def _share_words(line: Line, other: Line) -> bool:
    """Whether both may be rows of one grid, whose names are words."""
    is_alike = abs(len(line.cells) - len(other.cells)) <= 1 and not line.follows_words and not other.follows_words
    return is_alike and all(any(cell.isalpha() and cell[1:] for cell in each.cells) for each in (line, other))


def _in_one_line(text: str, shape: Shape) -> list[Line]:
    """The rows of `o..*/..*o/*.oo/o*oo`, of JSON, and the like. Most of them must have the board's width."""
    height, width = shape
    if len(text) <= 2 * width or CELL_NAME.search(last := text.rpartition(":")[2].strip()):
        return []
    with_slashes = [word for word in text.split() if "/" in word]
    for part in (text[text.find("[") : text.rfind("]") + 1], *with_slashes[-1:], last):
        for between in BETWEEN_ROWS:
            pieces = between.split(part, 2 * height + 1)
            if not 1 < len(pieces) <= 2 * height + 1:
                continue
            rows = [row for row in (line_of(piece, width) for piece in pieces) if row.cells]
            if 2 * sum(len(row.cells) == width for row in rows) > len(rows) > 1 and _are_no_words(rows):
                has_full_stop = rows[-1].cells[width:] == (".",)
                return [*rows[:-1], replace(rows[-1], cells=rows[-1].cells[:-1])] if has_full_stop else rows
    return []


def _are_no_words(rows: list[Line]) -> bool:
    """A board has few different signs, unlike words that happen to be as long as it is wide."""
    cells = [cell for row in rows for cell in row.cells]
    return 2 * len(set(map(str.lower, cells))) <= len(cells) and PUNCTUATION.isdisjoint(cells)
