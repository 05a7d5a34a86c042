"""Who may see a chart. All that publishes asks here, and whatever is in doubt stays private."""

from datetime import date
from typing import Any, Literal, NamedTuple, get_args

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
