"""The generator's second half: pins that leave a partition as their only solution.

Each relic gets a pin. Then boundary pins are added and pins are moved, while fewer and fewer other relics survive
reasoning. Last, every boundary pin that is not needed is taken out.
"""

from collections.abc import Iterable, Sequence

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.chance import Chance
from marker.chart import Pin, all_seams
from marker.search import MarkerCandidates

SEARCH_STEPS = 3000
"""A search that is longer than this is cheaper to give up than to finish."""

ROUGHEN_TRIES = 200

SETBACK = 8
"""A change may let in up to this many rivals, so that mending does not stick in a corner."""

RIVALS_A_CHANGE = 20
"""Reasoning costs far more than a change, so while there are many rivals, several changes share one look."""


class PinProposal:
    """A partition with pins, on its way to being their only solution."""

    def __init__(
        self, window: MarkerCandidates, answer: int, chance: Chance, budget: Budget, pins: Sequence[Pin] = ()
    ) -> None:
        """`pins` are any to start from. The answer must count exactly one of them in each relic."""
        self.window, self.answer, self.chance, self.budget = window, answer, chance, budget
        self.placements = window.placements
        self.owner = {pane: relic for relic in bits(answer) for pane in self.placements.panes[relic]}
        self.counted: dict[int, Pin] = {}
        self.boundary: list[Pin] = []
        for pin in pins:
            if pin[0] in self.owner and self.owner[pin[0]] == self.owner.get(pin[-1]):
                self.counted[self.owner[pin[0]]] = pin
            else:
                self.boundary.append(pin)
        if not pins:
            self.counted = {relic: chance.choice(self._sites(relic)) for relic in chance.shuffled(bits(answer))}
            for relic in [*self.counted] * 2:
                self.counted[relic] = self._best(self._sites(relic), self.counted[relic], window.fitting)

    @property
    def pins(self) -> list[Pin]:
        return [*self.counted.values(), *self.boundary]

    def _sites(self, relic: int) -> list[Pin]:
        return [*((pane,) for pane in self.placements.panes[relic]), *self.placements.seams[relic]]

    def _best(self, sites: Iterable[Pin], moved: Pin | None, rivals: int) -> Pin:
        """The site where a new pin, or the one that is moved, leaves about the fewest of these rivals valid."""
        once, twice = self.window.tally(pin for pin in self.pins if pin != moved)
        pinless, valid = rivals & ~once, rivals & once & ~twice
        counting, fraction = self.placements.counting, self.chance.fraction
        return min(
            sites,
            key=lambda s: (pinless & counting[s]).bit_count() - (valid & counting[s]).bit_count() + 2 * fraction(),
        )

    def _rivals(self, grade: Grade) -> int:
        """The relics outside the answer that the grade's reasoning cannot rule out."""
        return self.window.reach(self.window.valid(self.pins), grade, self.budget) ^ self.answer

    def mend(self, grade: Grade) -> bool:
        """Change pins until the grade's reasoning finds the answer."""
        rivals = self._rivals(grade)
        most = len(self.counted)
        for _ in range(len(self.owner)):
            if not rivals:
                break
            before = self.counted, self.boundary
            changes = min(most, 1 + rivals.bit_count() // RIVALS_A_CHANGE)
            for _ in range(changes):
                self._strike_at(rivals & self.window.valid(self.pins) or rivals)
            remaining = self._rivals(grade)
            if remaining.bit_count() <= rivals.bit_count() + SETBACK * self.chance.fraction():
                rivals = remaining
            else:
                self.counted, self.boundary = before
                most = max(1, changes // 2)
        return not rivals

    def _strike_at(self, rivals: int) -> None:
        """Of a few changes near some rival, make the one that is likely to spoil most rivals."""
        chance = self.chance
        rival = chance.choice(list(bits(rivals)))
        if chance.happens(0.6):
            crossed = [seam for seam in self.placements.seams[rival] if self.owner[seam[0]] != self.owner[seam[1]]]
            pinned = [seam for seam in crossed if seam in self.boundary]
            self._toggle(pinned[0] if pinned else self._best(crossed, None, rivals))
        else:
            relic = self.owner[chance.choice(self.placements.panes[rival])]
            pin = self.counted[relic]
            self.counted = self.counted | {relic: self._best((s for s in self._sites(relic) if s != pin), pin, rivals)}

    def _toggle(self, seam: Pin) -> None:
        self.boundary = [pin for pin in self.boundary if pin != seam] + [seam] * (seam not in self.boundary)

    def roughen(self) -> bool:
        """Wander among solvable sets of pins until local reasoning stalls, but what-ifs do not."""
        chance, owner = self.chance, self.owner
        borders = [seam for seam in all_seams(self.window.shape) if len({*map(owner.get, seam)} - {None}) == 2]
        for _ in range(ROUGHEN_TRIES):
            before = self.counted, self.boundary
            if chance.happens(0.5):
                relic = chance.choice(list(self.counted))
                self.counted = self.counted | {relic: chance.choice(self._sites(relic))}
            else:
                self._toggle(chance.choice(borders))
            if self._rivals("medium"):
                if not self._rivals("hard"):
                    return True
                self.counted, self.boundary = before
        return False

    def prune(self, grade: Grade | None) -> None:
        """Take out boundary pins until each one left is needed: for the grade, or with none for uniqueness."""
        # Pins are not monotone: taking one out can make another needless, so go round until none goes.
        waiting = self.chance.shuffled(self.boundary)
        witnesses: list[int] = []
        while waiting:
            pin = waiting.pop()
            self._toggle(pin)
            if self._rivals(grade) if grade else self._is_ambiguous(pin, witnesses):
                self._toggle(pin)
            else:
                waiting = [*(other for other in self.boundary if other not in waiting), *waiting]

    def _is_ambiguous(self, gone: Pin, witnesses: list[int]) -> bool:
        """Whether taking out a pin has let in a second solution. `witnesses` keeps those met so far."""
        window = self.window
        live = window.valid(self.pins)
        if any(witness & live == witness for witness in witnesses):
            return True
        # A second solution needs a relic that was not valid before, and so one across the pin's seam.
        across = self.placements.counting[gone]
        live &= across | ~(self.placements.covering[gone[0]] | self.placements.covering[gone[1]])
        witness = next(window.search(live, Budget(steps=SEARCH_STEPS), self.answer), None)
        witnesses += [witness] if witness else []
        return witness is not None
