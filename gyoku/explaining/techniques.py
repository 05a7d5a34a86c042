"""How a person solves Gyokuseki: one function for each technique. Sets of cells are bits, in reading order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from math import comb

from chartkit.bitsets import bits
from chartkit.explaining.reasoner import MAX_CASES, Finding, Page, Reason, Technique
from chartkit.explaining.steps import Case
from chartkit.words import listing, plural
from gyoku.chart import EMPTY, GEM, STONE
from gyoku.explaining.line_groups import tight_groups
from gyoku.explaining.pencil_board import Number, PencilBoard

LARGEST_GROUP = 8
"""Lines. No larger group can be named in a step."""


def _in_line(board: PencilBoard, place: int, weight: int, draws: int, text: Callable[[], str]) -> Finding:
    empty, stone, gem = board.split(draws)
    at = board.first(empty | stone | gem or 1)
    return Finding(weight, draws, at, lambda: Reason(text(), board.at(board.lines[place].cells)))


def _stones(number: Number) -> str:
    return plural(number.stones, "stone") if number.stones else "no stone"


def _sees(number: Number) -> str:
    if not number.stones:
        return "sees no stone"
    return f"already sees its {'stone' if number.stones == 1 else _stones(number)}"


def _needs_all(number: Number) -> str:
    return f"needs {_stones(number)} and has room for just that"


def _crossing(board: PencilBoard, gem: int) -> int:
    row, col = board.first(gem)
    return (board.lines[row].cells | board.lines[board.size + col].cells) ^ gem


def one_gem(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A line that has its gem has no other."""
    empty, stone, gem = board.line(page, place)
    if (placed := gem & ~(empty | stone)) and gem != placed:
        draws = board.join(gem=gem ^ placed)
        yield _in_line(board, place, 1, draws, lambda: f"{board.line_name(place)} has its gem in {board.names(placed)}")


def _out_of_room(cells: int, empty: int, stone: int, gem: int, number: Number) -> tuple[int, int]:
    """The places for the gem that leave a number too little room for its stones, and those that show it too many."""
    sure, near, far = cells & ~empty, 0, 0
    while gem:
        spot = gem & -gem
        gem ^= spot
        before = spot - 1 if number.forwards else -2 * spot
        if (before & stone).bit_count() < number.stones:
            near |= spot
        elif (before & sure).bit_count() > number.stones:
            far |= spot
    return near, far


def _room_reasons(board: PencilBoard, page: Page, place: int, wanted: int) -> tuple[int, str]:
    line, struck, reasons = (board.lines[place].cells, *board.line(page, place)), 0, []
    for number in board.numbers[place]:
        near, far = (spots & wanted & ~struck for spots in _out_of_room(*line, number))
        if near or far:
            if near:
                verb = "needs exactly" if far else "needs room for"
            else:
                verb = "allows only" if number.stones else "allows"
            reasons.append(f"{number.name} {verb} {_stones(number)} before its gem")
            struck |= near | far
    return struck, ", and ".join(reasons)


