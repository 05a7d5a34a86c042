"""How a person solves Unique Marker: one function for each technique. A group is panes that are linked."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import and_

from chartkit.bitsets import bits, union
from chartkit.explaining.reasoner import Finding, Page, Reason, Technique
from chartkit.explaining.steps import Case
from chartkit.grid import cell_name, cell_names
from chartkit.words import plural
from marker.chart import pin_name, pin_place
from marker.explaining.pencil_board import LARGEST_POCKET, MOST_WEIGHED, PencilBoard


def _group(board: PencilBoard, page: Page, place: int) -> int:
    """The group of a place."""
    return board.group_at(page, place)[0]


def _subject(board: PencilBoard, group: int) -> str:
    name = cell_name(board.panes.first(group))
    return name if group.bit_count() == 1 else f"the group at {name}"


def _with_links(board: PencilBoard, page: Page, links: int) -> int:
    """These links, and the rest of a relic if they complete one."""
    panes = board.panes
    linked = panes.beside(links)
    group = panes.group(page.drawn | panes.as_links(links), linked & -linked)
    is_relic = group.bit_count() == 4 and not panes.inner(group) & page.drawn
    return (panes.as_links(links) | (panes.outline(group) if is_relic else 0)) & ~page.drawn


def _walls(
    board: PencilBoard, page: Page, place: int, weight: int, fault: Callable[[int], str | None]
) -> Iterator[Finding]:
    """A wall against each neighbouring group for which joining has a fault."""
    panes, (group, others) = board.panes, board.group_at(page, place)
    for other in others:
        if text := fault(group | other):
            seams = panes.border(group) & panes.border(other) & panes.undecided(page.drawn)
            yield Finding(weight, seams, panes.first(panes.beside(seams)), partial(_about, board, text, group | other))


def _about(board: PencilBoard, text: str, focus: int, more: int = 0) -> Reason:
    return Reason(text, board.panes.cells(focus), board.panes.cells(more))


def whole_relic(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """Four linked panes are a relic, and need only their outline."""
    panes, group = board.panes, _group(board, page, place)
    if group.bit_count() == 4:
        reason = Reason(f"{_subject(board, group)} has its four panes", panes.cells(group))
        yield Finding(1, panes.outline(group) & ~page.drawn, panes.first(group), reason)


def pins_part(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """Two pins cannot meet in one relic."""
    text = "a link there would put two pins in one relic"
    return _walls(board, page, place, 1, lambda joined: text if board.panes.count_pins(joined) > 1 else None)


def too_large(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """Joining would make five or more."""

    def fault(joined: int) -> str | None:
        size = joined.bit_count()
        return f"a link there would join {size} panes, and a relic has four" if size > 4 else None

    return _walls(board, page, place, 1, fault)


def walled_apart(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """Groups that a wall parts at one seam are parted at all."""

    def fault(joined: int) -> str | None:
        walls = board.panes.inner(joined) & page.drawn
        seam = board.panes.seam_at.get(walls.bit_length() - 1)
        return seam and f"a link there would put the wall at {pin_name(seam)} inside a relic"

    return _walls(board, page, place, 2, fault)


def one_way(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A group of fewer than four with one neighbour takes it, and goes on while it has no choice."""
    panes = board.panes
    group, ways = board.group_at(page, place)
    grown = group
    while grown.bit_count() < 4 and len(ways) == 1:
        grown |= ways[0]
        ways = panes.next_groups(page.drawn, grown) if grown.bit_count() < 4 else []
    if grown != group:

        def reason() -> Reason:
            return _about(board, f"{_subject(board, group)} has no other way to grow", group, grown)

        draws = _with_links(board, page, panes.inner(grown) & panes.undecided(page.drawn))
        yield Finding(1, draws, panes.first(group), reason, grown.bit_count() == 4)


