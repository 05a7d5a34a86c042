"""What every chart offers, whichever game it belongs to."""

import difflib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from chartkit.errors import ChartError, quote
from chartkit.grid import MAX_SIDE, MIN_SIDE, Shape, as_int, is_integer

Solution = tuple[Sequence[Any], ...]
"""A finished board, row by row, in the form that `solve --json` prints."""

LABELS = ("id", "title", "author")

# With defaults, a program may write `Result` as well as `Result[Board]`. Python itself has them only from 3.13.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    SolutionT = TypeVar("SolutionT", bound=Solution, default=Solution, covariant=True)
    ChartT = TypeVar("ChartT", bound="Puzzle", default="Puzzle", covariant=True)
else:
    from typing import TypeVar

    SolutionT, ChartT = TypeVar("SolutionT"), TypeVar("ChartT")


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle(ABC, Generic[SolutionT]):
    """A chart: a frozen value. Its id, title, author and tags take no part in equality or in its code."""

    game: ClassVar[str]
    """The game's short name."""
    code_letter: ClassVar[str]
    """What its codes start with."""

    id: str | None = field(default=None, compare=False)
    title: str | None = field(default=None, compare=False)
    author: str | None = field(default=None, compare=False)
    tags: Sequence[str] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "tags", tuple(check_list("tags", self.tags)))
        for key, value in (*self.labels.items(), *(("tags", tag) for tag in self.tags)):
            if not isinstance(value, str):
                raise ChartError(f'"{key}" must be text, not {quote(value)}')
            if any("\ud800" <= letter <= "\udfff" for letter in value):
                raise ChartError(f'"{key}" holds half of a Unicode surrogate pair')

    @property
    def labels(self) -> dict[str, str]:
        """Those of id, title and author that are set."""
        return {key: value for key in LABELS if (value := getattr(self, key)) is not None}

    def _label_keys(self) -> dict[str, Any]:
        return {**self.labels, **({"tags": list(self.tags)} if self.tags else {})}

    @property
    def credits(self) -> dict[str, str]:
        """Those of title and author that are set. They stay with an edited chart; its id does not."""
        return {key: text for key, text in self.labels.items() if key != "id"}

    @property
    @abstractmethod
    def shape(self) -> Shape:
        """(rows, columns)."""

    @property
    @abstractmethod
    def code(self) -> str:
        """One short line that holds the whole chart."""

    @classmethod
    @abstractmethod
    def from_code(cls, code: str) -> Self:
        """The chart that a code holds. Raises ChartError if it is mistyped."""

    @classmethod
    @abstractmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The chart that a JSON object holds. Raises ChartError if it is malformed."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The chart as a JSON object, with its labels."""

    @abstractmethod
    def mirrored(self) -> Self:
        """The chart with left and right swapped, without its labels."""

    @abstractmethod
    def transposed(self) -> Self:
        """The chart with rows and columns swapped, without its labels."""

    @classmethod
    def _unchecked(cls, **clues: Any) -> Self:
        """A chart with no labels, from clues in their normal form. Checking them would be most of a twin's cost."""
        chart = object.__new__(cls)
        vars(chart).update(clues)
        return chart

    def twins(self) -> list[Self]:
        """All eight rotations and mirror images, this chart first. A symmetric chart repeats."""
        found = [self]
        for turn in range(7):
            found.append(found[-1].transposed() if turn % 2 else found[-1].mirrored())
        return found

    @property
    def twin_key(self) -> str:
        """Equal for two charts exactly when one is a rotation or mirror image of the other."""
        return min(twin.code for twin in self.twins())

    def __repr__(self) -> str:
        data = self.to_dict()
        arguments = ", ".join(f"{key}={value!r}" for key, value in data.items() if key != "game")
        return f"{self.game}.Chart({arguments})"

    def __str__(self) -> str:
        return str(self._kit().text_picture(self))

    def _repr_svg_(self) -> str:
        return str(self._kit().svg(self))

    def _kit(self) -> Any:
        """Loaded only when a chart is shown, because the code that makes pictures imports the chart."""
        return import_module(f"{self.game}.kit").KIT


def check_side(name: str, value: object) -> int:
    if not is_integer(value := as_int(value)) or not MIN_SIDE <= value <= MAX_SIDE:
        raise ChartError(f"{name} must be a whole number from {MIN_SIDE} to {MAX_SIDE}, not {quote(value)}")
    return value


def check_list(key: str, value: object) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise ChartError(f'"{key}" must be a list, not {quote(value)}')
    return value


def require_key(data: object, key: str, known: Sequence[str] = ()) -> Any:
    if not isinstance(data, Mapping):
        raise ChartError(f"a chart is a JSON object, not {quote(data)}")
    if key in data:
        return data[key]
    others = {other.lower(): other for other in data if isinstance(other, str) and other not in known}
    near = difflib.get_close_matches(key, others, n=1)
    advice = f" (is {quote(others[near[0]])} a misspelling of it?)" if near else ""
    raise ChartError(f'the key "{key}" is missing{advice}')


def chart_fields(data: Mapping[str, Any], game: str, keys: Sequence[str]) -> dict[str, Any]:
    """The required keys and the labels of a JSON chart. Other keys are not trusted, so not read."""
    known = ("game", *keys, *LABELS)
    if (named := require_key(data, "game", known)) != game:
        raise ChartError(f'"game" must be "{game}" here, not {quote(named)}')
    labels = {key: data[key] for key in (*LABELS, "tags") if data.get(key) is not None}
    return {key: require_key(data, key, known) for key in keys} | labels
