"""A filled board on its way to being the only one with its numbers.

Random boards are almost never unique beyond 7×7. So a board is mended instead: stones are flipped where
reasoning stalls, and a flip is kept if it does no harm.
"""

from collections.abc import Collection, Sequence

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.consequences import after_plain_steps
from chartkit.generating.mending import Doubts, Proposal
from chartkit.generating.rng import Rng
from chartkit.puzzle import Solution
from chartkit.sketch import Sketch
from chartkit.solving.candidates import Grade
from gyoku.chart import GEM, STONE, Board, Chart, Numbers
from gyoku.explaining.reasoner import GyokuReasoner
from gyoku.explaining.sketches import reasoner
from gyoku.search import GyokuCandidates, line_masks

FEWEST_STONES, MOST_STONES = 0.3, 0.8
"""The share of the cells without a gem that hold a stone."""

LARGE = 12
"""Beyond this side, blind flips are too slow, and each is the likeliest of a few."""
CONTENDERS = 3

SETBACK, GEM_MOVES = 0.3, 0.2
"""In finishing a sketch: how often one more candidate is put up with, and how often a gem is moved."""

ROUNDS = 100
MOST_TAKEN_BACK = 5
NOISE = 3
"""Times the side: by how many candidates a number may be worse than the best, and still be chosen."""


def is_solved_by_pencil(numbers: Numbers, budget: Budget) -> bool:
    """By plain steps, with no what-if."""
    board = GyokuReasoner(Chart.from_numbers(numbers))
    return board.candidates.is_solved(after_plain_steps(board, board.blank, budget).live)


