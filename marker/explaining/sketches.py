"""An unfinished Unique Marker chart, and what it forces. A relic with no pin is possible if it may still get one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_

from chartkit.bitsets import bits, union
from chartkit.budget import Budget
from chartkit.explaining.reasoner import Page
from chartkit.grid import Cell, Site
from chartkit.sketch import Sketch
from marker.chart import Chart
from marker.explaining.reasoner import MarkerReasoner


def reasoner(sketch: Sketch[Chart]) -> MarkerReasoner:
    return MarkerReasoner(sketch.chart, sketch.unfinished)


def hidden_rival(board: MarkerReasoner, sketch: Sketch, answer: int, budget: Budget) -> tuple[int, list[Cell]] | None:
    """No pin can choose between two relics that have the same ?, the same seams beside them, and as many pins."""
    relics, panes = board.candidates, board.panes
    free_seams = panes.inner(panes.unfinished) | panes.border(panes.unfinished)

    def seen_of(relic: int) -> tuple[int, int, int]:
        own = board.pane_sets[relic]
        return own & panes.unfinished, panes.inner(own) & free_seams, panes.count_pins(own)

    live = relics.start
    for relic in bits(answer):
        if unfinished := panes.cells(board.pane_sets[relic] & panes.unfinished):
            over = [relics.placements.covering[pane] for pane in unfinished]
            seen, suspects = seen_of(relic), live & reduce(and_, over)
            live &= ~union(over) | sum(1 << other for other in bits(suspects) if seen_of(other) == seen)
    for other in relics.search(live, budget, answer):
        if other != answer:
            replaced = [board.pane_sets[relic] for relic in bits(answer & ~other)]
            return union(map(panes.outline, replaced)), panes.cells(sum(replaced))
    return None


def loosened(chart: Chart) -> Sketch:
    return Sketch(chart, frozenset(chart.open_panes))


def reopened(sketch: Sketch[Chart], site: Site) -> Sketch:
    chart = sketch.chart
    without = Chart.from_pins(chart.shape, chart.sealed, [pin for pin in chart.all_pins if pin != site])
    return Sketch(without, sketch.unfinished | (set(site) - {*without.pins, *without.sealed}))


def fullest(sketch: Sketch[Chart]) -> Chart:
    return replace(sketch.chart, pins=sorted({*sketch.chart.pins, *sketch.unfinished}))


def clauses(board: MarkerReasoner, page: Page) -> Iterator[Sequence[int]]:
    """Each pane is in some relic, and a relic draws its outline. No seam is both a wall and a link."""
    panes = board.panes
    for seam in bits(panes.seams):
        yield -1 - seam, -1 - seam - 2 * panes.area
    yield from ([bit + 1] for bit in bits(page.drawn))
    chosen = {relic: variable for variable, relic in enumerate(bits(page.live), start=4 * panes.area + 1)}
    for relic, variable in chosen.items():
        yield from ((-variable, bit + 1) for bit in bits(board.shared(page, 1 << relic)))
    for place in range(len(board.places)):
        yield [chosen[relic] for relic in bits(board.shapes(page, place))]
