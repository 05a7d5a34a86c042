"""The bodies and the replies of the server's API, and the OpenAPI document that is made from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from chartkit.option_fields import Option
from chartkit.playing.hint import HintKind
from chartkit.version import VERSION
from gempin.validation import pydantic_model


def _token(given: object) -> str:
    if not (isinstance(given, str) and re.fullmatch(r"[A-Za-z0-9_-]{16,64}", given)):
        raise ValueError("it must be 16 to 64 letters, digits, hyphens or underscores")
    return given


Log = Annotated[Any, Option("A game's moves.")]


@dataclass(frozen=True)
class Player:
    player: Annotated[str, Option("16 to 64 random letters, digits, - or _.", read=_token)]


@dataclass(frozen=True)
class Start(Player):
    chart: Annotated[str, Option("An id.")]


@dataclass(frozen=True)
class Attempt(Player):
    attempt: str


@dataclass(frozen=True)
class Finish(Attempt):
    log: Log = None
    millis: Annotated[int, Option("The browser's own time, which can only lengthen it.", least=0, most=10**12)] = 0


@dataclass(frozen=True)
class Name(Player):
    name: str
    attempt: str | None = None
    chart: Annotated[str | None, Option("An id, in place of an attempt.")] = None


@dataclass(frozen=True)
class Board(Player):
    code: str
    log: Log = None


class Best(TypedDict):
    millis: int
    name: str | None


class Bests(TypedDict):
    records: dict[str, Best]


class Standing(TypedDict):
    eligible: bool
    reason: str | None


class Started(Standing):
    attempt: str
    best: Best | None
    own: Best | None


class Verdict(TypedDict):
    verified: bool
    reason: str | None
    message: str | None
    millis: int
    is_best: bool
    best: Best | None


class Signed(TypedDict):
    name: str
    best: Best | None


class Hint(TypedDict):
    kind: HintKind
    text: str
    cells: list[tuple[int, int]]
    targets: list[tuple[int, int]]
    marks: str


class Step(Hint):
    notes: list[dict[str, Any]]
    step: dict[str, Any] | None
    steps: list[dict[str, Any]]
    wrong: list[dict[str, Any]]
    rewind: int


class Refusal(TypedDict):
    reason: str
    message: str


class Operation(NamedTuple):
    name: str
    summary: str
    body: type | None
    """None for a GET."""
    reply: type


def openapi(operations: Sequence[Operation], root: str) -> dict[str, Any]:
    bodies = {each.body: pydantic_model(each.body) for each in operations if each.body}
    types: dict[type, Any] = bodies | {each: each for each in (Refusal, *(each.reply for each in operations))}
    inputs: Any = [(key, "validation", TypeAdapter(each)) for key, each in types.items()]
    references, schemas = TypeAdapter.json_schemas(inputs, ref_template="#/components/schemas/{model}")

    def content(key: type, description: str) -> dict[str, Any]:
        return {"description": description, "content": {"application/json": {"schema": references[key, "validation"]}}}

    paths = {}
    for name, summary, body, reply in operations:
        replies = {"200": content(reply, "The reply"), "default": content(Refusal, "Why the request was refused")}
        request = {"requestBody": content(body, "At most 1 MB") | {"required": True}} if body else {}
        paths[f"/api/{name}"] = {
            "post" if body else "get": {"operationId": name, "summary": summary, "responses": replies} | request
        }
    about = {"openapi": "3.1.0", "info": {"title": "Gempin", "version": VERSION}, "servers": [{"url": root}]}
    return about | {"paths": paths, "components": {"schemas": schemas["$defs"]}}
