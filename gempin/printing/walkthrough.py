"""Illustrated solves: one self-contained web page, a PDF, or a grid for a notebook."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from catalog.kits import kit_of
from chartkit.inks import EARLIER
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from chartkit.steps import Step
from chartkit.svg import svg
from chartkit.text import one_line
from gempin.files.output import output_file
from gempin.printing import PDF_LOCK
from gempin.printing.frames import INKS, Frame, frames, picture

SUFFIXES = (".html", ".htm", ".pdf")
PAGE = Path(__file__).parent / "page"


@dataclass(frozen=True)
class Walk:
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
    def key(self) -> str:
        kit = kit_of(self.chart)
        return " ".join([*kit.rules, kit.key, INKS])

    def frames(self) -> list[Frame]:
        nothing, marks = Step("", "", ()), [mark for step in self.steps for mark in step.marks]
        start = Frame("Start", "", "The chart, before any mark.", picture(self.sketch, nothing, [], []))
        end = Frame(
            "End", "", self.ending or "The chart is solved.", picture(self.sketch, nothing, [(marks, EARLIER)], [])
        )
        return [start, *frames(self.sketch, self.steps), end]


def write_walkthrough(path: Path, walks: Sequence[Walk]) -> list[str]:
    """The name's ending picks the format. Returns a note for any text that could not be printed as it is."""
    content: str | bytes
    if path.suffix.lower() == ".pdf":
        from gempin.printing.walkthrough_pdf import walkthrough_pdf  # Late, because ReportLab is slow to load.

        with PDF_LOCK:
            content, notes = walkthrough_pdf(walks)
    else:
        content, notes = page(walks), []
    with output_file(path) as output:
        output.write(content)
    return notes


def page(walks: Sequence[Walk]) -> str:
    style, script = ((PAGE / name).read_text(encoding="utf-8") for name in ("walkthrough.css", "walkthrough.js"))
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}"
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(walks[0].title if len(walks) == 1 else 'Charts')}, step by step</title>\n"
        f"<style>{style}</style>\n<main>\n{''.join(map(_section, walks))}</main>\n<script>{script}</script>\n</html>\n"
    )


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _section(walk: Walk) -> str:
    head = f"<h1><bdi>{escape(walk.title)}</bdi> <small>{escape(walk.summary)}</small></h1>"
    return f'<section>{head}\n{"".join(map(_figure, walk.frames()))}<p class="key">{escape(walk.key)}</p></section>\n'


def _figure(frame: Frame, attributes: str = "") -> str:
    technique = f" <small>{frame.technique}</small>" if frame.technique else ""
    caption = f"<figcaption><b>{frame.number}.</b> {escape(frame.text)}{technique}</figcaption>"
    attributes += ' class="supposed"' * frame.is_supposed
    return f'<figure{attributes}>{caption}<div aria-hidden="true">{svg(frame.drawing)}</div></figure>\n'


def notebook_html(walk: Walk) -> str:
    """Notebooks run no scripts of ours, so all the pictures stand side by side."""
    figures = [_figure(frame, f' style="width:{40 * frame.drawing.width:.0f}px;margin:0"') for frame in walk.frames()]
    grid = f'<div style="display:flex;flex-wrap:wrap;gap:20px;align-items:end">{"".join(figures)}</div>'
    return f"<p><b>{escape(walk.title)}</b>: {escape(walk.summary)}</p><p>{escape(walk.key)}</p>{grid}"
