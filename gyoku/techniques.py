"""How a person solves Gyokuseki: one function for each technique, simplest first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from chartkit.bitsets import bits
from chartkit.candidates import EVERYTHING
from chartkit.deduction import Finding, Reasoner, Technique, Telling
from chartkit.grid import Cell, cell_name, cell_names
from chartkit.words import listing
from gyoku.chart import Chart, Side, place_name
from gyoku.search import PLANES, GyokuCandidates, narrow_line

COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True)
class Number:
    name: str
    """Such as `the 3 left of row 2`."""
    stones: int
    forwards: bool

    def before(self, cells: int, place: int) -> int:
        """The cells of the line between this number's edge and the place."""
        return cells & place - 1 if self.forwards else cells & -2 * place

    @property
    def need(self) -> str:
        count = COUNTS[self.stones] if self.stones < len(COUNTS) else self.stones
        return f"{count} {'stone' if self.stones == 1 else 'stones'}"


@dataclass(frozen=True)
class NamedLine:
    name: str
    cells: int
    near: int | None
    far: int | None
    numbers: tuple[Number, ...]


class GyokuReasoner(Reasoner):
    candidates: GyokuCandidates

    def __init__(self, chart: Chart) -> None:
        self.candidates = marks = GyokuCandidates.of(chart)
        self.split, self.join = marks.split, marks.join
        self.size = chart.size
        self.techniques = TECHNIQUES
        self.start = marks.start
        self.to_place = self.join(stone=marks.plane, gem=marks.plane)
        self.lines = []
        for order, line in enumerate(marks.lines):
            is_column, index = divmod(order, chart.size)
            sides: tuple[Side, Side] = ("top", "bottom") if is_column else ("left", "right")
            numbers = tuple(
                Number(f"the {number} {place_name(side, index)}", number - 1, side == sides[0])
                for side in sides
                if (number := chart.side(side)[index])
            )
            self.lines.append(NamedLine(f"{'column' if is_column else 'row'} {index + 1}", *line, numbers))

    def touched(self, live: int, changed: int) -> Iterator[tuple[NamedLine, int, int, int]]:
        """The lines with a change in them, each with its cells that may be empty, a stone and a gem."""
        empty, stone, gem = self.split(live)
        first, second, third = self.split(changed)
        changed = first | second | third
        for line in self.lines:
            if line.cells & changed:
                yield line, empty & line.cells, stone & line.cells, gem & line.cells

    def at(self, cells: int) -> list[Cell]:
        return [divmod(at, self.size) for at in bits(cells)]

    def names(self, cells: int, last: str = "and") -> str:
        return cell_names(self.at(cells), last)

    def candidate(self, cell: Cell, mark: str) -> int:
        return PLANES.index(mark) * self.size**2 + cell[0] * self.size + cell[1]

    def mark(self, candidate: int) -> str:
        return PLANES[candidate // self.size**2]

    def gem_at(self, place: int) -> int:
        """The candidate for a gem in this cell."""
        return self.join(gem=place).bit_length() - 1

    def taking(self, candidate: int) -> int:
        plane, at = divmod(candidate, self.size**2)
        row, col = divmod(at, self.size)
        crossing = self.lines[row].cells | self.lines[self.size + col].cells
        return self.join(1 << at, 1 << at, crossing if plane == 2 else 1 << at) ^ 1 << candidate

    def cells(self, candidate: int) -> tuple[Cell, ...]:
        return (divmod(candidate % self.size**2, self.size),)

    def claim(self, candidate: int) -> str:
        verb = ("is empty", "holds a stone", "holds a gem")[candidate // self.size**2]
        return f"{cell_name(self.cells(candidate)[0])} {verb}"

    def denial(self, candidate: int) -> str:
        verb = ("is not empty", "holds no stone", "holds no gem")[candidate // self.size**2]
        return f"{cell_name(self.cells(candidate)[0])} {verb}"

    def contradiction(self, live: int, changed: int) -> Finding | None:
        for line, empty, stone, gem in self.touched(live, changed):
            if not gem:
                text = f"{line.name.capitalize()} has no place left for its gem."
                return Finding(self.join(gem=line.cells), EVERYTHING, self.plainly(text, line.cells))
            if bare := line.cells ^ (empty | stone | gem):
                cell = bare & -bare
                text = f"Nothing fits {self.names(cell)}: it can neither be empty nor hold a stone or a gem."
                return Finding(self.join(cell, cell, cell), EVERYTHING, self.plainly(text, cell))
        return None

    def plainly(self, text: str, cells: int) -> Callable[[int, int], Telling]:
        return lambda fresh, needed: (text, self.at(cells))

    def outcome(self, fresh: int, gem: int) -> str:
        """What striking these marks says about their cells, where `gem` may still hold the gem."""
        no_empty, no_stone, _ = self.split(fresh)
        clauses = [
            f"{self.names(cells)} {one if cells.bit_count() == 1 else many}"
            for cells, one, many in (
                (no_empty & ~gem, "holds a stone", "hold stones"),
                (no_stone & ~gem, "is empty", "are empty"),
                (no_empty & gem, "is not empty", "are not empty"),
                (no_stone & gem, "holds no stone", "hold no stones"),
            )
            if cells
        ]
        return ", and ".join(clauses)


def gem_room(board: GyokuReasoner, live: int, changed: int) -> Iterator[Finding]:
    """A number rules out the places where its gem would have too few stones before it, or too many."""
    for line, empty, stone, gem in board.touched(live, changed):
        premise, faults = 0, []
        for number in line.numbers:
            near = far = 0
            for place in (1 << at for at in bits(gem)):
                before = number.before(line.cells, place)
                if (before & stone).bit_count() < number.stones:
                    near |= place
                    premise |= board.join(stone=before & ~stone)
                elif (before & ~empty).bit_count() > number.stones:
                    far |= place
                    premise |= board.join(empty=before & ~empty)
            faults.append((number, near, far))
        if strikes := sum({1 << at for _, near, far in faults for at in bits(near | far)}):
            yield Finding(premise, board.join(gem=strikes), partial(_tell_gem_room, board, line, faults))


def _tell_gem_room(
    board: GyokuReasoner, line: NamedLine, faults: list[tuple[Number, int, int]], fresh: int, _: int
) -> Telling:
    struck = unexplained = board.split(fresh)[2]
    reasons = []
    for number, near, far in faults:
        if near & unexplained and far & unexplained:
            reasons.append(f"{number.name} needs exactly {number.need} before its gem")
        elif near & unexplained:
            reasons.append(f"{number.name} needs {number.need} before its gem")
        elif far & unexplained:
            reasons.append(f"{number.name} allows {'only ' * bool(number.stones)}{number.need} before its gem")
        unexplained &= ~(near | far)
    reason = " and ".join(reasons)
    return f"T{reason[1:]}, so the gem is not in {board.names(struck, 'or')}.", board.at(line.cells)


def last_place(board: GyokuReasoner, live: int, changed: int) -> Iterator[Finding]:
    """A line with one place left for its gem, or a cell with nothing else left, has the gem."""
    for line, empty, stone, gem in board.touched(live, changed):
        if gem.bit_count() == 1:
            place, premise = gem, board.join(gem=line.cells ^ gem)
            text = f"The last place for the gem of {line.name} is {board.names(place)}."
        elif forced := gem & ~(empty | stone):
            place = forced & -forced
            premise = board.join(place, place)
            text = f"Since {board.names(place)} is not empty and holds no stone, it holds a gem."
        else:
            continue
        yield Finding(premise, board.taking(board.gem_at(place)), board.plainly(text, line.cells))


def fill_sightline(board: GyokuReasoner, live: int, changed: int) -> Iterator[Finding]:
    """With its gem placed, a number needs every cell that can take a stone, or has all its stones."""
    for line, empty, stone, gem in board.touched(live, changed):
        if gem.bit_count() != 1:
            continue
        # Inside a what-if, no step of its own may have placed this gem.
        its_gem = (
            f"its gem, whose last place is {board.names(gem)},"
            if gem & (empty | stone)
            else f"the gem in {board.names(gem)}"
        )
        for number in line.numbers:
            before = number.before(line.cells, gem)
            placed = board.join(gem=line.cells ^ gem)
            if (before & stone).bit_count() == number.stones:
                premise, strikes = board.join(stone=before & ~stone), board.join(empty=before & stone)
                reason = f"needs {number.need} before {its_gem} and has room for no more"
            elif (before & ~empty).bit_count() == number.stones:
                premise, strikes = board.join(empty=before & ~empty), board.join(stone=before & empty)
                has = "already has its" if number.stones else "allows"
                reason = f"{has} {number.need} before {its_gem.rstrip(',')}"
            else:
                continue
            tell = partial(_tell_outcome, board, f"T{number.name[1:]} {reason}, so", before | gem, 0)
            yield Finding(placed | premise, strikes, tell)


def all_fillings(board: GyokuReasoner, live: int, changed: int) -> Iterator[Finding]:
    """Wherever a line's gem goes, some cells come out the same."""
    for line, empty, stone, gem in board.touched(live, changed):
        keep_empty, keep_stone, keep_gem = narrow_line(line.cells, line.near, line.far, empty, stone, gem)
        strikes = board.join(empty ^ keep_empty, stone ^ keep_stone)
        if strikes and keep_gem == gem and gem.bit_count() > 1:
            numbers = listing([f"the {number.stones + 1}" for number in line.numbers])
            lead = (
                f"The gem of {line.name} is in {board.names(gem, 'or')}, "
                f"and in every filling {f'that fits {numbers}' if numbers else 'of the line'},"
            )
            premise = board.join(line.cells, line.cells, line.cells) & ~live
            yield Finding(premise, strikes, partial(_tell_outcome, board, lead, line.cells, gem))


def _tell_outcome(board: GyokuReasoner, lead: str, cells: int, gem: int, fresh: int, _: int) -> Telling:
    return f"{lead} {board.outcome(fresh, gem)}.", board.at(cells)


def gem_groups(board: GyokuReasoner, live: int, changed: int) -> Iterator[Finding]:
    """Some rows have their gems in just as many columns, and so use those columns up. Or the reverse."""
    size, gem = board.size, board.split(live)[2]
    if gem.bit_count() == size:
        return
    import networkx as nx  # Late: most charts never get this far, and it is slow to load.

    # Nodes are the lines, by their place in `board.lines`. A cell that may hold a gem joins its two lines.
    graph: nx.Graph[int] = nx.Graph([(row, size + col) for row, col in board.at(gem)])
    partner = nx.bipartite.hopcroft_karp_matching(graph, top_nodes=range(size))
    if len(partner) < 2 * size:
        return
    # A line needs the lines that are matched with its crossings. All that it needs, in turn, is a group.
    needs: nx.DiGraph[int] = nx.DiGraph([(line, partner[other]) for line in graph for other in graph[line]])
    groups = {tuple(sorted({line, *nx.descendants(needs, line)})) for line in needs}
    for group in sorted(groups, key=lambda lines: (len(lines), lines)):
        used = sorted(partner[line] for line in group)
        own, crossing = (sum(board.lines[line].cells for line in lines) for lines in (group, used))
        lead = f"The gems of {_lines_name(size, group)} all lie in {_lines_name(size, used)} and use them up"

        def tell(fresh: int, _: int, lead: str = lead, shared: int = own & crossing) -> Telling:
            struck = board.split(fresh)[2]
            return f"{lead}, so there is no gem in {board.names(struck, 'or')}.", board.at(shared & gem | struck)

        yield Finding(board.join(gem=own & ~crossing), board.join(gem=crossing & ~own), tell)


def _lines_name(size: int, lines: Sequence[int]) -> str:
    return f"{'rows' if lines[0] < size else 'columns'} {listing([str(line % size + 1) for line in lines])}"


TECHNIQUES = (
    Technique("gem-room", "easy", 1, gem_room),
    Technique("last-place", "easy", 1, last_place),
    Technique("fill-sightline", "easy", 1, fill_sightline),
    Technique("all-fillings", "local", 5, all_fillings),
    Technique("gem-groups", "global", 10, gem_groups),
)
