"""The one file that the workbench may write. It replaces only content that the page has seen, or was told of."""

import hashlib
import re
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from chartkit.errors import ChartError
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch
from chartkit.words import plural
from gempin.files.end_mark import END, PROMISE, with_end_mark
from gempin.files.output import write_file
from gempin.files.reader import read_content
from gempin.files.writers import JSON_SUFFIXES, WRITERS
from gempin.web.workbench.drawings import read_drawing

ONE_SIGN = re.compile(r"(?<!\S)[^\s\d](?!\S)")


class ChangedError(Exception):
    """The file is not as the page last saw it. To overwrite it, save again with this stamp."""

    def __init__(self, message: str, stamp: str) -> None:
        super().__init__(message)
        self.stamp = stamp


class SaveFile:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.encoding = encoding
        """Of what the file holds now."""
        self._lock = threading.Lock()

    def content(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""

    def save(self, text: str, stamp: str | None, tags: Sequence[str] = ()) -> str:
        """Returns the new stamp. Raises ChangedError, ChartError or OSError."""
        drawing = read_drawing(text, tags)
        if self.path.suffix.lower() in JSON_SUFFIXES:
            if not isinstance(drawing, Puzzle):
                raise ChartError(f"{self.path} is a JSON file, which cannot hold a sketch; finish it, or copy its text")
            new = f"{WRITERS['json'](drawing)}\n".encode()
        else:
            new = f"{with_end_mark(text)}\n".encode()
        with self._lock:
            old = self.content()
            if old.strip() and old != new and stamp_of(old) != stamp:
                raise ChangedError(self._warning(old, stamp), stamp_of(old))
            write_file(self.path, new)
            self.encoding = None
        return stamp_of(new)

    def _warning(self, content: bytes, stamp: str | None) -> str:
        charts = sum(bool(item.chart or item.sketch) for item in read_content(content, encoding=self.encoding))
        state = "has changed on disk, and now holds" if stamp else "already holds"
        held = plural(charts, "chart") if charts else "something that is no chart"
        return f"{self.path} {state} {held}. Saving replaces all that is in it, comments too."


def stamp_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def holds_only(content: bytes, drawing: Puzzle | Sketch) -> bool:
    """Whether a file holds this drawing and nothing else: no other chart, heading, comment or key."""
    if [item.chart or item.sketch for item in read_content(content)] != [drawing]:
        return False
    chart, text = replace(as_sketch(drawing).chart, id=None), content.decode(errors="replace")
    # A drawing's text differs from that of its final clues only in the signs of single cells, and the order of seams.
    texts = (each.replace(PROMISE, "").replace(END, "") for each in (text, WRITERS["text"](chart)))
    own, written = (sorted(ONE_SIGN.sub(".", each).split()) for each in texts)
    return own == written or text.strip() in (chart.code, WRITERS["json"](chart))
