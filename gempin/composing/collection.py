"""What a run of `compose` has so far, and the catalog that it adds to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import NamedTuple, cast

from catalog.entry import Entry
from catalog.reader import AnyChart
from catalog.states import State, Timing
from catalog.writer import Offer, OvertakenError, Writer
from chartkit.games import KITS
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from gempin.composing.pool import Candidate, Pool, Taken
from gempin.composing.recipe import Part
from gempin.generating.batch import Run, prove, unless_error
from gempin.workers.parallel_map import Workers


@dataclass(frozen=True)
class Composed:
    """A chart of a collection, with what `compose --json` says of it."""

    chart: AnyChart
    grade: Grade
    score: int
    part: int
    state: State | None = None
    """In the catalog that it was added to."""
    release: date | None = None


class Pick(NamedTuple):
    part: Part
    candidate: Candidate
    timing: Timing | None = None


class Collection:
    def __init__(
        self, writer: Writer | None, excluded: Sequence[Puzzle], workers: Workers, tell: Callable[[str], object]
    ) -> None:
        self._writer, self.workers, self.tell = writer, workers, tell
        self._excluded = {game: Taken(chart for chart in excluded if chart.game == game) for game in KITS}
        self._taken = {game: Taken() for game in KITS}
        self._known_codes: set[str] = set()
        self._catch_up()

    @property
    def entries(self) -> Sequence[Entry]:
        return self._writer.entries if self._writer else []

    def _catch_up(self) -> None:
        for entry in self.entries:
            if entry.chart.code not in self._known_codes:
                self._known_codes.add(entry.chart.code)
                self._taken[entry.chart.game].extend([entry.chart])

    def pool(self, run: Run, on_draw: Callable[[], object] = lambda: None) -> Pool:
        return Pool(run, self._taken[run.game], self._excluded[run.game], self.workers, on_draw)

    def has_one_like(self, candidate: Candidate) -> bool:
        """Whether it is a near twin of a chart of the collection, or of an excluded one."""
        return any(each[candidate.fit.chart.game].has_near_twin(candidate) for each in (self._taken, self._excluded))

    def add(self, picks: Sequence[Pick], run: Run) -> list[Composed]:
        """Prove the charts, and add them in one write. OvertakenError says that `entries` has changed instead."""
        proved = map(unless_error, self.workers.map(partial(prove, run), [pick.candidate.fit for pick in picks]))
        made = []
        for each, (part, candidate, timing) in zip(proved, picks):
            chart = cast(AnyChart, replace(each.chart, tags=part.tags))
            made.append(Composed(chart, each.grade, candidate.score, part.index, release=timing and timing.release))
        if self._writer:
            made = self._write(self._writer, picks, made)
        for pick in picks:
            self._taken[pick.part.game].add(pick.candidate.twin_key, pick.candidate.solution)
        self._known_codes.update(each.chart.code for each in made)
        return made

    def _write(self, writer: Writer, picks: Sequence[Pick], made: Sequence[Composed]) -> list[Composed]:
        offers = [Offer(each.chart, pick.timing) for each, pick in zip(made, picks)]
        try:
            additions = writer.add(offers, None, unless_changed=True)
        except OvertakenError:
            self._catch_up()
            raise
        for pick, added in zip(picks, additions):
            if not added:
                self.tell(f"{pick.part.name}: the catalog refused {added.chart.code}: {added.refusal}")
        return [replace(each, chart=added.chart, state=added.state) for each, added in zip(made, additions) if added]
