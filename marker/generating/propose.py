"""Proposes Unique Marker charts. Nothing here counts as proof: every proposal goes on to the provers."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import chain, combinations, islice

from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.puzzle import Puzzle
from marker.chart import Chart, Partition, Pin, all_seams, relics_of
from marker.generating.pin_sites import PinSites
from marker.generating.pins import EAGER_CHANCES, SEARCH_STEPS, PinProposal
from marker.generating.request_checks import check_request, fewest_pins, own_sealed
from marker.generating.tiling import is_spread, is_varied, seal, sealed_counts, tile
from marker.placements import placements
from marker.rules import is_solution
from marker.seam_rule import seam_rule_fault
from marker.search import MarkerCandidates

__all__ = ["check_request", "clue_count", "finishes", "notes", "propose", "traits"]

PINNINGS = 4
"""A partition takes as long to find as its pins do, so it gets more than one chance."""

SMALL_WINDOW = 24
"""Panes. A window of this size or less needs help to become hard."""

MIDDLING_WINDOW = 64
"""Panes. Up to here, pins at random make a window hard without making it a slog."""

SPREAD_WINDOW = 100
"""Panes. A larger window can afford a bare patch, and nearly always has one."""

LARGE_WINDOW = 144
"""Panes. In a larger one, searching for second solutions is too slow to prune by."""


def notes(request: Request[Chart]) -> list[str]:
    return []


def clue_count(chart: Chart) -> int:
    return len(chart.all_pins)


def traits(chart: Chart, solution: Partition) -> list[Hashable]:
    """The window's shape, how many pins of each kind it has, and the relics' shapes."""
    shapes = placements(chart.shape)
    relics = tuple(sorted(shapes.names[shapes.index[relic]] for relic in relics_of(solution)))
    window = min(tuple(twin.sealed) for twin in chart.twins())
    return [("window", window), ("pins", len(chart.pins), len(chart.seams)), ("relics", relics)]


def propose(request: Request[Chart], rng: Rng, budget: Budget, near: Chart | None = None) -> Chart | None:
    """One try at a chart. Without a grade to keep, every boundary pin is needed for uniqueness itself."""
    proposals = [_changed(request, near, rng, budget)] if near else _fresh(request, rng, budget)
    for proposal in proposals:
        try:
            if chart := _finished(request, proposal):
                return chart
        except OutOfBudgetError:
            budget.spend(0)  # It raises again, unless only one search was given up.
    return None


def _finished(request: Request[Chart], proposal: PinProposal) -> Chart | None:
    window = proposal.window
    if not proposal.mend(request.mending_grade(len(window.panes), proposal.rng)) or not _prune(proposal, request):
        return None
    credits = request.sketch.chart.credits if request.sketch else {}
    chart = Chart.from_pins(request.shape, window.sealed, proposal.pins, **credits)
    is_plain = request.theme.is_plain and not (request.start or request.sketch)
    if is_plain and chart.rows * chart.cols <= SPREAD_WINDOW and not is_spread(chart):
        return None
    has_rival = partial(_has_rival, proposal.answer, proposal.budget)
    return None if seam_rule_fault(chart, window.solution(proposal.answer), has_rival) else chart


def finishes(request: Request[Chart], most: int) -> list[Puzzle] | None:
    assert request.sketch
    final = request.sketch.chart
    sites = PinSites(MarkerCandidates.of(final), request.theme.symmetry, request.sketch)
    is_open = set(final.open_panes).issuperset
    places: list[Pin] = [*((pane,) for pane in final.open_panes), *filter(is_open, all_seams(final.shape))]
    groups = [sites.images(place) for place in places if sites.is_free(place) and place == min(sites.images(place))]
    if 2 ** len(groups) > most:
        return None
    return [
        Chart.from_pins(final.shape, final.sealed, [*sites.kept, *chain(*chosen)], **final.credits)
        for count in range(len(groups) + 1)
        for chosen in combinations(groups, count)
    ]


def _prune(proposal: PinProposal, request: Request[Chart]) -> bool:
    """Take out the pins that are not needed. False if what is left is of no use."""
    panes, grade = len(proposal.window.panes), request.grade
    # In a smaller window, pruning for the grade comes upon such a chart sooner.
    if request.is_hard_without_what_ifs and panes > MIDDLING_WINDOW:
        proposal.prune("medium")
        return proposal.mend_for_a_pencil() and proposal.roughen(by_pencil=True)
    if panes > LARGE_WINDOW:
        proposal.prune("easy" if grade == "easy" else "medium")
        # Somewhere in so large a window, a pencil would nearly always need a what-if.
        return proposal.roughen() if grade == "hard" else proposal.mend_for_a_pencil()
    # A window of middle size often turns hard in pruning. A small one hardly ever does.
    if grade == "hard" and panes <= SMALL_WINDOW and not proposal.roughen():
        return False
    # A pin that uniqueness can do without, what-ifs nearly always can too, and a search tells that far sooner.
    proposal.prune(None if grade == "hard" else grade)
    return grade != "hard" or proposal.doubts("medium").candidates > 0


def _fresh(request: Request[Chart], rng: Rng, budget: Budget) -> Iterator[PinProposal]:
    """A few ways to pin one new partition."""
    is_own = bool(request.start or request.sketch)
    if is_own:
        sealed = own_sealed(request)
    else:
        count = _sealed_count(request, rng)
        sealed = seal(request.shape, count, rng, request.theme.symmetry)
        if len(sealed) < count:
            return
    window = MarkerCandidates(request.shape, sealed)
    sites = PinSites(window, request.theme.symmetry, request.sketch)
    answer = window.set_of(relics_of(request.start)) if request.start else tile(sites, rng, budget)
    # Under a symmetry, a small window has too few relics that differ to ask for variety.
    names = [window.placements.names[relic] for relic in bits(answer) if relic == min(sites.relic_images(relic))]
    if answer and (is_own or (sites.symmetry and len(names) < 4) or is_varied(names)):
        # Pins that lie where they do most make an easier chart. A large window with none such makes a slog.
        passes = 2
        if request.grade == "hard":
            passes = 0 if len(window.panes) <= MIDDLING_WINDOW else 1
        is_eager = not passes or (len(window.panes) > SPREAD_WINDOW and request.grade != "easy")
        for _ in range(PINNINGS):
            proposal = PinProposal(sites, answer, rng, budget, list(sites.kept), passes)
            if is_eager and request.theme.max_clues is None:
                proposal.new_pin_chances = EAGER_CHANCES
            yield proposal


def _changed(request: Request[Chart], near: Chart, rng: Rng, budget: Budget) -> PinProposal:
    window = MarkerCandidates.of(near)
    sites = PinSites(window, request.theme.symmetry, request.sketch)
    proposal = PinProposal(sites, window.reach(window.start, "hard", budget), rng, budget, near.all_pins)
    for _ in range(1 + rng.below(3)):
        proposal.wander()
    return proposal


def _sealed_count(request: Request[Chart], rng: Rng) -> int:
    if "sealed" in request.options:
        return int(request.options["sealed"])
    area, most = request.shape[0] * request.shape[1], request.theme.max_clues
    counts = sealed_counts(request.shape, request.theme.symmetry)
    counts_left = [count for count in counts if most is None or fewest_pins(area - count) <= most]
    # Sealed panes leave the smallest windows too few choices to be hard.
    return counts_left[0] if request.grade == "hard" and area <= SMALL_WINDOW else rng.choice(counts_left)


def _has_rival(answer: int, budget: Budget, chart: Chart) -> bool:
    """Whether the chart has a solution besides this one. As in the proof, only the rule checker's yes counts."""
    relics = MarkerCandidates.of(chart)
    # Trying the known relics first finds a nearby rival at once, where blind search can take seconds.
    found = islice(relics.search(relics.start, budget.part(SEARCH_STEPS), prefer=answer), 2)
    return any(live != answer and is_solution(chart, relics.solution(live)) for live in found)
