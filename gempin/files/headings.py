"""Which lines outside a chart are passed over: those that are plainly prose, and show no sign of a chart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from catalog.ids import ID


class Rule(NamedTuple):
    """It applies to a plain line in which its pattern is found."""

    example: str
    pattern: str

    def fits(self, text: str) -> bool:
        return re.search(self.pattern, text) is not None


DIGIT = "[0-9a-hjkmnp-tv-z]"
"""A digit of a code."""
MARK, GAP = "[-.#ox]", r'[\s",;]+'
ENTRY = rf"(\d\d?(\.0+)?|{MARK}+)"

# What is never passed over.
LINK = Rule("https://example.invalid/#m=solve&p=bvjn", r"\bhttps?\b|://|\bwww\.|[#?&][mp]=|\w\.[a-z]{2,}/")
DAMAGED_CODE = Rule("g4.05z825416zj6", rf"(\b[gm]\d+(x\d+)?.?|(\d|\b[gm]).?_|(?<!\w)_){DIGIT}{{7}}|^m\d+x\d+$")
HEADLESS_CODE = Rule("05z825416zj6", rf"(?<![0-9a-z])(?=[a-z]{{0,99}}\d[0-9a-ft]{{0,99}}[g-su-z]){DIGIT}{{9,}}\b")
ROW = Rule(
    "o . . # <- new",
    rf"^{MARK}{{2}}(?![a-z])|^{MARK}{{3}}|^\d+[-.]{{2}}|^({ENTRY}($|{GAP}))+$"
    rf'|(?<![^\s",;])({MARK}{GAP}{MARK}|({ENTRY}{GAP}){{3}}{ENTRY})($|{GAP})',
)
PANE_NAME = Rule("seems r1c1-r1c2", r"r ?\d+ ?c ?\d+|c\d+r\d+")
FIELD = Rule("auther: me", r"^(ti[tl]{1,3}e?[ls]?|auth?[oeu]{1,2}rs?|se[ae]?ms?) *:|^(se[ae]?m|pin|sealed)s?\b.*\d.*\d")
JSON = Rule('}, "size": 4', r"^[{}\]]")
CHART_SIGNS = (LINK, DAMAGED_CODE, HEADLESS_CODE, ROW, PANE_NAME, FIELD, JSON)

# What a heading may be.
RULED_LINE = Rule("------", r"^([*=~ ]+|([-#_])\2{2,})$")
WORDS = Rule("week 3 (harder)", r"[^\W\d_ox]")
NUMBERING = Rule("#12", r"\d")
SENTENCE = Rule("for sunday", r"(?=\w{3})[ox]?[^\W\d_ox][ox]{0,9}[^\W\d_ox]|[^\W\x00-\x7f]{2}|^no\.? ?\d|^#+ [a-z]{2}")
"""More than a row with a slip in it."""

DECORATION = re.compile(r"^(#{1,6}|[-*=]{2,}) +(?=[^-.#ox\s]|[ox]\w)")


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
    if SENTENCE.fits(heading) or PANE_NAME.fits(row):
        return False
    own, other = re.sub(GAP, "", heading), re.sub(GAP, "", row)
    if RULED_LINE.fits(heading):
        return heading[0] in "-#_" and other == row and (touches or len(own) == len(other))
    return touches or (len(own) == len(other) and 2 * len(re.findall(MARK, own)) >= len(own))
