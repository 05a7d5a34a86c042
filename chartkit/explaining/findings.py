"""What each technique finds on a page. A step changes few places, so the findings of the others are kept."""

import sys

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.explaining.reasoner import BROKEN, Finding, Page, Reasoner, Technique
from chartkit.solving.candidates import EVERYTHING


class Findings:
    """For one solve, whose page only gains marks. Sets of places are bits, as in `Reasoner.place_bits`."""

    def __init__(self, reasoner: Reasoner, page: Page, wanted: int) -> None:
        self._reasoner, self._wanted, self.page = reasoner, wanted, page
        self._kept: list[dict[int, list[Finding]]] = [{} for _ in reasoner.techniques]
        """For each technique, by the bit of a place."""
        self._stale = [EVERYTHING for _ in reasoner.techniques]
        self._sights = {technique.sight for technique in reasoner.techniques}
        self.looks: dict[int, int] = {}
        """By place, those that give something."""
        self._look_again(EVERYTHING, 0)

    def draw(self, marks: int) -> None:
        reasoner, before = self._reasoner, self.page
        self.page = reasoner.draw(before, marks)
        touched = reasoner.touched(self.page, marks, self._sights)
        self._stale = [stale | touched[each.sight] for stale, each in zip(self._stale, reasoner.techniques)]
        self._look_again(before.live ^ self.page.live, marks)

    def _look_again(self, struck: int, drawn: int) -> None:
        reasoner, page = self._reasoner, self.page
        self._distinct = distinct = reasoner.distinct_places(page)
        place_bits, reach = reasoner.place_bits, reasoner.reach
        left = ~drawn
        self.looks = {
            at: new & left
            for at, new in self.looks.items()
            if new & left and not reach[at] & struck and place_bits[at] & distinct
        }
        self.looks.update(reasoner.looks(page, struck, False, distinct))
        self._fruitful = sum([place_bits[at] for at in self.looks])

    @property
    def broken_place(self) -> int | None:
        is_broken = BROKEN in self.looks.values()
        return min(at for at, new in self.looks.items() if new == BROKEN) if is_broken else None

    def lightest(self, budget: Budget) -> tuple[int, list[tuple[Technique, Finding]]]:
        """The least weight of any finding, and the findings of each technique that can be so light."""
        least, found = sys.maxsize, list[tuple[Technique, Finding]]()
        if not self.looks and not any(self._reasoner.suppositions(self.page)):
            return least, found
        for index, technique in enumerate(self._reasoner.techniques):
            if technique.least > least:
                break
            budget.spend()
            for finding in self.of(index):
                found.append((technique, finding))
                least = min(least, finding.weight)
        return least, found

    def of(self, index: int) -> list[Finding]:
        """Those of one technique that draw a wanted mark, in the order of their places."""
        reasoner, page, wanted = self._reasoner, self.page, self._wanted
        technique, kept = reasoner.techniques[index], self._kept[index]
        if technique.scope == "board":
            return [each for each in technique.find(reasoner, page, 0, wanted) if each.draws & wanted]
        places = self._fruitful if technique.scope == "near" else self._distinct
        if stale := self._stale[index] & places:
            self._stale[index] ^= stale
            for bit in bits(stale):
                found = technique.find(reasoner, page, reasoner.place_at[bit], wanted)
                if found := [each for each in found if each.draws & wanted]:
                    kept[bit] = found
                    if technique.looks_further:
                        self._stale[index] |= 1 << bit
                elif bit in kept:
                    del kept[bit]
        return [each for bit in sorted(kept) if places >> bit & 1 for each in kept[bit]] if kept else []
