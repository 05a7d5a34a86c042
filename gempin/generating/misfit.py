"""How near a chart comes to what was asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from catalog.study import Study
from chartkit.budget import Budget
from chartkit.explaining.deduction import Solve
from chartkit.explaining.steps import WHAT_IF, Step
from chartkit.games import kit_of
from chartkit.generating.request import Request, ShortfallError, Theme
from chartkit.puzzle import Puzzle
from chartkit.words import plural


def misfit(request: Request, study: Study) -> list[int] | None:
    """These are its distances from the theme's parts, up to the first that does not fit. The lesser list is nearer.

    It is None if reasoning does not solve the chart, or if the chart has another grade than the one asked for.
    """
    if study.grade not in request.grades:
        return None
    found = []
    for distance in _distances(request, study):
        found.append(distance)
        if distance:
            break
    return found


def _distances(request: Request, study: Study) -> Iterator[int]:
    """The cheapest come first."""
    theme, (least, most) = request.theme, request.theme.scores
    if theme.max_clues is not None:
        yield max(0, kit_of(study.chart).proposer.clue_count(study.chart) - theme.max_clues)
    if theme.break_in or theme.needs or theme.avoids:
        yield _technique_distance(theme, study.solve)
    if theme.has_score:
        yield max(0, (least or 0) - study.score, 0 if most is None else study.score - most)
    has_limits = (theme.max_what_ifs, theme.max_chain) != (None, None)
    yield int(has_limits and is_slog(request, study) and not study.keeps_to(theme.own_limits))


def is_slog(request: Request, study: Study) -> bool:
    """The limits on what-ifs that were asked for take the place of those of a fair chart."""
    return not study.keeps_to(request.theme.limits(study.grade, request.shape))


def _technique_distance(theme: Theme, solve: Solve) -> int:
    """A needed technique must be a step of its own. An avoided one may not even be inside a what-if."""
    distance = sum(_pieces_before(solve, name) for name in theme.break_in)
    distance += sum(all(each.technique != name for each in solve) for name in theme.needs)
    for name in theme.avoids:
        distance += sum(
            _uses(each.told(), name) if each.technique == WHAT_IF else each.technique == name for each in solve
        )
    return distance


def _pieces_before(solve: Solve, technique: str) -> int:
    """This counts the gems or relics that are settled before its first step, which is all of them if it has none."""
    page = solve.reasoner.blank
    for each in solve:
        if each.technique == technique:
            break
        page = solve.reasoner.draw(page, each.draws)
    return solve.reasoner.pieces_settled(page)


def _uses(step: Step, technique: str) -> int:
    return (step.technique == technique) + sum(_uses(inner, technique) for inner in step.chain)


def fitting_finishes(request: Request, ways: Sequence[Puzzle], budget: Budget) -> Iterator[Study]:
    """Slogs come last, and before them any with clues to spare. Then it raises ShortfallError, as often as asked."""
    studies = (Study(chart, budget) for chart in ways)
    fits = [
        each.packed() for each in studies if (far := misfit(request, each)) and not any(far) and _is_good(request, each)
    ]
    clues = {each: set(kit_of(each.chart).edits.clues(each.chart).items()) for each in fits}
    fits.sort(key=lambda each: (is_slog(request, each), any(other < clues[each] for other in clues.values())))
    why = "each that fits is made already, or is like an excluded one"
    why = why if fits else f"none fits: none gives a unique {replace(request, sketch=None).in_words}"

    def take() -> Study:
        if not fits:
            tried = f"this start has only {plural(len(ways), 'way')} to be finished"
            raise ShortfallError(f"{tried}, and {why}; put a ? in more places")
        return fits.pop(0)

    return iter(take, None)


def _is_good(request: Request, study: Study) -> bool:
    """A finish must have the parts of the answer that the sketch fixes, and the seam rule must matter in it."""
    assert request.sketch
    live = study.reasoner.page_with(request.sketch.fixed).live
    return any(study.reasoner.candidates.search(live, study.budget)) and not study.seam_fault
