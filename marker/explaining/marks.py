"""Unique Marker's pencil marks: walls and links."""

from dataclasses import dataclass
from typing import Any, Literal

from chartkit.explaining.steps import Mark
from chartkit.grid import Cell
from marker.chart import Seam, pin_name

SeamKind = Literal["wall", "link"]
"""A wall parts two relics, and a link joins two panes of one."""


@dataclass(frozen=True, order=True)
class SeamMark(Mark):
    """A wall or a link between two open panes, which are given in reading order."""

    seam: Seam
    kind: SeamKind

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.seam

    @property
    def opposite(self) -> "SeamMark":
        return SeamMark(self.seam, "link" if self.kind == "wall" else "wall")

    def __str__(self) -> str:
        return f"a {self.kind} at {pin_name(self.seam)}"

    def to_dict(self) -> dict[str, Any]:
        return {"seam": [list(pane) for pane in self.seam], "is": self.kind}
