"""A report as one web page. It shows no answer."""

from collections.abc import Sequence

from catalog.days import WEEKDAYS
from chartkit.games import kit_of
from gempin.reporting.players import agreements
from gempin.reporting.plots import players_plot, shelf_plot, weeks_plot
from gempin.reporting.rows import ADVICE, ReportRow
from gempin.reporting.shelves import Shelf, flagged, shelves_of
from gempin.reporting.weeks import weeks_by_game
from gempin.templating import render


def report_page(rows: Sequence[ReportRow]) -> str:
    parts = {"flagged": flagged(rows), "agreements": agreements(rows), "players_plot": players_plot, "advice": ADVICE}
    calendar = {"calendar": weeks_by_game(rows), "weeks_plot": weeks_plot, "weekdays": WEEKDAYS}
    return render("report.jinja", page=_Page(rows), **parts, **calendar)


class _Page:
    """What the template must look up."""

    def __init__(self, rows: Sequence[ReportRow]) -> None:
        self.rows, self.shelves = rows, shelves_of(rows)
        self._numbers = {id(row): number for number, row in enumerate(rows, start=1)}
        self._places = {id(row): place for shelf in self.shelves for place, row in enumerate(shelf.rows, start=1)}

    def anchor(self, row: ReportRow) -> str:
        return f"chart-{self._numbers[id(row)]}"

    def place(self, row: ReportRow) -> int:
        return self._places[id(row)]

    def picture(self, row: ReportRow) -> bytes:
        return kit_of(row.chart).svg(row.chart).encode() if row.chart else b""

    def plot(self, shelf: Shelf) -> bytes:
        scores = [row.score for row in self.rows if row.score] or [1]
        return shelf_plot(shelf, min(scores), max(scores))

    def firsts(self, shelf: Shelf) -> list[tuple[str, ReportRow]]:
        """Each technique, with the first chart that needs it."""
        firsts = {name: row for row in reversed(shelf.rows) for name in row.techniques}
        return sorted(firsts.items(), key=lambda first: self.place(first[1]))
