"""Find the positions for the site's lessons: `.venv/bin/python -m scripts.make_lessons`.

They come from generated charts that are not published. Each has a verdict on every mark that a player could try, so the
page needs no solver. A verdict is [kind, text], with the text as an index into the position's `texts`:
`right` if the lesson's technique gives the mark, `wrong` if it is false, and `early` if it is true for another reason.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import gempin
from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.explaining.deduction import deduce, plain_step
from chartkit.explaining.reasoner import ANY, Page, Placing, Reason, Reasoner
from chartkit.explaining.steps import WHAT_IF, Mark, Step
from chartkit.explaining.what_ifs import what_if_against
from chartkit.games import KITS, kit_of
from chartkit.grid import cell_name, cell_names
from chartkit.playing.hint import Hint
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from gempin.files.writers import json_line
from gempin.web.assets import WEB
from gyoku.chart import GEM, STONE
from gyoku.explaining.marks import NOUNS, CellMark
from marker.explaining.marks import SeamMark
from marker.explaining.reasoner import MarkerReasoner
from scripts.lesson_texts import COURSES, IN_HAND, RULES, TITLES, WHOLE_CHART, Lesson

FILE = WEB / "atlas" / "static" / "lessons.json"
SEED, CHARTS_A_GRADE, SIZE = 12, 400, 5
POSITIONS = 4
"""An example, and three to try."""
LONGEST_CHAIN, MOST_CASES = 4, 4
"""A beginner's positions need little weighing."""
HEAVIEST = 1000
"""The weight of a reason that is given only where there is no other."""
GRADE_OF: dict[str, Grade] = {WHAT_IF: "hard", "gem-groups": "hard", "all-fillings": "hard", "stranded-pane": "medium"}


class Position:
    def __init__(self, chart: Puzzle, page: Page, taught: Collection[str]) -> None:
        """A reason is given only by a technique that has been `taught`."""
        self.taught = taught
        self.chart, self.page, self.reasoner = chart, page, kit_of(chart).reasoner(chart)

    def to_dict(self, technique: str | None, steps: Sequence[Step]) -> dict[str, Any]:
        """With no technique, every true mark is right. `steps` are what Show me gives."""
        texts: dict[str, int] = {}
        verdicts = {}
        given = self._steps_of(technique) if technique else []
        answer = self.reasoner.candidates.reach(self.page.live, "hard", Budget())
        for key, mark in self._tries():
            kind, text = self._verdict(mark, answer, given) if technique else self._truth(mark, answer)
            verdicts[key] = [kind, texts.setdefault(text, len(texts))]
        told = [step.to_dict() for step in steps]
        return {"code": self.chart.code, "log": self._log(), "steps": told, "verdicts": verdicts, "texts": list(texts)}

    def _tries(self) -> Iterator[tuple[str, Mark]]:
        """Each mark that says something new, under the key that the page knows it by."""
        reasoner, cols = self.reasoner, self.chart.shape[1]
        marks = {
            mark for one, _ in reasoner.suppositions(reasoner.blank) for mark in reasoner.marks(reasoner.blank, one)
        }
        if self.chart.game == "gyoku":
            marks = {CellMark(divmod(cell, cols), may) for cell in range(cols * cols) for may in NOUNS}
        for mark in sorted(marks, key=str):
            if reasoner.bits_of(mark) & ~self.page.drawn:
                cells = ",".join(str(row * cols + col) for row, col in mark.cells)
                yield f"{cells} {_sign_of(mark)}", mark

    def _truth(self, mark: Mark, answer: int) -> tuple[str, str]:
        reasoner = self.reasoner
        if self._holds(mark, answer):
            return "right", ""
        against = reasoner.bits_of(mark.opposite) & ~self.page.drawn
        if not against:
            return "wrong", "It goes against what is on the board."
        step = plain_step(reasoner, self.page, mark.cells[0], Budget(), against)
        if step and step.technique in self.taught and not against & ~reasoner.drawn_by(step):
            return "wrong", f"{'Instead' if self.page.drawn else 'The clues alone say'}: {step.text}"
        return "wrong", "The chart could not be finished with that. Show me points to something that follows."

    def _holds(self, mark: Mark, answer: int) -> bool:
        return self.reasoner.draw(Page(0, answer), self.reasoner.bits_of(mark)).live == answer

    def _verdict(self, mark: Mark, answer: int, given: Sequence[Step]) -> tuple[str, str]:
        if (truth := self._truth(mark, answer))[0] == "wrong":
            return truth
        new = self.reasoner.bits_of(mark) & ~self.page.drawn
        drawing = [step for step in given if self.reasoner.drawn_by(step) & new]
        if new & ~_drawn_by(self.reasoner, drawing):
            return "early", ""
        best = min(drawing, key=lambda step: (bool(new & ~self.reasoner.drawn_by(step)), step.weight))
        # Its conclusion would read as an order to do more.
        return "right", best.text.partition(": ")[2]

    def _steps_of(self, name: str) -> list[Step]:
        """All that the technique gives here, wherever on the board."""
        reasoner, page = self.reasoner, self.page
        if name == WHAT_IF:
            pairs = dict.fromkeys(each for pair in reasoner.suppositions(page) for each in (pair, pair[::-1]))
            return [step for pair in pairs if (step := what_if_against(reasoner, page, *pair, Budget()))]
        [technique] = [each for each in reasoner.techniques if each.name == name]
        steps = [
            reasoner.step(page, name, finding.draws, finding.weight, finding.reason())
            for place in range(1 if technique.scope == "board" else len(reasoner.reach))
            for finding in technique.find(reasoner, page, place, ANY)
            if finding.draws & ~page.drawn
        ]
        if name == "stranded-pane" and isinstance(reasoner, MarkerReasoner):
            steps += _shared_unless_stranding(reasoner, page)
        return steps

    def _log(self) -> list[Any]:
        """The moves that set the position up."""
        reasoner, game = self.reasoner, kit_of(self.chart).game.replay(self.chart, []).game
        placed = [each for each in reasoner.placings(self.page) if not each.marks & ~self.page.drawn]
        cells = tuple(cell for each in placed for cell in each.cells)
        notes = [mark for mark in reasoner.marks(reasoner.blank, self.page.drawn) if set(cells).isdisjoint(mark.cells)]
        game.follow(Hint("step", "", targets=cells, marks="".join(each.sign for each in placed), notes=tuple(notes)))
        return list(game.log)


