"""The requests for Unique Marker charts that arithmetic rules out, and the nearest ones that it does not."""

from chartkit.errors import RequestError
from chartkit.explaining.steps import WHAT_IF
from chartkit.generating.request import MAX_GENERATED, MIN_GENERATED, Request, ShortfallError
from chartkit.grid import Cell, all_cells, cell_name
from chartkit.words import listing
from marker.chart import Chart, relics_of
from marker.generating.pin_sites import PinSites
from marker.generating.tiling import relics_together, sealed_counts
from marker.generating.windows import count_divisions, why_undividable
from marker.search import MarkerCandidates

TOO_SMALL_FOR_WHOLE_RELIC = 36
"""Panes. Only about one hard 6×6 chart in 400 has it as a step of its own."""

TOO_SMALL_FOR_NO_WHAT_IF = 16
"""Panes. A minute's search finds no hard 4×4 chart without one."""


def own_sealed(request: Request[Chart]) -> list[Cell]:
    if request.sketch:
        return list(request.sketch.chart.sealed)
    grid = request.start or ()
    return [(row, col) for row, col in all_cells(request.shape) if grid[row][col] is None]


def fewest_pins(open_panes: int) -> int:
    """One for each relic, and a boundary pin to make the seam rule matter."""
    return open_panes // 4 + 1


def check_request(request: Request[Chart]) -> None:
    area, most = request.shape[0] * request.shape[1], request.theme.max_clues
    if request.start or request.sketch:
        sites = _check_own_window(request)
        panes, kept = len(sites.window.panes), len(sites.kept)
    else:
        panes, kept = area - _most_sealed(request), 0
    if most is not None and most < (least := max(kept, fewest_pins(panes))):
        reason = f"{panes // 4} relics need one each, and the seam rule a boundary pin"
        reason = "the start's own pins stay" if least == kept else reason
        raise RequestError(f"`max_clues`: {most} pins are too few, since {reason}; the least to try is {least}")
    if request.is_hard_without_what_ifs and area <= TOO_SMALL_FOR_NO_WHAT_IF and not (request.start or request.sketch):
        raise RequestError("`grade`: in so small a window, a hard chart with no what-if is too rare to find; try 5×5")
    if "whole-relic" in request.theme.needs:
        _check_whole_relic(request)


def _check_whole_relic(request: Request[Chart]) -> None:
    theme = request.theme
    reason = "whole-relic is a step of its own only just after a what-if, as other steps outline the relics they finish"
    if request.grade == "easy" or WHAT_IF in theme.avoids or 0 in (theme.max_what_ifs, theme.max_chain):
        raise RequestError(f"`needs`: {reason}; allow what-ifs, with the grade hard")
    if request.shape[0] * request.shape[1] <= TOO_SMALL_FOR_WHOLE_RELIC and not (request.start or request.sketch):
        raise RequestError(f"`needs`: {reason}. In so small a window that is too rare to find; try a hard 7×7")


def _most_sealed(request: Request[Chart]) -> int:
    (rows, cols), symmetry = request.shape, request.theme.symmetry
    counts, sealed = sealed_counts(request.shape, symmetry), request.options.get("sealed")
    if counts and (sealed is None or sealed in counts):
        return counts[-1] if sealed is None else int(sealed)
    together = relics_together(request.shape, symmetry)
    rule = (
        "must divide into fours" if together == 1 else f"must divide into sets of {together} relics under a {symmetry}"
    )
    if counts:
        raise RequestError(
            f"`sealed`: a {rows}×{cols} window can have {listing([*map(str, counts)], 'or')} "
            f"sealed panes, not {sealed}: the open ones {rule}, and at most a quarter are sealed"
        )
    sides = [side for side in range(MIN_GENERATED, MAX_GENERATED + 1) if sealed_counts((side, side), symmetry)]
    nearest = min(sides, key=lambda side: (abs(side - rows), -side))
    raise RequestError(
        f"`size`: the open panes {rule}, and a {rows}×{cols} window cannot with at most a quarter sealed; "
        f"{nearest}×{nearest} works"
    )


def _check_own_window(request: Request[Chart]) -> PinSites:
    if "sealed" in request.options:
        raise RequestError("`sealed`: a window of your own already says which panes are sealed")
    sealed, symmetry = own_sealed(request), request.theme.symmetry
    window = MarkerCandidates(request.shape, sealed)
    if reason := why_undividable(bare := Chart(*request.shape, sealed)):
        raise ShortfallError(
            f"`start`: no pins help: {reason}; gempin inspect FILE offers the nearest windows that can"
        )
    if count_divisions(bare) == 1:
        raise ShortfallError("`start`: the seam rule cannot matter: this window divides into fours in only one way")
    sites = PinSites(window, symmetry, request.sketch)
    if symmetry:
        _check_symmetric(request, sites, sealed)
    return sites


def _check_symmetric(request: Request[Chart], sites: PinSites, sealed: list[Cell]) -> None:
    symmetry, window = sites.symmetry, sites.window
    for pane in sealed:
        if others := [image for (image,) in sites.images((pane,)) if image not in sealed]:
            raise RequestError(
                f"`symmetry`: under a {symmetry}, {cell_name(others[0])} must be sealed as {cell_name(pane)} is"
            )
    relics, together = len(window.panes) // 4, relics_together(request.shape, symmetry)
    if relics % together:
        raise RequestError(
            f"`symmetry`: under a {symmetry}, relics come in sets of {together}, and this window has {relics}; "
            f"seal {4 * (relics % together)} more panes"
        )
    if request.start:
        answer = window.set_of(relics_of(request.start))
        images = window.set_of({frozenset(i) for r in relics_of(request.start) for i in sites.images(tuple(sorted(r)))})
        if images != answer or answer & ~sites.relics:
            raise RequestError(
                f"`symmetry`: no pins with {symmetry} symmetry have this partition as their one solution"
            )
    elif not window.settle(sites.relics):
        raise RequestError(
            f"`symmetry`: no division of this start into relics has {symmetry} symmetry; try another, or none"
        )