def only_pin(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A group with no pin goes to the only one in its reach."""
    panes, group = board.panes, _group(board, page, place)
    if panes.count_pins(group) or not panes.links(board.implied(page, place, deep=False)):
        return
    routes: list[int] = []
    for route in panes.routes(page.drawn, group):
        if route & panes.unfinished or (routes and panes.pins(route) != panes.pins(routes[0])):
            return
        routes.append(route)
    routes = [route for route in routes if not any(route & other == other != route for other in routes)]
    shared = reduce(and_, routes)
    if links := panes.inner(shared) & panes.undecided(page.drawn):

        def reason() -> Reason:
            text = (
                f"the pin {pin_place(panes.pins(routes[0])[0])} is the only one that {_subject(board, group)} can reach"
            )
            if len(routes) > 1:
                text += f", and {'both' if len(routes) == 2 else 'all'} ways to it share this"
            cases = [Case(tuple(panes.cells(route))) for route in routes] if routes[1:] else []
            return Reason(text, panes.cells(group), panes.cells(union(routes)), cases)

        draws = _with_links(board, page, links)
        yield Finding(1 + len(routes), draws, panes.first(group), reason, shared.bit_count() == 4)


def dead_end(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """Two groups that could not become a relic together stay apart."""
    panes = board.panes
    shapes = [board.pane_sets[shape] for shape in bits(board.shapes(page, place))]

    def fault(joined: int) -> str | None:
        size, pins = joined.bit_count(), panes.count_pins(joined)
        if size > 4 or pins > 1 or panes.inner(joined) & page.drawn or any(each & joined == joined for each in shapes):
            return None
        if size == 4:
            return "a link there would make a relic with no pin"
        if not pins and not any(panes.routes(page.drawn, joined)):
            return f"a link there would join {size} panes that have no pin in reach"
        return f"a link there would join {size} panes that cannot grow to four with exactly one pin"

    return _walls(board, page, place, 3, fault)


def odd_area(board: PencilBoard, page: Page, _place: int, wanted: int) -> Iterator[Finding]:
    """A pocket with one opening is shut if its panes come out in fours, and must be left open if they do not."""
    panes = board.panes
    unwalled = panes.seams & ~page.drawn
    right, below = unwalled & panes.open, unwalled >> panes.area
    # A seam in an unwalled square of four panes is never the only opening.
    squares = right & right >> panes.cols & below & below >> 1
    in_squares = squares | squares << panes.cols | (squares | squares << 1) << panes.area
    for index in bits(panes.undecided(page.drawn) & ~in_squares):
        ends = panes.beside(1 << index)
        for end in bits(ends):
            pocket = panes.flood(1 << end, unwalled ^ 1 << index, LARGEST_POCKET)
            if (size := pocket.bit_count()) > LARGEST_POCKET or pocket & ends == ends:
                continue
            text = f"it is the only opening of a pocket of {plural(size, 'pane')}, which "
            text += (
                "cannot be divided into fours alone" if size % 4 else "makes whole relics only if none is taken away"
            )
            reason = Reason(text, panes.cells(pocket))
            draws = _with_links(board, page, 1 << index) if size % 4 else 1 << index
            yield Finding(2 + size // 4, draws, panes.first(1 << end), reason)


def _weighing(board: PencilBoard, text: str, focus: int, shapes: int, strands: dict[int, int]) -> Reason:
    """`strands` gives the pane that each shape would strand, for those that are left out."""
    panes = board.panes
    cases = [
        Case(
            tuple(panes.cells(board.pane_sets[shape])),
            strands=panes.first(1 << strands[shape]) if shape in strands else None,
        )
        for shape in bits(shapes)
    ]
    stranded = [case.strands for case in cases if case.strands]
    return Reason(text, panes.cells(focus) + stranded, [pane for case in cases for pane in case.cells], cases)


def last_relic(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """A group with one shape left takes it."""
    shapes, group = board.shapes(page, place), _group(board, page, place)
    if shapes.bit_count() == 1:
        text = f"this is the only shape that fits {_subject(board, group)} and has exactly one pin"
        reason = Reason(text, board.panes.cells(group))
        yield Finding(4, board.shared(page, shapes), board.panes.first(group), reason, is_whole=True)


def shared_panes(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """What all the shapes of a group have in common can be drawn."""
    shapes, group = board.shapes(page, place), _group(board, page, place)
    if (count := shapes.bit_count()) > 1:

        def reason() -> Reason:
            every = "both" if count == 2 else "all"
            text = f"{_subject(board, group)} has {count} possible shapes, and {every} agree on this"
            return _weighing(board, text, group, shapes, {})

        yield Finding(3 + count, board.shared(page, shapes), board.panes.first(group), reason)


def stranded_pane(board: PencilBoard, page: Page, place: int, wanted: int) -> Iterator[Finding]:
    """The same, leaving out the shapes that would strand a pane beside them."""
    shapes = board.shapes(page, place)
    if not 1 < shapes.bit_count() <= MOST_WEIGHED or (stranding := board.stranding(page, shapes)) in (0, shapes):
        return
    if not (marks := board.shared(page, shapes ^ stranding) & ~board.shared(page, shapes) & wanted):
        return
    victims = _victims(board, page, stranding)
    # Only the shapes that disagree with a mark need to be left out.
    ways = [
        _fewest({shape: panes for shape, panes in victims.items() if not board.shared(page, 1 << shape) >> mark & 1})
        for mark in bits(marks)
    ]

    def effort(strands: dict[int, int]) -> tuple[int, int]:
        return len(set(strands.values())), -len(strands)

    # Of ways that are equally good, each is a finding, so that a turned window has the same ones.
    for strands in (way for way in ways if effort(way) == min(map(effort, ways))):
        left, group = shapes ^ sum(1 << shape for shape in strands), _group(board, page, place)
        weight = 4 + shapes.bit_count() + 2 * len(set(strands.values()))
        reason = partial(_why_stranded, board, group, shapes, strands)
        yield Finding(weight, board.shared(page, left), board.panes.first(group), reason, left.bit_count() == 1)


def _why_stranded(board: PencilBoard, group: int, shapes: int, strands: dict[int, int]) -> Reason:
    left = shapes.bit_count() - len(strands)
    rest = "" if left == 1 else f", and the other {left} agree on this"
    text = f"of the {shapes.bit_count()} possible shapes for {_subject(board, group)}, "
    text += f"{len(strands)} would leave no shape for {_stranded_names(board, strands)}{rest}"
    return _weighing(board, text, group, shapes, strands)


def _victims(board: PencilBoard, page: Page, shapes: int) -> dict[int, list[int]]:
    return {shape: panes for shape in bits(shapes) if (panes := board.stranded_by(page, shape))}


def _fewest(victims: dict[int, list[int]]) -> dict[int, int]:
    """One stranded pane for each shape, with as few different ones as there can be."""
    if not victims:
        return {}
    panes, ways = [pane for own in victims.values() for pane in own], []
    # One of the panes of any shape must be taken. The commonest come first, and win a tie.
    for pane in sorted(min(victims.values(), key=lambda own: len(own)), key=panes.count, reverse=True):
        rest = {shape: own for shape, own in victims.items() if pane not in own}
        ways.append(dict.fromkeys(victims, pane) | _fewest(rest))
    return min(ways, key=lambda way: len(set(way.values())))


def _stranded_names(board: PencilBoard, strands: dict[int, int]) -> str:
    return cell_names(board.panes.cells(sum({1 << pane for pane in strands.values()})), "or")


def why_broken(board: PencilBoard, page: Page, place: int) -> Reason:
    panes, group = board.panes, _group(board, page, place)
    subject, cells, pins = _subject(board, group), panes.cells(group), panes.pins(group)
    start = subject[0].upper() + subject[1:] if group.bit_count() > 1 else f"Pane {subject}"
    if group.bit_count() > 4:
        return Reason(f"{start} has {group.bit_count()} panes, and a relic has four.", cells)
    if len(pins) > 1:
        return Reason(f"{start} counts both the pin {pin_place(pins[0])} and the pin {pin_place(pins[1])}.", cells)
    if panes.inner(group) & page.drawn:
        return Reason(f"{start} has a wall inside it.", cells)
    if not pins and not any(panes.routes(page.drawn, group)):
        return Reason(f"{start} {'has no pin' if group.bit_count() == 4 else 'can reach no pin'}.", cells)
    if pocket := board.shut_in(page, place):
        size = pocket.bit_count()
        fault = "which is no multiple of four" if size % 4 else f"with too few pins for {plural(size // 4, 'relic')}"
        return Reason(f"{start} is shut in a pocket of {plural(size, 'pane')}, {fault}.", panes.cells(pocket))
    if not (shapes := board.shapes(page, place)):
        return Reason(f"{start} cannot grow to four panes with exactly one pin.", cells)
    strands = _fewest(_victims(board, page, shapes))
    text = f"Each of the {len(strands)} possible shapes for {subject} leaves no shape for "
    return _weighing(board, f"{text}{_stranded_names(board, strands)}.", group, shapes, strands)


TECHNIQUES = (
    Technique("whole-relic", 1, whole_relic, needs_a_piece=True),
    Technique("pins-part", 1, pins_part, together="a link at any of them would put two pins in one relic"),
    Technique("too-large", 1, too_large, together="a link at any of them would join more than four panes"),
    Technique("one-way", 1, one_way, looks_further=True),
    Technique("walled-apart", 2, walled_apart),
    Technique("only-pin", 2, only_pin, sight=4),
    Technique("odd-area", 2, odd_area, "board"),
    Technique("dead-end", 3, dead_end, sight=4),
    Technique("last-relic", 4, last_relic, sight=4),
    Technique("shared-panes", 5, shared_panes, sight=4),
    Technique("stranded-pane", 8, stranded_pane, "deep", sight=8),
)