class BoardProposal(Proposal):
    """The board, as bits."""

    def __init__(self, size: int, rng: Rng, budget: Budget) -> None:
        self.size, self.rng, self.budget = size, rng, budget
        self.most_changes = size**3
        self.stone_shares: tuple[float, float] = FEWEST_STONES, MOST_STONES
        self.blanks: Collection[int] = ()
        """The places that get no number."""
        self.gems = sum(1 << row * size + col for row, col in enumerate(rng.shuffled(range(size))))
        count = round((0.42 + 0.3 * rng.fraction()) * self.free.bit_count())
        self.stones = sum(1 << at for at in rng.shuffled(bits(self.free))[:count])

    @property
    def free(self) -> int:
        return (1 << self.size**2) - 1 ^ self.gems

    def take(self, board: Solution) -> None:
        marks = "".join("".join(row) for row in board)
        self.gems, self.stones = (sum(1 << at for at, mark in enumerate(marks) if mark == m) for m in (GEM, STONE))

    def numbers(self) -> Numbers:
        near, far = [], []
        for line in line_masks(self.size):
            stones = self.stones & line
            before = (stones & (self.gems & line) - 1).bit_count()
            near.append(before + 1)
            far.append(stones.bit_count() - before + 1)
        seen = near[self.size :] + far + near[: self.size]
        return [None if at in self.blanks else number for at, number in enumerate(seen)] if self.blanks else seen

    def doubts(self, grade: Grade) -> Doubts:
        """`where` holds cells."""
        marks = GyokuCandidates(self.numbers())
        live = marks.reach(marks.start, grade, self.budget)
        empty, stone, gem = marks.split(live)
        return Doubts(live.bit_count() - marks.area, (empty & stone | gem) & self.free)

    def change(self, cells: int) -> None:
        """Flip one of these cells, unless that leaves too few stones or too many."""
        choices = list(bits(cells))
        at = self.rng.choice(choices)
        if self.size > LARGE:
            at = max([at, *(self.rng.choice(choices) for _ in range(CONTENDERS - 1))], key=self._oddness)
        cell = 1 << at
        fewest, most = self.stone_shares
        if fewest <= (self.stones ^ cell).bit_count() / self.free.bit_count() <= most:
            self.stones ^= cell

    def _oddness(self, at: int) -> float:
        """How unlike the rest of its two sightlines a cell is. Nearly full and nearly bare ones say most."""
        lines, unlike = line_masks(self.size), 0.0
        for line in (lines[at // self.size], lines[self.size + at % self.size]):
            gem = self.gems & line
            sightline = line & (gem - 1 if 1 << at < gem else -2 * gem)
            share = (self.stones & sightline).bit_count() / sightline.bit_count()
            unlike += 1 - share if self.stones >> at & 1 else share
        return unlike

    def change_against(self, doubts: Doubts) -> None:
        self.change(doubts.where if doubts.where and self.rng.happens(0.8) else self.free)

    def accepts(self, before: Doubts, after: Doubts) -> bool:
        return after.candidates <= before.candidates

    def snapshot(self) -> dict[str, int]:
        return {"gems": self.gems, "stones": self.stones}

    def roughen(self, grade: Grade, by_pencil: bool = False) -> bool:
        """Wander among solvable boards until one needs the grade's reasoning."""
        easier: Grade = "easy" if grade == "medium" else "medium"
        before = self.gems, self.stones
        for _ in range(self.size**3):
            marks = GyokuCandidates(self.numbers())
            if not marks.is_solved(live := marks.reach(marks.start, easier, self.budget)):
                answer = marks.join(self.free ^ self.stones, self.stones, self.gems)
                if by_pencil and is_solved_by_pencil(self.numbers(), self.budget):
                    return True
                if not by_pencil and not marks.stalls_with(live, answer, grade, self.budget):
                    return True
                self.gems, self.stones = before
            before = self.gems, self.stones
            self.change(self.free)
        return False


class SketchProposal(BoardProposal):
    """A board that keeps to a sketch's numbers and to the parts of the answer that it fixes."""

    def __init__(self, sketch: Sketch[Chart], rng: Rng, budget: Budget) -> None:
        super().__init__(sketch.shape[0], rng, budget)
        board = reasoner(sketch)
        self.marks = board.candidates
        self.allowed = self.marks.settle(board.page_with(sketch.fixed).live)
        self.final = {at: number for at, number in enumerate(sketch.chart.numbers) if number}

    @property
    def as_candidates(self) -> int:
        return self.marks.join(self.free ^ self.stones, self.stones, self.gems)

    def accepts(self, before: Doubts, after: Doubts) -> bool:
        """Final numbers and blanks leave so few changes that some setbacks are needed."""
        setback = after.candidates - before.candidates
        return setback <= 0 or self.rng.happens(SETBACK**setback)

    def move_within(self, live: int) -> bool:
        """Go to a solution among these candidates that is much like the present board, if one is found soon."""
        try:
            found = next(self.marks.search(live, self.budget.part(3 * self.size**2), self.as_candidates), 0)
        except OutOfBudgetError:
            found = 0
        self.budget.spend(self.size)
        if found:
            _, self.stones, self.gems = self.marks.split(found)
        return bool(found)

    def change(self, cells: int) -> None:
        """A flip if the sketch allows it. Otherwise, the nearest board in which a cell differs."""
        # Where there are blanks, the gems decide which cells are seen at all, so they must move too.
        if self.blanks and self.rng.happens(GEM_MOVES):
            places = self.marks.join(gem=self.free)
        elif self._flip(cells):
            return
        else:
            places = self.marks.join(cells, cells, cells)
        if others := list(bits(self.allowed & places & ~self.as_candidates)):
            self.move_within(self.marks.assume(self.allowed, self.rng.choice(others)))

    def _flip(self, cells: int) -> bool:
        stones = self.stones
        super().change(cells)
        numbers = self.numbers()
        if self.as_candidates & ~self.allowed or any(numbers[at] != number for at, number in self.final.items()):
            self.stones = stones
        return self.stones != stones


def forced_board(final: Numbers, places: Sequence[int], allowed: int, rng: Rng, budget: Budget) -> Board | None:
    """A board, within the allowed candidates, that line reasoning finds once these places have their numbers."""
    best, least = list(final), None
    for _ in range(ROUNDS):
        numbers = list(best)
        for place in rng.shuffled(places)[: 2 + rng.below(MOST_TAKEN_BACK - 1)]:
            numbers[place] = None
        marks = GyokuCandidates(numbers)
        live = marks.settle(marks.start)
        for place in rng.shuffled(places):
            if live and numbers[place] is None:
                live = _give_number(numbers, place, live, allowed, rng, budget)
        if live and marks.is_solved(live):
            return marks.solution(live)
        if live and (least is None or live.bit_count() <= least + rng.below(3)):
            best, least = numbers, live.bit_count()
    return None


def _give_number(numbers: list[int | None], place: int, live: int, allowed: int, rng: Rng, budget: Budget) -> int:
    """Returns the candidates that are left, or 0 if no number fits."""
    size = len(numbers) // 4
    line = (size, 0, size, 0)[place // size] + place % size
    budget.spend(size)
    options = []
    for number in range(1, size + 1):
        numbers[place] = number
        marks = GyokuCandidates(numbers)
        if (left := marks.settle(live, marks.lines[line].cells)) and marks.settle(left & allowed, left & ~allowed):
            options.append((left.bit_count() + NOISE * size * rng.fraction(), number, left))
    _, numbers[place], left = min(options, default=(0, None, 0))
    return left
