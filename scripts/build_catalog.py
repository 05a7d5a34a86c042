"""Choose the published charts: `.venv/bin/python -m scripts.build_catalog [DIR]`.

It fills only those sizes that have no id yet, and only through the catalog writer. So running it again, even
with a changed generator, never alters a pinned chart.
"""

import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import gempin
import gyoku
import marker
from catalog import writer
from catalog.reader import BUNDLED, Catalog
from catalog.store import SETTINGS
from chartkit.explaining.steps import WHAT_IF
from chartkit.games import KITS, chart_from_code
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import FAIR_GRADES
from gempin.workers.parallel_map import Workers
from marker.chart import relics_of
from marker.placements import placements

Plan = Mapping[tuple[str, int], tuple[int, int, int]]

PLAN: Plan = {
    ("gyoku", 4): (26, 22, 12),
    ("gyoku", 5): (22, 22, 16),
    ("gyoku", 6): (20, 22, 18),
    ("marker", 4): (16, 14, 10),
    ("marker", 5): (14, 14, 12),
    ("marker", 6): (14, 14, 12),
    ("marker", 7): (13, 14, 13),
}
"""For each game and size: how many easy, medium and hard charts."""

SEED = 340
POOL_FACTOR = 25

SLOG = 0.15
"""The share of a pool, by score, that is left out as more toil than pleasure."""

DOC_EXAMPLES = [kit.example for kit in KITS.values()]
DOC_EXAMPLES += map(chart_from_code, ("g4_21bhg8z6n2fy", "m4x4_09xc8010g0snq5"))


@dataclass(frozen=True)
class Candidate:
    chart: Puzzle
    score: int
    traits: tuple[Hashable, ...]
    """What should not repeat from chart to chart."""
    longest_what_if: int


def study(chart: Puzzle) -> Candidate:
    explanation = gempin.explain(chart)
    assert explanation.score is not None
    techniques = Counter(step.technique for step in explanation.steps)
    traits = [("techniques", frozenset(techniques)), *(_looks(chart))]
    what_ifs = [len(step.chain) for step in explanation.steps if step.technique == WHAT_IF]
    return Candidate(chart, explanation.score, tuple(traits), max(what_ifs, default=0))


def _looks(chart: Puzzle) -> list[Hashable]:
    """Layouts are taken at their least under rotation and mirroring, so that a turned one counts as a repeat."""
    solutions = [gempin.solve(twin)[0] for twin in chart.twins()]
    if isinstance(chart, gyoku.Chart):
        gems = min(tuple(row.index("*") for row in board) for board in solutions)
        return [("gems", gems), ("gems again", gems), ("stones", sum(row.count("o") for row in solutions[0]))]
    assert isinstance(chart, marker.Chart)
    shapes = placements(chart.shape)
    return [
        ("sealed", min(tuple(twin.sealed) for twin in chart.twins())),
        ("sealed count", len(chart.sealed)),
        ("partition", min(map(repr, solutions))),
        ("shapes", tuple(sorted(shapes.names[shapes.index[relic]] for relic in relics_of(solutions[0])))),
        ("seam pins", len(chart.seams)),
    ]


def choose(pool: Iterable[Candidate], count: int, used: Counter[Hashable]) -> list[Candidate]:
    """One chart from each band of scores: the one least like those before it, with the shortest what-ifs."""
    ranked = sorted(pool, key=lambda each: (each.score, each.chart.code))
    ranked = ranked[: max(count, round(len(ranked) * (1 - SLOG)))]
    chosen = []
    for band in range(count):
        rivals = ranked[band * len(ranked) // count : (band + 1) * len(ranked) // count]
        best = min(rivals, key=lambda each: sum(used[trait] for trait in each.traits) + each.longest_what_if)
        used.update(best.traits)
        chosen.append(best)
    return chosen


def charts_for(game: str, size: int, counts: Sequence[int], pool_factor: int) -> list[Puzzle]:
    used: Counter[Hashable] = Counter()
    charts = []
    for grade, count in zip(FAIR_GRADES, counts):
        if not count:
            continue
        pool: list[Puzzle] = []
        try:
            pool += gempin.generate(
                game, size, count=count * pool_factor, seed=SEED, grade=grade, exclude=DOC_EXAMPLES, jobs=None
            )
        except gempin.ShortfallError:
            if len(pool) < count:
                raise
        with Workers(None) as workers:
            charts += [each.chart for each in choose(workers.map(study, pool), count, used)]
        print(f"{game} {size}×{size} {grade}: {count} of {len(pool)}")
    return charts


def build(folder: Path, plan: Plan = PLAN, pool_factor: int = POOL_FACTOR) -> None:
    if not (folder / SETTINGS).exists():
        writer.create(folder, "", seam_rule=True)
    for (game, size), counts in plan.items():
        if not Catalog(folder).entries(game, size, retired=True):
            for addition in writer.add(folder, charts_for(game, size, counts, pool_factor)):
                if addition.refusal:
                    sys.exit(f"{addition.chart.code} was refused: {addition.refusal}")


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else BUNDLED)
