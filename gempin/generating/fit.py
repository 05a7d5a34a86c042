"""How near a chart comes to what was asked."""

from typing import NamedTuple

from chartkit.budget import Budget
from chartkit.explaining.fairness import Limits, is_within
from chartkit.explaining.steps import Step
from chartkit.generating.request import Request, Theme
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from gempin.analysis.scores import Solve


class Misfit(NamedTuple):
    """How far a chart is from each part of a theme. The lesser of two is the nearer chart.

    The parts are measured in this order, the cheapest first. Those after a part that does not fit may be left at 0.
    """

    clues: int = 0
    techniques: int = 0
    score: int = 0
    own_limits: int = 0
    """1 if it passes a limit on what-ifs that was asked for."""
    fairness: int = 0
    """1 if it passes a default limit on what-ifs."""

    @property
    def fits(self) -> bool:
        return not any(self)

    @property
    def fits_as_a_slog(self) -> bool:
        return self == Misfit(fairness=1)


class Fit(NamedTuple):
    """A chart that reasoning solves. It is not proved yet."""

    chart: Puzzle
    grade: Grade
    misfit: Misfit
    distances: tuple[int, ...] = ()
    """One for each technique that is named, and for the score, if the chart was solved to measure them."""


def fit_of(kit: Kit, request: Request, chart: Puzzle, budget: Budget) -> Fit | None:
    """None if reasoning does not solve the chart, or if it has another grade than the one asked for."""
    theme, grade = request.theme, kit.grade(chart, budget)
    if grade not in request.grades:
        return None
    if theme.max_clues is not None and (excess := kit.proposer.clue_count(chart) - theme.max_clues) > 0:
        return Fit(chart, grade, Misfit(clues=excess))

    solve = Solve(chart, budget) if theme.is_about_the_solve else None
    distances = _technique_distances(theme, solve) if solve else []
    if any(distances):
        return Fit(chart, grade, Misfit(techniques=sum(distances)), tuple(distances))

    if solve and theme.has_score:
        distances.append(_score_distance(theme, solve.score()))

    def keeps_to(limits: Limits) -> bool:
        return is_within(solve.reasoner if solve else kit.reasoner(chart), limits, budget)

    if any(distances):
        misfit = Misfit(score=distances[-1])
    elif keeps_to(theme.limits(grade, chart.shape)):
        misfit = Misfit()
    else:
        misfit = Misfit(fairness=1) if keeps_to(theme.own_limits) else Misfit(own_limits=1)
    return Fit(chart, grade, misfit, tuple(distances))


def _technique_distances(theme: Theme, solve: Solve) -> list[int]:
    """A needed technique must be a step of its own. An avoided one may not even be inside a what-if."""
    distances = [_pieces_before(solve, name) for name in theme.break_in]
    distances += [int(all(each.technique != name for each in solve)) for name in theme.needs]
    for name in theme.avoids:
        inside = sum(_uses(inner, name) for step in solve.what_ifs() for inner in step.chain)
        distances.append(inside + sum(each.technique == name for each in solve))
    return distances


def _pieces_before(solve: Solve, technique: str) -> int:
    """How many gems or relics are settled before its first step: all of them, if it has none."""
    page = solve.reasoner.blank
    for each in solve:
        if each.technique == technique:
            break
        page = solve.reasoner.draw(page, each.draws)
    return solve.reasoner.pieces_settled(page)


def _uses(step: Step, technique: str) -> int:
    return (step.technique == technique) + sum(_uses(inner, technique) for inner in step.chain)


def _score_distance(theme: Theme, score: int) -> int:
    least, most = theme.scores
    if least is not None and score < least:
        return least - score
    return score - most if most is not None and score > most else 0
