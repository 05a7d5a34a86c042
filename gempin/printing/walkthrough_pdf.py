"""Illustrated solves on paper."""

from collections.abc import Sequence

from reportlab.lib.pagesizes import A4

from gempin.analysis.frames import Walkthrough
from gempin.printing.flow import FRAME_GUTTER, FRAME_TEXT, Pages
from gempin.printing.fonts import Fonts
from gempin.printing.pdf import Pdf


def walkthrough_pdf(walks: Sequence[Walkthrough]) -> tuple[bytes, list[str]]:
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
