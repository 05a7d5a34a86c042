"""Unique Marker: divide a window into relics of four panes, each with exactly one counted pin."""

from marker.about import RULES
from marker.chart import Chart, Partition, Pin, Seam
from marker.explaining.marks import SeamKind, SeamMark
from marker.game import Game, Relic
from marker.rules import is_solution

__all__ = ["RULES", "Chart", "Game", "Partition", "Pin", "Relic", "Seam", "SeamKind", "SeamMark", "is_solution"]
