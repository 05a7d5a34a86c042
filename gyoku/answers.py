"""A solver's answer to a Gyokuseki: how to ask for one, how to read it, and which rules it breaks."""

from collections.abc import Sequence

from chartkit.formats.text import Row
from chartkit.kit import BrokenRule
from gyoku.chart import SIDES, Board, Chart
from gyoku.formats.text import number_words, read_board, to_text
from gyoku.rules import conflicts, is_solution

__all__ = ["broken_rules", "is_solution", "read", "task"]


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
            f"End your reply with the finished board, without its numbers: {size} lines of {size} signs, with a space "
            "between them. Write * for a gem, o for a stone and . for an empty cell.",
        ]
    )


def read(_chart: Chart, rows: Sequence[Row]) -> Board:
    return read_board([Row(row.line, tuple(cell.lower() for cell in row.cells)) for row in rows])


def broken_rules(chart: Chart, board: Board) -> list[BrokenRule]:
    return [BrokenRule(each.text, each.cells) for each in conflicts(chart, board, is_finished=True)]
