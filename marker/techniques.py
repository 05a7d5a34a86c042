"""How a person solves Unique Marker: one function for each technique, simplest first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import and_

from chartkit.bitsets import bits
from chartkit.candidates import EVERYTHING
from chartkit.deduction import Finding, Reasoner, Technique, Telling
from chartkit.grid import Cell, cell_name, cell_names, neighbours
from chartkit.words import listing, plural
from marker.chart import Chart, all_seams, pin_name
from marker.search import MarkerCandidates


class MarkerReasoner(Reasoner):
    """Above the relics' bits are reminders: one for each pane not yet placed, one for the opening step."""

    candidates: MarkerCandidates

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.candidates = relics = MarkerCandidates.of(chart)
        self.placements = relics.placements
        self.techniques = TECHNIQUES
        self.opening = 1 << len(self.placements.panes)
        self.unplaced = {pane: self.opening << place for place, pane in enumerate(relics.panes, start=1)}
        self.pinned = set(chart.pins)
        # A player looks at the pins first.
        self.panes = sorted(relics.panes, key=lambda pane: pane not in self.pinned)
        self.covering = {pane: relics.start & self.placements.covering[pane] for pane in self.panes}
        self.to_place = relics.start
        self.start = relics.start | self.opening | sum(self.unplaced.values())

    def touched(self, live: int, changed: int) -> Iterator[tuple[Cell, int]]:
        """The unplaced panes that have lost a relic, each with the relics that it has left."""
        for pane, cover in self.covering.items():
            if cover & changed and live & self.unplaced[pane] and live & cover:
                yield pane, live & cover

    def subject(self, pane: Cell) -> str:
        return f"the pin in {cell_name(pane)}" if pane in self.pinned else cell_name(pane)

    def name(self, relic: int) -> str:
        return "+".join(map(cell_name, self.cells(relic)))

    def names(self, relics: int) -> str:
        return listing([self.name(relic) for relic in bits(relics)])

    def taking(self, candidate: int) -> int:
        reminders = sum(self.unplaced[pane] for pane in self.cells(candidate))
        return self.placements.overlapping[candidate] ^ 1 << candidate | reminders

    def cells(self, candidate: int) -> tuple[Cell, ...]:
        return self.placements.panes[candidate]

    def claim(self, candidate: int) -> str:
        return f"{self.name(candidate)} is a relic"

    def denial(self, candidate: int) -> str:
        return f"{self.name(candidate)} is not a relic"

    def contradiction(self, live: int, changed: int) -> Finding | None:
        for pane, cover in self.covering.items():
            if not live & cover:
                return Finding(cover, EVERYTHING, plainly(f"No relic is left for {self.subject(pane)}.", [pane]))
        return None


def plainly(text: str, cells: Sequence[Cell]) -> Callable[[int, int], Telling]:
    return lambda fresh, needed: (text, cells)


def pins_part(board: MarkerReasoner, live: int, changed: int) -> Iterator[Finding]:
    """A seam is a border if joining its two panes would already count two pins."""
    if not live & board.opening:
        return
    pins = set(board.chart.all_pins)
    borders = [
        seam
        for seam in all_seams(board.chart.shape)
        if len(pins & {seam, seam[:1], seam[1:]}) > 1 and all(pane in board.unplaced for pane in seam)
    ]
    if borders:
        names = listing([pin_name(seam) for seam in borders])
        text = f"A relic across {names} would count two pins, so the panes part there."
        if len(borders) > 1:
            text = f"A relic across any of {names} would count two pins, so the panes part at each."
        # Such relics were never candidates. The step says why, once.
        yield Finding(0, board.opening, plainly(text, [pane for seam in borders for pane in seam]))


def last_relic(board: MarkerReasoner, live: int, changed: int) -> Iterator[Finding]:
    """A pane or pin with one relic left belongs to it."""
    for pane, options in board.touched(live, changed):
        if options.bit_count() == 1:
            relic = options.bit_length() - 1
            text = f"The only relic left for {board.subject(pane)} is {board.name(relic)}."
            yield Finding(board.covering[pane] ^ options, board.taking(relic), plainly(text, board.cells(relic)))


