"""A saved game as JSON: the chart, the move log and the elapsed time. The log stands for the history."""

import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from chartkit.errors import SaveError, quote
from chartkit.grid import is_integer

FORMAT = "gempin-save"
VERSION = 1


@dataclass(frozen=True)
class Save:
    chart: Mapping[str, Any]
    log: list[Any]
    elapsed: float

    def dumps(self) -> str:
        data = {"chart": self.chart, "log": self.log, "elapsed": self.elapsed}
        whole = {"format": FORMAT, "version": VERSION, **data, "checksum": self._checksum()}
        return json.dumps(whole, separators=(",", ":"))

    @classmethod
    def loads(cls, saved: str | bytes | Mapping[str, Any]) -> "Save":
        try:
            data = json.loads(saved) if isinstance(saved, str | bytes) else saved
        except (ValueError, RecursionError):
            raise SaveError("the save is damaged: it is not whole JSON") from None
        if not isinstance(data, Mapping) or data.get("format") != FORMAT:
            raise SaveError("this is not a saved Gempin game")
        version = data.get("version")
        if is_integer(version) and version > VERSION:
            raise SaveError(f"the save has version {quote(version)}, so it needs a newer Gempin")
        chart, log, elapsed = data.get("chart"), data.get("log"), data.get("elapsed")
        timed = isinstance(elapsed, float) or (is_integer(elapsed) and elapsed < 2**53)
        if not (is_integer(version) and version == VERSION and isinstance(chart, dict) and isinstance(log, list)):
            raise SaveError("the save is damaged: its version, chart or log is missing")
        if not timed or elapsed is None or not 0 <= elapsed < math.inf:
            raise SaveError(f"the save is damaged: {quote(elapsed)} is no elapsed time")
        save = cls(chart, log, float(elapsed))
        try:
            intact = data.get("checksum") == save._checksum()
        except (TypeError, ValueError, RecursionError):
            intact = False
        if not intact:
            raise SaveError("the save is damaged: its checksum does not match")
        return save

    def _checksum(self) -> str:
        # One changed digit would otherwise resume as another, quite legal, board.
        content = json.dumps([self.chart, self.log, round(self.elapsed, 3)], sort_keys=True)
        return f"{zlib.crc32(content.encode()):08x}"
