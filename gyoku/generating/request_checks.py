"""What a request for Gyokuseki leaves open, and the requests that cannot be met."""

from itertools import islice
from typing import NamedTuple

from chartkit.budget import Budget
from chartkit.errors import RequestError
from chartkit.explaining.steps import WHAT_IF
from chartkit.generating.request import Request, ShortfallError
from chartkit.grid import all_cells, cell_names, orbit
from chartkit.solving.candidates import GRADES
from gyoku.chart import SIDES, Board, Chart, number_places, place_name
from gyoku.rules import numbers_seen
from gyoku.search import GyokuCandidates


class Places(NamedTuple):
    """What a request leaves for each place in `Chart.numbers`."""

    kept: set[int]
    """They must have a number."""
    blanks: set[int]
    optional: list[list[int]]
    """Each group has all its numbers, or none."""


def places_of(request: Request[Chart]) -> Places:
    size, sketch = request.shape[0], request.sketch
    index = {cell: at for at, cell in enumerate(number_places(size))}
    final = {at for at, number in enumerate(sketch.chart.numbers) if number} if sketch else set()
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
        raise RequestError(
            f"`symmetry`: the number {where} faces a blank under a {request.theme.symmetry}; make that blank a ?"
        )
    return found


def is_sparse(request: Request[Chart]) -> bool:
    implied = request.theme.symmetry or request.theme.max_clues is not None
    return bool(request.options.get("clues", "sparse" if implied else "all") == "sparse")


def notes(request: Request[Chart]) -> list[str]:
    if "clues" in request.options or not is_sparse(request):
        return []
    option = "symmetry" if request.theme.symmetry else "max_clues"
    return [f"`{option}` implies `clues` sparse, so every number that is not needed is left blank"]


def check_request(request: Request[Chart]) -> None:
    rows, cols = request.shape
    if rows != cols:
        raise RequestError(f"`size`: a Gyokuseki board is square, not {rows}×{cols}")
    _check_clue_count(request)
    # The grades are defined so: a hard chart is one that single lines do not solve.
    if (key := request.theme.key_for(WHAT_IF)) and request.grade in ("easy", "medium"):
        raise RequestError(f"`{key}`: no {request.grade} Gyokuseki chart needs a what-if; a hard one can")
    if request.is_hard_without_what_ifs and rows == 4 and not is_sparse(request) and not request.sketch:
        raise RequestError("`grade`: each of the 14 hard 4×4 charts with every number has a what-if; try sparse clues")
    if request.start is not None:
        _check_own_board(request)


def _check_clue_count(request: Request[Chart]) -> None:
    places, size, most = places_of(request), request.shape[0], request.theme.max_clues
    # A cell that no number can see could as well hold a stone as not, so it must hold a gem.
    rows = [at + 1 for at in range(size) if {size + at, 3 * size + at} <= places.blanks]
    cols = [at + 1 for at in range(size) if {at, 2 * size + at} <= places.blanks]
    if len(rows) * len(cols) > 1:
        raise ShortfallError(
            f"`start`: nothing can finish it: too many lines have a blank at both ends, so no number sees where they "
            f"cross; put a ? beside row {rows[0]} or column {cols[0]}, and so on until one crossing at most is left"
        )
    if most is None:
        return
    if not is_sparse(request):
        least, reason = 4 * size - len(places.blanks), "every number is asked for"
    elif len(places.kept) > size:
        least, reason = len(places.kept), "the start's own numbers stay"
    else:
        least, reason = size, f"each of the {size * (size - 1)} cells without a gem must be seen, {size - 1} at a time"
    if most < least:
        raise RequestError(f"`max_clues`: {most} numbers are too few, since {reason}; the least to try is {least}")


def _check_own_board(request: Request[Chart]) -> None:
    board = own_board(request)
    marks = GyokuCandidates(numbers_seen(board))
    budget = Budget(steps=200_000)
    for found in islice(marks.search(marks.start, budget), 2):
        if (other := marks.solution(found)) != board:
            cells = [(row, col) for row, col in all_cells(request.shape) if board[row][col] != other[row][col]]
            raise ShortfallError(
                "`start`: no numbers make this board unique: another board has all the same numbers, "
                f"and differs in {cell_names(cells)}"
            )
    grade = marks.grade(marks.start, budget)
    # Taking numbers away can only make a chart harder.
    if GRADES.index(grade) > GRADES.index(request.grade or "hard"):
        raise ShortfallError(f"`start`: even with every number given, this board's chart is {grade}")
    if not is_sparse(request) and request.grade not in (None, grade):
        raise ShortfallError(f"`grade`: with every number given, this board's chart is {grade}; try sparse clues")


def own_board(request: Request[Chart]) -> Board:
    return tuple("".join(row) for row in request.start or ())
