"""Illustrated solves as a file: one self-contained web page, or a PDF."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from gempin.analysis.explanation import Explanation
from gempin.analysis.frames import Walkthrough
from gempin.files.output import write_file
from gempin.printing import PDF_LOCK
from gempin.templating import render

SUFFIXES = (".html", ".htm", ".pdf")


def walkthrough(explanations: Explanation | Iterable[Explanation], output: str | os.PathLike[str]) -> list[str]:
    """Write illustrated solves to an `.html` or a `.pdf` file. Returns a note for any text that cannot be printed.

    Raises ValueError for another name, and for a chart that `explain` had no steps for.
    """
    found = [explanations] if isinstance(explanations, Explanation) else list(explanations)
    walks = [walk for each in found if (walk := each._walk())]
    if Path(output).suffix.lower() not in SUFFIXES:
        raise ValueError(f"a walkthrough's name must end in .html or .pdf, and {output} does not")
    if len(walks) < max(1, len(found)):
        raise ValueError("a walkthrough needs at least one chart, and each must have been explained")
    walks = [replace(walk, number=number) for number, walk in enumerate(walks, start=1)] if walks[1:] else walks
    content: str | bytes
    if Path(output).suffix.lower() == ".pdf":
        with PDF_LOCK:
            content, notes = _pdf(walks)
    else:
        content, notes = render("walkthrough.jinja", walks=walks), []
    write_file(Path(output), content)
    return notes


def _pdf(walks: Sequence[Walkthrough]) -> tuple[bytes, list[str]]:
    # These come late, because ReportLab is slow to load.
    from reportlab.lib.pagesizes import A4

    from gempin.printing.flow import FRAME_GUTTER, FRAME_TEXT, Pages
    from gempin.printing.fonts import Fonts
    from gempin.printing.pdf import Pdf

    pdf = Pdf(A4, Fonts(), f"{walks[0].title if len(walks) == 1 else 'Charts'}, step by step")
    pages = Pages(pdf)
    for walk in walks:
        pages.heading(f"{walk.title}: {walk.summary}", 14)
        if walk.profile:
            pages.banner(walk.profile.picture())
            key = "A bar is a step's weight. The break-in is underlined, and the narrowest steps are red."
            pages.paragraph(f"{walk.profile.text} {key}", FRAME_TEXT)
            pages.gap(FRAME_GUTTER)
        pages.paragraph(walk.rules, FRAME_TEXT)
        pages.key(walk.key)
        pages.gap(FRAME_GUTTER)
        pages.frames(walk.frames())
        pages.turn()
    return pdf.content(), pdf.notes()
