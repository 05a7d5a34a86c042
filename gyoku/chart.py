"""A Gyokuseki chart: its size and the numbers on its four sides."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from chartkit.errors import ChartError, quote
from chartkit.formats import codes
from chartkit.grid import Cell, Shape, as_int, is_integer
from chartkit.puzzle import Puzzle, chart_fields, check_list, check_side

Side = Literal["top", "right", "bottom", "left"]
"""An edge of the board."""
SIDES: tuple[Side, ...] = ("top", "right", "bottom", "left")

EMPTY, STONE, GEM = ".", "o", "*"

Board = tuple[str, ...]
"""One string of marks for each row."""

Numbers = Sequence[int | None]
"""Numbers in a row, with None for a blank."""


@dataclass(frozen=True, repr=False)
class Chart(Puzzle[Board]):
    """A Gyokuseki chart. `top` and `bottom` run left to right, `left` and `right` top to bottom. None is a blank.

    >>> Chart(4, top=[2, 1, 1, 1], right=[1, 2, 3, 3], bottom=[2, 1, 3, 4], left=[2, 1, 1, 2]).code
    'g4_1zysfg3a1hd6'
    """

    game: ClassVar[str] = "gyoku"
    code_letter: ClassVar[str] = "g"

    size: int
    top: Numbers
    right: Numbers
    bottom: Numbers
    left: Numbers

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "size", check_side('"size"', self.size))
        for side in SIDES:
            numbers = tuple(map(as_int, check_list(side, getattr(self, side))))
            if len(numbers) != self.size:
                raise ChartError(f'"{side}" needs {self.size} entries, not {len(numbers)}')
            for index, number in enumerate(numbers):
                if number is not None and not (is_integer(number) and 1 <= number <= self.size):
                    raise ChartError(
                        f"the number {place_name(side, index)} must be from 1 to {self.size} "
                        f"or blank (null), not {quote(number)}"
                    )
            object.__setattr__(self, side, numbers)

    @classmethod
    def from_numbers(cls, numbers: Numbers, **labels: str) -> Self:
        """The chart with these numbers, given side after side in the order top, right, bottom, left."""
        n = len(numbers) // 4
        return cls(n, numbers[:n], numbers[n : 2 * n], numbers[2 * n : 3 * n], numbers[3 * n :], **labels)

    @property
    def numbers(self) -> tuple[int | None, ...]:
        """All numbers, in the order of `from_numbers`."""
        return (*self.top, *self.right, *self.bottom, *self.left)

    def side(self, side: Side) -> Numbers:
        """The numbers on one side."""
        numbers: Numbers = getattr(self, side)
        return numbers

    @property
    def shape(self) -> Shape:
        return self.size, self.size

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(**chart_fields(data, cls.game, ("size", *SIDES)))

    def to_dict(self) -> dict[str, Any]:
        sides: dict[str, Any] = {side: list(self.side(side)) for side in SIDES}
        return {"game": self.game, "size": self.size} | sides | self._label_keys()

    @property
    def code(self) -> str:
        digits = [number or 0 for number in self.numbers]
        return codes.pack(f"{self.code_letter}{self.size}", digits, [self.size + 1] * len(digits))

    @classmethod
    def from_code(cls, code: str) -> Self:
        head = re.match(r"[gG]([1-9][0-9]{0,2})_", code)
        if not head:
            raise ChartError(f"{quote(code)} is not the code of a Gyokuseki chart")
        size = check_side("the size", int(head[1]))
        return cls.from_numbers([digit or None for digit in codes.unpack(code, [size + 1] * 4 * size)])

    def mirrored(self) -> Self:
        return self._unchecked(
            size=self.size, top=self.top[::-1], right=self.left, bottom=self.bottom[::-1], left=self.right
        )

    def transposed(self) -> Self:
        return self._unchecked(size=self.size, top=self.left, right=self.bottom, bottom=self.right, left=self.top)


def number_places(size: int) -> list[Cell]:
    """Where the numbers stand, just outside the board, in the order of `Chart.numbers`."""
    along = range(size)
    return [
        *((-1, c) for c in along),
        *((r, size) for r in along),
        *((size, c) for c in along),
        *((r, -1) for r in along),
    ]


def place_name(side: Side, index: int) -> str:
    """Where a number stands, such as `left of row 2`."""
    where = {"top": "above column", "bottom": "below column", "left": "left of row", "right": "right of row"}
    return f"{where[side]} {index + 1}"
