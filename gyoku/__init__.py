"""Gyokuseki: one gem in every row and column, and numbers that count the circles up to it."""

from gyoku.about import RULES
from gyoku.chart import Board, Chart, Numbers, Side
from gyoku.explaining.marks import CellMark
from gyoku.game import Brush, Game
from gyoku.rules import Conflict, Trace, is_solution

__all__ = [
    "RULES",
    "Board",
    "Brush",
    "CellMark",
    "Chart",
    "Conflict",
    "Game",
    "Numbers",
    "Side",
    "Trace",
    "is_solution",
]
