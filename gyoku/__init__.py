"""Gyokuseki: one gem in every row and column, and numbers that count the circles up to it."""

from gyoku.chart import Chart
from gyoku.game import Game
from gyoku.rules import Conflict, Trace, is_solution

__all__ = ["Chart", "Conflict", "Game", "Trace", "is_solution"]
