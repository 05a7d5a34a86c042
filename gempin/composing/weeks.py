"""The slots of a calendar's week: each empty day is offered a few charts from its band of scores."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from catalog.days import WEEK
from catalog.seen import Seen
from catalog.study import Study
from gempin.composing.chooser import Slot
from gempin.composing.collection import Collection
from gempin.composing.levels import Band, Level, levels_of
from gempin.composing.recipe import Part
from gempin.generating.supply import Flaw, Run, Supply

SAMPLE_SEED, SAMPLES = 0, 20
"""A part's level is found from charts that are the same in every run. Anyone could make them, so none is used."""

CHOICE = 3
"""A day chooses among this many charts, if they can be had."""

WEEKS_AHEAD = 4
"""Charts are drawn for this many weeks at once, to keep several workers busy."""

UNLIKE = {-1: 3, 1: 3, -2: 1, 2: 1, -WEEK: 1, WEEK: 1}
"""A trait costs this much if it is shared with the chart that is so many days away."""


class Weeks:
    def __init__(self, days: Sequence[Slot], collection: Collection, run_of: Callable[[Part], Run]) -> None:
        """`days` are all the slots that will be asked for, with no offers yet."""
        self._collection, self._run_of, self._drawn = collection, run_of, Seen[Flaw]()
        self._to_come = Counter((slot.part.index, slot.day and slot.day.weekday()) for slot in days)
        self.supplies: dict[int, Supply] = {}
        self._stock: dict[int, list[Study]] = {}
        self._levels: dict[str, dict[int, Level]] = {}
        self._run_out: set[tuple[int, Band]] = set()

    def slots(self, week: Sequence[Slot]) -> list[Slot]:
        """These are the days of one week that are still empty and can be filled, game by game."""
        collection, slots = self._collection, list[Slot]()
        for stock in self._stock.values():
            stock[:] = [each for each in stock if not any(collection.seen.like(each))]
        for slot in sorted(week, key=lambda slot: slot.part.game):
            part, day = slot.part, slot.day or date.min
            if (part.game, day) in collection.dated or not (level := self._levels_of(part.game).get(day.weekday())):
                continue
            dealt, weeks = {each for other in slots for each in other.offers}, self._to_come[part.index, day.weekday()]
            self._to_come[part.index, day.weekday()] -= 1
            offers = self._offers(part, level.day, weeks, dealt)
            if not offers and (offers := self._offers(part, level.part, weeks, dealt)):
                collection.tell(f"the week of {day} may not rise, as {part.name} has few charts left")
            near = ((collection.dated.get((part.game, day + timedelta(days))), cost) for days, cost in UNLIKE.items())
            if offers:
                slots.append(slot._replace(offers=offers, around=[(other, cost) for other, cost in near if other]))
        return slots

    def _levels_of(self, game: str) -> dict[int, Level]:
        """A part for which no fair chart is found has no level."""
        if game not in self._levels:
            parts, samples = [part for part in self._collection.parts if part.days and part.game == game], {}
            for part in parts:
                run, workers = self._run_of(part), self._collection.workers
                sampler = Supply(replace(run, seed=SAMPLE_SEED, facts=("work",)), workers, Seen())
                samples[part.index] = sorted(each.score for each, _ in sampler.charts(SAMPLES, worst=Flaw.NEAR_TWIN))
                own = Supply(run, workers, self._collection.seen, self._drawn) if samples[part.index] else sampler
                self.supplies[part.index] = own
            self._levels[game] = levels_of([p for p in parts if samples[p.index]], samples, self._collection.tell)
        return self._levels[game]

    def _offers(self, part: Part, band: Band, weeks: int, dealt: set[Study]) -> list[Study]:
        """Once too few are in stock, it draws enough for the next weeks."""
        stock, key, has_drawn = self._stock.setdefault(part.index, []), (part.index, band), False
        while True:
            offers = [each for each in stock if band.least <= each.score <= band.most and each not in dealt]
            if len(offers) >= (1 if has_drawn else CHOICE) or key in self._run_out:
                return offers[:CHOICE]
            count, has_drawn = CHOICE - len(offers) + max(0, min(WEEKS_AHEAD, weeks) - 1), True
            stock += (new := self.supplies[part.index].flawless(count, part.request.scoring(*band), insist=not offers))
            if not new and not offers:
                self._run_out.add(key)
