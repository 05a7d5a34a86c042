"""Hints: what the techniques say about a half-played board."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import starmap

from chartkit.bitsets import union
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import deduce, needed_for
from chartkit.explaining.reasoner import Page, Placing, Reasoner
from chartkit.explaining.steps import Mark, Step
from chartkit.grid import Cell
from chartkit.playing.hint import Hint, PlayerMark
from chartkit.playing.mistakes import Board, Mistakes, may_finish
from chartkit.words import continuing, listing

LONGEST_TEXT = 300
"""Characters. A hint whose steps come to more tells only the last."""

STALLED = Hint("stuck", "Deduction runs out here: the chart has several solutions, or needs what-ifs inside what-ifs.")

Marks = tuple[Sequence[Mark], Sequence[Mark]]
"""Of one position: the marks that its pieces come to, and its notes."""


class Hinter:
    """For one board, and one question. `earlier` gives the positions that undo would bring back, the latest first."""

    def __init__(self, reasoner: Reasoner, now: Marks, earlier: Iterable[Marks], budget: Budget) -> None:
        self._reasoner, self._earlier, self._budget = reasoner, earlier, budget
        self._placed = reasoner.placings(reasoner.page_with(now[0]))
        self._board = self._board_of(*now)
        self._now = reasoner.draw(reasoner.blank, union(self._board.values()))

    def _board_of(self, placed: Sequence[Mark], notes: Sequence[Mark]) -> Board:
        reasoner = self._reasoner
        pieces = {
            PlayerMark(each.cells, each.name): each.marks for each in reasoner.placings(reasoner.page_with(placed))
        }
        return pieces | {PlayerMark(note.cells, note.phrase, note): reasoner.bits_of(note) for note in notes}

    def unless_wrong(self, ahead: Callable[["Hinter", Cell], Hint], near: Cell) -> Hint:
        reasoner, budget = self._reasoner, self._budget
        try:
            if may_finish(reasoner, self._now.live, budget):
                return ahead(self, near)
            if not may_finish(reasoner, reasoner.blank.live, budget):
                return Hint("impossible", "This chart has no solution.")
            return Mistakes(reasoner, budget).hint(self._board, starmap(self._board_of, self._earlier))
        except OutOfBudgetError:
            return Hint("timeout", "No step was found in the time allowed.")

    def _unplaced(self, page: Page) -> list[Placing]:
        return [each for each in self._reasoner.placings(page) if each not in self._placed]

    def next_step(self, near: Cell) -> Hint:
        reasoner = self._reasoner
        if noted := self._unplaced(self._now)[:1]:
            text, cells = f"Place {noted[0].name}: your notes have settled it.", noted[0].cells
            step = Step("noted", text, cells, 0, reasoner.marks(reasoner.blank, noted[0].marks), cells)
            return _placing(text, noted, [step])
        step_ahead = next(deduce(reasoner, self._now, self._budget, near), None)
        if not step_ahead or not step_ahead.marks:
            return _stuck(step_ahead)
        after = reasoner.draw(self._now, reasoner.drawn_by(step_ahead))
        return replace(_placing(step_ahead.text, self._unplaced(after), [step_ahead]), notes=step_ahead.marks)

    def next_placing(self, near: Cell) -> Hint:
        page = self._now
        steps: list[Step] = []
        for step in deduce(self._reasoner, page, self._budget, near):
            if not step.marks:
                return _stuck(replace(step, text="It leads to a contradiction.") if steps else step)
            steps.append(step)
            page = self._reasoner.draw(page, self._reasoner.drawn_by(step))
            if placings := self._unplaced(page):
                steps = needed_for(self._reasoner, steps)
                lead = f"Place {listing([each.name for each in placings])}."
                later = [f"Supposing that drawn, {continuing(each.text)}" for each in steps[1:]]
                text = " ".join([lead, steps[0].text, *later])
                if len(text) > LONGEST_TEXT and later:
                    count = f"It takes {len(steps)} steps with a pencil."
                    text = f"{lead} {count} Supposing all but the last drawn, {continuing(step.text)}"
                return _placing(text, placings, steps)
        return STALLED


def _placing(text: str, placings: Sequence[Placing], steps: Sequence[Step]) -> Hint:
    targets = tuple(cell for each in placings for cell in each.cells)
    cells = tuple(sorted({*targets, *steps[-1].cells}))
    return Hint("step", text, cells, targets, "".join(each.sign for each in placings), tuple(steps))


def _stuck(contradiction: Step | None) -> Hint:
    if not contradiction:
        return STALLED
    text = f"What is on the board cannot all be right. {contradiction} Take something back."
    return Hint("stuck", text, contradiction.cells, steps=(contradiction,))
