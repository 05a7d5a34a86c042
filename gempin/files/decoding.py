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
NOT_TEXT = "this is a binary file, or text in none of UTF-8, UTF-16 and Windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    # A byte that Windows-1252 leaves undefined becomes NUL, which is then refused with its line.
    return error.object[error.start : error.start + 1].decode("cp1252", "ignore") or "\0", error.start + 1


codecs.register_error("gempin-windows", _as_windows)


def chunks(stream: IO[bytes]) -> Iterator[str]:
    """The text, with every kind of line end as a line feed. Raises ChartError where it stops being text."""
    # From a pipe, `read1` gives what has arrived and does not wait for more.
    read = getattr(stream, "read1", stream.read)
    data = b""
    while len(data) < 4 and (more := read(CHUNK)):
        data += more
    encoding = _encoding(data)
    decoder = codecs.getincrementaldecoder(encoding)("gempin-windows" if encoding == "utf-8-sig" else "strict")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    while True:
        try:
            text = newlines.decode(decoder.decode(data, final=not data), final=not data)
        except UnicodeError:
            raise ChartError(f"this {encoding.upper()} text is damaged or cut short", line) from None
        if found := BINARY.search(text):
            # Whole lines before the damage still count, unless the file is binary from its start.
            whole = text[: text.rfind("\n", 0, found.start()) + 1]
            if line > 1 or whole.lstrip().startswith("{"):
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
    zeros = "".join("x" if byte else "0" for byte in start[:4])
    return {"x0x0": "utf-16-le", "0x0x": "utf-16-be"}.get(zeros, "utf-8-sig")
