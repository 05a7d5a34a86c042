"""Reading a recipe. Every mistake is found before any work starts."""

import os
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catalog.entry import Entry
from chartkit.errors import ChartError, quote
from chartkit.games import KITS, kit_named
from chartkit.generating.request import Request, RequestError, ShortfallError
from chartkit.grid import is_integer, parse_shape, shape_name
from chartkit.kit import Kit
from chartkit.solving.candidates import FAIR_GRADES
from chartkit.symmetry import SYMMETRIES
from chartkit.words import advice_for
from gempin.files.decoding import DecodedText
from gempin.files.reading import OnNote
from gempin.files.starts import read_start
from gempin.generating.request import make_request, make_theme

GivenRecipe = str | os.PathLike[str] | Mapping[str, Any]
"""The path of a TOML file, or the same data as a mapping."""

MOST_LETTERS = 1_000_000
MOST_IN_A_PART = 10_000

GAME_KEYS = tuple(option.name for kit in KITS.values() for option in kit.options)
THEME_KEYS = ("symmetry", "needs", "avoids", "score", "max_clues", "max_what_ifs", "max_chain")
REQUEST_KEYS = ("start", "size", "grade", *GAME_KEYS, *THEME_KEYS)
PART_KEYS = ("game", "count", "tags", *REQUEST_KEYS)
MEANT = {"from": "start", "difficulty": "grade", "number": "count"}
"""Wrong words whose right ones are spelt nothing like them."""


@dataclass(frozen=True)
class Part:
    index: int
    game: str
    request: Request
    count: int
    tags: tuple[str, ...]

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
    starts: Sequence[object]
    """What the parts start from, as it was given. Some may be files."""


def read_recipe(given: GivenRecipe, encoding: str | None, on_note: OnNote) -> Recipe:
    if isinstance(given, Mapping):
        return _recipe(given, Path(), encoding, on_note)
    if not isinstance(given, str | os.PathLike):
        raise RequestError(f"a recipe is a path or a mapping, not {quote(given)}")
    try:
        with open(given, "rb") as stream:
            text = DecodedText(stream, encoding)
            data = tomllib.loads(text.read(MOST_LETTERS, "a recipe may not be over 1 MB").removeprefix("\ufeff"))
        recipe = _recipe(data, Path(given).parent, encoding, on_note)
    except OSError as error:
        raise RequestError(f"{given}: cannot read it: {error.strerror}") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = 'each part starts with [[part]], and text goes in straight quotes, as in grade = "easy"'
        raise RequestError(f"{given}: this is not TOML: {error}; {advice}") from error
    except ValueError as error:
        raise RequestError(f"{given}: {error}") from error
    if note := text.note_on("a tag", " ".join(tag for part in recipe.parts for tag in part.tags if not tag.isascii())):
        on_note(f"{given}: {note}")
    return recipe


def _recipe(data: Mapping[str, Any], folder: Path, encoding: str | None, on_note: OnNote) -> Recipe:
    for key in data:
        if key in PART_KEYS:
            raise RequestError(f"{key} belongs to a part, so it must come below a [[part]] line")
        _check_word(key, ("seed", "part"), "a key of a recipe")
    seed, parts = data.get("seed"), data.get("part")
    if seed is not None and not is_integer(seed):
        raise RequestError(f"seed: it must be a whole number, not {quote(seed)}")
    if not (parts and isinstance(parts, list | tuple) and all(isinstance(part, Mapping) for part in parts)):
        raise RequestError("a recipe needs one or more parts, each below a [[part]] line, with double brackets")
    read = []
    for index, part in enumerate(parts):
        try:
            read.append(_part(index, part, folder, encoding, on_note))
        except RequestError as error:
            raise RequestError(f"part {index + 1}: {error}") from error
    return Recipe(seed, read, [_beside_the_recipe(part.get("start"), folder) for part in parts])


