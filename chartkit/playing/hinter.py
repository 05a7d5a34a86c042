"""Hints: what the techniques say about a half-played board."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import deduce, needed_for, plain_step
from chartkit.explaining.reasoner import Page, Placing, Reasoner
from chartkit.explaining.steps import Mark, Step
from chartkit.explaining.what_ifs import what_if_against
from chartkit.grid import Cell
from chartkit.words import listing

HintKind = Literal["step", "mistake", "stuck", "impossible", "solved", "timeout"]
"""What a hint has to say."""

SEARCH_STEPS = 2000
"""Enough to tell whether a board can be finished, at any size that people play."""

SHORT_REASON = 4
"""Stages. Against a mistake, a longer what-if is compared with simply solving on."""

LONGEST_TEXT = 300
"""Characters. A hint whose steps come to more tells only the last."""


@dataclass(frozen=True)
class Hint:
    """What a player is told when they ask. `Game.follow` acts on it."""

    kind: HintKind
    text: str
    cells: tuple[Cell, ...] = ()
    """The cells to highlight."""
    targets: tuple[Cell, ...] = ()
    """The cells to clear for a mistake, or to fill for a step. Those that are placed together follow one another."""
    marks: str = ""
    """For a step in a game with several marks, the one that goes on each target."""
    steps: tuple[Step, ...] = ()
    """The reasoning behind it."""
    notes: tuple[Mark, ...] = ()
    """From `next_step`: the marks to draw, or the one note to rub out for a mistake."""

    def __str__(self) -> str:
        return self.text


STALLED = Hint("stuck", "Deduction runs out here: the chart has several solutions, or needs what-ifs inside what-ifs.")


class Entry(NamedTuple):
    """One thing that a player has put on the board or noted."""

    marks: int
    name: str
    cells: tuple[Cell, ...]
    note: Mark | None = None


class Hinter:
    """For one board, and one question."""

    def __init__(self, reasoner: Reasoner, placed: Sequence[Mark], notes: Sequence[Mark], budget: Budget) -> None:
        self._reasoner, self._budget = reasoner, budget
        board = self._page([reasoner.bits_of(mark) for mark in placed])
        self._placed = reasoner.placings(board)
        self._entries = [Entry(each.marks, each.name, each.cells) for each in self._placed]
        self._entries += [Entry(reasoner.bits_of(note), note.phrase, note.cells, note) for note in notes]
        self._now = self._page([entry.marks for entry in self._entries])

    def next_step(self, near: Cell) -> Hint:
        return self._unless_wrong(lambda: self._one_step(near))

    def next_placing(self, near: Cell) -> Hint:
        return self._unless_wrong(lambda: self._steps_to_placing(near))

    def _page(self, marks: Sequence[int]) -> Page:
        page = self._reasoner.blank
        for each in marks:
            page = self._reasoner.draw(page, each)
        return page

    def _unless_wrong(self, ahead: Callable[[], Hint]) -> Hint:
        try:
            return ahead() if self._may_finish(self._now.live) else self._fault()
        except OutOfBudgetError:
            return Hint("timeout", "No step was found in the time allowed.")

    def _may_finish(self, live: int) -> bool:
        """False only if no solution is left. Whether there is one is all that is kept, never the solution."""
        candidates, seconds = self._reasoner.candidates, self._budget.as_timeout()
        try:
            return any(candidates.search(live, Budget(steps=SEARCH_STEPS, seconds=seconds and seconds / 3)))
        except OutOfBudgetError:
            self._budget.spend()
            return bool(candidates.settle(live))

    def _fault(self) -> Hint:
        if not self._may_finish(self._reasoner.blank.live):
            return Hint("impossible", "This chart has no solution.")
        right, wrong = self._reasoner.blank, []
        candidates = self._reasoner.candidates
        # Most entries are cleared or ruled out by reasoning, which spares a search for each.
        live = candidates.settle_what_ifs(candidates.start, self._budget)
        for entry in self._entries:
            allowed = live & self._page([entry.marks]).live
            if allowed == live or self._may_finish(allowed):
                right = self._reasoner.draw(right, entry.marks)
            else:
                wrong.append(entry)
        if not wrong:
            return Hint("stuck", "What is on the board cannot all be right. Take something back.")
        return self._mistake(wrong[0], right)

    def _mistake(self, entry: Entry, right: Page) -> Hint:
        text = f"Mistake: {'rub out the note that there is' if entry.note else 'take back'} {entry.name}."
        steps = self._refutation(entry, right)
        why = steps[-1].text if steps else "No solution has it, though only a search shows that."
        if len(steps) > 1:
            why = f"It takes {len(steps)} steps to see why, and this is the last. {why}"
        cells = tuple(sorted({*entry.cells, *(steps[-1].focus if steps else ())}))
        hint = Hint("mistake", f"{text} {why}", cells, steps=tuple(steps))
        return replace(hint, notes=(entry.note,)) if entry.note else replace(hint, targets=entry.cells)

    def _refutation(self, entry: Entry, right: Page) -> list[Step]:
        """The shortest way found from what is right on the board to a mark that goes against a wrong entry."""
        reasoner = self._reasoner
        against = [(mark, other) for mark, other in reasoner.suppositions(right) if not mark & ~entry.marks]
        wanted = sum({other for _, other in against})
        if wanted and (step := plain_step(reasoner, right, entry.cells[0], self._budget, wanted)):
            return [step]
        what_ifs = filter(None, (what_if_against(reasoner, right, *each, self._budget) for each in against))
        ways = [[step] for step in what_ifs]
        # The mistake is known by now, so running out of time only costs a reason.
        with suppress(OutOfBudgetError):
            if not ways or min(map(_stages, ways)) > SHORT_REASON:
                ways += self._solve_until_against(entry, right)
        return min(ways, key=lambda steps: (_stages(steps), sum(step.weight for step in steps)), default=[])

    def _solve_until_against(self, entry: Entry, page: Page) -> list[list[Step]]:
        """The steps that it takes to rule the entry out, as one way or none."""
        reasoner, steps = self._reasoner, []
        against = [other for mark, other in reasoner.suppositions(reasoner.blank) if not mark & ~entry.marks]
        for step in deduce(reasoner, page, self._budget, entry.cells[0]):
            steps.append(step)
            page = reasoner.draw(page, reasoner.drawn_by(step))
            if any(not other & ~page.drawn for other in against):
                return [needed_for(reasoner, steps)]
        return []

    def _unplaced(self, page: Page) -> list[Placing]:
        return [each for each in self._reasoner.placings(page) if each not in self._placed]

    def _one_step(self, near: Cell) -> Hint:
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

    def _steps_to_placing(self, near: Cell) -> Hint:
        page, steps = self._now, []
        for step in deduce(self._reasoner, page, self._budget, near):
            if not step.marks:
                return _stuck(step)
            steps.append(step)
            page = self._reasoner.draw(page, self._reasoner.drawn_by(step))
            if placings := self._unplaced(page):
                steps = needed_for(self._reasoner, steps)
                lead = f"Place {listing([each.name for each in placings])}."
                text = " ".join([lead, *map(str, steps)])
                if len(text) > LONGEST_TEXT and len(steps) > 1:
                    text = f"{lead} It takes {len(steps)} steps with a pencil, and this is the last. {step}"
                return _placing(text, placings, steps)
        return STALLED


def _stages(steps: Sequence[Step]) -> int:
    """How many things a player must follow."""
    return sum(1 + _stages(step.chain) for step in steps)


def _placing(text: str, placings: Sequence[Placing], steps: Sequence[Step]) -> Hint:
    targets = tuple(cell for each in placings for cell in each.cells)
    cells = tuple(sorted({*targets, *steps[-1].cells}))
    return Hint("step", text, cells, targets, "".join(each.sign for each in placings), tuple(steps))


def _stuck(contradiction: Step | None) -> Hint:
    if not contradiction:
        return STALLED
    text = f"What is on the board cannot all be right. {contradiction} Take something back."
    return Hint("stuck", text, contradiction.cells, steps=(contradiction,))
