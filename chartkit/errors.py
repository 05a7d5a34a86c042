"""The errors that callers are meant to catch."""

import reprlib


class ChartError(ValueError):
    """Input that is not a well-formed chart. `line` says where, when that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class RefusedChartError(ChartError):
    """Charts that cannot be used as asked, each with its verdict: `invalid`, or why it is not unique."""

    def __init__(self, message: str, verdicts: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.verdicts = verdicts


class RequestError(ValueError):
    """A request that makes no sense. Its message names options in backticks, which the command line spells as flags."""


class UnreadableRequestError(RequestError, ChartError):
    """A request whose start, or one of whose excluded charts, cannot be read."""


class SaveError(ValueError):
    """A saved game that is damaged, or was written by a newer version."""


class LogError(ValueError):
    """A move log that is malformed or too long."""


class OutOfBudgetError(Exception):
    """Work stopped at its limit of time or steps, so its answer is unknown."""


class CancelledError(Exception):
    """Nobody is waiting for the answer any more."""


def quote(value: object) -> str:
    """A piece of input for an error message: one short line, whatever it held."""
    shortener = reprlib.Repr()
    shortener.maxstring = 40
    shortener.maxlevel = 3
    try:
        return shortener.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
