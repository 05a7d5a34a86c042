"""Reading a recipe. Every mistake is found before any work starts."""

import os
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any

from catalog.days import WEEKDAYS
from catalog.entry import Entry
from chartkit.errors import RequestError, quote
from chartkit.games import KITS
from chartkit.generating.request import Request, ShortfallError
from chartkit.grid import shape_name
from chartkit.option_fields import Option, texts
from chartkit.words import advice_for
from gempin.files.decoding import DecodedText
from gempin.generating.wishes import ChartRequest
from gempin.options import Reading
from gempin.validation import refuse_unknown, validated

GivenRecipe = str | os.PathLike[str] | Mapping[str, Any]
"""The path of a TOML file, or the same data as a mapping."""

MOST_LETTERS = 1_000_000


def weekdays(given: object) -> tuple[int, ...]:
    """From 0 for Monday."""
    names = [name.strip().lower() for name in texts(given)]
    for name in (name for name in names if name not in WEEKDAYS):
        meant = {name: name[:3]} if name[:3] in WEEKDAYS and name.isalpha() else {}
        advice = advice_for(name, WEEKDAYS, meant) if name.isalpha() else 'list each day, as in ["mon", "tue"]'
        raise ValueError(f"{quote(name)} is not a day; {advice}")
    if not names:
        raise ValueError('it is empty; list some days, as in ["mon", "tue"]')
    return tuple(day for day, name in enumerate(WEEKDAYS) if name in names)


@dataclass(frozen=True, kw_only=True)
class PartKeys(ChartRequest):
    count: Annotated[int | None, Option(least=1, most=10_000)] = None
    days: Annotated[tuple[int, ...], Option(read=weekdays)] = ()
    tags: Annotated[Iterable[str], Option(read=texts)] = ()
    author: str | None = None


@dataclass(frozen=True)
class RecipeKeys:
    part: Any = None
    seed: int | None = None
    author: str | None = None


@dataclass(frozen=True)
class Part:
    index: int
    game: str
    request: Request
    count: int
    """0 if it has days."""
    days: tuple[int, ...]
    tags: tuple[str, ...]
    start: object
    """As it was given, which may be a file."""
    author: str | None

    @property
    def name(self) -> str:
        return f"part {self.index + 1} ({KITS[self.game].title} {shape_name(self.request.shape)})"

    def takes(self, entry: Entry) -> bool:
        """Whether a chart of a catalog can count for this part."""
        chart = entry.chart
        is_alike = (chart.game, chart.shape) == (self.game, self.request.shape)
        return is_alike and self.request.grade in (None, entry.grade) and set(self.tags) <= set(chart.tags)


@dataclass(frozen=True)
class Recipe:
    seed: int | None
    parts: Sequence[Part]


def read_recipe(given: GivenRecipe, reading: Reading) -> Recipe:
    if isinstance(given, Mapping):
        return _recipe(given, Path(), reading)
    if not isinstance(given, str | os.PathLike):
        raise RequestError(f"a recipe is a path or a mapping, not {quote(given)}")
    try:
        with open(given, "rb") as stream:
            text = DecodedText(stream, reading.encoding)
            data = tomllib.loads(text.read(MOST_LETTERS, "a recipe may not be over 1 MB").removeprefix("\ufeff"))
        recipe = _recipe(data, Path(given).parent, reading)
    except OSError as error:
        raise RequestError(f"{given}: cannot read it: {error.strerror}") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = 'each part starts with [[part]], and text goes in straight quotes, as in grade = "easy"'
        raise RequestError(f"{given}: this is not TOML: {error}; {advice}") from error
    except ValueError as error:
        raise RequestError(f"{given}: {_in_keys(error)}") from error
    if note := text.note_on("a tag", " ".join(tag for part in recipe.parts for tag in part.tags if not tag.isascii())):
        reading.tell(f"{given}: {note}")
    return recipe


def _recipe(data: Mapping[str, Any], folder: Path, reading: Reading) -> Recipe:
    for key in (each.name for each in fields(PartKeys) if each.name in data and each.name != "author"):
        raise RequestError(f"{key} belongs to a part, so it must come below a [[part]] line")
    refuse_unknown(data, RecipeKeys, "a recipe")
    keys = validated(RecipeKeys, data)
    if not (keys.part and isinstance(keys.part, list | tuple) and all(isinstance(each, Mapping) for each in keys.part)):
        raise RequestError("a recipe needs one or more parts, each below a [[part]] line, with double brackets")
    parts = []
    for index, part in enumerate(keys.part):
        try:
            parts.append(_part(index, {"author": keys.author, **part}, folder, reading))
            _refuse_shared_days(parts)
        except (RequestError, ShortfallError) as error:
            raise RequestError(f"part {index + 1}: {_in_keys(error)}") from error
    return Recipe(keys.seed, parts)


def _refuse_shared_days(parts: Sequence[Part]) -> None:
    last = parts[-1]
    for other in parts[:-1]:
        if other.game == last.game and (shared := set(other.days) & set(last.days)):
            taken = f"part {other.index + 1} already has {WEEKDAYS[min(shared)]}"
            raise RequestError(f"days: {taken}, and a day has only one {KITS[last.game].title} chart")


def _part(index: int, data: Mapping[str, Any], folder: Path, reading: Reading) -> Part:
    if "seed" in data:
        raise RequestError("seed: it is for the whole recipe, so it must come above the first [[part]] line")
    refuse_unknown(data, PartKeys, "a part")
    keys = validated(PartKeys, {key: value for key, value in data.items() if value is not None})
    if keys.size is None and keys.start is None:
        raise RequestError("size: it is missing; give a size, or a start to finish")
    if keys.count and keys.days:
        raise RequestError("it has both days and count; take count out, since the dates say how many charts it gets")
    if not (keys.count or keys.days):
        raise RequestError('count: it is missing; give a count or, for a calendar, days such as ["mon", "tue"]')
    # A file is looked for beside the recipe, and never in the current folder.
    if isinstance(start := keys.start, str | os.PathLike) and (
        os.path.lexists(folder / start) or os.path.lexists(start)
    ):
        keys = replace(keys, start=folder / start)
    request = keys.for_generator(reading)
    for note in KITS[keys.game].proposer.notes(request):
        reading.tell(f"part {index + 1}: {_in_keys(note)}")
    return Part(
        index, keys.game, request, keys.count or 0, keys.days, tuple(dict.fromkeys(keys.tags)), keys.start, keys.author
    )


def _in_keys(error: Exception | str) -> str:
    """Without the marks by which the command line would turn a recipe's keys into flags."""
    return str(error).replace("`", "")
