"""A whole solve in pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from chartkit.drawing.inks import EARLIER, Sample
from chartkit.explaining.steps import Step
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from chartkit.safe_text import one_line
from chartkit.sketch import Sketch
from gempin.analysis.frames import KEY_NOTE, Frame, frames, key_samples, step_picture
from gempin.analysis.profile import Profile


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
        nothing, marks = Step("", "", ()), [mark for step in self.steps for mark in step.marks]
        start = Frame("Start", "", "The chart, before any mark.", step_picture(self.sketch, nothing, [], []))
        end = Frame(
            "End", "", self.ending or "The chart is solved.", step_picture(self.sketch, nothing, [(marks, EARLIER)], [])
        )
        return [start, *frames(self.sketch, self.steps), end]
