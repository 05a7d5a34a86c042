"""A place in a stream of text, which the readers of all formats share. It holds little more than one chart."""

import re
from collections.abc import Iterator

from chartkit.errors import ChartError
from gempin.files.item import MAX_CHART

LINE_END = re.compile("\n")
OVERLAP = 500
"""No pattern that is skipped to is longer than this."""


class Cursor:
    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self.text = ""
        self.at = 0
        self.line = 1
        self.fault: ChartError | None = None
        """Why the text ended early, if it did."""

    def more(self) -> bool:
        """Read on, and forget what is behind. False at the end."""
        try:
            piece = next(self._pieces, None)
        except ChartError as error:
            piece, self.fault = None, error
        self.text, self.at = self.text[self.at :] + (piece or ""), 0
        return piece is not None

    def advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def peek(self, length: int) -> str:
        while len(self.text) - self.at < length and self.more():
            pass
        return self.text[self.at : self.at + length]

    def skip(self, run: re.Pattern[str]) -> str:
        """Pass a run of characters. Returns the one after it, or nothing at the end."""
        while True:
            if found := run.match(self.text, self.at):
                self.advance(found.end())
            if self.at < len(self.text) or not self.more():
                return self.text[self.at : self.at + 1]

    def skip_past(self, pattern: re.Pattern[str]) -> str:
        """Returns what matched, or nothing at the end."""
        while not (found := pattern.search(self.text, self.at)):
            self.advance(max(self.at, len(self.text) - OVERLAP))
            if not self.more():
                self.advance(len(self.text))
                return ""
        self.advance(found.end())
        return found[0]

    def lines_ahead(self) -> Iterator[str]:
        """This line and those after it, without moving. It stops once it has given more than a chart may hold."""
        offset = 0
        while offset <= MAX_CHART:
            while (end := self.text.find("\n", self.at + offset)) < 0:
                if len(self.text) - self.at - offset > MAX_CHART or not self.more():
                    if rest := self.text[self.at + offset :]:
                        yield rest
                    return
            yield self.text[self.at + offset : end]
            offset = end + 1 - self.at

    def this_line(self) -> str | None:
        """None at the end."""
        return next(self.lines_ahead(), None)

    def next_line(self) -> None:
        self.skip_past(LINE_END)
