"""A Unique Marker chart: a window of panes, some sealed, with pins in panes and on seams."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, starmap
from typing import Any, ClassVar, Self, TypeVar

from chartkit.errors import ChartError, quote
from chartkit.formats import codes
from chartkit.grid import Cell, Shape, all_cells, as_cell, cell_name, is_inside, neighbours
from chartkit.puzzle import Puzzle, chart_fields, check_list, check_side

Seam = tuple[Cell, Cell]
"""Two panes that share a side, in reading order."""

Pin = tuple[Cell, ...]
"""A pin of either kind, as the one or two panes that a relic must hold to count it."""

Partition = tuple[tuple[int | None, ...], ...]
"""A relic's number for each pane, and None for a sealed one."""

T = TypeVar("T", Cell, Seam)


@dataclass(frozen=True, repr=False)
class Chart(Puzzle[Partition]):
    """A Unique Marker chart. `pins` are inside panes, and `seams` are pins on seams. All three lists are kept sorted.

    >>> Chart(2, 4, pins=[(0, 0)], seams=[((0, 3), (1, 3))]).all_pins
    (((0, 0),), ((0, 3), (1, 3)))
    """

    game: ClassVar[str] = "marker"
    code_letter: ClassVar[str] = "m"

    rows: int
    cols: int
    sealed: Sequence[Cell] = ()
    pins: Sequence[Cell] = ()
    seams: Sequence[Seam] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "rows", check_side('"rows"', self.rows))
        object.__setattr__(self, "cols", check_side('"cols"', self.cols))
        sealed = [self._pane("sealed", item) for item in _unordered("sealed", self.sealed)]
        pins = [self._pane("pins", item) for item in _unordered("pins", self.pins)]
        seams = [self._seam(item) for item in _unordered("seams", self.seams)]
        object.__setattr__(self, "sealed", _once(sealed, lambda pane: f"the sealed pane {cell_name(pane)}"))
        object.__setattr__(self, "pins", _once(pins, lambda pane: f"the pin in {cell_name(pane)}"))
        object.__setattr__(self, "seams", _once(seams, lambda seam: f"the pin on {pin_name(seam)}"))
        if buried := set(pins).intersection(sealed):
            raise ChartError(f"{cell_name(min(buried))} is sealed, so it cannot hold a pin")
        if len(sealed) == self.rows * self.cols:
            raise ChartError("the window has no open pane")

    def _pane(self, key: str, value: object) -> Cell:
        pane = as_cell(value)
        if pane is None:
            raise ChartError(f'a pane in "{key}" must be [row, column], not {quote(value)}')
        if not is_inside(pane, self.shape):
            raise ChartError(
                f'{quote(list(pane))} in "{key}" is outside the {self.rows}×{self.cols} window '
                "(rows and columns count from 0)"
            )
        return pane

    def _seam(self, value: object) -> Seam:
        if not isinstance(value, list | tuple | Set) or len(value) != 2:
            raise ChartError(f'an entry of "seams" must be two panes, not {quote(value)}')
        first, second = sorted(self._pane("seams", pane) for pane in value)
        if second not in neighbours(first):
            raise ChartError(f"{pin_name((first, second))} is no seam: the panes share no side")
        return first, second

    @classmethod
    def from_pins(cls, shape: Shape, sealed: Iterable[Cell], pins: Sequence[Pin], **labels: str) -> Self:
        """The chart with these pins of both kinds."""
        in_panes = [pin[0] for pin in pins if len(pin) == 1]
        on_seams = [(pin[0], pin[1]) for pin in pins if len(pin) == 2]
        return cls(shape[0], shape[1], tuple(sealed), in_panes, on_seams, **labels)

    @cached_property
    def all_pins(self) -> tuple[Pin, ...]:
        """The pins of both kinds."""
        return (*((pane,) for pane in self.pins), *self.seams)

    @cached_property
    def open_panes(self) -> tuple[Cell, ...]:
        """In reading order."""
        sealed = set(self.sealed)
        return tuple(pane for pane in all_cells(self.shape) if pane not in sealed)

    @property
    def shape(self) -> Shape:
        return self.rows, self.cols

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(**chart_fields(data, cls.game, ("rows", "cols", "sealed", "pins", "seams")))

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "rows": self.rows,
            "cols": self.cols,
            "sealed": [list(pane) for pane in self.sealed],
            "pins": [list(pane) for pane in self.pins],
            "seams": [[list(first), list(second)] for first, second in self.seams],
        } | self._label_keys()

    @property
    def code(self) -> str:
        kinds = dict.fromkeys(self.pins, 1) | dict.fromkeys(self.sealed, 2)
        pinned = set(self.seams)
        digits = [kinds.get(pane, 0) for pane in all_cells(self.shape)]
        digits += [seam in pinned for seam in all_seams(self.shape)]
        return codes.pack(f"{self.code_letter}{self.rows}x{self.cols}", digits, _code_bases(self.shape))

    @classmethod
    def from_code(cls, code: str) -> Self:
        head = re.match(r"[mM]([1-9][0-9]{0,2})[xX]([1-9][0-9]{0,2})_", code)
        if not head:
            raise ChartError(f"{quote(code)} is not the code of a Unique Marker chart")
        shape = check_side("the rows", int(head[1])), check_side("the columns", int(head[2]))
        digits = codes.unpack(code, _code_bases(shape))
        kinds = dict(zip(all_cells(shape), digits))
        return cls(
            *shape,
            [pane for pane, kind in kinds.items() if kind == 2],
            [pane for pane, kind in kinds.items() if kind == 1],
            [seam for seam, pinned in zip(all_seams(shape), digits[len(kinds) :]) if pinned],
        )

    def mirrored(self) -> Self:
        return self._moved(self.shape, lambda row, col: (row, self.cols - 1 - col))

    def transposed(self) -> Self:
        return self._moved((self.cols, self.rows), lambda row, col: (col, row))

    def _moved(self, shape: Shape, move: Callable[[int, int], Cell]) -> Self:
        def moved(panes: Iterable[Cell]) -> tuple[Cell, ...]:
            return tuple(sorted(starmap(move, panes)))

        seams = tuple(sorted(map(moved, self.seams)))
        return self._unchecked(
            rows=shape[0], cols=shape[1], sealed=moved(self.sealed), pins=moved(self.pins), seams=seams
        )


