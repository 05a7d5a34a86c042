"""What the reader yields for each chart in its input, whether or not it could be read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from catalog.entry import Entry, Timing, kept_timing
from catalog.site_settings import SiteSettings
from chartkit.errors import ChartError
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch

MAX_CHART = 1_000_000
"""Characters. No chart needs a hundredth of it."""

TOO_LARGE = "a single chart may not be over 1 MB"

LONG_LINK = re.compile(r"^.*?[#?]m=\w+&(p=.{12}).+")
"""Its start is enough to know it by."""


@dataclass(frozen=True)
class Item:
    """A chart, or else the error that stands in its place."""

    chart: Puzzle | None = None
    error: str | None = None
    line: int | None = None
    source: str = ""
    id: str | None = None
    sketch: Sketch[Any] | None = None
    """It comes with an error and no chart, so that only what asks for sketches takes it."""
    standing: str | None = None
    """Of an id that is off its catalog's list: that it is, in words."""
    note: str | None = None
    """What the user should know about how it was read."""
    keys: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Of a chart in JSON: its id, and the keys that were not read."""
    is_out: bool = True
    """False if it comes from a calendar in which the public may not see it yet."""
    timing: Timing | None = None
    """Of a chart from a calendar: what it keeps in another catalog."""
    release: date | None = None
    site: SiteSettings | None = None
    """Of a chart that was read from a catalog: that catalog's, which says what day it is there."""

    @classmethod
    def parsed(cls, parse: Callable[[], Puzzle | Sketch], line: int | None) -> "Item":
        try:
            chart = parse()
        except ChartError as error:
            return cls(error=str(error), line=error.line or line)
        if isinstance(chart, Sketch):
            advice = f"finish it with gempin edit FILE, or with: gempin generate {chart.chart.game} --from FILE"
            return cls(
                error=f"this is a sketch, as it has a ? or a part of its answer; {advice}", line=line, sketch=chart
            )
        return cls(chart, line=line, id=chart.id)

    def listed_as(self, entry: Entry, site: SiteSettings) -> "Item":
        listed = replace(self, standing=entry.standing, release=entry.release, site=site, keys={"grade": entry.grade})
        return replace(listed, is_out=entry.state == "out", timing=kept_timing(entry))

    @property
    def place(self) -> str:
        """`file:line`, as editors and CI logs link it."""
        if self.line:
            return f"{self.source}:{self.line}"
        return LONG_LINK.sub(r"link \1…", self.source)

    @property
    def name(self) -> str:
        """The place, with the id or the title if that adds anything."""
        label = self.id or (self.chart and self.chart.title) or (self.sketch and self.sketch.chart.title)
        return f"{self.place} ({label})" if label and label != self.source else self.place

    def to_dict(self) -> dict[str, Any]:
        known = {"source": self.source, "line": self.line, "id": self.id, "code": self.chart and self.chart.code}
        return {key: value for key, value in known.items() if value is not None}
