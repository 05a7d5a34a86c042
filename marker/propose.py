"""Proposes Unique Marker charts. Nothing here counts as proof: every proposal goes on to the provers.

Each relic of a partition gets a pin. Then boundary pins are added and pins are moved, while fewer and fewer
other relics survive reasoning. Last, every boundary pin that is not needed is taken out.
"""

from collections.abc import Sequence
from itertools import combinations, islice

from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.chance import Chance
from chartkit.errors import OutOfBudgetError
from chartkit.grid import Cell, all_cells, bits, listing
from chartkit.request import Request, RequestError, ShortfallError
from marker.chart import Chart, Pin, all_seams, relics_of
from marker.seams import seam_rule_fault
from marker.search import Relics
from marker.windows import is_varied, seal, sealed_counts, tile

SEARCH_STEPS = 3000
"""A search that is longer than this is cheaper to give up than to finish."""

SMALL_WINDOW = 24
ROUGHEN_TRIES = 200


def check_request(request: Request) -> None:
    if request.clues is not None:
        raise RequestError("only Gyokuseki has numbers to give in full or sparsely")
    counts = sealed_counts(request.shape)
    if request.start is not None:
        if request.sealed is not None:
            raise RequestError("a window of your own already says which panes are sealed")
        window = Relics(request.shape, _own_sealed(request))
        if len(window.panes) % 4:
            raise ShortfallError(f"no pins help: {len(window.panes)} open panes do not divide into fours")
        if not any(window.search(window.fitting, Budget(steps=200_000))):
            raise ShortfallError("no pins help: this window cannot be divided into connected groups of four")
        if len(list(islice(window.search(window.fitting, Budget(steps=200_000)), 2))) == 1:
            raise ShortfallError("the seam rule cannot matter: this window divides into fours in only one way")
    elif request.sealed is not None and request.sealed not in counts:
        raise RequestError(
            f"a {request.shape[0]}×{request.shape[1]} window can have {listing([*map(str, counts)], 'or')} "
            f"sealed panes, not {request.sealed}: the open ones must divide into fours, and at most a "
            "quarter are sealed"
        )


def _own_sealed(request: Request) -> list[Cell]:
    grid = request.start or ()
    return [(row, col) for row, col in all_cells(request.shape) if grid[row][col] is None]


def _sealed_count(request: Request, chance: Chance) -> int:
    counts = sealed_counts(request.shape)
    if request.sealed is not None:
        return request.sealed
    # Sealed panes leave the smallest windows too few choices to be hard.
    cramped = request.grade == "hard" and request.shape[0] * request.shape[1] <= SMALL_WINDOW
    return counts[0] if cramped else chance.choice(counts)


def propose(request: Request, chance: Chance, budget: Budget) -> Chart | None:
    """One try at a chart. Without a grade to keep, every boundary pin is needed for uniqueness itself."""
    own = relics_of(request.start or ())
    sealed = _own_sealed(request) if own else seal(request.shape, _sealed_count(request, chance), chance)
    window = Relics(request.shape, sealed)
    # A bare window comes as one group of all its open panes.
    if len(own) > 1:
        answer = window.set_of(own)
    else:
        answer = tile(window, chance, budget)
        if not answer or not (own or is_varied([window.placements.names[relic] for relic in bits(answer)])):
            return None
    draft = Draft(window, answer, chance, budget)
    if not draft.mend("easy" if request.grade == "easy" else "medium"):
        return None
    # A large window often turns hard in pruning. A small one hardly ever does.
    if request.grade == "hard" and len(window.panes) <= SMALL_WINDOW and not draft.roughen():
        return None
    try:
        draft.prune(request.grade)
        chart = Chart.from_pins(request.shape, sealed, draft.pins)
        fault = seam_rule_fault(chart, window.solution(answer), Budget(steps=SEARCH_STEPS))
    except OutOfBudgetError:
        return None
    return None if fault else chart


