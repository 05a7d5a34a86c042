"""The workbench's routes. All of them lie under a secret, and none takes the name of a file."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from catalog import writer
from catalog.catalogs import Catalog
from catalog.store import CatalogError
from catalog.study import proved
from chartkit.errors import ChartError, RequestError
from chartkit.games import KITS, chart_from_code
from chartkit.kit import Kit
from chartkit.option_fields import Option, texts
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from gempin.files.end_mark import END, PROMISE
from gempin.files.reader import read_content
from gempin.generating.wishes import ChartRequest, Wishes
from gempin.options import Reading
from gempin.validation import option_of, validated
from gempin.web.atlas import edition
from gempin.web.common.http import REFUSALS, file_reply, json_reply, page_routes, read_body
from gempin.web.common.replays import RefusedError, game_of, step_reply
from gempin.web.workbench import reports
from gempin.web.workbench.drawings import drawing_keys, drawings_in, read_drawing, read_pasted
from gempin.web.workbench.guard import Guard
from gempin.web.workbench.saving import NoPlaceError, SaveFile, stamp_of
from gempin.web.workbench.streaming import streamed
from proofs.verdict import DEFAULT_TIMEOUT

Reply = dict[str, Any]


def _mapping(given: object) -> object:
    if not isinstance(given, dict):
        raise ValueError("it must be an object")
    return given


@dataclass(frozen=True, kw_only=True)
class Body:
    """All that the page sends. Each route reads a few of the keys."""

    text: str = ""
    tags: Annotated[Sequence[str], Option(read=texts)] = ()
    trials: Annotated[Sequence[str], Option(read=texts)] = ()
    bytes: str | None = None
    """A file that was chosen in the browser: one character for each byte, so that the one reader decodes it."""
    how: Annotated[str | None, Option(choices=("add", "overwrite"))] = None
    was: str | None = None
    place: int | None = None
    stamp: str | None = None
    theme: Annotated[Mapping[str, Any] | None, Option(read=_mapping)] = None
    code: str = ""
    log: object = None


@dataclass
class Workbench:
    """All that the command line named."""

    drawings: Sequence[Puzzle | Sketch] = ()
    output: SaveFile | None = None
    catalog: Path | None = None
    timeout: float | None = DEFAULT_TIMEOUT
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    closing: threading.Event = field(default_factory=threading.Event)
    """Set it to end all work that is under way."""
    encoding: str | None = None
    """Of the files that are opened in the page."""
    follows_output: bool = False
    """Whether a new page starts from what the file holds by then."""

    def setup(self, _body: Body) -> Reply:
        keys: Reply = {
            "games": {name: _game_keys(kit) for name, kit in KITS.items()},
            "drawings": list(map(drawing_keys, self.drawings)),
            "catalog": self.catalog and str(self.catalog),
            "endMark": [PROMISE, END],
        }
        if self.output:
            file = self.output.to_dict()
            keys |= {"output": str(self.output.path), "file": file, "followsOutput": self.follows_output}
            if self.follows_output and file["drawings"]:
                keys["drawings"] = file["drawings"]
        return keys

    def file(self, body: Body) -> Reply:
        """Nothing, if it still has the stamp that the page knows."""
        is_new = self.output and stamp_of(self.output.content()) != body.stamp
        return {"file": self.output.to_dict()} if self.output and is_new else {}

    def read(self, body: Body) -> Reply:
        if body.bytes is not None:
            found = drawings_in(read_content(body.bytes.encode("latin-1", "replace"), encoding=self.encoding))
        else:
            found = read_pasted(body.text, Catalog(self.catalog) if self.catalog else None)
        return {"drawings": list(map(drawing_keys, found))}

    def shaped(self, body: Body) -> Reply:
        try:
            sketch = validated(ChartRequest, body.theme or {}).for_generator(Reading()).sketch
        except RequestError as error:
            raise RefusedError(422, "no-shape", str(error).removeprefix("`size`: ")) from error
        return {"drawings": [drawing_keys(sketch)] if sketch else []}

    def save(self, body: Body) -> Reply:
        if not self.output:
            raise RefusedError(409, "no-file", "To save to a file, start the workbench with -o FILE.")
        try:
            if body.how == "overwrite":
                place = self.output.overwrite(body.text, body.tags, body.stamp)
            elif body.how == "add":
                place = self.output.add(body.text, body.tags)
            else:
                place = self.output.save(body.text, body.tags, body.was or None, body.place)
        except NoPlaceError as error:
            return {"warning": str(error), "file": self.output.to_dict()}
        return {"place": place, "file": self.output.to_dict()}

    def add(self, body: Body) -> Reply:
        if not self.catalog:
            raise RefusedError(409, "no-catalog", "To add to a catalog, start the workbench with --catalog DIR.")
        if isinstance(chart := read_drawing(body.text, body.tags), Sketch):
            return {"refusal": "it is still a sketch"}
        [added] = writer.add(self.catalog, [chart], timeout=self.timeout)
        warnings = {"warning": added.warning, "slog": added.slog}
        return {"id": added.id, "grade": added.grade, "state": added.state, "refusal": added.refusal} | warnings


def _game_keys(kit: Kit) -> Reply:
    own = {each.name: option_of(each.type) for each in fields(Wishes)}
    options = {name: option.choices for name, option in own.items() if option.game == kit.name and option.choices}
    shapes = options.pop("shape", [])  # A shape is for a blank board, and not for finishing one.
    return {"options": options, "shapes": shapes, "techniques": kit.technique_names}


def make_app(bench: Workbench, port: int) -> ASGIApp:
    def plain(path: str, handler: Callable[[Body], Reply]) -> Route:
        async def endpoint(request: Request) -> Response:
            return json_reply(await run_in_threadpool(handler, await read_body(request, Body)))

        return Route(path, endpoint, methods=["POST"])

    def slow(path: str, work: Callable[[str, Body], Iterator[reports.Report]]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await read_body(request, Body)
            return streamed(request, work(body.text, body), bench.closing)

        return Route(path, endpoint, methods=["POST"])

    def test_play_data(request: Request) -> Response:
        """For the atlas, with this one chart in it and no records."""
        chart = replace(chart_from_code(request.path_params["code"]), title="Test play")
        card = edition.trial_card(proved(chart, ("grade",), timeout=bench.timeout))
        return file_reply(request, edition.Edition([card]).data(served=True))

    routes = [
        plain("/api/setup", bench.setup),
        plain("/api/file", bench.file),
        plain("/api/read", bench.read),
        plain("/api/shaped", bench.shaped),
        plain("/api/save", bench.save),
        plain("/api/add", bench.add),
        slow("/api/analysis", lambda text, _: reports.analysis(text, bench.timeout)),
        slow("/api/probes", lambda text, body: reports.probes(text, body.trials)),
        slow("/api/steps", lambda text, _: reports.solve_so_far(text, bench.timeout)),
        slow("/api/finishes", lambda text, body: reports.finishes(text, body.theme or {}, bench.timeout)),
        slow("/api/forms", lambda text, _: reports.forms(text, bench.timeout)),
        plain("/play/{code}/api/step", lambda body: step_reply(game_of(body.code, body.log))),
        Route("/play/{code}/api/records", lambda _: json_reply({"records": {}})),
        Route(f"/play/{{code}}/{edition.DATA}", test_play_data),
        Mount("/play/{code}", routes=page_routes("atlas")),
        *page_routes("workbench"),
    ]
    handlers = REFUSALS | dict.fromkeys((ChartError, CatalogError, OSError), _failure_reply)
    app = Starlette(routes=[Mount(f"/{bench.secret}", routes=routes)], exception_handlers=handlers)
    return Guard(app, port, bench.secret)


async def _failure_reply(_request: Request, error: Exception) -> Response:
    said = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
    return json_reply({"reason": "failed", "message": said}, 422)
