"""Proposes Gyokuseki charts. Nothing here counts as proof: every proposal goes on to the provers."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from chartkit.budget import Budget
from chartkit.candidates import GRADES, Grade
from chartkit.chance import Chance
from chartkit.grid import all_cells, cell_names
from chartkit.request import Request, RequestError, ShortfallError
from chartkit.steps import WHAT_IF
from chartkit.symmetry import orbit
from gyoku.boards import BoardProposal, SketchProposal
from gyoku.chart import SIDES, Board, Chart, Numbers, number_places, place_name
from gyoku.numbering import forced_board
from gyoku.rules import numbers_seen
from gyoku.search import GyokuCandidates
from gyoku.sketching import final_chart


class Places(NamedTuple):
    """What a request leaves for each place in `Chart.numbers`."""

    kept: set[int]
    """They must have a number."""
    blanks: set[int]
    optional: list[list[int]]
    """Each group has all its numbers, or none."""


def _places(request: Request) -> Places:
    size, sketch = request.shape[0], request.sketch
    index = {cell: at for at, cell in enumerate(number_places(size))}
    final = {at for at, number in enumerate(final_chart(sketch).numbers) if number} if sketch else set()
    usable = final | {index[cell] for cell in (sketch.unfinished if sketch else index)}
    found = Places(set(), set(), [])
    for cell, at in index.items():
        group = [index[image] for (image,) in orbit(request.theme.symmetry, request.shape, (cell,))]
        if not usable.issuperset(group):
            found.blanks.add(at)
        elif final.intersection(group):
            found.kept.add(at)
        elif at == min(group):
            found.optional.append(group)
    if lonely := sorted(final & found.blanks):
        where = place_name(SIDES[lonely[0] // size], lonely[0] % size)
        raise RequestError(f"the number {where} faces a blank under a {request.theme.symmetry}; make that blank a ?")
    return found


def _is_sparse(request: Request) -> bool:
    implied = request.theme.symmetry or request.theme.max_clues is not None
    return bool(request.options.get("clues", "sparse" if implied else "all") == "sparse")


def notes(request: Request) -> list[str]:
    if "clues" in request.options or not _is_sparse(request):
        return []
    option = "--symmetry" if request.theme.symmetry else "--max-clues"
    return [f"{option} implies --clues sparse, so every number that is not needed is left blank"]


def clue_count(chart: Chart) -> int:
    return sum(number is not None for number in chart.numbers)


def check_request(request: Request) -> None:
    rows, cols = request.shape
    if rows != cols:
        raise RequestError(f"a Gyokuseki board is square, not {rows}×{cols}")
    _check_clue_count(request)
    # The grades are defined so: a hard chart is one that single lines do not solve.
    if WHAT_IF in request.theme.needs and request.grade in ("easy", "medium"):
        raise RequestError(f"no {request.grade} Gyokuseki chart needs a what-if; a hard one can")
    if request.start is not None:
        _check_own_board(request)


def _check_clue_count(request: Request) -> None:
    places, size, most = _places(request), request.shape[0], request.theme.max_clues
    # A cell that no number can see could as well hold a stone as not, so it must hold a gem.
    rows = [at + 1 for at in range(size) if {size + at, 3 * size + at} <= places.blanks]
    cols = [at + 1 for at in range(size) if {at, 2 * size + at} <= places.blanks]
    if len(rows) * len(cols) > 1:
        raise ShortfallError(
            f"nothing can finish this start: too many lines have a blank at both ends, so no number sees where they "
            f"cross; put a ? beside row {rows[0]} or column {cols[0]}, and so on until one crossing at most is left"
        )
    if most is None:
        return
    if not _is_sparse(request):
        least, reason = 4 * size - len(places.blanks), "every number is asked for"
    elif len(places.kept) > size:
        least, reason = len(places.kept), "the start's own numbers stay"
    else:
        least, reason = size, f"each of the {size * (size - 1)} cells without a gem must be seen, {size - 1} at a time"
    if most < least:
        raise RequestError(f"{most} numbers are too few, since {reason}; the least to try is {least}")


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
    if GRADES.index(grade) > GRADES.index(request.grade or "hard"):
        raise ShortfallError(f"even with every number given, this board's chart is {grade}")
    if not _is_sparse(request) and request.grade not in (None, grade):
        raise ShortfallError(f"with every number given, this board's chart is {grade}; try sparse clues")


def _own_board(request: Request) -> Board:
    return tuple("".join(row) for row in request.start or ())


def propose(request: Request, chance: Chance, budget: Budget, near: Chart | None = None) -> Chart | None:
    """One try at a chart of the grade asked, or of any fair grade."""
    places = _places(request)
    if request.start is not None:
        numbers: Numbers | None = numbers_seen(_own_board(request))
    else:
        numbers = _unique_numbers(request, places, chance, budget, near)
    if numbers is None:
        return None
    if _is_sparse(request):
        groups = chance.shuffled(places.optional)
        if near:
            # What it did without goes first, and what it needed at times too, so that the rest can shift.
            groups.sort(key=lambda group: near.numbers[group[0]] is not None and chance.happens(0.9))
        numbers = _thin(numbers, groups, request.grade or "hard", budget)
        if request.theme.symmetry and None not in numbers and not (request.start or request.sketch):
            return None  # A full set of numbers has every symmetry, and shows none.
    return Chart.from_numbers(numbers, **(request.sketch.chart.credits if request.sketch else {}))


def _unique_numbers(
    request: Request, places: Places, chance: Chance, budget: Budget, near: Chart | None
) -> Numbers | None:
    size, grade = request.shape[0], request.grade
    board = SketchProposal(request.sketch, chance, budget) if request.sketch else BoardProposal(size, chance, budget)
    board.blanks = places.blanks
    if near:
        marks = GyokuCandidates.of(near)
        board.take(marks.solution(marks.reach(marks.start, "hard", budget)))
        board.change(board.free)
    elif isinstance(board, SketchProposal) and not _start(board, chance, budget):
        return None
    if not board.mend(request.mending_grade(size * size, chance)):
        return None
    # Thinning the numbers makes small charts hard often enough, and in more ways than roughening does.
    if grade in ("medium", "hard") and not (_is_sparse(request) and size <= 6) and not board.roughen(grade):
        return None
    return board.numbers()


def _start(board: SketchProposal, chance: Chance, budget: Budget) -> bool:
    """Go to a first board that keeps to the sketch."""
    # Numbers that force most make plain boards, so they are left to sketches with many blanks.
    if not chance.happens(min(0.85, len(board.blanks) / board.size)):
        return board.move_within(board.allowed)
    final = [board.final.get(at) for at in range(4 * board.size)]
    places = [at for at, number in enumerate(final) if not number and at not in board.blanks]
    if found := forced_board(final, places, board.allowed, chance, budget):
        board.take(found)
    return bool(found)


def _thin(numbers: Numbers, groups: Sequence[Sequence[int]], grade: Grade, budget: Budget) -> Numbers:
    """Blank every group of numbers that the grade's reasoning can do without."""
    for group in groups:
        fewer = [None if index in group else number for index, number in enumerate(numbers)]
        marks = GyokuCandidates(fewer)
        if marks.is_solved(marks.reach(marks.start, grade, budget)):
            numbers = fewer
    return numbers
