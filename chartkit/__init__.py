"""What both games share."""

from chartkit.errors import ChartError, LogError, OutOfBudgetError, SaveError
from chartkit.grid import Cell

__all__ = ["Cell", "ChartError", "LogError", "OutOfBudgetError", "SaveError"]
