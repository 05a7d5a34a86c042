"""What keyboards, word processors and spreadsheets do to a typed line, undone."""

import csv
import difflib
import re
import unicodedata

from catalog.ids import ID
from catalog.registry import NAMES

DELIMITERS = "\t;,"
FIELDS = ("title", "author", "seams")

LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−ー", "-")
    | dict.fromkeys("○●◯•", "o")
    | dict.fromkeys("·・。", ".")
    | dict.fromkeys("×", "x")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a", "")
)

PANE_NAME = re.compile(r"r[0-9]+c[0-9]+")
CHART_WORD = re.compile(r"[0-9]{1,2}|[-.#ox*]+")
RULE = re.compile(r"[=_~]{3,}")
FENCE = re.compile(r"```\w*")
"""What surrounds a chart that was copied from Markdown."""
DATE = re.compile(r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}")


def plain(text: str) -> str:
    """In lower case, with full-width letters, odd spaces and odd dashes made ordinary."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return text.translate(LOOK_ALIKES).lower()


def bare(text: str) -> str:
    """Without the quotes and empty cells that a spreadsheet puts around it."""
    return text.strip(f' "{DELIMITERS}')


def sheet_cells(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter), [])
    except csv.Error:
        return [text]


def delimiter_of(text: str) -> str | None:
    """What separates the cells, if this row of a grid comes from a spreadsheet."""
    for delimiter in DELIMITERS:
        if delimiter in text:
            # A tab that only indents a typed row leaves all its entries in one cell.
            filled = [cell.split() for cell in sheet_cells(text, delimiter) if cell.strip()]
            is_typed = any(len(words) > 1 for words in filled) and (delimiter == "\t" or len(filled) == 1)
            return None if is_typed else delimiter
    return None


def near(word: str, known: tuple[str, ...]) -> str | None:
    """The known word that this may be a misspelling of."""
    close = difflib.get_close_matches(word, known, n=1, cutoff=0.75) if len(word) < 20 else []
    return close[0] if close else None


def misspelt_game(text: str) -> str | None:
    return near(text.replace(" ", ""), tuple(NAMES))


def is_prose(text: str) -> bool:
    """Whether a plain line can be a heading. When in doubt it is not: a chart's line must never be passed over."""
    words = [word for word in re.split(rf'[\s"{DELIMITERS}]+', text) if word]
    if RULE.fullmatch(text) or DATE.fullmatch(text) or ID.fullmatch(text):
        return True
    if PANE_NAME.search(text) or text.startswith(("{", "[", "}", "]")):
        return False
    if ":" in text and near(text.split(":")[0].strip(), FIELDS):
        return False
    # A code that has lost its first letter.
    if re.fullmatch(r"(?=.*[0-9].*[0-9])\w{0,6}[-_ ]?[0-9a-z]{10,}", text) and not re.search("[ilou]", text[6:]):
        return False
    if len(words) > 2 and 2 * sum(bool(CHART_WORD.fullmatch(word)) for word in words) > len(words) + 1:
        return False
    letters = re.sub(r"[\W\d_ox]", "", text)
    return len(letters) >= (3 if letters.isascii() else 1) or text.startswith("no")
