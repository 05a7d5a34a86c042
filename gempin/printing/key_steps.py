"""The few steps of a solve that an answer key has room for."""

from collections.abc import Sequence
from dataclasses import replace

from chartkit.drawing.inks import EARLIER, SUPPOSED
from chartkit.explaining.steps import Step
from chartkit.puzzle import Puzzle
from chartkit.words import plural
from gempin.analysis.frames import Frame, step_frame, step_frames

HARDEST = 2
"""Besides the first."""
BEFORE_THE_END = 0.7
"""The rest of a solve only fills in, and nobody gets stuck there."""


def key_frames(chart: Puzzle, steps: Sequence[Step]) -> list[Frame]:
    return [_frame(chart, steps, at) for at in _key_places(steps)]


def _key_places(steps: Sequence[Step]) -> list[int]:
    """The first step, every what-if, and the heaviest step of each of the hardest techniques."""
    what_ifs = [at for at, step in enumerate(steps) if step.suppose]
    by_technique: dict[str, int] = {}
    for at in sorted(range(1, round(len(steps) * BEFORE_THE_END)), key=lambda at: -steps[at].weight):
        if at not in what_ifs:
            by_technique.setdefault(steps[at].technique, at)
    plain = [*by_technique.values()][: max(0, HARDEST - len(what_ifs))]
    return sorted({0, *what_ifs, *plain}) if steps else []


def _frame(chart: Puzzle, steps: Sequence[Step], at: int) -> Frame:
    """A what-if has one picture, of the moment that it fails."""
    step, drawn = steps[at], [mark for earlier in steps[:at] for mark in earlier.marks]
    if not step.suppose:
        return next(step_frames(chart, step, str(at + 1), drawn, None))
    *forced, failure = step.chain
    supposed = [step.suppose, *(mark for inner in forced for mark in inner.marks)]
    lead = f"The other dashed marks follow, in {plural(len(forced), 'step')}. " if forced else ""
    conclusion = step.text.split(": ")[0]
    text = f"Suppose {step.suppose.phrase}. {lead}{failure.text} So {conclusion[0].lower()}{conclusion[1:]}."
    frame = step_frame(chart, failure, str(at + 1), [(drawn, EARLIER), (supposed, SUPPOSED)], [])
    return replace(frame, technique=step.technique, text=text)
