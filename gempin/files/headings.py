"""Which lines outside a chart are passed over: those that are plainly prose, and show no sign of a chart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from catalog.ids import ID
from chartkit.games import CODE_LETTERS, KITS


class Rule(NamedTuple):
    """It applies to a plain line in which its pattern is found."""

    example: str
    pattern: str

    def fits(self, text: str) -> bool:
        return re.search(self.pattern, text) is not None


def _slips(words: Sequence[str]) -> str:
    """A pattern for these words, with a letter or two in one place mistyped or left out."""
    return "|".join(f"{word[:at]}[a-z]{{0,2}}{word[at + 1 :]}" for word in words for at in range(len(word)))


DIGIT = "[0-9a-hjkmnp-tv-z]"
"""A digit of a code."""
LETTER = f"[{''.join(CODE_LETTERS)}]"
MARKS = re.escape("".join(kit.text.SPELLING.marks for kit in KITS.values()))
MARK, GAP = f"[{MARKS}]", r'[\s",;]+'
OTHER_LETTER = rf"[^\W\d_{MARKS}]"
ENTRY = rf"(\d\d?(\.0+)?|{MARK}+)"

LIST_KEYS = tuple(key for kit in KITS.values() for key in kit.text.SPELLING.lists)
KEYS = ("title", "author", *LIST_KEYS)
CLUE_WORDS = (*LIST_KEYS, *(word for kit in KITS.values() for word in kit.text.SPELLING.clue_words))

# What is never passed over.
LINK = Rule("https://example.invalid/#m=solve&p=bvjn", r"\bhttps?\b|://|\bwww\.|[#?&][mp]=|\w\.[a-z]{2,}/")
DAMAGED_CODE = Rule(
    "g4.05z825416zj6", rf"(\b{LETTER}\d+(x\d+)?.?|(\d|\b{LETTER}).?_|(?<!\w)_){DIGIT}{{7}}|^{LETTER}\d+x\d+$"
)
HEADLESS_CODE = Rule("05z825416zj6", rf"(?<![0-9a-z])(?=[a-z]{{0,99}}\d[0-9a-ft]{{0,99}}[g-su-z]){DIGIT}{{9,}}\b")
ROW = Rule(
    "o . . # <- new",
    rf"^{MARK}{{2}}(?![a-z])|^{MARK}{{3}}|^\d+[-.]{{2}}|^({ENTRY}($|{GAP}))+$"
    rf'|(?<![^\s",;])({MARK}{GAP}{MARK}|({ENTRY}{GAP}){{3}}{ENTRY})($|{GAP})',
)
CELL_NAME = Rule("seems r1c1-r1c2", r"r ?\d+ ?c ?\d+|c\d+r\d+")
KEY = Rule("auther: me", rf"^({_slips(KEYS)}) *:|^({_slips(CLUE_WORDS)})\b.*\d.*\d")
JSON = Rule('}, "size": 4', r"^[{}\]]")
CHART_SIGNS = (LINK, DAMAGED_CODE, HEADLESS_CODE, ROW, CELL_NAME, KEY, JSON)

# What a heading may be.
RULED_LINE = Rule("------", r"^([*=~ ]+|([-#_])\2{2,})$")
WORDS = Rule("week 3 (harder)", OTHER_LETTER)
NUMBERING = Rule("#12", r"\d")
SENTENCE = Rule(
    "for sunday",
    rf"(?=\w{{3}})\w?{OTHER_LETTER}[a-z]{{0,9}}{OTHER_LETTER}|[^\W\x00-\x7f]{{2}}|^no\.? ?\d|^#+ [a-z]{{2}}",
)
"""More than a row with a slip in it."""

DECORATION = re.compile(rf"^(#{{1,6}}|[-*=]{{2,}}) +(?=[^{MARKS}\s]|\w\w)")


def is_heading(text: str) -> bool:
    if RULED_LINE.fits(text) or ID.fullmatch(text):
        return True
    text = DECORATION.sub("§", text)  # So that `## 1` is numbering, and no row.
    return (WORDS.fits(text) or NUMBERING.fits(text)) and not any(sign.fits(text) for sign in CHART_SIGNS)


def heading_start(texts: Sequence[str]) -> int:
    """Where the heading of the next chart starts among these plain lines, of which the blank ones are empty."""
    start = len(texts)
    while start and (not texts[start - 1] or is_heading(texts[start - 1])):
        start -= 1
    row = next((text for text in reversed(texts[:start]) if text), "")
    for at in range(start, len(texts)):
        if texts[at] and not (row and could_be_next_row(texts[at], row, touches=bool(texts[at - 1]))):
            return at
        row = texts[at] or row
    return len(texts)


def could_be_next_row(heading: str, row: str, touches: bool) -> bool:
    """Whether a heading beside a grid might as well be one more row of it."""
    if SENTENCE.fits(heading) or CELL_NAME.fits(row):
        return False
    own, other = re.sub(GAP, "", heading), re.sub(GAP, "", row)
    if RULED_LINE.fits(heading):
        return heading[0] in "-#_" and other == row and (touches or len(own) == len(other))
    return touches or (len(own) == len(other) and 2 * len(re.findall(MARK, own)) >= len(own))
