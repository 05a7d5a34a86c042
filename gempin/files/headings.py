"""Telling a heading from a line of the chart before it. When in doubt it is no heading, and so is reported."""

import re
from collections.abc import Sequence

from catalog.ids import ID
from gempin.files.typing_habits import DELIMITERS, near

FIELDS = ("title", "author", "seams")
CLUE_WORDS = ("seam", "seams", "pins", "sealed")

PANE_NAME = re.compile(r"r ?[0-9]+ ?c ?[0-9]+|c[0-9]+r[0-9]+")
RULE = re.compile(r"([-#*=_~])\1{2,}")
DECORATION = re.compile(r"^(#{1,6}|[-*=]{2,}) +(?=[^-.#ox\s]|[ox]\w)")
CHART_WORD = re.compile(r"[0-9]{1,2}(\.0+)?|[-.#ox]+")
DAMAGED_CODE = re.compile(r"(?=.*[0-9].*[0-9])\w{0,6}[-_ ]?[0-9a-hjkmnp-tv-z]{10,}")


def heading_start(texts: Sequence[str]) -> int:
    """Where the heading of the next chart starts among these plain lines, of which the blank ones are empty."""
    start = len(texts)
    while start and not _must_stay(texts[start - 1]):
        start -= 1
    last_row = next((text for text in reversed(texts[:start]) if text), "")
    for at in range(start, len(texts)):
        if texts[at] and not (last_row and _continues(last_row, texts[at], touches=bool(texts[at - 1]))):
            return at
        last_row = texts[at] or last_row
    return len(texts)


def _words(text: str) -> list[str]:
    return [word for word in re.split(rf'[\s"{DELIMITERS}]+', text) if word]


def _must_stay(text: str) -> bool:
    """Whether a line is too like a part of a chart to be passed over, wherever it stands."""
    if not text or RULE.fullmatch(text) or ID.fullmatch(text):
        return False
    text, decorated = DECORATION.subn("", text)
    words = _words(text)
    marks = [word for word in words if CHART_WORD.fullmatch(word)]
    names_a_field = ":" in text and near(text.split(":")[0].strip(), FIELDS)
    lists_clues = words and near(words[0].rstrip(":"), CLUE_WORDS) and len(re.findall("[0-9]", text)) > 1
    is_symbols = not re.search(r"[^\W_ox]", text) and set(text) - set("*=~ ")
    return bool(
        (len(marks) == len(words) and not decorated)
        or (len(marks) > 3 and len(marks) > len(words) / 2)
        or re.match(r"[-.#ox]{2}(?![a-z])|[-.#ox]{3}", "".join(words))
        or PANE_NAME.search(text)
        or text.startswith(("{", "}", "]"))
        or any(map(DAMAGED_CODE.fullmatch, words))
        or names_a_field
        or lists_clues
        or is_symbols
    )


def _continues(last_row: str, text: str, touches: bool) -> bool:
    """Whether a line that might be a heading might as well be the row after `last_row`."""
    if is_prose(text) or PANE_NAME.search(last_row):
        return False
    last, own = _words(last_row), "".join(_words(text))
    if RULE.fullmatch(text):
        return text[0] in "-#_" and len(last) == 1 and (len(last[0]) == len(text) or touches)
    return touches or (len(own) == len("".join(last)) and 2 * len(re.findall("[-.#ox]", own)) >= len(own))


def is_prose(text: str) -> bool:
    """Whether the line has a real word in it."""
    words = [re.sub("[ox]", "", word) for word in re.findall(r"[^\W\d_]+", text)]
    return any(len(word) >= (3 if word.isascii() else 2) for word in words) or re.match(r"no\.? ?\d", text) is not None
