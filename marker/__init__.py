"""Unique Marker: divide a window into relics of four panes, each with exactly one counted pin."""

from marker.chart import Chart
from marker.game import Game
from marker.rules import is_solution

__all__ = ["Chart", "Game", "is_solution"]