def _part(index: int, data: Mapping[str, Any], folder: Path, encoding: str | None, on_note: OnNote) -> Part:
    if "seed" in data:
        raise RequestError("seed: it is for the whole recipe, so it must come above the first [[part]] line")
    for key in data:
        _check_word(key, PART_KEYS, "a key of a part")
    data = {key: value for key, value in data.items() if value is not None}
    for key in ("game", "count", *([] if "start" in data else ["size"])):
        if key not in data:
            raise RequestError(f"{key}: it is missing")
    kit = kit_named(str(data["game"])) or KITS[_check_word(data["game"], KITS, "a game", "game: ")]
    count, tags = data["count"], _texts(data, "tags")
    if not (is_integer(count) and 1 <= count <= MOST_IN_A_PART):
        raise RequestError(f"count: it must be a whole number from 1 to {MOST_IN_A_PART:,}, not {quote(count)}")
    _check_choices(kit, data)
    if isinstance(data.get("size"), str):
        data["size"] = parse_shape(data["size"]) or data["size"]
    if "start" in data:
        data["start"] = _start(kit, data["start"], folder, encoding, on_note)
    request = _request_naming_the_key(kit, data)
    for note in kit.proposer.notes(request):
        on_note(f"part {index + 1}: {note}")
    return Part(index, kit.name, request, count, tuple(dict.fromkeys(tags)))


def _check_word(word: Any, known: Collection[str], what: str, lead: str = "") -> str:
    if isinstance(word, str) and word in known:
        return word
    raise RequestError(f"{lead}{quote(word)} is not {what}; {advice_for(word, known, MEANT)}")


def _texts(data: Mapping[str, Any], key: str) -> Sequence[str]:
    given = data.get(key, ())
    texts = [given] if isinstance(given, str) else given
    if not (isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)):
        raise RequestError(f'{key}: it must be a list of text, such as ["one", "two"], not {quote(given)}')
    return texts


def _check_choices(kit: Kit, data: Mapping[str, Any]) -> None:
    choices = {"grade": FAIR_GRADES, "symmetry": SYMMETRIES} | {own.name: own.choices for own in kit.options}
    for key, known in choices.items():
        if key in data and known:
            _check_word(data[key], known, "one of its choices", f"{key}: ")
    for key in ("needs", "avoids"):
        for name in _texts(data, key):
            _check_word(name, kit.technique_names, f"a technique of {kit.title}", f"{key}: ")


def _beside_the_recipe(given: Any, folder: Path) -> Any:
    """A file is looked for there, and never in the current folder."""
    is_file = isinstance(given, str | os.PathLike) and (os.path.lexists(folder / given) or os.path.lexists(given))
    return folder / given if is_file else given


def _start(kit: Kit, given: Any, folder: Path, encoding: str | None, on_note: OnNote) -> object:
    try:
        return read_start(kit, _beside_the_recipe(given, folder), None, encoding, on_note)
    except ChartError as error:
        raise RequestError(f"start: {error}") from error


def _request_naming_the_key(kit: Kit, data: Mapping[str, Any]) -> Request:
    """An error names the key with which it first arises, as the keys are taken one by one."""
    result = _request(kit, data)
    if isinstance(result, Request):
        return result
    keys = [key for key in REQUEST_KEYS if key in data]
    at_fault = next(
        key for at, key in enumerate(keys) if _request(kit, {each: data[each] for each in keys[: at + 1]}) == result
    )
    raise RequestError(f"{at_fault}: {result}")


def _request(kit: Kit, data: Mapping[str, Any]) -> Request | str:
    """Or why there is none."""
    try:
        theme = make_theme(**{key: data[key] for key in THEME_KEYS if key in data})
        options = {key: data.get(key) for key in GAME_KEYS}
        return make_request(kit, data.get("size"), data.get("grade"), options, data.get("start"), theme)
    except (RequestError, ShortfallError) as error:
        return str(error)
