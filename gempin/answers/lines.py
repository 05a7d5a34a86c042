"""One line of a reply: which of it is prose, and which could be cells."""

import re
from typing import NamedTuple

QUOTES = "\"'`“”‘’{}"
BETWEEN = rf" \t,;|│{QUOTES}"
"""What stands between cells, or around them."""
STOPS = r"\n\r:=()\[\]→←⇒✓✔✗✘✅❌"
"""What parts the cells from a label or a remark."""
SIGN = f"[^{BETWEEN}{STOPS}]"
NO_ROW = re.compile(r"null|none|nan|<na>|\*\*[^\Wo].*", re.IGNORECASE)
WORD = re.compile(
    rf"""(?xi) (?<!{SIGN}) (?:
        (?= {SIGN}*? (?!oo) [^\W\d_]{{2}} )                     # A word has two letters side by side,
        (?! (?: null | none | nan | <na> ) (?!{SIGN})           # but is no empty cell,
          | {SIGN}*? (?: \# | ([a-z])\1\1 | /[^/\s]*+/ )        # and no row of names, such as a#bb, abbb,
          | (?-i:([a-zA-Z])\2) | [b-df-hj-np-tv-xz]{{3,}}+ (?!{SIGN}) )  # aabc or bccd.
        {SIGN}++
      | (?: I(?=['’]|[ ][a-z]{{2}}) | [1-9]\d?(?-i:[x×])[1-9]\d?\.? | e\.g\. | i\.e\. ) (?!{SIGN})
      | (?<![^\n]) \#{{2,}}+ (?=[ ]\S) )"""
)
LONGEST_LINE = 4000
"""Characters. Only so much of a line's end can hold a row."""


class Line(NamedTuple):
    number: int
    label: str
    cells: str
    remark: str
    has_words: bool
    """Whether its cells are words, which could be prose."""


def line_of(number: int, text: str, width: int) -> Line:
    """Its cells are its stretch with enough signs for a row, or else with enough words, or else its longest."""
    text = text.rstrip("\n\r")[-LONGEST_LINE:]

    def stretches(seen: str, has_words: bool) -> list[Line]:
        spans = (found.span() for found in re.finditer(f"[^{STOPS}]+", seen) if found[0].strip(" " + QUOTES))
        return [Line(number, text[:start], text[start:end], text[end:], has_words) for start, end in spans]

    # The commas beside a word go with it, or they would part off empty cells.
    masked = WORD.sub(lambda word: "\n" * len(word[0]), text)
    signs = stretches(re.sub(r'[,;\t]?[ "]{0,2}\n++"?[,;\t]?', lambda word: "\n" * len(word[0]), masked), False)
    if full := [line for line in signs if len(split_cells(line.cells, width)) >= width]:
        return Line(number, "", text, "", False) if full[1:] else full[0]  # Of two rows on a line, either may be meant.
    # Of several stretches of words, the names are those with the fewest different cells.
    if full := [line for line in stretches(text, True) if len(split_cells(line.cells, width)) >= width]:
        return min(full, key=lambda line: len({*split_cells(line.cells, width)}))
    return max(signs, key=lambda line: len(line.cells), default=Line(number, text, "", "", True))


def split_cells(text: str, width: int) -> list[str]:
    """The cells of a row, in their own letter case. An empty cell is an empty string."""
    text = re.sub(f"[{QUOTES}]", "", text).replace("│", "|")
    if text.count("|") >= width - 1:
        return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]
    for delimiter in ";,\t":
        cells = [cell.strip() for cell in text.split(delimiter)]
        if len(cells) >= width and all(len(cell.split()) < 2 for cell in cells):
            return cells
    words = re.findall(r"[^\s,;|]+", text)
    # A row may have no spaces in it, though a number or a bullet stands beside it.
    long = [word for word in words if (len(word) == width or len(words) == 1) and not NO_ROW.fullmatch(word)]
    if len(long) == 1 and len(words) < min(width, 4) and not any(WORD.match(word) for word in {*words} - {*long}):
        return [cell for word in words for cell in (word if word in long else [word])]
    return words
