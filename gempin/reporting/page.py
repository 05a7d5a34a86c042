"""A report as one web page, which shows no answer. Its plots hold no user's text, and so need no other font."""

import io
import threading
from collections.abc import Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from catalog.days import WEEK, WEEKDAYS
from chartkit.games import kit_of
from gempin.reporting.players import Agreement, agreements
from gempin.reporting.rows import ADVICE, ReportRow
from gempin.reporting.shelves import Shelf, Weeks, flagged, shelves_of, weeks_by_game
from gempin.templating import render

WIDTH, DPI = 10, 150
"""Inches, and dots an inch."""

GRADE_STYLES = {"easy": ("#009e73", "o"), "medium": ("#0072b2", "s"), "hard": ("#8e44ad", "^"), "unfair": ("#000", "x")}
"""The shapes tell the grades apart where the colours cannot."""
HEADROOM = 1.2
FLAG_RED = "#c82814"
BREAK = float("nan")
"""One line with breaks is far quicker to draw than thousands."""

_LOCK = threading.Lock()
"""Matplotlib is not thread-safe, and the template draws the plots."""


def report_page(rows: Sequence[ReportRow]) -> str:
    parts = {"flagged": flagged(rows), "agreements": agreements(rows), "players_plot": players_plot, "advice": ADVICE}
    calendar = {"calendar": weeks_by_game(rows), "weeks_plot": weeks_plot, "weekdays": WEEKDAYS}
    with _LOCK:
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


def shelf_plot(shelf: Shelf, least: int, most: int) -> bytes:
    """The scores above the techniques. All of a report's plots span the same scores, so that they can be compared."""
    names = shelf.kit.technique_names
    figure = Figure((WIDTH, 3.2 + 0.17 * len(names)), DPI, layout="constrained")
    above, below = figure.subplots(2, sharex=True, height_ratios=[2.6, 0.17 * len(names)])
    _draw_scores(above, [(place, row.score, row) for place, row in enumerate(shelf.rows, start=1) if row.score])
    above.set_ylim(least / HEADROOM, most * HEADROOM)
    _draw_techniques(below, shelf, names)
    return _png(figure)


def weeks_plot(weeks: Weeks) -> bytes:
    """A line joins the days of each week, so level weeks that rise look like the teeth of a saw."""
    figure = Figure((WIDTH, 3.4), DPI, layout="constrained")
    axes, first = figure.subplots(), min(weeks)
    scored, line = [], []
    for monday, days in weeks.items():
        number = 1 + (monday - first).days // WEEK
        own = [(number + at / WEEK, row.score, row) for at, day in enumerate(days) for row in day if row.score]
        scored += own
        line += [*((place, score) for place, score, _ in own), (BREAK, BREAK)]
    axes.plot(*zip(*line), color="#999", linewidth=0.8)
    _draw_scores(axes, scored)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_xlabel(f"week (the first begins on Monday, {first})")
    return _png(figure)


def _draw_scores(axes: Axes, scored: Sequence[tuple[float, int, ReportRow]]) -> None:
    size = 26 if len(scored) <= 120 else 6
    for grade, (colour, marker) in GRADE_STYLES.items():
        if points := [(place, score) for place, score, row in scored if row.grade == grade]:
            places, scores = zip(*points)
            axes.scatter(places, scores, size, colour, marker=marker, label=grade, zorder=3)
    jumps = [(before, after) for before, after in pairwise(scored) if "jump" in after[2].flags and not after[2].release]
    if jumps:
        line = [point for before, after in jumps for point in (before[:2], after[:2], (BREAK, BREAK))]
        axes.plot(*zip(*line), color=FLAG_RED, linewidth=1.5 if size > 6 else 0.5, label="jump")
    if odd := [(place, score) for place, score, row in scored if "jump" in row.flags and row.release]:
        axes.scatter([x for x, _ in odd], [y for _, y in odd], 120, "none", edgecolors=FLAG_RED, label="weekly jump")
    if scored:
        axes.set_yscale("log")
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, frameon=False, borderaxespad=0)
        _label_plainly(axes.yaxis)
    axes.set_ylabel("score")
    axes.grid(axis="y", color="#e4e4e4")


def _draw_techniques(axes: Axes, shelf: Shelf, names: list[str]) -> None:
    needed = [[name in row.techniques for row in shelf.rows] for name in names]
    extent = (0.5, len(shelf.rows) + 0.5, len(names) - 0.5, -0.5)
    axes.imshow(needed, cmap="Greys", vmin=0, vmax=2.6, aspect="auto", extent=extent, interpolation="nearest")
    firsts = [(line.index(True) + 1, at) for at, line in enumerate(needed) if any(line)]
    axes.scatter([x for x, _ in firsts], [y for _, y in firsts], 22, "#000", marker="D", clip_on=False, zorder=3)
    axes.hlines([at + 0.5 for at in range(len(names) - 1)], *extent[:2], color="#fff")
    axes.set_yticks(range(len(names)), names, fontsize=8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_xlabel("position (grey: the chart needs this technique; ◆: the first that does)")


def players_plot(agreement: Agreement) -> bytes:
    figure = Figure((WIDTH, 4), DPI, layout="constrained")
    axes = figure.subplots()
    timed = agreement.timed
    axes.scatter([each.score for each in timed], [each.seconds for each in timed], 26, "#0072b2", label="a chart")
    if odd := [(each.score, each.seconds) for each, _ in agreement.surprises]:
        scores, seconds = zip(*odd)
        axes.scatter(scores, seconds, 140, "none", edgecolors=FLAG_RED, label="much harder or easier than its score")
    axes.set(xscale="log", yscale="log", xlabel="score", ylabel="players' median time, seconds")
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, borderaxespad=0)
    _label_plainly(axes.xaxis)
    _label_plainly(axes.yaxis)
    return _png(figure)


def _label_plainly(axis: Axis) -> None:
    """With numbers such as 20 and 50, in place of powers of ten."""
    axis.set_major_locator(LogLocator(subs=(1, 1.5, 2, 3, 5, 7)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def _png(figure: Figure) -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format="png", metadata={"Software": None})
    return content.getvalue()
