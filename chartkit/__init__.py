"""What both games share."""

from chartkit.errors import ChartError, LogError, OutOfBudgetError, SaveError
from chartkit.explaining.steps import Case, Mark, Step
from chartkit.grid import Cell, Shape
from chartkit.playing.clock import TimeSource
from chartkit.playing.game import LocalReason, Play, Replay, State
from chartkit.playing.hint import Hint, HintKind, PlayerMark
from chartkit.playing.moves import MAX_LOG_LENGTH, Move, Piece, Refusal
from chartkit.puzzle import Puzzle, Solution
from chartkit.solving.candidates import Grade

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
    "Piece",
    "Play",
    "PlayerMark",
    "Puzzle",
    "Refusal",
    "Replay",
    "SaveError",
    "Shape",
    "Solution",
    "State",
    "Step",
    "TimeSource",
]
