"""The inks of a pencilled picture. Each differs from the others in more than its colour."""

from collections.abc import Sequence
from typing import NamedTuple

from chartkit.drawing.picture import BLACK, Paint, Picture
from chartkit.explaining.steps import Mark


class Ink(NamedTuple):
    paint: Paint
    is_bold: bool = False
    """Bold marks are heavier, or framed."""
    dash: float = 0


EARLIER = Ink(BLACK)
NEW = Ink((200, 40, 20), is_bold=True)
SUPPOSED = Ink((20, 80, 200), dash=0.09)
NEWLY_SUPPOSED = SUPPOSED._replace(is_bold=True)
SEARCHED = SUPPOSED
"""For a fact that only search finds."""

EVIDENCE: Paint = (255, 246, 208)
FOCUS: Paint = (255, 221, 128)
CASE: Paint = (168, 204, 240)
FINISHED: Paint = 0.88
FAINT: Paint = 0.45

Layers = Sequence[tuple[Sequence[Mark], Ink]]
"""Marks in their inks. A later mark covers an earlier one in its place."""


class Sample(NamedTuple):
    """One line of a key."""

    picture: Picture
    meaning: str
