"""A solver's answer to a Gyokuseki: how to ask for one, how to read it, and which rules it breaks."""

from collections.abc import Sequence

from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row
from chartkit.kit import BrokenRule
from gyoku.chart import EMPTY, GEM, SIDES, STONE, Board, Chart
from gyoku.formats.text import number_words, to_text
from gyoku.rules import conflicts, is_solution

__all__ = ["HAS_NUMBERS_AROUND", "MARK_WORDS", "broken_rules", "is_solution", "read", "task", "write"]

HAS_NUMBERS_AROUND = True
MARK_WORDS: Sequence[str] = "gem", "stone", "empty", "blank", "black", "white"
MARKS = {
    sign: mark
    for mark, signs in ((GEM, "*∗●•⚫⬤"), (STONE, "oO○◯〇⚪"), (EMPTY, ".-_·⋅・。‐‑‒–—―−ー"))
    for sign in signs
}


def task(chart: Chart) -> str:
    size = chart.size
    sides = [f"{side.capitalize()}: {' '.join(number_words(chart.side(side)))}" for side in SIDES]
    return "\n".join(
        [
            f"The board has {size} rows and {size} columns. Each dot is a cell, and a - is an edge with no number.",
            "",
            *to_text(chart),
            "",
            "Here are the same numbers again, from left to right or from top to bottom.",
            *sides,
            "",
            f"The answer is the finished board, without its numbers: {size} lines of {size} signs, with a space "
            "between them. Write * for a gem, o for a stone and . for an empty cell.",
        ]
    )


def write(board: Board) -> str:
    return "\n".join(map(" ".join, board))


def read(_chart: Chart, rows: Sequence[Row]) -> Board:
    for row in rows:
        if strange := [cell for cell in row.cells if cell and cell not in MARKS]:
            raise ChartError(f"a filled board holds only . o and *, not {quote(strange[0])}", row.line)
    return tuple("".join(MARKS.get(cell, EMPTY) for cell in row.cells) for row in rows)


def broken_rules(chart: Chart, board: Board) -> list[BrokenRule]:
    return [BrokenRule(each.text, each.cells) for each in conflicts(chart, board, is_finished=True)]
