"""Where the final answer is: outside the thoughts, inside the last mark, and with no other try after it."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from chartkit.errors import ChartError, quote
from chartkit.grid import Shape
from gempin.answers.lines import BETWEEN, SIGN, STOPS, WORD, Line, line_of, split_cells
from gempin.answers.markup import ROW_END, without_markup

THOUGHTS = r"(?is)<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)", r"(?is)\A.*</think(?:ing)?>"
FILLED = re.compile(rf"{SIGN}|:|[,;|│\t].*[,;|│\t]")
ROW_LABEL = re.compile(r"(?i)[\W_]*+(?:\w+ (?:row|line)|(?:row|line|r)?[ _]?(?:\d+|[a-z])?(?: is| \(.+\d\))?)[\W_]*+")
PLACE = r"\br\d++,? ?c\d|[(\[]\d++, ?\d++[)\]]|\brow \d++\D{1,40}?\bcol(?:umn)? ?\d"
SENTENCE_END = re.compile(r"""(?:[!?。\U0001f300-\U0001f6ff\U0001f900-\U0001faff]|(?<![*.\s])(?<!\bo)\.)\W{0,3}\Z""")


def find_region(reply: str, shape: Shape, mark_words: Sequence[str]) -> tuple[list[Line], bool]:
    """The lines of the final grid, of whatever shape, and whether the reply ends right at its last cell.

    Raises ChartError if there is no grid, or it may not be the final one. `mark_words` are the game's marks, spelt out.
    """
    text = reply
    for thought in THOUGHTS:
        text = re.sub(thought, lambda found: 2 * ROW_END + "\n" * found[0].count("\n"), text)
    start, end = _last_mark(text)
    line, parts = 1 + text.count("\n", 0, start), re.split("(?<=[\n\r])", without_markup(text[start:end], shape[1]))
    if (anchor := _last_with_cells("".join(parts), shape[1])) is None:
        where = "the marked answer" if start else "it" if text == reply else "it, outside its thoughts"
        raise ChartError(f"there is no grid in {where}; it needs {shape[0]} lines of {shape[1]} cells", start and line)
    rows = _rows_around(anchor, parts, line, shape)
    *others, last = rows.values()
    # What follows the last row is a remark only if the other rows have such a one.
    is_remark = len(last.remark) <= 2 * max((len(line.remark) for line in others), default=0)
    after = ("" if is_remark else last.remark) + re.sub(f"^[^\n{ROW_END}]*", "", "".join(parts[max(rows) :]), count=1)
    if (at := _other_try(after, shape[1], mark_words, may_be_cut=end is None)) is not None:
        told = quote(after[after.rfind("\n", 0, at) + 1 :].partition("\n")[0].strip())
        message = f"{told} could be another try, whole or cut off; put the final grid last, or in <answer> tags"
        raise ChartError(message, last.number + after.count("\n", 0, at))
    return [*others, last], end is None and not last.remark + after


def _last_mark(text: str) -> tuple[int, int | None]:
    """Where its inside starts and ends. The end is None if it is never closed, and with no mark all is inside."""
    for mark in deque(re.finditer(r"(?i)<answer>(?!`? tag)|\\boxed ?\{", text), maxlen=1):
        depth = 1
        for found in re.compile("[{}]" if "{" in mark[0] else "(?i)</answer>").finditer(text, mark.end()):
            if not (depth := depth + (1 if found[0] == "{" else -1)):
                return mark.end(), found.start()
        return mark.end(), None
    return 0, None


def _last_with_cells(text: str, width: int) -> int | None:
    """The index of the last line or row that could hold cells, in any form."""
    text = text.replace(ROW_END, "\n")
    gap = f"[{BETWEEN}$]*+"
    sign = rf"(?>r\d++c\d++|r?(?<!\d)\d\d?(?:\.0?)?(?!\d)|{SIGN}){gap}"
    many_signs = rf"(?:^|[{STOPS}]){gap}(?:{sign}){{{max(4, width - 1)}}}"
    signs_after_label = rf":{gap}(?:{sign}){{{min(3, width)}}}[^=:\n]*+$"
    no_word = rf"^(?![^=\n]*+=).*?{SIGN}"
    letters = rf"(?:[^:\n]*+:)?[^\w\n]*+[a-z]{{{width}}}[^\w\n]*+"
    name_twice = rf"\b([^\W\d_]{{2,}}+)[^\w\n]++\1\b|^{letters}\n{letters}$"
    searches = (WORD.sub("=", text), f"{many_signs}|{signs_after_label}|{no_word}"), (text, name_twice)
    lasts = ((seen, deque(re.finditer(pattern, seen, re.I | re.M), maxlen=1)) for seen, pattern in searches)
    return max((seen.count("\n", 0, found[0].end()) for seen, found in lasts if found), default=None)


def _rows_around(anchor: int, parts: list[str], number: int, shape: Shape) -> dict[int, Line]:
    """The rows that stand together with that one, by their index. `number` is that of the first part's line."""
    (height, width), start = shape, max(0, anchor - 500)
    number += "".join(parts[:start]).count("\n")
    filled = [at for at, part in enumerate(parts[start : anchor + 500], start) if at == anchor or FILLED.search(part)]
    indexes = filled[max(0, filled.index(anchor) - 2 * height - 2) : filled.index(anchor) + height + 1]
    lines = [line_of(number + "".join(parts[start:at]).count("\n"), parts[at], width) for at in indexes]
    cells = [[cell.lower() for cell in split_cells(line.cells, width)] for line in lines]
    first = last = indexes.index(anchor)
    repeating = (row for row in cells if any(one == other and one.isalpha() for one, other in pairwise(row)))
    names = {cell for row in repeating for cell in row}
    is_row = [_is_row(line, row, names, width) for line, row in zip(lines, cells)]
    # Only a grid's first row may follow words that are no row's label.
    while first and is_row[first] and is_row[first - 1] and ROW_LABEL.fullmatch(lines[first].label):
        first -= 1
    while last + 1 < len(lines) and is_row[last + 1] and ROW_LABEL.fullmatch(lines[last + 1].label):
        last += 1
    # Where there are too many rows, a gap that is wider than the others parts two grids.
    gaps = [below - above for above, below in pairwise(indexes[first : last + 1])]
    if len(gaps) >= height:
        first += max((order for order, gap in enumerate(gaps, start=1) if gap > min(gaps)), default=0)
    return {indexes[at]: lines[at] for at in range(first, last + 1)}


