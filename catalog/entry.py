"""A chart as a catalog holds it."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Generic

from catalog.states import State, Timing
from chartkit.puzzle import ChartT
from chartkit.solving.candidates import Grade


@dataclass(frozen=True)
class Entry(Generic[ChartT]):
    """A chart as a catalog holds it."""

    id: str
    chart: ChartT
    grade: Grade
    retired: bool = False
    replaced_by: str | None = None
    """The id of the chart that corrects a retired one."""
    release: date | None = None
    """The day on which it comes out."""
    public: bool = False
    """Whether it was released with no date, or was out when it was retired. Ask `state` whether it may be shown."""
    state: State = "held"
    """As it was when the catalog was opened. The public may see only a chart that is `out`."""

    def state_on(self, day: date) -> State:
        """Its state on another day, if the catalog stays as it is."""
        return timing_of(self).state(self.retired, day) if self.release else self.state

    @property
    def standing(self) -> str | None:
        """That it is retired or replaced, in words. None for a chart that is on the list."""
        if self.replaced_by:
            return f"retired, and replaced by {self.replaced_by}"
        return "retired" if self.retired else None

    def to_dict(self) -> dict[str, Any]:
        """The entry as a line of `charts.jsonl` holds it."""
        extras = {"code": self.chart.code, "grade": self.grade, "retired": self.retired}
        extras |= {"replaced_by": self.replaced_by} | timing_of(self).to_keys()
        return {"id": self.id} | self.chart.to_dict() | {key: value for key, value in extras.items() if value}


def timing_of(entry: Entry) -> Timing:
    return Timing(entry.release, entry.public)


def kept_timing(entry: Entry) -> Timing | None:
    """What it keeps when it is added to another catalog. None if it is out only because its own has no dates."""
    if entry.state == "held":
        return Timing()
    return Timing(entry.release, public=not entry.release) if entry.release or entry.public else None