def _shared_unless_stranding(reasoner: MarkerReasoner, page: Page) -> Iterator[Step]:
    """The idea as its lesson tells it. The technique itself gives only the part that is least work."""
    for place, pane in enumerate(reasoner.places):
        shapes = list(bits(reasoner.shapes(page, place)))
        kept = sum(1 << shape for shape in shapes if not reasoner.stranded_by(page, shape))
        if marks := reasoner.shared(page, kept):
            text = f"every shape for {cell_name(pane)} that strands no pane agrees on this"
            yield reasoner.step(page, "stranded-pane", marks, HEAVIEST, Reason(text, [pane]))


def _sign_of(mark: Mark) -> str:
    return mark.may if isinstance(mark, CellMark) else str(mark.to_dict()["is"])


def _with_tool(position: dict[str, Any], lesson: Lesson, step: Step) -> dict[str, Any]:
    """With its task, and with a tool in hand that makes a mark of its step. Relics need none."""
    if not lesson.tool:
        return position | {"task": lesson.task}
    signs = list(map(_sign_of, step.marks))
    tool = lesson.tool if lesson.tool in signs else signs[0]
    return position | {"tool": tool, "task": f"{lesson.task} {IN_HAND[tool]}"}


def _drawn_by(reasoner: Reasoner, steps: Sequence[Step]) -> int:
    drawn = 0
    for step in steps:
        drawn |= reasoner.drawn_by(step)
    return drawn


def _taught(game: str, order: int) -> list[str]:
    return [lesson.name for lesson in COURSES[game][: order + 1]]


def _charts(game: str, size: int, grade: Grade, order: int) -> Iterator[Puzzle]:
    return gempin.generate(game, size, grade=grade, count=CHARTS_A_GRADE, seed=SEED + order, exclude="published")


def _pages(reasoner: Reasoner) -> Iterator[tuple[Page, Step]]:
    """Each page of the solve with its next step, and those on which a player has drawn only the heart of a step."""
    page = reasoner.blank
    for step in deduce(reasoner, page, Budget()):
        yield page, step
        heart = [mark for mark in step.marks if _is_gem_or_link(mark)]
        halfway = reasoner.draw(page, reasoner.drawn_by(replace(step, marks=tuple(heart))))
        then = plain_step(reasoner, halfway, heart[0].cells[0], Budget()) if heart else None
        if then and then.technique in ("one-gem", "whole-relic"):
            yield halfway, then
        page = reasoner.draw(page, reasoner.drawn_by(step))


