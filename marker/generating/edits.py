"""Small changes to a Unique Marker chart, for mending one. A clue is a pin, or a sealed pane."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from chartkit.budget import Budget
from chartkit.generating.rng import Rng
from chartkit.grid import Cell, cell_name, cell_names
from chartkit.kit import Blame, Removal
from chartkit.puzzle import Solution
from chartkit.words import listing
from marker.chart import Chart, Pin, all_seams, pin_name, pin_place, relics_of
from marker.generating.pin_sites import PinSites
from marker.generating.pins import PinProposal
from marker.rules import counted_pins
from marker.search import MarkerCandidates

GivenSites = Mapping[Pin, Literal["pin", "sealed"]]

MOVE_REACH = 1.5
"""How far one edit may move a pin, in panes across plus panes down."""


def clues(chart: Chart) -> GivenSites:
    return _clues(chart.sealed, chart.all_pins)


pattern = clues


def _clues(sealed: Sequence[Cell], pins: Sequence[Pin]) -> GivenSites:
    return {**dict.fromkeys(pins, "pin"), **{(pane,): "sealed" for pane in sealed}}


def with_clues(chart: Chart, new: GivenSites) -> Chart:
    sealed = [site[0] for site, kind in new.items() if kind == "sealed"]
    pins = [site for site, kind in new.items() if kind == "pin"]
    return Chart.from_pins(chart.shape, sealed, pins, **chart.credits)


def removals(chart: Chart) -> Iterator[Removal]:
    for pin in chart.all_pins:
        yield Removal(f"the pin {pin_place(pin)}", pin, _without(clues(chart), pin))


def single_edits(chart: Chart) -> Iterator[GivenSites]:
    """Every pin that can be added, removed or moved a little. Or, if the count is off, every pane resealed."""
    given, panes = clues(chart), set(chart.open_panes)
    if len(panes) % 4:
        yield from ({**given, (pane,): "sealed"} for pane in chart.open_panes if len(panes) > 1)
        for pane in chart.sealed:
            yield from (_without(given, (pane,)), {**given, (pane,): "pin"})
        return
    sites: list[Pin] = [*all_seams(chart.shape), *((pane,) for pane in chart.open_panes)]
    free = [site for site in sites if site not in given and panes.issuperset(site)]
    yield from ({**given, site: "pin"} for site in free)
    yield from (removal.rest for removal in removals(chart))
    for pin in chart.all_pins:
        yield from ({**_without(given, pin), site: "pin"} for site in free if _distance(pin, site) <= MOVE_REACH)


def repair(chart: Chart, solution: Solution, rng: Rng, budget: Budget) -> GivenSites | None:
    """Pins, starting from the chart's own, that leave only this solution."""
    window = MarkerCandidates(chart.shape, chart.sealed)
    proposal = PinProposal(PinSites(window), window.set_of(relics_of(solution)), rng, budget, chart.all_pins)
    return _clues(chart.sealed, proposal.pins) if proposal.mend("medium") else None


def describe(old: Chart, new: Chart) -> list[str]:
    gone = [pin for pin in old.all_pins if pin not in new.all_pins]
    come = [pin for pin in new.all_pins if pin not in old.all_pins]
    edits = [f"seal {cell_name(pane)}" for pane in new.sealed if pane not in old.sealed]
    edits += [f"open {cell_name(pane)}" for pane in old.sealed if pane not in new.sealed]
    for pin in gone:
        if near := [site for site in come if _distance(pin, site) <= MOVE_REACH]:
            come.remove(near[0])
            edits.append(f"move the pin {pin_place(pin)} to {pin_name(near[0])}")
        else:
            edits.append(f"remove the pin {pin_place(pin)}")
    return edits + [f"add a pin {pin_place(pin)}" for pin in come]


def blame(chart: Chart, panes: Sequence[Cell]) -> Blame:
    """For panes that cannot all be covered."""
    text = f"no valid relic covers {cell_names(panes)}"
    if len(panes) > 1:
        text = f"valid relics cannot cover {cell_names(panes)} without overlapping"
    spoiling = _spoiling_pins(chart, panes)
    near = [pin for pin in chart.all_pins if pin in spoiling or any(_distance(pin, (pane,)) <= 2 for pane in panes)]
    text += f"; the pins nearby are at {listing([*map(pin_name, near)])}" if near else "; there is no pin nearby"
    return Blame(text, tuple(map(cell_name, panes)), tuple(panes), tuple(near))


def _spoiling_pins(chart: Chart, panes: Sequence[Cell]) -> set[Pin]:
    """Those without which some shape over one of the panes would be a valid relic. No other pin's removal can help."""
    shapes = [shape for shape in MarkerCandidates.of(chart).placements.panes if not set(panes).isdisjoint(shape)]
    counted = (counted_pins(chart, set(shape)) for shape in shapes if set(chart.sealed).isdisjoint(shape))
    return {pin for pins in counted if len(pins) == 2 for pin in pins}


def _without(given: GivenSites, site: Pin) -> GivenSites:
    return {other: kind for other, kind in given.items() if other != site}


def _distance(first: Pin, second: Pin) -> float:
    return sum(abs(first[0][axis] + first[-1][axis] - second[0][axis] - second[-1][axis]) for axis in (0, 1)) / 2