def _is_row(line: Line, cells: list[str], names: set[str], width: int) -> bool:
    """`names` are the cells of those lines nearby that have a word or a letter twice, side by side."""
    if not line.has_words:
        return (len(cells) >= width and any(cells)) or not WORD.search(line.label + line.remark)
    known = sum((cell in names and not cell.isdigit()) or not cell.isalnum() for cell in cells)
    return known >= max(2, len(cells) // 2) and not re.fullmatch(r" *[A-Z][a-z]+\W*", line.cells)


def _other_try(prose: str, width: int, mark_words: Sequence[str], may_be_cut: bool) -> int | None:
    """Where the prose after a grid names cells, spells marks out, or ends as the start of a grid could."""
    places = re.finditer(PLACE, prose, re.I)
    if (first := next(places, None)) and (next(places, None) or re.search(r"(?i)should|correction|instead", prose)):
        return first.start()
    if mark_words and (found := re.search(rf"(?i)\b(?:(?:{'|'.join(mark_words)})\b[{BETWEEN}]*+){{3}}", prose)):
        return found.start()
    if _last_with_cells("=" + prose.partition("\n")[0], width) is not None:
        return 0
    return len(prose.rstrip()) - 1 if may_be_cut and _is_unfinished(prose.rstrip()[-1000:], width) else None


def _is_unfinished(prose: str, width: int) -> bool:
    if not re.search(r"[\w:]", prose) or re.search(r"(?:[✓✔✅]|:\)|\d%|[a-z]{2}[ \d]*\))\Z", prose):
        return False
    since_colon, last_line = prose.rpartition(":")[2], prose.rpartition("\n")[2]
    if SENTENCE_END.search(last_line):
        return not WORD.search(since_colon)
    if re.search(rf"(?i)\\|answer|grid|solution|{PLACE}", last_line) or not WORD.fullmatch(last_line.split()[-1]):
        return True
    could_be_names = len(last_line.split()) <= width and (last_line.islower() or last_line.isupper())
    return could_be_names or (":" in prose and len(since_colon.split()) <= width + 2)
