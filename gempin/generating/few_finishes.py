"""A sketch with few ways to finish it needs no search: they are all tried."""

from collections.abc import Sequence
from functools import partial

from chartkit.budget import Budget
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from gempin.generating.fit import Fit, fit_of
from proofs.verdict import is_ambiguous

MOST_FINISHES = 2000


def fitting_finishes(kit: Kit, request: Request, finishes: Sequence[Puzzle], rng: Rng, budget: Budget) -> list[Fit]:
    """Those that fit, in a random order. Slogs come last, and before them any with clues to spare."""
    fits = []
    for chart in rng.shuffled(finishes):
        fit = fit_of(kit, request, chart, budget)
        if fit and (fit.misfit.fits or fit.misfit.fits_as_a_slog) and _has_a_good_answer(kit, request, chart, budget):
            fits.append(fit)
    clues = {fit.chart: set(kit.edits.clues(fit.chart).items()) for fit in fits}
    return sorted(fits, key=lambda fit: (fit.misfit, any(other < clues[fit.chart] for other in clues.values())))


def _has_a_good_answer(kit: Kit, request: Request, chart: Puzzle, budget: Budget) -> bool:
    """Whether it has the parts that the sketch fixes, and the seam rule matters in a game that has one."""
    assert request.sketch
    reasoner = kit.sketches.reasoner(Sketch(chart))
    candidates = reasoner.candidates
    answer = next(candidates.search(reasoner.page_with(request.sketch.fixed).live, budget), None)
    if answer is None:
        return False
    if not kit.seam_rule_fault:
        return True
    return kit.seam_rule_fault(chart, candidates.solution(answer), partial(is_ambiguous, budget=budget)) is None
