"""What keyboards, word processors and spreadsheets do to a typed line, undone."""

import csv
import difflib
import re
import unicodedata
from dataclasses import replace
from itertools import pairwise

from chartkit.errors import ChartError
from chartkit.formats.text import Row

DELIMITERS = "\t;,"

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\x1a"

LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−ー", "-")
    # A game that tells dark circles from pale ones respells them first, through `Spelling.symbols`.
    | dict.fromkeys("○●◯〇•", "o")
    | dict.fromkeys("·・。", ".")
    | dict.fromkeys("×", "x")
    | dict.fromkeys(INVISIBLE, "")
)

FENCE = re.compile(r"```\w*")
"""What surrounds a chart that was copied from Markdown."""


def tidy(text: str) -> str:
    """With line feeds as its line ends, full-width letters made ordinary, and no invisible ones. Signs stay apart."""
    text = re.sub(r"\r\r?\n|[\r\v\f\x85\u2028\u2029]", "\n", text)
    wide = r"[…\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e]+"
    return re.sub(f"[{INVISIBLE}]", "", re.sub(wide, lambda found: unicodedata.normalize("NFKC", found[0]), text))


def plain(text: str) -> str:
    """In lower case, with full-width letters, odd spaces and odd dashes made ordinary."""
    return unicodedata.normalize("NFKC", text).translate(LOOK_ALIKES).lower()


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


def grid_rows(grid: list[tuple[int, str]]) -> tuple[list[Row], str | None]:
    """Plain lines as rows of cells, and their delimiter if they come from a spreadsheet."""
    written = [text for _, text in grid if bare(text)]
    # A row that was trimmed down to its first cell has no delimiter left.
    delimiters = {delimiter_of(text) for text in written if not re.fullmatch(r"[0-9]{1,2}|.", text.strip(" "))}
    delimiter = delimiters.pop() if len(delimiters) == 1 else None
    # Tabs only before and after each row are indentation.
    if delimiter == "\t" and all(len(bare(text).split()) == 1 for text in written):
        delimiter = None if any(len(bare(text)) > 1 for text in written) else delimiter
    if delimiter is None:
        return _without_blanks([Row(number, tuple(bare(text).split())) for number, text in grid]), None
    rows = [Row(number, tuple(cell.strip() for cell in sheet_cells(text, delimiter))) for number, text in grid]
    kept = _without_blanks(rows)
    is_padded = len({len(row.cells) for row in kept}) == 1 and any(not row.cells[-1] for row in kept)
    blanks = [
        row.line
        for row in rows
        if len(row.cells) < 2 and not any(row.cells) and kept[0].line < row.line < kept[-1].line
    ]
    if blanks and not is_padded and not any("." in row.cells for row in kept):
        raise ChartError("this blank line may be a row of empty cells: put a . in each of them", blanks[0])
    return kept, delimiter


def _without_blanks(rows: list[Row]) -> list[Row]:
    kept = [at for at, row in enumerate(rows) if len(row.cells) > 1 or any(row.cells)]
    return [replace(rows[at], gap=at - before - 1) for before, at in pairwise([-1, *kept])]
