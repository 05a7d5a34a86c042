"""From what a user gave to a request's model. A model is a frozen dataclass, whose fields carry an `Option`.

pydantic is loaded only when a request is checked, since that takes longer than a proof.
"""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, Field, fields
from functools import cache, wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal, ParamSpec, TypeVar, cast, get_args

from chartkit.errors import RequestError, quote
from chartkit.grid import as_int
from chartkit.option_fields import Option
from chartkit.words import advice_for

if TYPE_CHECKING:
    from pydantic import BaseModel

M = TypeVar("M")
R = TypeVar("R")
P = ParamSpec("P")

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
MEANT = {"from": "start", "difficulty": "grade", "number": "count"}
"""Wrong keys whose right ones are spelt nothing like them."""


def takes(model: Callable[P, M]) -> Callable[[Callable[[M], R]], Callable[P, R]]:
    """Gives a function of one request the fields of its model as its parameters, also for a type checker."""

    def decorate(function: Callable[[M], R]) -> Callable[P, R]:
        signature = inspect.signature(model).replace(return_annotation=function.__annotations__["return"])

        @wraps(function)
        def with_fields(*args: P.args, **kwargs: P.kwargs) -> R:
            return function(validated(model, signature.bind(*args, **kwargs).arguments))

        with_fields.__signature__ = signature  # type: ignore[attr-defined]
        return with_fields

    return decorate


def validated(model: Callable[..., M], data: Mapping[str, Any]) -> M:
    """Raises RequestError, which names the first key at fault. Keys that are no fields are passed over."""
    from pydantic import ValidationError

    try:
        checked = pydantic_model(model).model_validate({key: _with_ints(value) for key, value in data.items()})
    except ValidationError as error:
        first = error.errors()[0]
        [field] = [each for each in fields(cast(Any, model)) if each.name == first["loc"][0]]
        raise RequestError(f"`{field.name}`: {_fault(field, first)}") from None
    return model(**{name: getattr(checked, name) for name in checked.model_fields_set})


def _with_ints(value: Any) -> Any:
    return type(value)(map(as_int, value)) if type(value) in (list, tuple) else as_int(value)


def refuse_unknown(keys: Collection[object], model: Any, what: str) -> None:
    known = [each.name for each in fields(model)]
    for key in (key for key in keys if key not in known):
        raise RequestError(f"{quote(key)} is not a key of {what}; {advice_for(key, known, MEANT)}")


def option_of(hint: object) -> Option:
    return next((each for each in getattr(hint, "__metadata__", ()) if isinstance(each, Option)), Option())


def kind_of(hint: object) -> type | None:
    """Which of the plain types it is, if it is one, or else one or None."""
    plain = getattr(hint, "__origin__", hint) if hasattr(hint, "__metadata__") else hint
    kinds = {plain} if plain in KINDS else set(get_args(plain)) - {type(None)}
    return kinds.pop() if len(kinds) == 1 and kinds <= KINDS.keys() else None


@cache
def pydantic_model(model: Any) -> "type[BaseModel]":
    import pydantic

    def declared(field: Field[Any]) -> Any:
        option = option_of(field.type)
        kind: Any = Literal[tuple(option.choices)] if option.choices else kind_of(field.type) or Any
        if option.read:
            kind = Annotated[Any, pydantic.PlainValidator(option.read, json_schema_input_type=kind)]
        default: Any = ... if field.default is MISSING else field.default
        limits = pydantic.Field(default, ge=option.least, le=option.most, description=option.help or None)
        return kind | None if type(None) in get_args(getattr(field.type, "__origin__", field.type)) else kind, limits

    config = pydantic.ConfigDict(strict=True)
    return pydantic.create_model(model.__name__, __config__=config, **{f.name: declared(f) for f in fields(model)})


def _fault(field: Field[Any], error: Mapping[str, Any]) -> str:
    option, given = option_of(field.type), error["input"]
    if error["type"] == "missing":
        return "it is missing"
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if option.choices:
        return f"{quote(given)} is not one of its choices; {advice_for(given, option.choices, {})}"
    return must_be(field.type, given)


def must_be(hint: object, given: object) -> str:
    option = option_of(hint)
    limits = "" if option.least is None else f" from {option.least} {f'to {option.most:,}' if option.most else 'up'}"
    return f"it must be {KINDS[kind_of(hint) or str]}{limits}, not {quote(given)}"
