"""A solve as a row of pictures, for the page, the PDF, a notebook and the manual alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from chartkit.drawing.picture import (
    EARLIER,
    EVIDENCE,
    FAINT,
    FOCUS,
    NEW,
    NEWLY_SUPPOSED,
    SUPPOSED,
    Box,
    Figure,
    Label,
    Layers,
    Picture,
    Sample,
    placed,
)
from chartkit.explaining.steps import Mark, Step
from chartkit.games import kit_of
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle
from chartkit.sketch import UNFINISHED, Sketch, as_sketch
from chartkit.words import continuing, one_line, plural
from gempin.analysis.profile import Profile

KEY_NOTE = "Small pictures show the possibilities that a step weighs. r2c3 is row 2, column 3."

RULER, RULER_TEXT = 0.6, 0.36
QUESTION_TEXT = 0.42
CASE_SCALE, CASE_GAP = 0.5, 0.3

HARDEST = 2
"""Besides the first."""
BEFORE_THE_END = 0.7
"""The rest of a solve only fills in, and nobody gets stuck there."""


@dataclass(frozen=True)
class Frame:
    number: str
    """`7` for a step, `7.2` for one inside its what-if."""
    technique: str
    text: str
    board: Picture
    cases: Picture | None = None
    """Small pictures of the possibilities that the step weighs. Together they are as wide as the board."""
    starts: int | None = None
    """The step of the solve whose first frame it is."""

    @property
    def is_supposed(self) -> bool:
        return "." in self.number

    @property
    def picture(self) -> Picture:
        """The board, with the cases beneath it."""
        board, cases = self.board, self.cases
        if not cases:
            return board
        below = placed(cases, board.left, board.top + board.height, 1)
        return replace(board, height=board.height + cases.height, figures=(*board.figures, *below))


def key_samples(kit: Kit) -> list[Sample]:
    """Every mark, ink and shading of a game's frames."""
    shadings = {"where to look": EVIDENCE, "what the step is about": FOCUS}
    inks = {"bold: new in this step": NEW, "dashed: only supposed, inside a what-if": SUPPOSED}
    return [
        *kit.pencil_key(EARLIER),
        *(Sample(kit.pencil_key(ink)[0].picture, meaning) for meaning, ink in inks.items()),
        *(Sample(Picture(0, 0, 1, 1, (Box(0, 0, 1, 1, paint),)), meaning) for meaning, paint in shadings.items()),
    ]


def frames(chart: Puzzle | Sketch, steps: Sequence[Step]) -> Iterator[Frame]:
    """One for each step. A what-if first has one for its supposition, and one for each step of its chain."""
    drawn: list[Mark] = []
    for number, step in enumerate(steps, start=1):
        first, *others = step_frames(chart, step, str(number), drawn, None)
        yield from (replace(first, starts=number), *others)
        drawn += step.marks


def step_frames(
    chart: Puzzle | Sketch, step: Step, number: str, drawn: Sequence[Mark], supposed: Sequence[Mark] | None
) -> Iterator[Frame]:
    """`supposed` holds the marks of the what-if that this step is part of, if it is."""
    before: Layers = [(drawn, EARLIER), (supposed or (), SUPPOSED)]
    if step.suppose:
        start = Step(step.technique, "", step.suppose.cells)
        picture = step_picture(chart, start, before, [([step.suppose], NEWLY_SUPPOSED)])
        yield Frame(f"{number}.0", step.technique, f"Suppose {step.suppose.phrase}.", picture)
        inside = [*(supposed or ()), step.suppose]
        for place, inner in enumerate(step.chain, start=1):
            yield from step_frames(chart, inner, f"{number}.{place}", drawn, inside)
            inside += inner.marks
    new = [(step.marks, NEW if supposed is None else NEWLY_SUPPOSED)]
    yield step_frame(chart, step, number, before, new)


def step_frame(chart: Puzzle | Sketch, step: Step, number: str, before: Layers, new: Layers) -> Frame:
    board, final = step_picture(chart, step, before, new), as_sketch(chart).chart
    cases = [kit_of(final).case_picture(final, before, step.cases, case) for case in step.cases]
    return Frame(number, step.technique, step.text, board, _in_rows(cases, board.width) if cases else None)


def step_picture(chart: Puzzle | Sketch, step: Step, before: Layers, new: Layers) -> Picture:
    shading = [Box(col, row, 1, 1, FOCUS if (row, col) in step.focus else EVIDENCE) for row, col in step.cells]
    return sketch_with_marks(as_sketch(chart), [*before, *new], shading)


