"""Which of a player's marks are wrong, and why the first of them is."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from chartkit.bitsets import union
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import deduce, needed_for, plain_step
from chartkit.explaining.reasoner import Page, Reasoner
from chartkit.explaining.steps import Step
from chartkit.explaining.what_ifs import what_if_against
from chartkit.playing.hint import Hint, PlayerMark
from chartkit.words import continuing

Board = dict[PlayerMark, int]
"""All that a player has on the board, each with the bits of the marks that it comes to."""

SEARCH_STEPS = 2000
"""Enough to tell whether a board can be finished, at any size that people play."""

SHORT_REASON = 4
"""Stages. Against a mistake, a longer what-if is compared with simply solving on."""


def may_finish(reasoner: Reasoner, live: int, budget: Budget) -> bool:
    """False only if no solution is left. Whether there is one is all that is kept, never the solution."""
    seconds = budget.as_timeout()
    try:
        return any(reasoner.candidates.search(live, Budget(steps=SEARCH_STEPS, seconds=seconds and seconds / 3)))
    except OutOfBudgetError:
        budget.spend()
        return bool(reasoner.candidates.settle(live))


class Mistakes:
    """For a chart that has a solution."""

    def __init__(self, reasoner: Reasoner, budget: Budget) -> None:
        self._reasoner, self._budget = reasoner, budget
        # Most marks are cleared or ruled out by reasoning, which spares a search for each.
        self._live = reasoner.candidates.settle_what_ifs(reasoner.candidates.start, budget)
        self._known: dict[int, bool] = {}

    def hint(self, board: Board, earlier: Iterable[Board]) -> Hint:
        """`earlier` gives the boards that undo would bring back, the latest first."""
        if not (wrong := [each for each, marks in board.items() if self._is_wrong(marks)]):
            return Hint("stuck", "What is on the board cannot all be right. Take something back.")
        wrong, rewind = self._in_order_made(wrong, earlier)
        first, right = wrong[0], {each: marks for each, marks in board.items() if each not in wrong}
        rival = next((each for each, marks in right.items() if self._rules_out(marks, board[first])), None)
        steps = [] if rival else self._refutation(first, board[first], self._page(union(right.values())))
        cells = {cell for each in (*wrong, rival) if each for cell in each.cells}
        if len(wrong) == 1 and steps:
            cells.update(steps[-1].focus)
        hint = Hint("mistake", _text(wrong, rival, steps), tuple(sorted(cells)), steps=tuple(steps))
        hint = replace(hint, wrong=tuple(wrong), rewind=rewind)
        return replace(hint, notes=(first.note,)) if first.note else replace(hint, targets=first.cells)

    def _page(self, marks: int) -> Page:
        return self._reasoner.draw(self._reasoner.blank, marks)

    def _is_wrong(self, marks: int) -> bool:
        if marks not in self._known:
            allowed = self._live & self._page(marks).live
            self._known[marks] = allowed != self._live and not may_finish(self._reasoner, allowed, self._budget)
        return self._known[marks]

    def _in_order_made(self, wrong: list[PlayerMark], earlier: Iterable[Board]) -> tuple[list[PlayerMark], int]:
        """Also how many undo steps back the last right board lies. A long history may take half of the time left."""
        ages, rewind = dict.fromkeys(wrong, 0), 0
        budget = Budget(seconds=(seconds := self._budget.as_timeout()) and seconds / 2)
        with suppress(OutOfBudgetError):
            for steps, board in enumerate(earlier, start=1):
                budget.spend()
                ages |= {each: steps for each in wrong if ages[each] == steps - 1 and each in board}
                if not any(map(self._is_wrong, board.values())):
                    rewind = steps
                    break
        return sorted(wrong, key=lambda each: -ages[each]), rewind

    def _opposites(self, marks: int) -> list[tuple[int, int]]:
        """Each single mark among these, with its opposite."""
        reasoner = self._reasoner
        return [
            (reasoner.bits_of(one), reasoner.bits_of(one.opposite)) for one in reasoner.marks(reasoner.blank, marks)
        ]

    def _rules_out(self, drawn: int, marks: int) -> bool:
        return any(not opposite & ~drawn for _, opposite in self._opposites(marks))

    def _refutation(self, wrong: PlayerMark, marks: int, right: Page) -> list[Step]:
        """The shortest way found from what is right on the board to the opposite of a wrong mark."""
        reasoner, near = self._reasoner, wrong.cells[0]
        against = [(one, opposite) for one, opposite in self._opposites(marks) if one & ~right.drawn]
        step = plain_step(reasoner, right, near, self._budget, sum(opposite for _, opposite in against))
        if step and self._rules_out(reasoner.drawn_by(step), marks):
            return [step]
        what_ifs = filter(None, (what_if_against(reasoner, right, *each, self._budget) for each in against))
        ways = [[step] for step in what_ifs]
        # The mistake is known by now, so running out of time only costs a reason.
        with suppress(OutOfBudgetError):
            if not ways or min(map(_stages, ways)) > SHORT_REASON:
                ways += self._solve_until_against(wrong, marks, right)
        return min(ways, key=lambda steps: (_stages(steps), sum(step.weight for step in steps)), default=[])

    def _solve_until_against(self, wrong: PlayerMark, marks: int, page: Page) -> list[list[Step]]:
        """The steps that it takes to rule the marks out, as one way or none."""
        reasoner, steps = self._reasoner, []
        for step in deduce(reasoner, page, self._budget, wrong.cells[0]):
            steps.append(step)
            page = reasoner.draw(page, reasoner.drawn_by(step))
            if self._rules_out(page.drawn, marks):
                return [needed_for(reasoner, steps)]
        return []


def _stages(steps: Sequence[Step]) -> int:
    """How many things a player must follow."""
    return sum(1 + _stages(step.chain) for step in steps)


def _text(wrong: Sequence[PlayerMark], rival: PlayerMark | None, steps: Sequence[Step]) -> str:
    """Each sentence is true of the board as it stands, or says what it supposes. The steps rest on another board."""
    action = f"{'rub out' if wrong[0].note else 'take back'} {_named(wrong[0])}"
    lead = (
        f"Mistake: {action}." if len(wrong) == 1 else f"{len(wrong)} marks are wrong. Start with the first: {action}."
    )
    if rival:
        return f"{lead} It goes against {_named(rival)}, which is right."
    if not steps:
        return f"{lead} No solution has it, though only a search shows that."
    if len(wrong) > 1:
        return lead
    if _stages(steps) > 1:
        return f"{lead} It takes {_stages(steps)} steps to see why."
    return f"{lead} Supposing it gone, {continuing(steps[0].text)}"


def _named(mark: PlayerMark) -> str:
    return f"the note that there is {mark.name}" if mark.note else mark.name
