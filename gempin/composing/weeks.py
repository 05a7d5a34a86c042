"""Filling a calendar's days, a week at a time. Each week is one write, so a run that is stopped loses little."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from catalog.days import WEEK, Timetable
from catalog.states import Timing
from catalog.writer import OvertakenError
from chartkit.solving.near_twins import NearTwins
from chartkit.words import plural, short_listing
from gempin.analysis.jumps import Jumps, Scored
from gempin.composing.collection import Collection, Composed, Pick
from gempin.composing.levels import Band, Level, levels_of
from gempin.composing.parts import FEWEST_TO_GIVE_UP, with_score
from gempin.composing.pool import Candidate, Pool, Taken, studied_entry
from gempin.composing.recipe import Part
from gempin.generating.batch import Run, wanted

SAMPLE_SEED, SAMPLES = 0, 20
"""A part's level is found from charts that are the same in every run. Anyone could make them, so none is used."""

CHOICE = 3
"""A day chooses among this many charts, if they can be had."""

WEEKS_AHEAD = 4
"""Charts are drawn for this many weeks at once, to keep several workers busy."""

UNLIKE = {-1: 3, 1: 3, -2: 1, 2: 1, -WEEK: 1, WEEK: 1}
"""The penalty for each trait in common with the chart that is so many days away."""


class Slot(NamedTuple):
    day: date
    part: Part


def empty_slots(parts: Sequence[Part], days: Sequence[date], timetable: Timetable) -> list[Slot]:
    slots = (Slot(day, part) for day in days for part in parts if day.weekday() in part.days)
    return [slot for slot in slots if not timetable.has(slot.part.game, slot.day)]