@cache
def all_seams(shape: Shape) -> tuple[Seam, ...]:
    """In sorted order."""
    pairs = ((pane, other) for pane in all_cells(shape) for other in neighbours(pane)[2:])
    return tuple(pair for pair in pairs if is_inside(pair[1], shape))


def pin_name(pin: Pin) -> str:
    """`r2c1` for a pin in a pane, `r2c1-r3c1` for one on a seam."""
    return "-".join(map(cell_name, pin))


def pin_place(pin: Pin) -> str:
    return f"{'in' if len(pin) == 1 else 'on'} {pin_name(pin)}"


def partition_of(shape: Shape, relics: Iterable[Iterable[Cell]]) -> Partition:
    """Number the relics by their first panes, so that equal partitions are equal values."""
    numbers = {pane: number for number, relic in enumerate(sorted(relics, key=min)) for pane in relic}
    return tuple(tuple([numbers.get((row, col)) for col in range(shape[1])]) for row in range(shape[0]))


def relics_of(partition: Iterable[Iterable[object]]) -> list[frozenset[Cell]]:
    """The groups of panes that share a label, in the order of their first panes."""
    groups: dict[object, list[Cell]] = {}
    for row, labels in enumerate(partition):
        for col, label in enumerate(labels):
            if label is not None:
                groups.setdefault(label, []).append((row, col))
    return [frozenset(panes) for panes in groups.values()]


def _unordered(key: str, value: object) -> Iterable[object]:
    """Order means nothing here, so a set or a generator does as well as a list."""
    return value if isinstance(value, Set | Iterator) else check_list(key, value)


def _code_bases(shape: Shape) -> list[int]:
    return [3] * (shape[0] * shape[1]) + [2] * len(all_seams(shape))


def _once(items: list[T], name: Callable[[T], str]) -> tuple[T, ...]:
    items.sort()
    for item, following in pairwise(items):
        if item == following:
            raise ChartError(f"{name(item)} is given twice")
    return tuple(items)
