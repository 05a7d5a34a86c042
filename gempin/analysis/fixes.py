"""Searching for the smallest edits that make a chart unique. The fast solver picks; the provers confirm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic

import marker
from catalog.study import Study
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.games import kit_of
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.grid import symmetries_of
from chartkit.kit import Clues
from chartkit.puzzle import ChartT, Puzzle, Solution
from chartkit.solving.candidates import Grade
from marker.generating.windows import nearest_windows
from proofs.verdict import decided

STEP_LIMITS = (40, 1000, 30_000)
"""Every edit gets a short search before any gets a long one."""

REPAIRS = 12

MOST_FLAWED = 40
"""After this many fixes with a flaw, the best of them are offered without looking further."""


@dataclass(frozen=True)
class Fix(Generic[ChartT]):
    """An edited chart, and its edits in words."""

    chart: ChartT
    """Proved unique."""
    edits: tuple[str, ...]
    grade: Grade | None = None
    seam_rule_matters: bool | None = None
    """None in a game that has no seam rule."""
    keeps_symmetry: bool = True
    """False if the chart had a symmetry that the edits break."""
    window: tuple[str, ...] | None = None
    """A bare window's fix has its rows, as `generate` reads a start. Then `chart` is one chart in that window."""

    def to_dict(self) -> dict[str, Any]:
        """The fix as `inspect --json` prints it."""
        keys = {
            "code": self.chart.code,
            "edits": self.edits,
            "grade": self.grade,
            "keeps_symmetry": self.keeps_symmetry,
        }
        seams = {} if self.seam_rule_matters is None else {"seam_rule_matters": self.seam_rule_matters}
        return self.chart.to_dict() | keys | seams | ({"window": self.window} if self.window else {})


def fixes(chart: Puzzle, solutions: Sequence[Solution], budget: Budget) -> Iterator[Fix]:
    """Fixes of one edit. If there is none, and the chart has solutions, the shortest found of several edits."""
    found = False
    for fix in _best_first(_proved(chart, _single_edits(chart, budget), budget)):
        found = True
        yield fix
    if not found and solutions:
        yield from _best_first(_proved(chart, _repairs(chart, solutions, budget), budget))


def window_fixes(window: marker.Chart, budget: Budget) -> Iterator[Fix]:
    """These are the nearest windows in which a chart is found and proved. They all take equally many edits."""
    kit, least = kit_of(window), None
    for other in nearest_windows(window, budget):
        if least not in (None, len(edits := tuple(kit.edits.describe(window, other)))):
            return
        request, rng = Request(window.shape, sketch=kit.sketches.loosened(other)), Rng(other.code)
        proposals = filter(None, (kit.proposer.propose(request, rng, budget) for _ in range(REPAIRS)))
        if fix := next(_proved(window, proposals, budget), None):
            least, rows, cols = len(edits), *window.shape
            drawn = tuple(" ".join("#" if (r, c) in other.sealed else "." for c in range(cols)) for r in range(rows))
            own, new = (symmetries_of(each.shape, kit.edits.pattern(each)) for each in (window, other))
            yield replace(fix, edits=edits, keeps_symmetry=own <= new, window=drawn)


def _flaws(fix: Fix) -> tuple[bool, bool, bool]:
    """The first two keep a chart out of a catalog."""
    return fix.seam_rule_matters is False, fix.grade == "unfair", not fix.keeps_symmetry


def _best_first(found: Iterator[Fix]) -> Iterator[Fix]:
    flawed: list[Fix] = []
    try:
        for fix in found:
            if any(_flaws(fix)):
                flawed.append(fix)
            else:
                yield fix
            if len(flawed) == MOST_FLAWED:
                yield from sorted(flawed, key=_flaws)
                flawed = []
    except OutOfBudgetError:
        yield from sorted(flawed, key=_flaws)
        raise
    yield from sorted(flawed, key=_flaws)


def _proved(chart: Puzzle, edited: Iterator[Puzzle], budget: Budget) -> Iterator[Fix]:
    kit = kit_of(chart)
    symmetries = symmetries_of(chart.shape, kit.edits.pattern(chart))
    for other in edited:
        if decided((study := Study(other, budget)).proof, other):
            matters = not study.seam_fault if kit.seam_rule_fault else None
            keeps_symmetry = symmetries <= symmetries_of(other.shape, kit.edits.pattern(other))
            yield Fix(other, tuple(kit.edits.describe(chart, other)), study.grade, matters, keeps_symmetry)


def _single_edits(chart: Puzzle, budget: Budget) -> Iterator[Puzzle]:
    edits = kit_of(chart).edits
    waiting = edits.single_edits(chart)
    for steps in STEP_LIMITS:
        undecided = []
        for clues in waiting:
            other = edits.with_clues(chart, clues)
            if (unique := _seems_unique(other, steps, budget)) is None:
                undecided.append(clues)
            elif unique:
                yield other
        waiting = iter(undecided)


def _seems_unique(chart: Puzzle, steps: int, budget: Budget) -> bool | None:
    budget.spend()
    candidates = kit_of(chart).candidates(chart)
    try:
        search = candidates.search(candidates.start, budget.part(steps))
        return len(list(islice(search, 2))) == 1
    except OutOfBudgetError:
        return None


def _repairs(chart: Puzzle, solutions: Sequence[Solution], budget: Budget) -> Iterator[Puzzle]:
    edits = kit_of(chart).edits
    found: dict[Puzzle, int] = {}
    rng = Rng(chart.code)
    try:
        for _ in range(REPAIRS):
            # Half of the time is kept back, to prove what was found.
            if found and budget.seconds and budget.seconds_left < budget.seconds / 2:
                break
            if clues := edits.repair(chart, rng.choice(solutions), rng, budget):
                other = _fewest_edits(chart, clues, rng, budget)
                found[other] = len(edits.describe(chart, other))
    except OutOfBudgetError:
        if not found:
            raise
    yield from (other for other, count in found.items() if count == min(found.values()))


def _fewest_edits(chart: Puzzle, clues: Clues, rng: Rng, budget: Budget) -> Puzzle:
    """Take back each edit that the repaired chart can do without."""
    edits = kit_of(chart).edits
    original = edits.clues(chart)
    for site in rng.shuffled(sorted({*original, *clues})):
        if original.get(site) != clues.get(site):
            reverted = {other: clue for other, clue in {**clues, site: original.get(site)}.items() if clue}
            if _seems_unique(edits.with_clues(chart, reverted), STEP_LIMITS[1], budget):
                clues = reverted
    return edits.with_clues(chart, clues)
