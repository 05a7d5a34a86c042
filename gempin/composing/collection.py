"""What a run of `compose` has so far, and the catalog that it adds to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Any, cast

from catalog.catalogs import AnyChart
from catalog.entry import Entry, State, Timing
from catalog.seen import Seen
from catalog.study import Study
from catalog.writer import OvertakenError, Writer
from chartkit.solving.candidates import Grade
from chartkit.words import plural, short_listing
from gempin.analysis.jumps import Jumps
from gempin.composing.chooser import Slot, choose
from gempin.composing.parts import order_of
from gempin.composing.recipe import Part
from gempin.generating.misfit import is_slog
from gempin.generating.supply import Flaw, Run, with_proof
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
    keys: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """A kept chart had these further keys on its line."""


class Collection:
    def __init__(
        self,
        parts: Sequence[Part],
        writer: Writer | None,
        excluded: Seen[Flaw],
        workers: Workers,
        tell: Callable[[str], object],
    ) -> None:
        self.parts, self._writer, self.workers, self.tell = parts, writer, workers, tell
        self.seen, self._jumps, self._codes = excluded, Jumps(), dict[str, Mapping[str, Any]]()
        self.dated: dict[tuple[str, date], Study] = {}
        """These are the listed charts by their game and their day."""
        self.latest: dict[object, Study] = {}
        """This is the last chart of each game and size that the run has made for a counted part."""
        self._catch_up()

    @property
    def entries(self) -> Sequence[Entry]:
        return self._writer.entries if self._writer else []

    def know(self, study: Study, flaw: Flaw, keys: Mapping[str, Any] | None = None) -> None:
        """From now on, a near twin of this chart has that flaw."""
        self.seen.add(study, flaw)
        self._codes[study.chart.code] = keys or {}

    def _catch_up(self) -> None:
        self.dated.clear()
        for entry in self.entries:
            study = Study(entry.chart)
            if entry.chart.code not in self._codes:
                self.know(study, Flaw.NEAR_TWIN)
            if not entry.retired:
                self._jumps.remember(study, entry.id, entry.release)
                self.dated |= {(entry.chart.game, entry.release): study} if entry.release else {}

    def fill(self, plan: Callable[[], list[Slot]], run: Run) -> list[Composed]:
        """Choose a chart for each slot, prove them, and add them in one write. Another run may be adding too."""
        while slots := plan():
            chosen = zip(slots, list(self.workers.map(partial(with_proof, run), choose(slots))))
            picks = sorted(chosen, key=lambda pick: (pick[0].day or date.min, pick[0].part.index, order_of(pick[1])))
            try:
                made = self._written(picks)
            except OvertakenError:
                self.tell("the catalog has changed meanwhile, so what it lacks is worked out again")
                self._catch_up()
            else:
                self._take([(slot.part, study, each) for (slot, study), each in zip(picks, made) if each])
                return list(filter(None, made))
        return []

    def _written(self, picks: Sequence[tuple[Slot, Study]]) -> list[Composed | None]:
        """A chart that the catalog refuses is None."""
        made = []
        for slot, study in picks:
            # A kept chart has its own labels.
            author = study.chart.author if study.chart.code in self._codes else study.chart.author or slot.part.author
            study.chart = chart = cast(
                AnyChart, replace(study.chart, tags=study.chart.tags or slot.part.tags, author=author)
            )
            keys = self._codes.get(chart.code, {})
            made.append(Composed(chart, study.grade, study.score, slot.part.index, None, slot.day, keys))
        if not self._writer:
            return list(made)
        # Beside parts with days, a counted part's charts are spares, and are held.
        is_calendar = any(part.days for part in self.parts)
        offers = [(study, Timing(slot.day) if is_calendar else None) for slot, study in picks]
        additions = self._writer.add(offers, None, unless_changed=True)
        for (slot, _), added in zip(picks, additions):
            if not added:
                self.tell(f"{slot.part.name}: the catalog refused {added.chart.code}: {added.refusal}")
        return [replace(each, chart=new.chart, state=new.state) if new else None for each, new in zip(made, additions)]

    def _take(self, made: Sequence[tuple[Part, Study, Composed]]) -> None:
        """Note these charts as the collection's own, and tell what gave way for them."""
        leaps, near_twins, slogs = [], 0, 0
        for part, study, each in made:
            if study.chart.code not in self._codes:
                near_twins += any(self.seen.like(study))
                slogs += is_slog(part.request, study)
                self.know(study, Flaw.NEAR_TWIN)
            name = each.chart.id or f"the chart of {each.release}"
            jump = self._jumps.add(study, name, each.release, None if self._writer else part.index)
            if each.release:
                self.dated[part.game, each.release] = study
            else:
                self.latest[part.game, part.request.shape] = study
            if jump and each.release:
                self.tell(f"report will flag {name} as a jump: {jump.text}")
            elif jump:
                leaps.append(f"from {jump.before} to {study.score}")
        if leaps:
            advice = "which report flags as a jump; for smaller steps, ask for more charts or a narrower score"
            self.tell(f"{part.name}: the scores leap {short_listing(leaps, 3)}, {advice}")
        if near_twins:
            cause = "they all have the start's solution" if part.request.start else "too few different ones were found"
            self.tell(f"{part.name}: it has {plural(near_twins, 'near twin')} of other charts, as {cause}")
        if slogs:
            self.tell(f"{part.name}: it has {plural(slogs, 'slog')}, as too few fair charts were found")
