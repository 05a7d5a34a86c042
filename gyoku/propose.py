"""Proposes Gyokuseki charts. Nothing here counts as proof: every proposal goes on to the provers.

Random boards are almost never unique beyond 7×7. So a board is mended instead: stones are flipped where
reasoning stalls, and a flip is kept if it does no harm.
"""

from itertools import islice

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.candidates import Grade
from chartkit.chance import Chance
from chartkit.grid import all_cells, cell_names
from chartkit.request import Request, RequestError, ShortfallError
from gyoku.chart import Board, Chart, Numbers
from gyoku.rules import numbers_seen
from gyoku.search import GyokuCandidates, line_masks

FEWEST_STONES, MOST_STONES = 0.3, 0.8
"""The share of the cells without a gem that hold a stone."""


def check_request(request: Request) -> None:
    rows, cols = request.shape
    if rows != cols:
        raise RequestError(f"a Gyokuseki board is square, not {rows}×{cols}")
    if request.start is not None:
        _check_own_board(request)


def _check_own_board(request: Request) -> None:
    board = _own_board(request)
    marks = GyokuCandidates(numbers_seen(board))
    budget = Budget(steps=200_000)
    for found in islice(marks.search(marks.start, budget), 2):
        if (other := marks.solution(found)) != board:
            cells = [(row, col) for row, col in all_cells(request.shape) if board[row][col] != other[row][col]]
            raise ShortfallError(
                "no numbers make this board unique: another board has all the same numbers, "
                f"and differs in {cell_names(cells)}"
            )
    grade = marks.grade(marks.start, budget)
    # Taking numbers away can only make a chart harder.
    order = ("easy", "medium", "hard", "unfair")
    if order.index(grade) > order.index(request.grade or "hard"):
        raise ShortfallError(f"even with every number given, this board's chart is {grade}")
    if request.options.get("clues") != "sparse" and request.grade not in (None, grade):
        raise ShortfallError(f"with every number given, this board's chart is {grade}; try sparse clues")


def _own_board(request: Request) -> Board:
    return tuple("".join(row) for row in request.start or ())


def propose(request: Request, chance: Chance, budget: Budget) -> Chart | None:
    """One try at a chart of the grade asked, or of any fair grade."""
    size, grade, sparse = request.shape[0], request.grade, request.options.get("clues") == "sparse"
    numbers: Numbers
    if request.start is not None:
        numbers = numbers_seen(_own_board(request))
    else:
        board = BoardProposal(size, chance, budget)
        if not board.mend("easy" if grade == "easy" else "medium"):
            return None
        # Thinning the numbers makes small charts hard often enough, and in more ways than roughening does.
        if grade in ("medium", "hard") and not (sparse and size <= 6) and not board.roughen(grade):
            return None
        numbers = board.numbers()
    if sparse:
        numbers = _thin(numbers, grade or "hard", chance, budget)
    return Chart.from_numbers(numbers)


class BoardProposal:
    """A filled board, as bits, on its way to being the only one with its numbers."""

    def __init__(self, size: int, chance: Chance, budget: Budget) -> None:
        self.size, self.chance, self.budget = size, chance, budget
        self.stone_shares: tuple[float, float] = FEWEST_STONES, MOST_STONES
        self.gems = sum(1 << row * size + col for row, col in enumerate(chance.shuffled(range(size))))
        count = round((0.42 + 0.3 * chance.fraction()) * self.free.bit_count())
        self.stones = sum(1 << at for at in chance.shuffled(bits(self.free))[:count])

    @property
    def free(self) -> int:
        return (1 << self.size**2) - 1 ^ self.gems

    def numbers(self) -> list[int]:
        near, far = [], []
        for line in line_masks(self.size):
            stones = self.stones & line
            before = (stones & (self.gems & line) - 1).bit_count()
            near.append(before + 1)
            far.append(stones.bit_count() - before + 1)
        return near[self.size :] + far + near[: self.size]

    def undecided(self, grade: Grade) -> tuple[int, int]:
        """How many candidates too many the grade's reasoning leaves, and in which cells."""
        marks = GyokuCandidates(self.numbers())
        live = marks.reach(marks.start, grade, self.budget)
        empty, stone, gem = marks.split(live)
        return live.bit_count() - marks.area, (empty & stone | gem) & self.free

    def flip(self, cells: int) -> int:
        """Flip one of these cells, unless that leaves too few stones or too many. Returns what it flipped."""
        cell = 1 << self.chance.choice(list(bits(cells)))
        fewest, most = self.stone_shares
        if not fewest <= (self.stones ^ cell).bit_count() / self.free.bit_count() <= most:
            return 0
        self.stones ^= cell
        return cell

    def mend(self, grade: Grade) -> bool:
        """Flip stones until the grade's reasoning solves the board."""
        excess, cells = self.undecided(grade)
        for _ in range(self.size**3):
            if not excess:
                break
            flipped = self.flip(cells if self.chance.happens(0.8) else self.free)
            new_excess, new_cells = self.undecided(grade)
            if new_excess <= excess:
                excess, cells = new_excess, new_cells
            else:
                self.stones ^= flipped
        return not excess

    def roughen(self, grade: Grade) -> bool:
        """Wander among solvable boards until one needs the grade's reasoning."""
        easier: Grade = "easy" if grade == "medium" else "medium"
        flipped = 0
        for _ in range(self.size**3):
            if self.undecided(easier)[0]:
                if not self.undecided(grade)[0]:
                    return True
                self.stones ^= flipped
            flipped = self.flip(self.free)
        return False


def _thin(numbers: Numbers, grade: Grade, chance: Chance, budget: Budget) -> Numbers:
    """Blank every number that the grade's reasoning can do without."""
    for place in chance.shuffled(range(len(numbers))):
        fewer = [None if index == place else number for index, number in enumerate(numbers)]
        marks = GyokuCandidates(fewer)
        if marks.is_solved(marks.reach(marks.start, grade, budget)):
            numbers = fewer
    return numbers