class Draft:
    """A partition with pins, on its way to being their only solution."""

    def __init__(self, window: Relics, answer: int, chance: Chance, budget: Budget, pins: Sequence[Pin] = ()) -> None:
        """`pins` are any to start from. The answer must count at most one of them in each relic."""
        self.window, self.answer, self.chance, self.budget = window, answer, chance, budget
        self.owner = {pane: relic for relic in bits(answer) for pane in window.placements.panes[relic]}
        self.counted: dict[int, Pin] = {}
        self.boundary: list[Pin] = []
        for relic in chance.shuffled(bits(answer)):
            self.counted[relic] = chance.choice(self._sites(relic))
        for pin in pins:
            owners = {self.owner.get(pane) for pane in pin}
            if len(owners) == 1 and None not in owners:
                self.counted[self.owner[pin[0]]] = pin
            else:
                self.boundary.append(pin)

    @property
    def pins(self) -> list[Pin]:
        return [*self.counted.values(), *self.boundary]

    def _seams(self, relic: int) -> list[Pin]:
        return [
            pair
            for pair in combinations(self.window.placements.panes[relic], 2)
            if pair in self.window.placements.counting
        ]

    def _sites(self, relic: int) -> list[Pin]:
        return [*((pane,) for pane in self.window.placements.panes[relic]), *self._seams(relic)]

    def _rivals(self, grade: Grade) -> int:
        """The relics outside the answer that the grade's reasoning cannot rule out."""
        return self.window.reach(self.window.valid(self.pins), grade, self.budget) ^ self.answer

    def mend(self, grade: Grade) -> bool:
        """Change pins until the grade's reasoning finds the answer."""
        rivals = self._rivals(grade)
        for _ in range(4 * len(self.owner)):
            if not rivals:
                break
            before = dict(self.counted), list(self.boundary)
            self._strike_at(rivals)
            remaining = self._rivals(grade)
            if remaining.bit_count() <= rivals.bit_count():
                rivals = remaining
            else:
                self.counted, self.boundary = before
        return not rivals

    def _strike_at(self, rivals: int) -> None:
        """Of a few changes near some rival, make the one that is likely to spoil most rivals."""
        window, chance = self.window, self.chance
        rival = chance.choice(list(bits(rivals)))
        options: list[tuple[dict[int, Pin], list[Pin]]] = []
        if chance.happens(0.5):
            for seam in self._seams(rival):
                if self.owner[seam[0]] != self.owner[seam[1]]:
                    options.append((self.counted, self._toggled(seam)))
        else:
            relic = self.owner[chance.choice(window.placements.panes[rival])]
            options = [
                (self.counted | {relic: site}, self.boundary)
                for site in self._sites(relic)
                if site != self.counted[relic]
            ]

        def survivors(option: tuple[dict[int, Pin], list[Pin]]) -> float:
            return (window.valid([*option[0].values(), *option[1]]) & rivals).bit_count() * (1 + chance.fraction())

        self.counted, self.boundary = min(options, key=survivors)

    def roughen(self) -> bool:
        """Wander among solvable sets of pins until local reasoning stalls, but what-ifs do not."""
        chance = self.chance
        borders = [s for s in all_seams(self.window.shape) if len({self.owner.get(pane) for pane in s} - {None}) == 2]
        for _ in range(ROUGHEN_TRIES):
            before = self.counted, self.boundary
            if chance.happens(0.5):
                relic = chance.choice(list(self.counted))
                self.counted = self.counted | {relic: chance.choice(self._sites(relic))}
            else:
                self.boundary = self._toggled(chance.choice(borders))
            if self._rivals("medium"):
                if not self._rivals("hard"):
                    return True
                self.counted, self.boundary = before
        return False

    def _toggled(self, seam: Pin) -> list[Pin]:
        return [pin for pin in self.boundary if pin != seam] if seam in self.boundary else [*self.boundary, seam]

    def prune(self, grade: Grade | None) -> None:
        """Take out boundary pins until each one left is needed."""
        # Pins are not monotone: taking one out can make another needless, so go round until none goes.
        waiting = self.chance.shuffled(self.boundary)
        while waiting:
            pin = waiting.pop()
            self.boundary.remove(pin)
            if self._is_unique() if grade is None else not self._rivals(grade):
                waiting = [*(other for other in self.boundary if other not in waiting), *waiting]
            else:
                self.boundary.append(pin)

    def _is_unique(self) -> bool:
        solutions = self.window.search(self.window.valid(self.pins), Budget(steps=SEARCH_STEPS), self.answer)
        return all(found == self.answer for found in solutions)
