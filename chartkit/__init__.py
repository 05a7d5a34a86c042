"""What both games share."""

from chartkit.deduction import Step
from chartkit.errors import ChartError, LogError, OutOfBudgetError, SaveError
from chartkit.grid import Cell
from chartkit.hints import Hint
from chartkit.play import MAX_LOG_LENGTH, Refusal, Replay
from chartkit.puzzle import Puzzle

__all__ = [
    "MAX_LOG_LENGTH",
    "Cell",
    "ChartError",
    "Hint",
    "LogError",
    "OutOfBudgetError",
    "Puzzle",
    "Refusal",
    "Replay",
    "SaveError",
    "Step",
]
