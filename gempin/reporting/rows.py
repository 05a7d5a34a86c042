"""What a report says of each chart, and its flags."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from statistics import median
from typing import Any, Literal

from catalog.ids import fingerprint
from catalog.seen import Seen
from catalog.study import Study
from chartkit.budget import Budget
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from chartkit.solving.near_twins import likeness
from chartkit.words import short_listing
from gempin.analysis.explanation import explanation_of
from gempin.analysis.jumps import Jumps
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


def measure(chart: Puzzle, timeout: float | None) -> tuple[ReportRow, Study]:
    """The row holds what can be told of a chart alone."""
    found = explanation_of(study := Study(chart, Budget(seconds=timeout)))
    row = ReportRow(
        "",
        chart,
        found.verdict,
        "the time ran out before it was scored" if found.timed_out else found.reason,
        found.grade,
        found.score,
        found.what_ifs,
        found.longest_chain,
        dict(Counter(step.technique for step in found.steps)),
        flags={"slog": found.slog} if found.slog else {},
        severity={"slog": found.what_ifs + found.longest_chain} if found.slog else {},
        break_in=found.break_in,
    )
    vars(study).pop("steps", None)  # They are large, and the row has all that a report needs of them.
    return row, study.packed(("twin_key", "solution") if found else ())


class Comparer:
    """A comparer sets each chart against those before it."""

    def __init__(self, millis: Mapping[str, Sequence[int]] | None) -> None:
        """`millis` has the players' times by fingerprint."""
        self._millis, self._jumps = millis, Jumps()
        self._seen, self._known = Seen[tuple[ReportRow, Study]](), set[tuple[str, str]]()

    def row(self, item: Item, measured: tuple[ReportRow, Study] | None) -> ReportRow:
        if measured is None:
            return ReportRow(item.place, None, "invalid", item.error, _item=item)
        row, study = replace(measured[0], name=item.id or item.place, release=item.release, _item=item), measured[1]
        if row.verdict != "unique":
            return row
        (twins, near), flags, severity = self._seen.like(study), dict[Flag, str](), dict(row.severity)
        # A chart that comes a thousand times is kept once.
        if (label_of(row), study.twin_key) not in self._known:
            self._known.add((label_of(row), study.twin_key))
            self._seen.add(study, (row, study))
        if twins:
            names = short_listing([other.name for other, _ in twins], MOST_NAMED)
            flags["twin"] = f"it is a rotation, mirror image or copy of {names}"
        if near:
            flags["near-twin"], severity["near-twin"] = _how_alike(study, near)
        flags |= row.flags
        if row.score is not None and (jump := self._jumps.add(study, row.name, row.release, item.keys.get("part"))):
            flags["jump"], severity["jump"] = jump.text, jump.times
        labels = dict.fromkeys(label_of(other) for other, _ in (*twins, *near))
        row = replace(row, near=tuple(labels), flags=flags, severity=severity)
        if self._millis is None:
            return row
        times = self._millis.get(fingerprint(study.chart), ())
        return replace(row, solves=len(times), median_millis=median(times) if times else None)


def label_of(row: ReportRow) -> str:
    """`near` calls a chart by its id, or else by its code."""
    return row._item.id or (row.chart.code if row.chart else "")


def _how_alike(study: Study, others: Sequence[tuple[ReportRow, Study]]) -> tuple[str, float]:
    """It is told in words and as a severity. The same solution as it lies is the easiest to remember."""
    found = [(*likeness(other.proof.solutions[0], study.proof.solutions[0]), row) for row, other in others]
    cells, turn, likest = min(found, key=lambda each: (each[0], bool(each[1])))
    text = ", ".join(filter(None, [f"its solution is that of {likest.name}", turn, "but for one cell" * cells]))
    if rest := [row.name for row, _ in others if row is not likest]:
        text += f"; it is also like {short_listing(rest, MOST_NAMED)}"
    return text, 3 - 2 * cells - bool(turn)
