"""A whole solve in pictures, and as HTML for a notebook. `printing` writes it to a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from chartkit.drawing.inks import EARLIER, Sample
from chartkit.drawing.svg import svg
from chartkit.explaining.steps import Step
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from chartkit.safe_text import one_line
from chartkit.sketch import Sketch
from gempin.analysis.frames import KEY_NOTE, Frame, frames, key_samples, step_picture


@dataclass(frozen=True)
class Walkthrough:
    """One chart's solve."""

    sketch: Sketch
    steps: Sequence[Step]
    summary: str
    ending: str | None = None
    """Why the steps stop short, if they do."""

    @property
    def chart(self) -> Puzzle:
        return self.sketch.chart

    @property
    def title(self) -> str:
        rows, cols = self.chart.shape
        return one_line(self.chart.title or self.chart.id or "") or f"{kit_of(self.chart).title} {rows}×{cols}"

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


def figure_html(frame: Frame, attributes: str = "") -> str:
    technique = f" <small>{frame.technique}</small>" if frame.technique else ""
    caption = f"<figcaption><b>{frame.number}.</b> {escape(frame.text)}{technique}</figcaption>"
    if frame.is_supposed:
        attributes += ' class="supposed"'
    return f'<figure{attributes}>{caption}<div aria-hidden="true">{svg(frame.picture)}</div></figure>\n'


def key_html(walk: Walkthrough) -> str:
    samples = "".join(f'<li><span aria-hidden="true">{svg(picture)}</span> {meaning}' for picture, meaning in walk.key)
    return f'<div class="key"><p>{escape(walk.rules)}</p><ul>{samples}</ul></div>'


def notebook_html(walk: Walkthrough) -> str:
    """Notebooks run no scripts of ours, so all the pictures stand side by side."""
    figures = [
        figure_html(frame, f' style="width:{40 * frame.picture.width:.0f}px;margin:0"') for frame in walk.frames()
    ]
    grid = f'<div style="display:flex;flex-wrap:wrap;gap:20px;align-items:end">{"".join(figures)}</div>'
    return f"<p><b>{escape(walk.title)}</b>: {escape(walk.summary)}</p>{key_html(walk)}{grid}"
