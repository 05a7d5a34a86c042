"""Checking that Unique Marker's encodings offer exactly the valid relics. docs/proof.md has the argument."""

import re
from collections import defaultdict
from functools import cached_property

import marker


def _tetrominoes():
    shapes = {frozenset([(0, 0)])}
    for _ in range(3):
        grown = {shape | {pane} for shape in shapes for own in shape for pane in beside(own) if pane not in shape}
        corners = {shape: (min(row for row, _ in shape), min(col for _, col in shape)) for shape in grown}
        shapes = {frozenset((row - top, col - left) for row, col in shape) for shape, (top, left) in corners.items()}
    return sorted(map(sorted, shapes))


def beside(pane):
    row, col = pane
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]


SHAPES = _tetrominoes()


def sites_of(panes):
    """Where a pin would count: in a pane, or on a seam between two of them."""
    inside = set(panes)
    return [*((pane,) for pane in panes), *((a, b) for a in panes for b in beside(a)[2:] if b in inside)]


def _shift_register():
    bits = [1, 0, 0, 0, 0, 0, 0, 0]
    while len(bits) < 255:
        bits.append(bits[-8] ^ bits[-6] ^ bits[-5] ^ bits[-4])
    return bits


SEQUENCE = _shift_register()
LAYOUTS = range(256)


def is_pinned(site, layout):
    """Over the 256 layouts, every shape in every place gets every way to pin it. A test confirms that.

    They are the shifts of one sequence, read at strides that were found by search, and one layout with no pin.
    """
    (row, col), last = site[0], site[-1]
    start = 0 if len(site) == 1 else 28 if last[0] == row else 49
    return layout < 255 and SEQUENCE[(172 * row + 222 * col + start + layout) % 255] == 1


class Window:
    def __init__(self, rows, cols, sealed=()):
        self.blank = marker.Chart(rows, cols, sealed=sealed)
        self.panes = [(row, col) for row in range(rows) for col in range(cols) if (row, col) not in sealed]
        # A pin on a seam beside a sealed pane is legal, and counts for nothing.
        every = [(row, col) for row in range(rows) for col in range(cols)]
        self.sites = [site for site in sites_of(every) if len(site) == 2 or site[0] not in sealed]
        self._bit = {site: 1 << at for at, site in enumerate(self.sites)}
        is_open = set(self.panes).issuperset
        moved = (tuple((top + row, left + col) for row, col in shape) for shape in SHAPES for top, left in every)
        self._masks = {panes: sum(self._bit[site] for site in sites_of(panes)) for panes in moved if is_open(panes)}
        self._literals = {}

    def check(self, pins, encode, model):
        chart = marker.Chart.from_pins(self.blank.shape, self.blank.sealed, pins)
        pinned = sum(self._bit[site] for site in pins)
        valid = [panes for panes, mask in self._masks.items() if (mask & pinned).bit_count() == 1]
        self._check_cnf(encode(chart), valid)
        self._check_model(model(chart), valid)

    def _check_cnf(self, formula, valid):
        """A relic joins its inner seams and parts its outer ones, each pane lies in a relic, and that is all."""
        assert formula.answers == len(self._open_seams)
        implied, covers = defaultdict(set), []
        for clause in formula.clauses:
            if len(clause) == 2 and clause[0] < -formula.answers:
                implied[-clause[0]].add(clause[1])
            else:
                covers.append(sorted(clause))
        variable_of = {frozenset(literals): variable for variable, literals in implied.items()}
        meanings = tuple(formula.meanings())
        seams, known = self._literals.get(meanings) or self._literals.setdefault(meanings, (_seams(meanings), {}))
        assert seams.keys() == self._open_seams
        over = {pane: [] for pane in self.panes}
        for panes in valid:
            if panes not in known:
                sides = ((tuple(sorted((own, other))), other in panes) for own in panes for other in beside(own))
                known[panes] = frozenset(seams[seam] * (1 if joined else -1) for seam, joined in sides if seam in seams)
            assert known[panes] in variable_of, f"{panes} is valid, but not offered"
            for pane in panes:
                over[pane].append(variable_of[known[panes]])
        assert len(implied) == len(valid) == formula.variables - formula.answers
        assert sorted(covers) == sorted(map(sorted, over.values()))

    def _check_model(self, model, valid):
        """Each pane lies in exactly one chosen relic, and that is all."""
        assert (model.at_most_one, model.sums) == ([], [])
        panes_of = [[] for _ in range(model.variables)]
        for pane, variables in zip(self.panes, model.exactly_one, strict=True):
            for variable in variables:
                panes_of[variable].append(pane)
        assert sorted(map(tuple, panes_of)) == sorted(valid)

    @cached_property
    def _open_seams(self):
        return {site for site in sites_of(self.panes) if len(site) == 2}


def _seams(meanings):
    """The variable of each seam, by what a certificate says that it means."""
    numbers = ([int(each) - 1 for each in re.findall(r"\d+", text)] for text in meanings)
    return {((a, b), (c, d)): variable for variable, (a, b, c, d) in enumerate(numbers, start=1)}