def _is_gem_or_link(mark: Mark) -> bool:
    return (isinstance(mark, CellMark) and mark.may == GEM) or (isinstance(mark, SeamMark) and mark.kind == "link")


def _technique_positions(game: str, lesson: Lesson, order: int) -> Iterator[dict[str, Any]]:
    """The first from each chart, since an early board is the least cluttered."""
    name = lesson.name
    for size in (SIZE, SIZE + 1):
        for chart in _charts(game, size, GRADE_OF.get(name, "medium"), order):
            for page, step in _pages(kit_of(chart).reasoner(chart)):
                if step.technique == name and len(step.chain) <= LONGEST_CHAIN and len(step.cases) <= MOST_CASES:
                    step = step if lesson.tool else _as_relic(step)
                    yield _with_tool(Position(chart, page, _taught(game, order)).to_dict(name, [step]), lesson, step)
                    break


def _as_relic(step: Step) -> Step:
    """A lesson with no pencil in hand asks for the relic, and not for its walls."""
    if step.technique != "whole-relic":
        return step
    return replace(step, text=f"Make a relic of {cell_names(step.focus)}: {step.text.partition(': ')[2]}")


def _endings(game: str, order: int) -> Iterator[dict[str, Any]]:
    """Boards that lack two things to place, and have no notes yet."""
    for chart in _charts(game, SIZE if game == "marker" else SIZE - 1, "easy", order):
        reasoner = kit_of(chart).reasoner(chart)
        steps = list(deduce(reasoner, reasoner.blank, Budget()))
        placings = reasoner.placings(reasoner.draw(reasoner.blank, _drawn_by(reasoner, steps)))
        missing = {placing.sign: placing for placing in placings}.values() if game == "gyoku" else placings[-2:]
        page = reasoner.blank
        for placing in placings:
            if placing not in missing:
                page = reasoner.draw(page, placing.marks)
        yield Position(chart, page, ()).to_dict(None, [_by_the_rules(reasoner, each) for each in _gems_first(missing)])


def _gems_first(placings: Iterable[Placing]) -> list[Placing]:
    return sorted(placings, key=lambda each: each.sign != GEM)


def _by_the_rules(reasoner: Reasoner, placing: Placing) -> Step:
    """A step for a player who knows no technique yet."""
    row, col = (index + 1 for index in placing.cells[0])
    reasons = {
        GEM: f"row {row} and column {col} have no gem yet",
        STONE: f"the numbers that look at it, along row {row} and column {col}, see one circle too few",
    }
    reason = reasons.get(placing.sign, "it has exactly one counted pin, and strands no other pane")
    marks = reasoner.marks(reasoner.blank, placing.marks)
    return Step("the rules", f"Place {placing.name}: {reason}.", placing.cells, 0, marks, placing.cells)


def _whole_charts(game: str, order: int) -> Iterator[dict[str, Any]]:
    for chart in _charts(game, SIZE, "medium", order):
        reasoner = kit_of(chart).reasoner(chart)
        yield Position(chart, reasoner.blank, _taught(game, order)).to_dict(
            None, list(deduce(reasoner, reasoner.blank, Budget()))
        )


def _lesson(game: str, lesson: Lesson, order: int) -> dict[str, Any]:
    title = {**TITLES, **KITS[game].technique_titles}[lesson.name]
    words = {"name": lesson.name, "title": title, "idea": lesson.idea}
    if lesson.name in (RULES, WHOLE_CHART):
        found = islice(_endings(game, order), 2) if lesson.name == RULES else islice(_whole_charts(game, order), 1)
        return words | {"positions": [position | {"task": lesson.task} for position in found]}
    example, *positions = islice(_technique_positions(game, lesson, order), POSITIONS)
    return words | {"example": {key: example[key] for key in ("code", "log", "steps")}, "positions": positions}


if __name__ == "__main__":
    courses = {game: [_lesson(game, each, at) for at, each in enumerate(course)] for game, course in COURSES.items()}
    FILE.write_text(json_line(courses) + "\n")
