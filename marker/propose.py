"""Proposes Unique Marker charts. Nothing here counts as proof: every proposal goes on to the provers."""

from functools import partial
from itertools import islice

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.chance import Chance
from chartkit.errors import OutOfBudgetError
from chartkit.grid import Cell, all_cells
from chartkit.request import Request, RequestError, ShortfallError
from chartkit.words import listing
from marker.chart import Chart, relics_of
from marker.pinning import SEARCH_STEPS, PinProposal
from marker.rules import is_solution
from marker.seams import seam_rule_fault
from marker.search import MarkerCandidates
from marker.windows import is_varied, seal, sealed_counts, tile

SMALL_WINDOW = 24
"""Panes. A window of this size or less needs help to become hard."""


def check_request(request: Request) -> None:
    counts, sealed = sealed_counts(request.shape), request.options.get("sealed")
    if request.start is not None:
        if sealed is not None:
            raise RequestError("a window of your own already says which panes are sealed")
        window = MarkerCandidates(request.shape, _own_sealed(request))
        if len(window.panes) % 4:
            raise ShortfallError(f"no pins help: {len(window.panes)} open panes do not divide into fours")
        if not any(window.search(window.fitting, Budget(steps=200_000))):
            raise ShortfallError("no pins help: this window cannot be divided into connected groups of four")
        if len(list(islice(window.search(window.fitting, Budget(steps=200_000)), 2))) == 1:
            raise ShortfallError("the seam rule cannot matter: this window divides into fours in only one way")
    elif sealed is not None and sealed not in counts:
        raise RequestError(
            f"a {request.shape[0]}×{request.shape[1]} window can have {listing([*map(str, counts)], 'or')} "
            f"sealed panes, not {sealed}: the open ones must divide into fours, and at most a "
            "quarter are sealed"
        )


def _own_sealed(request: Request) -> list[Cell]:
    grid = request.start or ()
    return [(row, col) for row, col in all_cells(request.shape) if grid[row][col] is None]


def _sealed_count(request: Request, chance: Chance) -> int:
    counts = sealed_counts(request.shape)
    if "sealed" in request.options:
        return int(request.options["sealed"])
    # Sealed panes leave the smallest windows too few choices to be hard.
    cramped = request.grade == "hard" and request.shape[0] * request.shape[1] <= SMALL_WINDOW
    return counts[0] if cramped else chance.choice(counts)


def propose(request: Request, chance: Chance, budget: Budget) -> Chart | None:
    """One try at a chart. Without a grade to keep, every boundary pin is needed for uniqueness itself."""
    own = relics_of(request.start or ())
    sealed = _own_sealed(request) if own else seal(request.shape, _sealed_count(request, chance), chance)
    window = MarkerCandidates(request.shape, sealed)
    # A bare window comes as one group of all its open panes.
    if len(own) > 1:
        answer = window.set_of(own)
    else:
        answer = tile(window, chance, budget)
        if not answer or not (own or is_varied([window.placements.names[relic] for relic in bits(answer)])):
            return None
    proposal = PinProposal(window, answer, chance, budget)
    if not proposal.mend("easy" if request.grade == "easy" else "medium"):
        return None
    # A large window often turns hard in pruning. A small one hardly ever does.
    if request.grade == "hard" and len(window.panes) <= SMALL_WINDOW and not proposal.roughen():
        return None
    try:
        proposal.prune(request.grade)
        chart = Chart.from_pins(request.shape, sealed, proposal.pins)
        fault = seam_rule_fault(chart, window.solution(answer), partial(_has_rival, answer))
    except OutOfBudgetError:
        return None
    return None if fault else chart


def _has_rival(answer: int, chart: Chart) -> bool:
    """Whether the chart has a solution besides this one. As in the proof, only the rule checker's yes counts."""
    relics = MarkerCandidates.of(chart)
    # Trying the known relics first finds a nearby rival at once, where blind search can take seconds.
    found = islice(relics.search(relics.start, Budget(steps=SEARCH_STEPS), prefer=answer), 2)
    return any(live != answer and is_solution(chart, relics.solution(live)) for live in found)
