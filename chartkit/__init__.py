"""What both games share."""

from chartkit.candidates import Grade
from chartkit.clock import TimeSource
from chartkit.errors import ChartError, LogError, OutOfBudgetError, SaveError
from chartkit.grid import Cell, Shape
from chartkit.hints import Hint, HintKind
from chartkit.play import MAX_LOG_LENGTH, LocalReason, Move, Play, Refusal, Replay
from chartkit.puzzle import Puzzle, Solution
from chartkit.steps import Case, Mark, Step

__all__ = [
    "MAX_LOG_LENGTH",
    "Case",
    "Cell",
    "ChartError",
    "Grade",
    "Hint",
    "HintKind",
    "LocalReason",
    "LogError",
    "Mark",
    "Move",
    "OutOfBudgetError",
    "Play",
    "Puzzle",
    "Refusal",
    "Replay",
    "SaveError",
    "Shape",
    "Solution",
    "Step",
    "TimeSource",
]
