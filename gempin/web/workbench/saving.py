"""The one file that the workbench may write. Unless it is told to overwrite all of it, it changes one chart there."""

import hashlib
import io
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from chartkit.errors import ChartError
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from chartkit.words import plural
from gempin.files.decoding import DecodedText
from gempin.files.output import write_file
from gempin.files.reader import read_stream
from gempin.files.splicing import Drawing, is_same, with_added, with_replaced
from gempin.files.writers import JSON_SUFFIXES
from gempin.web.workbench.drawings import MOST_OFFERED, drawing_keys, read_drawing


class NoPlaceError(Exception):
    """The file holds something, but not the chart that is to be replaced. The designer must say what to do."""


class SaveFile:
    """Each way to save returns the chart's place among those of the file, or raises ChartError or OSError."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.encoding = encoding
        """Of what the file holds now."""
        self._is_json = path.suffix.lower() in JSON_SUFFIXES
        self._lock = threading.Lock()

    def content(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""

    def to_dict(self) -> dict[str, Any]:
        content = self.content()
        items = list(read_stream(io.BytesIO(content), "", self.encoding)) if content.strip() else []
        found = [drawing for item in items if (drawing := item.chart or item.sketch)]
        faults = [f"line {item.line or 1}: {item.error}" for item in items if not (item.chart or item.sketch)]
        faults += [f"it has {len(found) - MOST_OFFERED} more charts than these"] if found[MOST_OFFERED:] else []
        drawings = list(map(drawing_keys, found[:MOST_OFFERED]))
        return {"stamp": stamp_of(content), "drawings": drawings, "faults": faults[-MOST_OFFERED:]}

    def save(self, text: str, tags: Sequence[str], was: str | None, place: object) -> int:
        """In place of the chart whose text `was` that. `place` chooses among copies of it."""
        new = self._drawing(text, tags)
        with self._lock:
            content, old = self.content(), read_drawing(was or text)
            if not content.strip():
                return self._add(b"", new)
            found = self._found(content)
            if not (places := [at for at, each in enumerate(found) if is_same(each, old)]):
                raise NoPlaceError(self._warning(len(found), has_changed=was is not None))
            if not is_same(old, new.value) and any(is_same(each, new.value) for each in found):
                raise ChartError(f"{self.path} already holds this very chart, and saving would put it there twice")
            chosen = next((at for at in places if at == place), places[0])
            old_text, encoding = self._decoded(content)
            self._write(with_replaced(old_text, chosen, new), encoding)
            return chosen

    def add(self, text: str, tags: Sequence[str]) -> int:
        """A chart that the file already holds just so is not added again."""
        with self._lock:
            content, new = self.content(), self._drawing(text, tags)
            places = [at for at, each in enumerate(self._found(content)) if is_same(each, new.value)]
            return places[0] if places else self._add(content, new)

    def overwrite(self, text: str, tags: Sequence[str], stamp: object) -> int:
        """Only the content with this stamp, which the designer was told of."""
        with self._lock:
            if stamp_of(content := self.content()) != stamp:
                raise NoPlaceError(self._warning(len(self._found(content)), has_changed=True))
            return self._add(b"", self._drawing(text, tags))

    def _drawing(self, text: str, tags: Sequence[str]) -> Drawing:
        drawing = Drawing(read_drawing(text, tags), text)
        if self._is_json and not isinstance(drawing.value, Puzzle):
            raise ChartError(f"{self.path} is a JSON file, which cannot hold a sketch; finish it, or copy its text")
        return drawing

    def _add(self, content: bytes, new: Drawing) -> int:
        old_text, encoding = self._decoded(content) if content.strip() else ("", "utf-8")
        place = len(self._found(content))
        self._write(with_added(old_text, new, self._is_json), encoding)
        return place

    def _found(self, content: bytes) -> list[Puzzle | Sketch]:
        items = read_stream(io.BytesIO(content), "", self.encoding)
        return [drawing for item in items if (drawing := item.chart or item.sketch)]

    def _decoded(self, content: bytes) -> tuple[str, str]:
        """With its own line ends, and an encoding that gives the same bytes again."""
        decoded = DecodedText(io.BytesIO(content), self.encoding)
        list(decoded)
        for encoding in (f"{decoded.encoding}", f"{decoded.encoding}-be"):
            with suppress(LookupError, UnicodeError):
                if (text := content.decode(encoding)).encode(encoding) == content:
                    return text, encoding
        raise ChartError(f"the rest of {self.path} would change with its encoding; save it as UTF-8 in an editor")

    def _write(self, text: str, encoding: str) -> None:
        try:
            content = text.encode(encoding)
        except UnicodeEncodeError:  # The new title has a letter that the file's old encoding lacks.
            content, encoding = text.encode(), "utf-8"
        write_file(self.path, content)
        if encoding == "utf-8":
            self.encoding = None

    def _warning(self, charts: int, has_changed: bool) -> str:
        held = plural(charts, "chart") if charts else "something that is no chart"
        state = f"has changed on disk, and now holds {held}" if has_changed else f"already holds {held}"
        return f"{self.path} {state}. Overwrite replaces all that is in it, comments too."


def stamp_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
