"""Checks steps as a sceptic with a pencil would. It takes plain JSON, and imports nothing from the project.

A step holds if its marks are true however its evidence is filled in, given the chart and the marks before it.
"""

import re
from functools import cache
from itertools import product

MAX_WORDS = 45


def check_solve(chart, steps):
    """Returns whether the steps settle the whole board."""
    page = (Lines if chart["game"] == "gyoku" else Window)(chart)
    for step in steps:
        assert step["marks"], step
        check_step(page, step)
    return page.is_settled()


def check_step(page, step):
    assert len(step["text"].split()) <= MAX_WORDS, step
    assert all(pane in step["cells"] for pane in step["focus"]), step
    if step["technique"] == "what-if":
        inside = page.copy()
        inside.draw(step["suppose"])
        assert [bool(each["marks"]) for each in step["chain"]] == [True] * (len(step["chain"]) - 1) + [False], step
        for inner in step["chain"]:
            check_step(inside, inner)
        assert step["marks"] == [page.opposite(step["suppose"])], step
    else:
        assert "suppose" not in step
        page.check(step)
    for mark in step["marks"]:
        page.draw(mark)


def counted(text, noun):
    found = re.search(rf"(\d+) {noun}", text)
    return found and int(found[1])


@cache
def fillings(size, first, last):
    lines = (
        ("*".join(map("".join, (stones[:at], stones[at:]))), at)
        for stones in product(".o", repeat=size - 1)
        for at in range(size)
    )
    return [
        line
        for line, at in lines
        if first in (None, line[:at].count("o") + 1) and last in (None, line[at:].count("o") + 1)
    ]


class Lines:
    def __init__(self, chart, may=None):
        self.chart, self.size = chart, chart["size"]
        self.may = may or dict.fromkeys(product(range(self.size), repeat=2), ".o*")

    def copy(self):
        return Lines(self.chart, dict(self.may))

    def is_settled(self):
        return all(len(may) == 1 for may in self.may.values())

    def draw(self, mark):
        cell = tuple(mark["cell"])
        assert set() < set(mark["may"]) < set(self.may[cell]), f"{mark} is not new"
        assert mark["may"] in (".", "o", "*", ".o", ".*", "o*")
        self.may[cell] = mark["may"]

    def opposite(self, mark):
        return mark | {"may": "".join(sign for sign in self.may[tuple(mark["cell"])] if sign not in mark["may"])}

    def lines_in(self, cells):
        span, chart = range(self.size), self.chart
        rows = [([(at, col) for col in span], chart["left"][at], chart["right"][at]) for at in span]
        columns = [([(row, at) for row in span], chart["top"][at], chart["bottom"][at]) for at in span]
        return [[line for line in lines if all(list(cell) in cells for cell in line[0])] for lines in (rows, columns)]

    def check(self, step):
        rows, columns = self.lines_in(step["focus"])
        left = dict(self.may)
        if step["technique"] == "gem-groups":
            axis, lines = (1, rows) if rows else (0, columns)
            own = {cell for cells, _, _ in lines for cell in cells}
            used = {cell[axis] for cell in own if "*" in left[cell]}
            assert len(used) == len(lines), step
            left |= {cell: may.replace("*", "") for cell, may in left.items() if cell[axis] in used and cell not in own}
        else:
            # Only crossing off for gems that are already placed may take in several lines at once.
            assert len(rows + columns) == 1 or step["technique"] == "one-gem", step
            for cells, first, last in rows + columns:
                fitting = [
                    line
                    for line in fillings(self.size, first, last)
                    if all(sign in self.may[cell] for cell, sign in zip(cells, line))
                ]
                assert bool(fitting) == bool(step["marks"]), step
                assert counted(step["text"], "filling") in (None, len(fitting)), step
                assert sorted(case["holds"] for case in step.get("cases", [])) in ([], sorted(fitting)), step
                for cell, signs in zip(cells, zip(*fitting)):
                    left[cell] = set(left[cell]) & set(signs)
        if step["technique"] == "last-place":
            [gem] = [mark["cell"] for mark in step["marks"] if mark["may"] == "*"]
            crossing = [cell for cell in left if (cell[0] == gem[0]) != (cell[1] == gem[1])]
            left |= {cell: set(left[cell]) - {"*"} for cell in crossing}
        for mark in step["marks"]:
            assert mark["cell"] in step["cells"], step
            assert set(left[tuple(mark["cell"])]) <= set(mark["may"]), step


def beside(pane):
    return [(pane[0] + down, pane[1] + right) for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))]


def seam_of(mark):
    return frozenset(map(tuple, mark["seam"]))


class Window:
    def __init__(self, chart):
        self.open = set(product(range(chart["rows"]), range(chart["cols"]))) - set(map(tuple, chart["sealed"]))
        pins = [frozenset([tuple(pane)]) for pane in chart["pins"]] + [frozenset(map(tuple, s)) for s in chart["seams"]]
        groups = {frozenset([pane]) for pane in self.open}
        for _ in range(3):
            groups = {g | {other} for g in groups for pane in g for other in set(beside(pane)) & self.open - g}
        valid = [group for group in groups if sum(pin <= group for pin in pins) == 1]
        self.over = {pane: [relic for relic in valid if pane in relic] for pane in self.open}
        self.drawn = {}

    def copy(self):
        other = object.__new__(Window)
        other.open, other.over, other.drawn = self.open, self.over, dict(self.drawn)
        return other

    def is_settled(self):
        return len(self.drawn) == sum(other in self.open for pane in self.open for other in beside(pane)[:2])

    def draw(self, mark):
        one, other = seam = seam_of(mark)
        assert seam not in self.drawn, f"{mark} is not new"
        assert other in beside(one)
        assert seam <= self.open
        self.drawn[seam] = mark["is"]

    def opposite(self, mark):
        return mark | {"is": {"wall": "link", "link": "wall"}[mark["is"]]}

    def shapes(self, pane):
        return [
            relic
            for relic in self.over[pane]
            if all(
                self.drawn.get(frozenset([own, other])) != ("wall" if other in relic else "link")
                for own in relic
                for other in beside(own)
            )
        ]

    def covers(self, panes, shapes, used=frozenset()):
        """Every way to give each of these panes a shape."""
        if not (left := [pane for pane in panes if pane not in used]):
            yield []
            return
        for shape in shapes[left[0]]:
            if used.isdisjoint(shape):
                yield from ([shape, *rest] for rest in self.covers(left, shapes, used | shape))

    def check(self, step):
        focus = list(map(tuple, step["focus"]))
        shapes = {pane: self.shapes(pane) for pane in focus}
        assert counted(step["text"], "possible shapes") in (None, *map(len, shapes.values())), step
        if "possible shapes" in step["text"] and "cases" in step:
            assert {frozenset(map(tuple, case["cells"])) for case in step["cases"]} in map(set, shapes.values()), step
        if not step["marks"]:
            assert next(self.covers(focus, shapes), None) is None, step
        # A wall that one of its own panes shows needs no more. This keeps steps that are merged apart.
        alone = ("pins-part", "too-large", "walled-apart", "dead-end")
        for mark in step["marks"]:
            assert all(pane in step["cells"] for pane in mark["seam"]), step
            seam = seam_of(mark)
            for cover in self.covers([min(seam)] if step["technique"] in alone else focus, shapes):
                assert max(len(seam & shape) for shape in cover) == (2 if mark["is"] == "link" else 1), step