def gem_room(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A number rules out the places where its gem would have too few stones before it, or too many."""
    empty, stone, gem = board.line(page, place)
    spots, struck = gem & wanted >> 2 * board.candidates.area, 0
    for number in board.numbers[place]:
        near, far = _out_of_room(board.lines[place].cells, empty, stone, spots, number)
        struck |= near | far
    if struck:
        yield _in_line(board, place, 1, board.join(gem=struck), lambda: _room_reasons(board, page, place, struck)[1])


def last_place(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A line with one place left for its gem has it there."""
    empty, stone, gem = board.line(page, place)
    if gem.bit_count() == 1 and gem & (empty | stone):
        empties, stones, gems = board.split(page.live)
        # A second gem in the crossing line is a contradiction, which that line is left to name.
        draws = page.live & board.join(gem, gem, _crossing(board, gem) & gems & (empties | stones))
        text = f"it is the last place for the gem of {board.line_name(place)}"
        yield _in_line(board, place, 1, draws, lambda: text)._replace(at=board.first(gem), is_whole=True)


def fill_sightline(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """With its gem placed, a number needs every cell that can take a stone, or has all its stones."""
    empty, stone, gem = board.line(page, place)
    if gem.bit_count() != 1 or gem & (empty | stone):
        return
    draws, reasons = 0, []
    for number in board.numbers[place]:
        before = number.before(board.lines[place].cells, gem)
        if (before & stone).bit_count() == number.stones:
            new, why = board.join(empty=before & stone & empty), _needs_all
        elif (before & ~empty).bit_count() == number.stones:
            new, why = board.join(stone=before & stone & empty), _sees
        else:
            continue
        if new & wanted:
            draws |= new
            reasons.append((number, why))

    def text() -> str:
        return f"up to the gem, {', and '.join(f'{number.name} {why(number)}' for number, why in reasons)}"

    if draws:
        yield _in_line(board, place, 1, draws, text)


def no_more_stones(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A 1 sees no stone, and any other number no more than it already has."""
    empty, stone, gem = board.line(page, place)

    def text(number: Number, spot: int) -> str:
        return f"{number.name} {_sees(number)}, and its gem is no nearer than {board.names(spot)}"

    for number in board.numbers[place]:
        spot = number.nearest(gem)
        before = number.before(board.lines[place].cells, spot)
        # If the number has all its stones before the gem's nearest place, no other cell up to there holds one.
        is_met = gem != spot and (before & ~empty).bit_count() == number.stones
        if is_met and (cells := stone & (before & empty | spot)):
            # It is worth most where it settles a cell.
            weight = 2 if cells & ~spot else 3
            yield _in_line(board, place, weight, board.join(stone=cells), partial(text, number, spot))


def just_enough_room(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A number that needs every cell that can take a stone, even with its gem at the farthest place."""
    empty, stone, gem = board.line(page, place)

    def text(number: Number, spot: int) -> str:
        room = f"has room for just that even with its gem in {board.names(spot)}"
        return f"{number.name} needs {_stones(number)}, and {room}"

    for number in board.numbers[place] if gem.bit_count() > 1 else ():
        spot = 1 << gem.bit_length() - 1 if number.forwards else gem & -gem
        room = number.before(stone, spot)
        if room.bit_count() == number.stones and not room & gem:
            yield _in_line(board, place, 2, board.join(empty=room & empty), partial(text, number, spot))


def circle_count(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """Opposite numbers, less one, count the line's circles, since both count the gem."""
    if len(board.numbers[place]) < 2:
        return
    empty, stone, gem = board.line(page, place)
    first, second = board.numbers[place][0].stones + 1, board.numbers[place][1].stones + 1
    total = first + second - 1
    if total == 1:
        draws, why = board.join(stone=stone), "that is its gem"
    elif (stone | gem).bit_count() == total:
        draws, why = board.join(empty=empty & (stone | gem)), "has room for just that"
    elif (board.lines[place].cells & ~empty).bit_count() == total:
        draws, why = board.join(0, stone & empty, gem & empty), "has them all"
    elif (stone & ~empty & ~gem).bit_count() == total - 1:
        draws, why = board.join(stone=stone & (empty | gem)), "lacks only its gem"
    else:
        return

    def text() -> str:
        return f"{board.line_name(place)} holds {first} + {second} – 1 = {plural(total, 'circle')}, and {why}"

    yield _in_line(board, place, 2, draws, text)


def all_fillings(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """What all the fillings of a line have in common can be drawn."""
    draws = board.implied(page, place, deep=False)
    spots = board.line(board.draw(page, draws), place)[2]

    def reason() -> Reason:
        count = sum(_count_fillings(board, page, place, 1 << at) for at in bits(spots))
        cases = list(_fillings(board, page, place, spots)) if count <= MAX_CASES else []
        numbers = listing([f"its {number.stones + 1}" for number in board.numbers[place]]) or "its marks"
        text = (
            f"{board.line_name(place)} has {plural(count, 'filling')} that {'fits' if count == 1 else 'fit'} {numbers}"
        )
        if count > 1:
            text += f", and {'both' if count == 2 else 'all'} agree on this"
        return Reason(text, board.at(board.lines[place].cells), cases=cases)

    yield _in_line(board, place, 3 + 2 * spots.bit_count(), draws, str)._replace(why=reason)


def _halves(board: PencilBoard, page: Page, place: int, spot: int) -> Iterator[tuple[int, Sequence[int]]]:
    """On each side of a gem: the cells that are open, and how many of them may be given a stone."""
    empty, stone, _ = board.line(page, place)
    cells, near, far = board.lines[place]
    for half, stones in ((cells & spot - 1, near), (cells & -2 * spot, far)):
        free = half & empty & stone
        yield free, range(free.bit_count() + 1) if stones is None else [stones - (half & ~empty).bit_count()]


def _count_fillings(board: PencilBoard, page: Page, place: int, spot: int) -> int:
    before, after = (
        sum(comb(free.bit_count(), n) for n in counts) for free, counts in _halves(board, page, place, spot)
    )
    return before * after


def _fillings(board: PencilBoard, page: Page, place: int, spots: int) -> Iterator[Case]:
    cells, empty = board.lines[place].cells, board.line(page, place)[0]
    for spot in bits(spots):
        halves = [
            [chosen for count in counts for chosen in combinations(bits(free), count)]
            for free, counts in _halves(board, page, place, 1 << spot)
        ]
        for before, after in product(*halves):
            stones = {*before, *after, *bits(cells & ~empty)}
            holds = "".join(GEM if at == spot else STONE if at in stones else EMPTY for at in bits(cells))
            yield Case(tuple(board.at(cells)), holds)


def gem_groups(board: PencilBoard, page: Page, _place: int, wanted: int) -> Iterator[Finding]:
    """Some rows have their gems in just as many columns, and so use those columns up. Or the reverse."""
    size, gem = board.size, board.split(page.live)[2]
    if gem.bit_count() == size:
        return
    crossings: list[list[int]] = [[] for _ in board.lines]
    for row, col in board.at(gem):
        crossings[row].append(size + col)
        crossings[size + col].append(row)
    for group, used in tight_groups(crossings):
        own, crossing = (sum(board.lines[line].cells for line in lines) for lines in (group, used))
        if (struck := gem & crossing & ~own) and 1 < len(group) <= LARGEST_GROUP:
            text = f"{_lines_name(size, group)} can have their gems only in {_lines_name(size, used)}, and use those up"
            reason = Reason(text, board.at(own), board.at(crossing))
            yield Finding(4 + 2 * len(group), board.join(gem=struck), board.at(struck)[0], reason)


def _lines_name(size: int, lines: Sequence[int]) -> str:
    return f"{'rows' if lines[0] < size else 'columns'} {listing([str(line % size + 1) for line in lines])}"


def why_broken(board: PencilBoard, page: Page, place: int) -> Reason:
    empty, stone, gem = board.line(page, place)
    name, placed = board.line_name(place).capitalize(), gem & ~(empty | stone)
    spots = placed or gem
    struck, why = _room_reasons(board, page, place, spots)
    if placed.bit_count() > 1:
        text = f"{name} has {placed.bit_count()} gems."
    elif not gem:
        text = f"{name} has no place left for its gem."
    elif struck == spots:
        start = f"cannot have its gem in {board.names(placed)}" if placed else "has no place left for its gem"
        text = f"{name} {start}, since {why}."
    else:
        text = f"{name} has no filling left that fits its numbers."
    return Reason(text, board.at(board.lines[place].cells))


TECHNIQUES = (
    Technique("one-gem", 1, one_gem, together="a line that has its gem has no other", needs_a_piece=True),
    Technique("last-place", 1, last_place, looks_further=True),
    Technique("gem-room", 1, gem_room),
    Technique("fill-sightline", 1, fill_sightline, needs_a_piece=True),
    Technique("circle-count", 2, circle_count),
    Technique("just-enough-room", 2, just_enough_room),
    Technique("no-more-stones", 2, no_more_stones),
    Technique("all-fillings", 5, all_fillings),
    Technique("gem-groups", 8, gem_groups, "board"),
)
