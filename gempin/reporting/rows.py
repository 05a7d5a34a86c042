"""What a report says of each chart, and its flags."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from statistics import median
from typing import Any, Literal, NamedTuple

from catalog.ids import fingerprint
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle, Solution
from chartkit.solving.candidates import Grade
from chartkit.solving.near_twins import NearTwins, likeness
from chartkit.words import short_listing
from gempin.analysis.explanation import explain
from gempin.analysis.jumps import Jumps, Scored
from gempin.files.item import Item

Flag = Literal["twin", "near-twin", "slog", "jump"]
"""Something that an editor would want to change."""

ADVICE: dict[Flag, str] = {
    "twin": "It is the same puzzle again. Take it out.",
    "near-twin": "A player may remember the answer. Replace one of the two; generate --exclude avoids near twins.",
    "slog": "It is not fair with a pencil. Add a clue, or replace it; explain shows the what-ifs.",
    "jump": "Reorder the charts, put one in between, or swap a dated one for a spare; generate --score makes one.",
}

MOST_NAMED = 3


@dataclass(frozen=True)
class ReportRow:
    """One chart of a report. Only a unique one has a grade and what follows it."""

    name: str
    """Its id, or else its place in the input."""
    chart: Puzzle | None
    """None if it could not be read."""
    verdict: str
    reason: str | None = None
    """Why it is not unique, or has no score."""
    grade: Grade | None = None
    score: int | None = None
    what_ifs: int = 0
    longest_chain: int = 0
    techniques: Mapping[str, int] = field(default_factory=dict)
    """How many steps of each, outside any what-if."""
    near: tuple[str, ...] = ()
    """Its twins and near twins earlier in the input: the id of each, or else its code."""
    flags: Mapping[Flag, str] = field(default_factory=dict)
    """Each with its reason in words."""
    solves: int | None = None
    """With records: how many verified times it has."""
    median_millis: float | None = None
    severity: Mapping[Flag, float] = field(default_factory=dict)
    """To rank charts with the same flag by, the worst highest. For a jump, it is the ratio of the two scores."""
    likest: str | None = None
    """The one of `near` that its flag names first."""
    release: date | None = None
    """Its day, if it comes from a calendar."""
    break_in: tuple[str, ...] = ()
    """The techniques up to its first gem or relic."""
    _item: Item = field(default=Item(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The keys that `report --json` adds for a unique chart."""
        if self.verdict != "unique":
            return {}
        keys = {key: getattr(self, key) for key in ("grade", "score", "what_ifs", "longest_chain")}
        keys |= {"techniques": dict(self.techniques), "near": list(self.near), "flags": list(self.flags)}
        if self.score is not None:
            keys["break_in"] = list(self.break_in)
        if self.release:
            keys["release"] = self.release.isoformat()
        if self.score is None:
            keys["timed_out"] = True
        return keys if self.solves is None else {**keys, "solves": self.solves, "median_millis": self.median_millis}


class Measured(NamedTuple):
    """What can be told of a chart alone."""

    row: ReportRow
    twin_key: str = ""
    solution: Solution | None = None


def measure(chart: Puzzle, timeout: float | None) -> Measured:
    found = explain(chart, timeout=timeout)
    if not found:
        return Measured(ReportRow("", chart, found.verdict, found.reason))
    row = ReportRow(
        "",
        chart,
        found.verdict,
        "the time ran out before it was scored" if found.timed_out else None,
        found.grade,
        found.score,
        found.what_ifs,
        found.longest_chain,
        dict(Counter(step.technique for step in found.steps)),
        flags={"slog": found.slog} if found.slog else {},
        severity={"slog": found.what_ifs + found.longest_chain} if found.slog else {},
        break_in=found.break_in,
    )
    return Measured(row, chart.twin_key, kit_of(chart).some_solution(chart))


class Earlier(NamedTuple):
    label: str
    """Its id, or else its code."""
    name: str
    twin_key: str
    solution: Solution


class Comparer:
    """Compares each chart with those before it."""

    def __init__(self, millis: Mapping[str, Sequence[int]] | None) -> None:
        """`millis` has the players' times by fingerprint."""
        self._millis = millis
        self._earlier: list[Earlier] = []
        self._known: set[tuple[str, str]] = set()
        self._near_twins: defaultdict[str, NearTwins] = defaultdict(NearTwins)
        self._jumps = Jumps()

    def row(self, item: Item, measured: Measured | None) -> ReportRow:
        if measured is None:
            return ReportRow(item.place, None, "invalid", item.error, _item=item)
        row = replace(measured.row, name=item.id or item.place, release=item.release, _item=item)
        if not (row.verdict == "unique" and (chart := row.chart)):
            return row
        new = measured.solution and Earlier(item.id or chart.code, row.name, measured.twin_key, measured.solution)
        near = self._near(new, chart.game) if new else []
        flags: dict[Flag, str] = {}
        severity = dict(row.severity)
        if twins := [other for other in near if other.twin_key == measured.twin_key]:
            names = short_listing([other.name for other in twins], MOST_NAMED)
            flags["twin"], row = (
                f"it is a rotation, mirror image or copy of {names}",
                replace(row, likest=twins[0].label),
            )
        if new and (others := [other for other in near if other.twin_key != measured.twin_key]):
            flags["near-twin"], severity["near-twin"], likest = _how_alike(new, others)
            row = replace(row, likest=row.likest or likest)
        flags |= row.flags
        if row.score is not None and (jump := self._jumps.add(chart, Scored(row.name, row.score, row.release))):
            flags["jump"], severity["jump"] = str(jump), jump.times
        row = replace(row, near=tuple(dict.fromkeys(other.label for other in near)), flags=flags, severity=severity)
        if self._millis is None:
            return row
        times = self._millis.get(fingerprint(chart), ())
        return replace(row, solves=len(times), median_millis=median(times) if times else None)

    def _near(self, new: Earlier, game: str) -> list[Earlier]:
        known = self._near_twins[game]
        near = [self._earlier[at] for at in sorted(map(int, known.of(new.solution)))]
        # A chart that comes a thousand times is kept once.
        if (new.label, new.twin_key) not in self._known:
            self._known.add((new.label, new.twin_key))
            known.add(str(len(self._earlier)), new.solution)
            self._earlier.append(new)
        return near


def _how_alike(new: Earlier, others: Sequence[Earlier]) -> tuple[str, float, str]:
    """In words, as a severity, and the label of the likest. The same solution as it lies is the easiest to remember."""
    found = [(*likeness(other.solution, new.solution), other) for other in others]
    cells, turn, likest = min(found, key=lambda each: (each[0], bool(each[1])))
    text = ", ".join(
        filter(None, [f"its solution is that of {likest.name}", turn, "but for one cell" if cells else ""])
    )
    if rest := [other.name for other in others if other is not likest]:
        text += f"; it is also like {short_listing(rest, MOST_NAMED)}"
    return text, 3 - 2 * cells - bool(turn), likest.label
