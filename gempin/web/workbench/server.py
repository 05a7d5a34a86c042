"""The workbench's routes. All of them lie under a secret, and none takes the name of a file."""

import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from catalog import writer
from catalog.reader import Catalog
from catalog.store import CatalogError
from chartkit.errors import ChartError
from chartkit.games import KITS, chart_from_code
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from gempin.analysis.examination import examine
from gempin.files.end_mark import END, PROMISE
from gempin.files.reader import read_content
from gempin.web.atlas import site
from gempin.web.common.hints import game_of, step_reply
from gempin.web.common.http import json_reply, read_object, refusal_reply, text_in
from gempin.web.common.refusals import RefusedError
from gempin.web.common.static_files import json_file_reply, page_routes
from gempin.web.workbench import reports
from gempin.web.workbench.drawings import drawing_keys, drawings_in, read_drawing, read_pasted
from gempin.web.workbench.guard import Guard
from gempin.web.workbench.saving import NoPlaceError, SaveFile, stamp_of
from gempin.web.workbench.streaming import streamed
from proofs.verdict import DEFAULT_TIMEOUT

Body = dict[str, Any]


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

    def setup(self, _body: Body) -> Body:
        keys: Body = {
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

    def file(self, body: Body) -> Body:
        """Nothing, if it still has the stamp that the page knows."""
        is_new = self.output and stamp_of(self.output.content()) != body.get("stamp")
        return {"file": self.output.to_dict()} if self.output and is_new else {}

    def read(self, body: Body) -> Body:
        if "bytes" in body:
            # A file that was chosen in the browser: one character for each byte, so that the one reader decodes it.
            found = drawings_in(
                read_content(text_in(body, "bytes").encode("latin-1", "replace"), encoding=self.encoding)
            )
        else:
            found = read_pasted(text_in(body, "text"), Catalog(self.catalog) if self.catalog else None)
        return {"drawings": list(map(drawing_keys, found))}

    def save(self, body: Body) -> Body:
        if not self.output:
            raise RefusedError(409, "no-file", "To save to a file, start the workbench with -o FILE.")
        text, tags = text_in(body, "text"), body.get("tags", ())
        try:
            if body.get("how") == "overwrite":
                place = self.output.overwrite(text, tags, body.get("stamp"))
            elif body.get("how") == "add":
                place = self.output.add(text, tags)
            else:
                was = text_in(body, "was") if body.get("was") else None
                place = self.output.save(text, tags, was, body.get("place"))
        except NoPlaceError as error:
            return {"warning": str(error), "file": self.output.to_dict()}
        return {"place": place, "file": self.output.to_dict()}

    def add(self, body: Body) -> Body:
        if not self.catalog:
            raise RefusedError(409, "no-catalog", "To add to a catalog, start the workbench with --catalog DIR.")
        if isinstance(chart := read_drawing(text_in(body, "text"), body.get("tags", ())), Sketch):
            return {"refusal": "it is still a sketch"}
        [added] = writer.add(self.catalog, [chart], timeout=self.timeout)
        warnings = {"warning": added.warning, "slog": added.slog}
        return {"id": added.id, "grade": added.grade, "state": added.state, "refusal": added.refusal} | warnings


def _game_keys(kit: Kit) -> Body:
    options = {option.name: option.choices for option in kit.options if option.choices}
    techniques = {"techniques": kit.technique_names, "titles": kit.technique_titles}
    return {"title": kit.title, "rules": kit.rules, "options": options} | techniques


def make_app(bench: Workbench, port: int) -> ASGIApp:
    def plain(path: str, handler: Callable[[Body], Body]) -> Route:
        async def endpoint(request: Request) -> Response:
            return json_reply(await run_in_threadpool(handler, await read_object(request)))

        return Route(path, endpoint, methods=["POST"])

    def slow(path: str, work: Callable[[str, Body], Iterator[reports.Report]]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await read_object(request)
            return streamed(request, work(text_in(body, "text"), body), bench.closing)

        return Route(path, endpoint, methods=["POST"])

    def test_play_data(request: Request) -> Response:
        """For the atlas, with this one chart in it and no records."""
        chart = replace(chart_from_code(request.path_params["code"]), title="Test play")
        found = examine(chart, timeout=bench.timeout)
        card = site.Card(chart, found.grade or found.result.verdict, None)
        return json_file_reply(request, site.Edition([card]).data(served=True))

    routes = [
        plain("/api/setup", bench.setup),
        plain("/api/file", bench.file),
        plain("/api/read", bench.read),
        plain("/api/save", bench.save),
        plain("/api/add", bench.add),
        slow("/api/analysis", lambda text, _: reports.analysis(text, bench.timeout)),
        slow("/api/probes", lambda text, body: reports.probes(text, _texts(body, "trials"))),
        slow("/api/steps", lambda text, _: reports.solve_so_far(text, bench.timeout)),
        slow("/api/finishes", lambda text, body: reports.finishes(text, body, bench.timeout)),
        slow("/api/forms", lambda text, _: reports.forms(text, bench.timeout)),
        plain("/play/{code}/api/step", lambda body: step_reply(game_of(text_in(body, "code"), body.get("log")))),
        Route("/play/{code}/api/records", lambda _: json_reply({"records": {}})),
        Route(f"/play/{{code}}/{site.DATA}", test_play_data),
        Mount("/play/{code}", routes=page_routes("atlas")),
        *page_routes("workbench"),
    ]
    handlers = {RefusedError: refusal_reply, HTTPException: refusal_reply}
    app = Starlette(
        routes=[Mount(f"/{bench.secret}", routes=routes)],
        exception_handlers={**handlers, **dict.fromkeys((ChartError, CatalogError, OSError), _failure_reply)},
    )
    return Guard(app, port, bench.secret)


def _texts(body: Body, key: str) -> list[str]:
    if not isinstance(value := body.get(key), list) or not all(isinstance(each, str) for each in value):
        raise RefusedError(400, "bad-request", f'"{key}" must be a list of texts.')
    return value


async def _failure_reply(_request: Request, error: Exception) -> Response:
    said = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
    return json_reply({"reason": "failed", "message": said}, 422)
