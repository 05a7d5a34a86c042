"""One chart as it is printed: its drawing and the lines under it."""

from dataclasses import dataclass

from catalog.kits import kit_of
from chartkit.drawing import Drawing
from chartkit.puzzle import Puzzle, Solution
from chartkit.text import one_line


@dataclass(frozen=True)
class Plate:
    number: int
    chart: Puzzle
    grade: str
    solution: Solution | None
    """None for a draft, which has no one answer."""

    def drawing(self, answered: bool) -> Drawing:
        return kit_of(self.chart).draw(self.chart, self.solution if answered else None)

    def caption(self, answered: bool) -> list[str]:
        chart = self.chart
        name = one_line(chart.id or "") or f"No. {self.number}"
        if answered:
            return [f"{name} · answer"]
        credits = [one_line(chart.title or ""), f"by {one_line(chart.author)}" if chart.author else ""]
        return [f"{name} · {self.grade}", *filter(None, credits)]
