"""Bytes to text, a piece at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from chartkit.errors import ChartError

CHUNK = 65_536

BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
BINARY = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
NOT_UTF_8 = re.compile("[\udc80-\udcff]")
NOT_TEXT = "this is a binary file, or text in none of UTF-8, UTF-16 and Windows-1252"


def chunks(stream: IO[bytes]) -> Iterator[str]:
    """The text, with every kind of line end as a line feed. Raises ChartError where it stops being text."""
    # From a pipe, `read1` gives what has arrived and does not wait for more.
    read = getattr(stream, "read1", stream.read)
    data = b""
    while len(data) < 4 and (more := read(CHUNK)):
        data += more
    encoding = _encoding(data)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8-sig" else "strict")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    while True:
        try:
            text = newlines.decode(decoder.decode(data, final=not data), final=not data)
        except UnicodeError:
            raise ChartError(f"this {encoding.upper()} text is damaged or cut short", line) from None
        if NOT_UTF_8.search(text):
            text = "\n".join(map(_as_windows, text.split("\n")))
        if found := BINARY.search(text):
            # Whole lines before the damage still count.
            whole = text[: text.rfind("\n", 0, found.start()) + 1]
            yield whole
            raise ChartError(NOT_TEXT, line + whole.count("\n"))
        line += text.count("\n")
        yield text
        if not data:
            return
        data = read(CHUNK)


def _encoding(start: bytes) -> str:
    for bom, encoding in BOMS:
        if start.startswith(bom):
            return encoding
    # Without a BOM, UTF-16 shows by a zero in every other byte of most characters.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def _as_windows(line: str) -> str:
    """A line with any byte that is not UTF-8 is Windows-1252 throughout."""
    if not NOT_UTF_8.search(line):
        return line
    # A byte that Windows-1252 leaves undefined becomes NUL, which is then refused with its line.
    return line.encode(errors="surrogateescape").decode("cp1252", "replace").replace("\ufffd", "\0")
