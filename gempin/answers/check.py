"""Judging a typed answer. Only the rule checker has a say, so no solver runs and no solution is known."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from chartkit.errors import ChartError
from chartkit.games import kit_of
from chartkit.kit import BrokenRule
from chartkit.puzzle import Puzzle
from gempin.answers.replies import MAX_ANSWER, TOO_LARGE, read_answer
from gempin.files.decoding import DecodedText

AnswerVerdict = Literal["right", "wrong", "unreadable"]
"""What `check` says of an answer."""


@dataclass(frozen=True)
class Checked:
    """What `check` found. It is true only if the answer is right."""

    verdict: AnswerVerdict
    broken: tuple[BrokenRule, ...] = ()
    """If it is wrong, each rule that it breaks."""
    reason: str | None = None
    """If it is unreadable, why."""

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def to_dict(self) -> dict[str, Any]:
        """As `check --json` prints it."""
        broken = [{"text": each.text, "cells": list(map(list, each.cells))} for each in self.broken]
        return {key: value for key, value in (vars(self) | {"broken": broken}).items() if value}


def check(chart: Puzzle, answer: str | bytes | Sequence[Any] | None) -> Checked:
    """Judge an answer by the rules: free text, whose final grid counts, or a solution's rows. Any solution is right.

    >>> import gyoku
    >>> chart = gyoku.Chart.from_code("g4_1zysfg3a1hd6")
    >>> check(chart, "I think it is: o..*/..*o/*.oo/o*oo").verdict
    'right'
    >>> print(*check(chart, ["o..*", "..*o", "*.oo", ".*oo"]).broken, sep="\\n")
    The 2 left of row 4 sees 1 circle.
    The 2 below column 1 sees 1 circle.
    """
    answers = kit_of(chart).answers
    try:
        if isinstance(answer, bytes):
            answer = DecodedText(io.BytesIO(answer)).read(MAX_ANSWER, TOO_LARGE)
        board = read_answer(chart, answer)
    except ChartError as error:
        return unreadable(error)
    if answers.is_solution(chart, board):
        return Checked("right")
    return Checked("wrong", tuple(answers.broken_rules(chart, board)))


def unreadable(error: ChartError) -> Checked:
    return Checked("unreadable", reason=f"line {error.line}: {error}" if error.line else str(error))
