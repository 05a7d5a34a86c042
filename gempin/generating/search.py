"""Steering proposals toward a theme. A chart that is nearly right is changed a little, again and again."""

from dataclasses import replace

from chartkit.budget import Budget
from chartkit.explaining.steps import WHAT_IF, Step
from chartkit.generating.request import Request
from chartkit.generating.rng import Rng
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import FAIR_GRADES, Grade
from gempin.analysis.explanation import score_of, steps_of

PATIENCE = 40
"""After this many changes that bring a chart no nearer, a fresh one is the better bet."""

Misfit = tuple[int, int, int]
"""How far a chart is from the theme: in clues, in techniques and in score. The cheaper to measure comes first."""
FITS: Misfit = (0, 0, 0)


def find_chart(kit: Kit, request: Request, tries: int, rng: Rng, budget: Budget) -> tuple[Puzzle, Grade] | None:
    """A chart that reasoning solves and that fits the request, with its grade. It is not proved yet."""
    near: Puzzle | None = None
    best, stalled, aimed = FITS, 0, request
    for _ in range(tries):
        if near is None:
            aimed = _aimed(request, rng)
        chart = kit.proposer.propose(aimed, rng, budget, near)
        stalled += 1
        if chart and (grade := kit.grade(chart, budget)) in ((request.grade,) if request.grade else FAIR_GRADES):
            misfit = _misfit(kit, request, chart, budget)
            if misfit == FITS:
                return chart, grade
            if near is None or misfit < best:
                stalled = 0
            if near is None or misfit <= best:
                near, best = chart, misfit
        if stalled >= PATIENCE:
            near = None
    return None


def _aimed(request: Request, rng: Rng) -> Request:
    """With no grade asked for, some are still likelier than others to have the theme."""
    theme = request.theme
    if request.grade or request.start or not (theme.needs or theme.avoids or theme.has_score):
        return request
    if WHAT_IF in theme.needs:
        return replace(request, grade="hard")
    return replace(request, grade=rng.choice(FAIR_GRADES[:2] if WHAT_IF in theme.avoids else FAIR_GRADES))


def _misfit(kit: Kit, request: Request, chart: Puzzle, budget: Budget) -> Misfit:
    theme = request.theme
    if theme.max_clues is not None and (excess := kit.proposer.clue_count(chart) - theme.max_clues) > 0:
        return excess, 0, 0
    steps = steps_of(chart, budget) if theme.needs or theme.avoids else ()
    # A needed technique must be a step of its own. An avoided one may not even be inside a what-if.
    missing = len(set(theme.needs).difference(step.technique for step in steps))
    if wrong := missing + sum(_uses(step, theme.avoids) for step in steps):
        return 0, wrong, 0
    if not theme.has_score:
        return FITS
    score, (least, most) = score_of(chart, budget, steps), theme.score
    return 0, 0, max(0, (least or 0) - score, 0 if most is None else score - most)


def _uses(step: Step, techniques: tuple[str, ...]) -> int:
    return (step.technique in techniques) + sum(_uses(inner, techniques) for inner in step.chain)
