"""A chart as a catalog holds it, and who may see it. Whatever is in doubt stays private."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, Literal, NamedTuple, get_args

from chartkit.puzzle import ChartT
from chartkit.solving.candidates import Grade

State = Literal["out", "due", "held"]
"""Whether the public sees a chart, will see it on its day, or will not."""
STATES: tuple[State, ...] = get_args(State)

Undated = Literal["hold", "keep"]
"""What a catalog's first date does to its charts that have none: it holds them, or keeps them out for the public."""


class Timing(NamedTuple):
    """When a chart of a calendar comes out. The fields are keys of its stored line."""

    release: date | None = None
    public: bool = False
    """A chart with no date, and a retired one, are out only with this mark. So an edit by hand cannot leak one."""

    def state(self, retired: bool, today: date) -> State:
        if (retired or not self.release) and not self.public:
            return "held"
        return "due" if self.release and self.release > today else "out"

    def off_the_list(self, retired: bool, today: date) -> "Timing":
        """Once the chart is retired. It keeps its link if it is out by now, and otherwise never comes out."""
        return Timing(self.release, self.state(retired, today) == "out")

    def on_the_list(self, retired: bool, today: date) -> "Timing":
        """Once the chart is restored, and for its correction. A day that went by without it does not bring it out."""
        if self.state(retired, today) == "held":
            return Timing(self.release if self.release and self.release > today else None)
        return Timing(self.release, public=not self.release)

    def to_keys(self) -> dict[str, Any]:
        """None stands for a key that the line does not have."""
        return {"release": self.release and self.release.isoformat(), "public": self.public or None}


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
