"""A report's charts by game and size, and its dated ones by game and week."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from catalog.days import WEEK
from chartkit.games import KITS, kit_of
from chartkit.grid import Shape, shape_name
from chartkit.kit import Kit
from chartkit.solving.candidates import GRADES
from chartkit.words import plural
from gempin.reporting.rows import ADVICE, Flag, ReportRow, label_of


@dataclass(frozen=True)
class Shelf:
    kit: Kit
    shape: Shape
    rows: Sequence[ReportRow]
    """Its unique charts, in the order of the input."""

    @property
    def title(self) -> str:
        return f"{self.kit.title} {shape_name(self.shape)}"

    @property
    def grades(self) -> str:
        counts = Counter(row.grade for row in self.rows)
        return ", ".join(f"{counts[grade]} {grade}" for grade in GRADES if counts[grade])

    @property
    def scores(self) -> str:
        scores = [row.score for row in self.rows if row.score is not None]
        if not scores:
            return "none"
        return f"{min(scores)} to {max(scores)}" if min(scores) < max(scores) else str(scores[0])

    @property
    def flagged(self) -> dict[Flag, list[ReportRow]]:
        return flagged(self.rows)

    @property
    def families(self) -> list[list[ReportRow]]:
        """The charts of a family are twins or near twins, directly or through others. The largest comes first."""
        if not any(row.near for row in self.rows):
            return []
        import networkx  # Late, because it is slow to load.

        # A chart that lies the other way round is on another shelf, and joins only by its label.
        graph = networkx.Graph((at, label) for at, row in enumerate(self.rows) for label in (label_of(row), *row.near))
        found = [sorted(at for at in each if isinstance(at, int)) for each in networkx.connected_components(graph)]
        return [[self.rows[at] for at in family] for family in sorted(found, key=len, reverse=True) if family[1:]]

    @property
    def flag_counts(self) -> str:
        return ", ".join(plural(len(rows), flag_name(flag)) for flag, rows in self.flagged.items()) or "no flags"


def flagged(rows: Sequence[ReportRow]) -> dict[Flag, list[ReportRow]]:
    """The gravest flag first, and under each the worst chart first."""
    ranked = {}
    for flag in ADVICE:
        if found := [row for row in rows if flag in row.flags]:
            ranked[flag] = sorted(found, key=lambda row: -row.severity.get(flag, 0))
    return ranked


def flag_name(flag: Flag) -> str:
    return flag.replace("-", " ")


def shelves_of(rows: Iterable[ReportRow]) -> list[Shelf]:
    """In the order in which each first appears."""
    found: defaultdict[tuple[str, Shape], list[ReportRow]] = defaultdict(list)
    for row in rows:
        if row.chart and row.verdict == "unique":
            found[row.chart.game, row.chart.shape].append(row)
    return [Shelf(KITS[game], shape, some) for (game, shape), some in found.items()]


Weeks = dict[date, list[list[ReportRow]]]
"""By its Monday, the charts of each day of a week."""


def weeks_by_game(rows: Iterable[ReportRow]) -> dict[str, Weeks]:
    found: defaultdict[str, Weeks] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: row.release or date.min):
        if (day := row.release) and row.chart and row.verdict == "unique":
            weeks = found[kit_of(row.chart).title]
            weeks.setdefault(day - timedelta(day.weekday()), [[] for _ in range(WEEK)])[day.weekday()].append(row)
    return dict(sorted(found.items()))
