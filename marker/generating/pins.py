"""The generator's second half: pins that leave a partition as their only solution.

Each relic gets a pin. Then boundary pins are added and pins are moved, while fewer and fewer other relics survive
reasoning. Last, every boundary pin that is not needed is taken out.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from chartkit.bitsets import bits, nth_bit
from chartkit.budget import Budget
from chartkit.explaining.consequences import after_plain_steps
from chartkit.generating.mending import Doubts, Proposal
from chartkit.generating.rng import Rng
from chartkit.solving.candidates import Grade
from marker.chart import Chart, Pin, all_seams
from marker.explaining.reasoner import MarkerReasoner
from marker.generating.pin_sites import PinSites

SEARCH_STEPS, RIVAL_STEPS = 3000, 300
"""A longer search is cheaper to give up than to finish. A pin whose need is so hard to tell mostly makes a slog."""

FEW_RIVALS = 60
"""With more, moving a pin usually does as much as adding one, and leaves nothing to take out later."""

USUAL_CHANCES, EAGER_CHANCES = (0.6, 0.2), (0.95, 0.55)
"""That a change is a boundary pin, with few rivals and with many.

Eager ones mend sooner and leave more to prune, which makes more charts hard. They also crowd a small window.
"""

ROUGHEN_TRIES, PENCIL_TRIES = 200, 10

SETBACK = 16
"""A change may let in half as many rivals again, and up to this many more. A stricter rule sticks in corners."""

RIVALS_A_CHANGE = 20
"""Reasoning costs far more than a change, so while there are many rivals, several changes share one look."""


class PinProposal(Proposal):
    """A partition with pins, on its way to being their only solution."""

    new_pin_chances = USUAL_CHANCES

    def __init__(
        self, sites: PinSites, answer: int, rng: Rng, budget: Budget, pins: Sequence[Pin] = (), passes: int = 2
    ) -> None:
        """`pins` are any to start from. No relic of the answer may count two of them.

        Each other relic gets a pin at random. Each of the `passes` moves those to where they leave fewer rivals.
        """
        self.sites, self.answer, self.rng, self.budget = sites, answer, rng, budget
        self.window, self.placements = sites.window, sites.window.placements
        self.owner = {pane: relic for relic in bits(answer) for pane in self.placements.panes[relic]}
        self.counted: dict[int, Pin] = {}
        self.boundary: list[Pin] = []
        for pin in pins:
            if pin[0] in self.owner and self.owner[pin[0]] == self.owner.get(pin[-1]):
                self.counted[self.owner[pin[0]]] = pin
            else:
                self.boundary.append(pin)
        self.homes = {
            relic: [] if self.counted.get(relic) in sites.kept else sites.homes(relic) for relic in bits(answer)
        }
        """Where each relic's pin may move to."""
        pinless = [relic for relic in rng.shuffled(bits(answer)) if relic not in self.counted]
        for relic in pinless:
            self._move(rng.choice(self.homes[relic]))
        for relic in pinless * passes:
            self._move(self._best(self.homes[relic], self.counted[relic], self.window.fitting))
        self.most_changes = len(self.owner)
        self._most_at_once = self._made_at_once = len(self.counted)

    @property
    def pins(self) -> list[Pin]:
        return [*self.counted.values(), *self.boundary]

    def _move(self, site: Pin) -> None:
        """Make this the counted pin of its relic."""
        self.counted = self.counted | {self.owner[image[0]]: image for image in self.sites.images(site)}

    def _toggle(self, seam: Pin) -> None:
        images = self.sites.images(seam)
        others = [pin for pin in self.boundary if pin not in images]
        self.boundary = others if seam in self.boundary else others + images

    def _best(self, sites: Iterable[Pin], moved: Pin | None, rivals: int) -> Pin:
        """The site where a new pin, or the one that is moved, leaves about the fewest of these rivals valid."""
        once, twice = self.window.tally(pin for pin in self.pins if pin != moved)
        pinless, valid = rivals & ~once, rivals & once & ~twice
        counting, fraction = self.placements.counting, self.rng.fraction
        # A sketch may leave one way to finish it, and that need not look best.
        noise = 2 if not self.sites.sketch or self.rng.happens(0.7) else 100
        return min(
            sites,
            key=lambda s: (pinless & counting[s]).bit_count() - (valid & counting[s]).bit_count() + noise * fraction(),
        )

    def _rivals(self, grade: Grade) -> int:
        """Some of the relics outside the answer that the grade's reasoning cannot rule out, if there are any."""
        return self.window.stalls_with(self.window.valid(self.pins), self.answer, grade, self.budget)

    def doubts(self, grade: Grade) -> Doubts:
        """`where` holds the rivals."""
        rivals = self.window.reach(self.window.valid(self.pins), grade, self.budget) ^ self.answer
        return Doubts(rivals.bit_count(), rivals)

    def change_against(self, doubts: Doubts) -> None:
        self._made_at_once = min(self._most_at_once, 1 + doubts.candidates // RIVALS_A_CHANGE)
        for _ in range(self._made_at_once):
            self._strike_at(doubts.where & self.window.valid(self.pins) or doubts.where)

    def accepts(self, before: Doubts, after: Doubts) -> bool:
        is_kept = after.candidates <= before.candidates + (SETBACK + before.candidates / 2) * self.rng.fraction()
        self._most_at_once = self._most_at_once + 1 if is_kept else max(1, self._made_at_once // 2)
        return is_kept

    def snapshot(self) -> dict[str, object]:
        return {"counted": self.counted, "boundary": self.boundary}

    def _strike_at(self, rivals: int) -> None:
        """Of a few changes near some rival, make the one that is likely to spoil most rivals."""
        rng = self.rng
        rival = nth_bit(rivals, rng.below(rivals.bit_count()))
        if rng.happens(self.new_pin_chances[rivals.bit_count() >= FEW_RIVALS]):
            crossed = [seam for seam in self.placements.seams[rival] if self.owner[seam[0]] != self.owner[seam[1]]]
            crossed = list(filter(self.sites.is_free, crossed))
            if pinned := [seam for seam in crossed if seam in self.boundary]:
                self._toggle(pinned[0])
            elif crossed:
                self._toggle(self._best(crossed, None, rivals))
        else:
            relic = self.owner[rng.choice(self.placements.panes[rival])]
            pin = self.counted[relic]
            if others := [site for site in self.homes[relic] if site != pin]:
                self._move(self._best(others, pin, rivals))

    @cached_property
    def _borders(self) -> list[Pin]:
        between = (seam for seam in all_seams(self.window.shape) if len({*map(self.owner.get, seam)} - {None}) == 2)
        return list(filter(self.sites.is_free, between))

    def wander(self) -> None:
        """One change at random."""
        rng = self.rng
        if rng.happens(0.5):
            if homes := self.homes[rng.choice(list(self.counted))]:
                self._move(rng.choice(homes))
        elif self._borders:
            self._toggle(rng.choice(self._borders))

    def roughen(self, by_pencil: bool = False) -> bool:
        """Wander among solvable sets of pins until local reasoning stalls, but what-ifs or else plain steps do not."""
        for _ in range(ROUGHEN_TRIES):
            before = self.counted, self.boundary
            self.wander()
            if self._rivals("medium"):
                if not (self._pencil_rivals() if by_pencil else self._rivals("hard")):
                    return True
                self.counted, self.boundary = before
        return False

    def _pencil_rivals(self) -> int:
        reasoner = MarkerReasoner(Chart.from_pins(self.window.shape, self.window.sealed, self.pins))
        return after_plain_steps(reasoner, reasoner.blank, self.budget).live ^ self.answer

    def mend_for_a_pencil(self) -> bool:
        """Local reasoning remembers more than marks can show. Mend until plain steps solve the window too."""
        for _ in range(PENCIL_TRIES):
            if not (rivals := self._pencil_rivals()):
                return True
            self._strike_at(rivals)
            if not self.mend("medium"):
                break
        return False

    def prune(self, grade: Grade | None) -> None:
        """Take out boundary pins until each one left is needed: for the grade, or with none for uniqueness."""
        # Pins are not monotone: taking one out can make another needless, so go round until none goes.
        waiting = self.rng.shuffled(self._removable())
        # Relics that show that a pin must come back: a second solution, or all that reasoning leaves. 0 if none do.
        witnesses: dict[Pin, int] = {}
        while waiting:
            pin = waiting.pop()
            self._toggle(pin)
            # What showed that the pin is needed usually still does, and is quick to check.
            witness = witnesses.get(pin, 0)
            if not witness or witness & ~self.window.valid(self.pins):
                witness = witnesses[pin] = self._rivals(grade) if grade else self._second_solution(pin)
            if witness:
                self._toggle(pin)
            else:
                waiting = [*(other for other in self._removable() if other not in waiting), *waiting]

    def _removable(self) -> list[Pin]:
        """One of each set of boundary pins that go together."""
        return [pin for pin in self.boundary if self.sites.is_free(pin) and pin == min(self.sites.images(pin))]

    def _second_solution(self, gone: Pin) -> int:
        """One that taking out this pin has let in, or 0."""
        # It needs a relic that was not valid before, and so one across the pin's seam.
        # Under a symmetry, one across an image of that seam has an image across this one.
        covering, live = self.placements.covering, self.window.valid(self.pins)
        live &= self.placements.counting[gone] | ~(covering[gone[0]] | covering[gone[1]])
        return self.window.rival(live, self.answer, self.budget.part(RIVAL_STEPS))
