"""Bytes to text, a piece at a time. chardet chooses the encoding, and Python's decoders do the rest."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO

from chartkit.errors import ChartError, quote

CHUNK = 65_536
WINDOWS = "cp1252"
UTF = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")

MARK_UNDECODABLE, UNDECODABLE = "gempin.mark-undecodable", "\udfff"
"""An error handler puts this in place of bytes that do not decode, so that the lines before them are kept."""
codecs.register_error(MARK_UNDECODABLE, lambda error: (UNDECODABLE, getattr(error, "end", 0)))

NOT_TEXT = re.compile(f"[\x00-\x06\x0e-\x19\x1c-\x1f{UNDECODABLE}]")
ADVICE = "name its encoding with --encoding"


def check_encoding(name: str | None) -> str | None:
    try:
        "".encode("utf-8" if name is None else name)
    except (LookupError, TypeError, ValueError):
        raise ChartError(f"{quote(name)} is no encoding that Python knows, such as cp1250 or shift_jis") from None
    return name


def opened(path: str) -> AbstractContextManager[IO[bytes]]:
    """`-` is standard input."""
    if path == "-":
        return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())
    return open(path, "rb")


class DecodedText:
    """The text of a stream, in pieces, with every kind of line end as a line feed."""

    def __init__(self, stream: IO[bytes], encoding: str | None = None) -> None:
        check_encoding(encoding)
        self._stream = stream
        self.encoding = encoding
        """Once the text is read, the one that it was read in."""
        self.is_taken_as_windows = False

    def __iter__(self) -> Iterator[str]:
        """Raises ChartError where it stops being text, after the whole lines before that."""
        line = 1
        for text in self._pieces():
            if found := NOT_TEXT.search(text):
                whole = text[: text.rfind("\n", 0, found.start()) + 1]
                yield whole
                fault = "is binary"
                if found[0] == UNDECODABLE:
                    fault = f"is not {self.encoding} text: it is binary, cut short or in another encoding"
                raise ChartError(f"this line {fault}; if the file is text, {ADVICE}", line + whole.count("\n"))
            line += text.count("\n")
            yield text

    def _pieces(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        data = self._read()
        # ASCII says nothing about the encoding, so the choice waits for the first piece that does.
        while self.encoding is None and data and data.isascii() and 0 not in data:
            yield newlines.decode(data.decode("ascii"))
            data = self._read()
        if self.encoding is None and data:
            import chardet  # Late, because it takes longer to load than a proof takes.

            # Left to choose among all encodings, it misreads many short files. A binary file gets None.
            self.encoding = chardet.detect(data, include_encodings=[*UTF, WINDOWS], compat_names=False)["encoding"]
            self.is_taken_as_windows = self.encoding == WINDOWS
        self.encoding = self.encoding or "utf-8"
        decoder = codecs.getincrementaldecoder(self.encoding)(MARK_UNDECODABLE)
        try:
            while data:
                yield newlines.decode(decoder.decode(data))
                data = self._read()
            yield newlines.decode(decoder.decode(b"", final=True), final=True)
        except UnicodeError:  # Some faults get past the handler, such as UTF-16 without its byte order mark.
            yield UNDECODABLE

    def _read(self) -> bytes:
        """What has arrived, up to the end of a line. From a pipe, it does not wait for more than that."""
        data: bytes = getattr(self._stream, "read1", self._stream.read)(CHUNK)
        if 0 in data:  # In UTF-16 and UTF-32, a line feed's byte is not the end of a character.
            return data + self._stream.read(CHUNK - len(data))
        return data if not data or data.endswith(b"\n") else data + self._stream.readline(CHUNK)

    def read(self, limit: int, too_long: str) -> str:
        """All of it. Raises ChartError, with the message `too_long`, past `limit` characters."""
        text = ""
        for piece in self:
            text += piece
            if len(text) > limit:
                raise ChartError(too_long)
        return text

    def note_on(self, name: str, text: str) -> str | None:
        """A warning for a piece of the text whose letters rest on a guess. `name` says what it is."""
        if self.is_taken_as_windows and not text.isascii():
            return f"{name} was read as Windows-1252, which gives {quote(text)}; if that is wrong, {ADVICE}"
        return None
