"""Unique Marker as a CNF.

The answer is which seams are joined. Relics are grown outward from each pin, and a growth is given up when
it takes in a second pin. Choosing a relic joins its inner seams and parts its outer ones, and that is all
that keeps relics from overlapping.
"""

from collections.abc import Iterator, Set

from chartkit.grid import Cell
from marker.chart import Chart, Partition, partition_of, pin_name
from proofs.formulas import Clause, Formula


def encode(chart: Chart) -> Formula:
    panes = chart.open_panes
    place = {pane: index for index, pane in enumerate(panes)}
    seams = [
        (place[row, col], place[other])
        for row, col in panes
        for other in ((row, col + 1), (row + 1, col))
        if other in place
    ]
    # For each pane, by its place in `panes`: its open neighbours, with the variable of the seam between.
    sides: list[list[tuple[int, int]]] = [[] for _ in panes]
    for variable, (first, second) in enumerate(seams, start=1):
        sides[first].append((second, variable))
        sides[second].append((first, variable))

    def decode(true: Set[int]) -> Partition:
        groups = []
        unseen = set(range(len(panes)))
        while unseen:
            group = [unseen.pop()]
            for pane in group:
                for other, seam in sides[pane]:
                    if seam in true and other in unseen:
                        unseen.remove(other)
                        group.append(other)
            groups.append([panes[pane] for pane in group])
        return partition_of(chart.shape, groups)

    def meanings() -> Iterator[str]:
        return (f"{pin_name((panes[first], panes[second]))} is inside a relic" for first, second in seams)

    clauses: list[Clause] = []
    holding: list[list[int]] = [[] for _ in panes]
    relic = len(seams)
    for group in _grow_relics(chart, place, sides):
        relic += 1
        unchosen = -relic
        for pane in group:
            holding[pane].append(relic)
            for other, seam in sides[pane]:
                if other not in group:
                    clauses.append((unchosen, -seam))
                elif pane < other:
                    clauses.append((unchosen, seam))
    formula = Formula(relic, len(seams), clauses, decode, meanings)
    for cell, relics in zip(panes, holding):
        formula.parts[cell] = range(len(clauses), len(clauses) + 1)
        clauses.append(relics)
    return formula


def _grow_relics(chart: Chart, place: dict[Cell, int], sides: list[list[tuple[int, int]]]) -> list[tuple[int, ...]]:
    pinned = {place[pane] for pane in chart.pins}
    across: list[set[int]] = [set() for _ in sides]
    groups: set[frozenset[int]] = {frozenset([pane]) for pane in pinned}
    for one, other in chart.seams:
        if one in place and other in place:
            first, second = place[one], place[other]
            across[first].add(second)
            across[second].add(first)
            if first not in pinned and second not in pinned:
                groups.add(frozenset([first, second]))
    for size in (1, 2, 3):
        groups |= {
            group | {other}
            for group in groups
            if len(group) == size
            for pane in group
            for other, _ in sides[pane]
            if other not in group and other not in pinned and across[other].isdisjoint(group)
        }
    return sorted(tuple(sorted(group)) for group in groups if len(group) == 4)
