"""Proposes Unique Marker charts. Nothing here counts as proof: every proposal goes on to the provers."""

from itertools import islice

from chartkit.budget import Budget
from chartkit.chance import Chance
from chartkit.errors import OutOfBudgetError
from chartkit.grid import Cell, all_cells, bits, listing
from chartkit.request import Request, RequestError, ShortfallError
from marker.chart import Chart, relics_of
from marker.pinning import SEARCH_STEPS, Draft
from marker.seams import seam_rule_fault
from marker.search import Relics
from marker.windows import is_varied, seal, sealed_counts, tile

SMALL_WINDOW = 24
"""Panes. A window of this size or less needs help to become hard."""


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
