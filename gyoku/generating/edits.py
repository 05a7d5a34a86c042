"""Small changes to a Gyokuseki chart, for mending one. A clue is a number, at its place in `Chart.numbers`."""

from collections.abc import Iterator, Mapping, Sequence

from chartkit.budget import Budget
from chartkit.generating.rng import Rng
from chartkit.grid import Site
from chartkit.kit import Blame, Removal
from chartkit.puzzle import Solution
from chartkit.words import listing
from gyoku.chart import SIDES, Chart, Side, number_places, place_name
from gyoku.generating.boards import BoardProposal
from gyoku.rules import line_from

GivenNumbers = Mapping[int, int]


def clues(chart: Chart) -> GivenNumbers:
    return {place: number for place, number in enumerate(chart.numbers) if number}


def pattern(chart: Chart) -> dict[Site, str]:
    """What a symmetry is about: where the numbers are, whatever they say."""
    return {(place,): "number" for place, number in zip(number_places(chart.size), chart.numbers) if number}


def with_clues(chart: Chart, new: GivenNumbers) -> Chart:
    return Chart.from_numbers([new.get(place) for place in range(4 * chart.size)], **chart.credits)


def removals(chart: Chart) -> Iterator[Removal]:
    given, cells = clues(chart), number_places(chart.size)
    for place in given:
        rest = {other: number for other, number in given.items() if other != place}
        yield Removal(_name(chart, place), (cells[place],), rest)


def single_edits(chart: Chart) -> Iterator[GivenNumbers]:
    """Every number that can be added, then every change to one, then every removal."""
    given = clues(chart)
    for place in sorted(range(4 * chart.size), key=given.__contains__):
        yield from ({**given, place: n} for n in range(1, chart.size + 1) if n != given.get(place))
    yield from (removal.rest for removal in removals(chart))


def repair(chart: Chart, solution: Solution, rng: Rng, budget: Budget) -> GivenNumbers | None:
    """A full set of numbers that is unique, for a board near this solution."""
    proposal = BoardProposal(chart.size, rng, budget)
    proposal.stone_shares = 0, 1
    proposal.take(solution)
    return clues(Chart.from_numbers(proposal.numbers())) if proposal.mend("medium") else None


def describe(old: Chart, new: Chart) -> list[str]:
    edits = []
    for place, (before, after) in enumerate(zip(old.numbers, new.numbers)):
        if before is None and after is not None:
            edits.append(f"add {'an' if after in (8, 11, 18) else 'a'} {after} {_where(old, place)}")
        elif before != after:
            edits.append(f"change {_name(old, place)} to {after}" if after else f"erase {_name(old, place)}")
    return edits


def blame(chart: Chart, places: Sequence[tuple[Side, int]]) -> Blame:
    """For numbers that conflict."""
    orders = [SIDES.index(side) * chart.size + index for side, index in places]
    names = [_name(chart, order) for order in orders]
    cells = {cell for side, index in places for cell in line_from(chart.size, side, index)}
    text = f"{listing(names)} cannot {'both' if len(names) == 2 else 'all'} hold"
    sites = tuple((number_places(chart.size)[order],) for order in orders)
    return Blame(text, tuple(names), tuple(sorted(cells)), sites)


def _where(chart: Chart, place: int) -> str:
    return place_name(SIDES[place // chart.size], place % chart.size)


def _name(chart: Chart, place: int) -> str:
    return f"the {chart.numbers[place]} {_where(chart, place)}"