def sketch_with_marks(sketch: Sketch, layers: Layers, shading: Sequence[Figure]) -> Picture:
    """With the names of the rows and columns outside it."""
    chart = sketch.chart
    questions = [
        Label(col + 0.5, row + 0.5, UNFINISHED, QUESTION_TEXT, FAINT) for row, col in sorted(sketch.unfinished)
    ]
    board = kit_of(chart).pencil_picture(chart, [(sketch.fixed, EARLIER), *layers], [*shading, *questions])
    rows, cols = chart.shape
    labels = [Label(col + 0.5, board.top - 0.2, f"c{col + 1}", RULER_TEXT, FAINT) for col in range(cols)]
    labels += [Label(board.left - 0.28, row + 0.5, f"r{row + 1}", RULER_TEXT, FAINT) for row in range(rows)]
    size = board.width + RULER, board.height + RULER
    return Picture(board.left - RULER, board.top - RULER, *size, (*board.figures, *labels))


def _in_rows(cases: Sequence[Picture], full_width: float) -> Picture:
    room = full_width - RULER
    scale = min(CASE_SCALE, (room / 2 - CASE_GAP) / cases[0].width if cases[0].height > 1 else CASE_SCALE)
    width, height = cases[0].width * scale + CASE_GAP, cases[0].height * scale + CASE_GAP
    across = min(len(cases), max(1, int((room + CASE_GAP / 2) / width)))
    left = RULER + (room - across * width + CASE_GAP) / 2
    figures: list[Figure] = []
    for place, case in enumerate(cases):
        row, col = divmod(place, across)
        figures += placed(case, left + col * width, CASE_GAP / 2 + row * height, scale)
    rows = -(-len(cases) // across)
    return Picture(0, 0, full_width, rows * height, tuple(figures))


@dataclass(frozen=True)
class Walkthrough:
    sketch: Sketch
    steps: Sequence[Step]
    summary: str
    ending: str | None = None
    """Why the steps stop short, if they do."""
    profile: Profile | None = None
    number: int | None = None
    """Its place among several."""

    @property
    def chart(self) -> Puzzle:
        return self.sketch.chart

    @property
    def title(self) -> str:
        rows, cols = self.chart.shape
        name = one_line(self.chart.title or self.chart.id or "") or f"{kit_of(self.chart).title} {rows}×{cols}"
        return f"{self.number}. {name}" if self.number else name

    @property
    def rules(self) -> str:
        return " ".join([*kit_of(self.chart).rules, KEY_NOTE])

    @property
    def key(self) -> list[Sample]:
        return key_samples(kit_of(self.chart))

    def frames(self) -> list[Frame]:
        marks = [mark for step in self.steps for mark in step.marks]
        start = Frame("Start", "", "The chart, before any mark.", sketch_with_marks(self.sketch, [], []))
        solved = sketch_with_marks(self.sketch, [(marks, EARLIER)], [])
        end = Frame("End", "", self.ending or "The chart is solved.", solved)
        return [start, *frames(self.sketch, self.steps), end]


def key_frames(chart: Puzzle, steps: Sequence[Step]) -> list[Frame]:
    """The first step, every what-if, and the heaviest step of each of the hardest techniques."""
    what_ifs = [at for at, step in enumerate(steps) if step.suppose]
    by_technique: dict[str, int] = {}
    for at in sorted(range(1, round(len(steps) * BEFORE_THE_END)), key=lambda at: -steps[at].weight):
        if at not in what_ifs:
            by_technique.setdefault(steps[at].technique, at)
    plain = [*by_technique.values()][: max(0, HARDEST - len(what_ifs))]
    return [_frame(chart, steps, at) for at in sorted({0, *what_ifs, *plain})] if steps else []


def _frame(chart: Puzzle, steps: Sequence[Step], at: int) -> Frame:
    """A what-if has one picture, of the moment that it fails."""
    step, drawn = steps[at], [mark for earlier in steps[:at] for mark in earlier.marks]
    if not step.suppose:
        return next(step_frames(chart, step, str(at + 1), drawn, None))
    *forced, failure = step.chain
    supposed = [step.suppose, *(mark for inner in forced for mark in inner.marks)]
    lead = f"The other dashed marks follow, in {plural(len(forced), 'step')}. " if forced else ""
    conclusion = continuing(step.text.split(": ")[0])
    text = f"Suppose {step.suppose.phrase}. {lead}{failure.text} So {conclusion}."
    frame = step_frame(chart, failure, str(at + 1), [(drawn, EARLIER), (supposed, SUPPOSED)], [])
    return replace(frame, technique=step.technique, text=text)