class Weeks:
    def __init__(self, parts: Sequence[Part], collection: Collection, run_of: Callable[[Part], Run]) -> None:
        self._parts, self._collection, self._run_of = parts, collection, run_of
        self._timetable = Timetable(collection.entries)
        self._pools = {part.index: collection.pool(run_of(part)) for part in parts}
        self._levels: dict[str, dict[int, Level]] = {}
        self._run_out: set[tuple[int, Band]] = set()
        self._charts: dict[tuple[str, date], Candidate | None] = {}
        """Those that this run has chosen, and those of the catalog that it has looked at."""
        self._jumps = Jumps()
        self._unfilled: dict[int, list[date]] = {part.index: [] for part in parts}

    def fill(self, slots: Sequence[Slot]) -> Iterator[list[Composed]]:
        """The charts of each week, once they are safely written."""
        to_come = Counter(map(_kind, slots))
        for _, week in groupby(slots, lambda slot: slot.day.isocalendar()[:2]):
            yield self._fill_week(own := list(week), to_come)
            to_come.subtract(map(_kind, own))

    def shortfalls(self) -> Iterator[str]:
        for part in self._parts:
            if days := self._unfilled[part.index]:
                pool, level = self._pools[part.index], self._levels[part.game].get(part.days[0])
                request = with_score(part.request, level.part) if level else part.request
                why = pool.shortfall or f"there is hardly another {wanted(request)} that is fair and no near twin"
                named = short_listing(list(map(str, days)), 3)
                yield f"{part.name} left {plural(len(days), 'day')} empty ({named}): {why}; try a larger size"

    def _fill_week(self, week: Sequence[Slot], to_come: Counter[Hashable]) -> list[Composed]:
        while True:
            slots = [slot for slot in week if not self._timetable.has(slot.part.game, slot.day)]
            chosen = self._choose(slots, to_come)
            picks = [Pick(slot.part, candidate, Timing(slot.day)) for slot, candidate in chosen]
            try:
                made = self._collection.add(picks, self._run_of(week[0].part)) if picks else []
                break
            except OvertakenError:
                self._timetable, self._charts = Timetable(self._collection.entries), {}
        filled = {(each.part, each.release) for each in made}
        for day, part in slots:
            if (part.index, day) not in filled:
                self._unfilled[part.index].append(day)
        for each in made:
            name = each.chart.id or f"the chart of {each.release}"
            if jump := self._jumps.add(each.chart, Scored(name, each.score, each.release)):
                self._collection.tell(f"report will flag {name} as a jump: {jump}")
        return made

    def _choose(self, slots: Sequence[Slot], to_come: Counter[Hashable]) -> list[tuple[Slot, Candidate]]:
        chosen, this_week = [], {slot.part.game: NearTwins() for slot in slots}
        for slot in slots:
            if not (level := self._level(slot)):
                continue
            game, weeks = slot.part.game, min(WEEKS_AHEAD, to_come[_kind(slot)])
            offers = self._offers(slot.part, level.day, weeks, this_week[game])
            if not offers and (offers := self._offers(slot.part, level.part, weeks, this_week[game])):
                self._collection.tell(f"the week of {slot.day} may not rise, as {slot.part.name} has few charts left")
            if offers:
                self._charts[game, slot.day] = best = min(offers, key=lambda each: self._sameness(slot, each))
                this_week[game].add(best.twin_key, best.solution)
                chosen.append((slot, best))
        return chosen

    def _level(self, slot: Slot) -> Level | None:
        """None if no fair chart was found for its part."""
        game = slot.part.game
        if game not in self._levels:
            samples = {part.index: self._samples(part) for part in self._parts if part.game == game}
            parts = [part for part in self._parts if samples.get(part.index)]
            self._levels[game] = levels_of(parts, samples, self._collection.tell)
        return self._levels[game].get(slot.day.weekday())

    def _samples(self, part: Part) -> list[int]:
        run = replace(self._run_of(part), seed=SAMPLE_SEED)
        pool = Pool(run, Taken(), Taken(), self._collection.workers, lambda: None)
        pool.draw(part.request, SAMPLES, insist=True)
        self._pools[part.index].shortfall = pool.shortfall
        return sorted(each.score for each in (*pool.best, *pool.spare) if not each.is_slog)

    def _offers(self, part: Part, band: Band, weeks: int, this_week: NearTwins) -> list[Candidate]:
        """The charts that a day can choose from. Once there are too few, it draws enough for so many weeks."""
        pool = self._pools[part.index]
        pool.best = [each for each in pool.best if not self._collection.has_one_like(each)]

        def in_stock() -> list[Candidate]:
            within = (each for each in pool.best if band.least <= each.score <= band.most)
            return [each for each in within if not this_week.of(each.solution)]

        offers, drawn = in_stock(), 0
        while len(offers) < (1 if drawn else CHOICE) and (part.index, band) not in self._run_out:
            draws = max(drawn, CHOICE + weeks - 1 - len(offers))
            can_be_found = pool.draw(with_score(part.request, band), draws, insist=not offers)
            offers, drawn = in_stock(), drawn + draws
            if not offers and (drawn >= FEWEST_TO_GIVE_UP or not can_be_found):
                self._run_out.add((part.index, band))
        return offers

    def _sameness(self, slot: Slot, candidate: Candidate) -> int:
        near = ((self._chart_on(slot.part, slot.day + timedelta(days)), weight) for days, weight in UNLIKE.items())
        return sum(weight * len(set(other.traits) & set(candidate.traits)) for other, weight in near if other)

    def _chart_on(self, part: Part, day: date) -> Candidate | None:
        """Of that part's game."""
        if (part.game, day) not in self._charts:
            entry = next((each for each in self._timetable.day(day).entries if each.chart.game == part.game), None)
            self._charts[part.game, day] = found = studied_entry(self._run_of(part), entry) if entry else None
            if entry and found:
                self._jumps.add(entry.chart, Scored(entry.id, found.score, day))
        return self._charts[part.game, day]


def _kind(slot: Slot) -> Hashable:
    return slot.part.index, slot.day.weekday()
