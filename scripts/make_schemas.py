"""Write the JSON Schemas in docs/schemas from the models: `.venv/bin/python -m scripts.make_schemas`.

A schema says what one value may be. Only Gempin checks rules between values, such as that a pin is in its window.
"""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from catalog import ids, settings
from catalog.days import WEEKDAYS
from chartkit.games import KITS
from chartkit.grid import MAX_SIDE, MIN_SIDE
from chartkit.kit import Kit
from chartkit.option_fields import texts
from gempin.composing.recipe import PartKeys, RecipeKeys
from gempin.validation import option_of, pydantic_model

FOLDER = Path(__file__).parent.parent / "docs" / "schemas"

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}


def _list(items: Schema, length: int | None = None) -> Schema:
    return {"type": "array", "items": items} | ({"minItems": length, "maxItems": length} if length else {})


def _whole(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _table(properties: Schema, required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


CELL = _list(_whole(0, MAX_SIDE - 1), 2)
CHART_TYPES: dict[str, Schema] = {
    "int": _whole(MIN_SIDE, MAX_SIDE),
    "str | None": {"type": ["string", "null"]},
    "Sequence[str]": _list(TEXT) | {"type": ["array", "null"]},
    "Sequence[int | None]": _list(_whole(1, MAX_SIDE) | {"type": ["integer", "null"]}),
    "Sequence[tuple[int, int]]": _list(CELL) | {"uniqueItems": True},
    "Sequence[tuple[tuple[int, int], tuple[int, int]]]": _list(_list(CELL, 2)) | {"uniqueItems": True},
}
"""By the annotation of a chart's field."""


def _chart(kit: Kit) -> Schema:
    """Other keys are allowed, as the reader passes over them."""
    types = {each.name: getattr(each.type, "__name__", "") for each in fields(kit.chart) if each.type is int}
    types = {each.name: str(each.type).removeprefix("collections.abc.") for each in fields(kit.chart)} | types
    properties = {"game": {"const": kit.name}} | {name: CHART_TYPES[kind] for name, kind in types.items()}
    return {"type": "object", "properties": properties, "required": [*kit.example.mirrored().to_dict()]}


def _keys(model: Any, read: Schema) -> Schema:
    """`read` has the keys that a function of their own reads, of which pydantic knows nothing."""
    schema = pydantic_model(model).model_json_schema()
    properties = {}
    for field in fields(model):
        made = schema["properties"][field.name]
        if option_of(field.type).read is texts:
            made = {"anyOf": [TEXT, _list(TEXT)]}
        made = read.get(field.name) or {key: value for key, value in made.items() if key not in ("title", "default")}
        words = option_of(field.type).help.split("  [")[0]
        properties[field.name] = made | ({"description": words} if words else {})
    return _table(properties, schema.get("required", []))


def _recipe() -> Schema:
    def one_or_more(names: Any) -> Schema:
        return {"anyOf": [{"enum": list(names)}, _list({"enum": list(names)})]}

    techniques = one_or_more(dict.fromkeys(name for kit in KITS.values() for name in kit.technique_names))
    read = {
        "game": {"enum": list(KITS)},
        "size": {"anyOf": [_whole(4, MAX_SIDE), TEXT | {"pattern": "^[0-9]+([xX×][0-9]+)?$"}, _list(_whole(4, 20), 2)]},
        "score": {"anyOf": [TEXT | {"pattern": r"^[0-9]*\.\.[0-9]*$"}, _list({"type": "integer", "minimum": 0}, 2)]},
        "start": {"type": ["string", "array"]},
        "days": one_or_more(WEEKDAYS),
    } | dict.fromkeys(("needs", "avoids", "break_in"), techniques)
    part = _keys(PartKeys, read) | {"oneOf": [{"required": ["count"]}, {"required": ["days"]}]}
    return _keys(RecipeKeys, {"part": _list(part) | {"minItems": 1}}) | {"required": ["part"]}


def _catalog() -> Schema:
    values = {
        "format": {"enum": [settings.PLAIN, settings.CALENDAR]},
        "prefix": TEXT | {"pattern": f"^(?!({'|'.join(KITS)})(-|$))({ids.PREFIX.pattern})?$"},
        "seam_rule": {"type": "boolean"},
        "site": _table(dict.fromkeys(settings.SITE_KEYS, TEXT), []),
    }
    return _table({key: values[key] for key in settings.KEYS}, [key for key in settings.KEYS if key != "site"])


def files() -> dict[Path, str]:
    schemas = {"chart": {"oneOf": [*map(_chart, KITS.values())]}, "recipe": _recipe(), "catalog": _catalog()}
    head = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return {
        FOLDER / f"{name}.json": json.dumps(head | {"title": f"A Gempin {name}"} | schema, indent=2) + "\n"
        for name, schema in schemas.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in files().items():
        path.write_text(text)