def shared_panes(board: MarkerReasoner, live: int, changed: int) -> Iterator[Finding]:
    """If every relic left for one pane holds another too, no relic can take the other away."""
    for pane, options in board.touched(live, changed):
        shared = board.candidates.shared_panes(options)
        holding_all, holding_any = EVERYTHING, 0
        for other in shared:
            holding_all &= board.covering[other]
            holding_any |= board.covering[other]
        if live & holding_any != options:
            others = cell_names(other for other in shared if other != pane)
            text = f"Every relic left for {board.subject(pane)} also holds {others}, so they share a relic."
            yield Finding(board.covering[pane] & ~holding_all, holding_any & ~holding_all, plainly(text, shared))


def stranded_pane(board: MarkerReasoner, live: int, changed: int) -> Iterator[Finding]:
    """A relic that overlaps every relic left for some other pane would strand that pane."""
    for pane, options in board.touched(live, changed):
        doomed = live ^ options
        for option in bits(options):
            doomed &= board.placements.overlapping[option]
        if doomed:
            spared = 0
            for relic in bits(doomed):
                spared |= board.covering[pane] & ~board.placements.overlapping[relic]
            yield Finding(spared, doomed, partial(_tell_stranded, board, pane, board.covering[pane] & ~spared))


def _tell_stranded(board: MarkerReasoner, pane: Cell, options: int, fresh: int, needed: int) -> Telling:
    """Many relics are named by the panes that they have in common, since nobody reads a list of ten."""
    harm = f"leave no relic for {board.subject(pane)}"
    if needed.bit_count() <= 2:
        return _tell_ruled_out(board, harm, [pane], fresh, needed)
    others = blocking = board.to_place & ~board.covering[pane]
    for option in bits(options):
        blocking &= board.placements.overlapping[option]
    groups = {
        part for relic in bits(needed) for size in (1, 2, 3, 4) for part in combinations(board.cells(relic), size)
    }
    holding = {group: reduce(and_, (board.covering[each] for each in group), others) for group in sorted(groups)}
    fatal = {group: relics for group, relics in holding.items() if not relics & ~blocking}
    named = []
    while needed:
        named.append(max(fatal, key=lambda group: ((fatal[group] & needed).bit_count(), -len(group))))
        needed &= ~fatal[named[-1]]
    taken = listing(["+".join(map(cell_name, group)) for group in named], "or")
    text = f"A relic that holds {taken} but not {cell_name(pane)} would {harm}, so all such relics are ruled out."
    return text, [pane, *(each for group in named for each in group)]


def odd_area(board: MarkerReasoner, live: int, changed: int) -> Iterator[Finding]:
    """A relic cannot cut off an area that does not divide into fours."""
    free = {pane for pane in board.panes if live & board.unplaced[pane]}
    if not free:
        return
    import networkx as nx  # Late: most charts never get this far, and it is slow to load.

    graph: nx.Graph[Cell] = nx.Graph([seam for seam in all_seams(board.chart.shape) if free.issuperset(seam)])
    found = []
    for relic in bits(live & board.to_place):
        panes = board.cells(relic)
        if panes[0] in free:
            seams = list(graph.edges(panes))
            graph.remove_nodes_from(panes)
            found += [(len(area), relic, sorted(area)) for area in nx.connected_components(graph) if len(area) % 4]
            graph.add_edges_from(seams)
    for size, relic, area in sorted(found):
        harm = f"cut off {plural(size, 'pane')} around {cell_name(area[0])}, which is no multiple of four"
        yield Finding(_walls(board, area) & ~live, 1 << relic, partial(_tell_ruled_out, board, harm, area))


def _walls(board: MarkerReasoner, area: Iterable[Cell]) -> int:
    return sum({board.unplaced.get(other, 0) for pane in area for other in neighbours(pane)})


def _tell_ruled_out(board: MarkerReasoner, harm: str, cells: Sequence[Cell], fresh: int, needed: int) -> Telling:
    if needed.bit_count() == 1:
        text = f"The relic {board.names(needed)} would {harm}, so it is ruled out."
    else:
        text = f"The relics {board.names(needed)} would each {harm}, so they are ruled out."
    return text, [*cells, *(pane for relic in bits(needed) for pane in board.cells(relic))]


TECHNIQUES = (
    Technique("pins-part", "easy", 0, pins_part),
    Technique("last-relic", "easy", 1, last_relic),
    Technique("shared-panes", "easy", 2, shared_panes),
    Technique("stranded-pane", "local", 5, stranded_pane),
    Technique("odd-area", "global", 6, odd_area),
)
