"""The web server: the site's files, and a small JSON interface to the referee."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gempin.record_store import RecordsError
from gempin.web.atlas import routes
from gempin.web.atlas.edition import DATA, SCORES, Edition, score_of_card
from gempin.web.atlas.pages import FEED, INDEX, Pages
from gempin.web.atlas.referee import Referee
from gempin.web.atlas.routes import Operation
from gempin.web.common.http import ASK_EACH_TIME, REFUSALS, asset_route, file_reply, json_reply, read_body
from gempin.web.common.replays import RefusedError, game_of, hint_reply, step_reply

BURST = 300
PER_SECOND = 5
HINT_COST, STEP_COST = 10, 4
MAX_CLIENTS = 10_000

HINTS_AT_ONCE = 8
"""Enough that slow hints do not keep a quick one waiting, and few enough to leave threads for the finishes."""

SCORES_WAIT = 1
"""Seconds. It is enough for a day's new charts, and a whole catalog goes on in the background."""

POLICY = "Content-Security-Policy"


class RateLimit:
    """A bucket of requests for each client. Addresses stay in memory, and only the most recent ones."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, client: str, cost: int = 1) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(client, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._buckets[client] = (left - cost if left >= cost else left), now
        if len(self._buckets) > MAX_CLIENTS:
            self._buckets.popitem(last=False)
        return left >= cost


class Published:
    """The files and the referee, kept to the edition of the moment."""

    def __init__(self, edition: Callable[[], Edition], referee: Referee) -> None:
        self._edition, self._referee = edition, referee
        self._last: Edition | None = None
        self._data, self._pages = b"", Pages(Edition([]))
        self._scores: dict[str, int | None] = {}
        self._scoring: asyncio.Task[None] | None = None

    async def update(self) -> Edition:
        if (edition := await run_in_threadpool(self._edition)) is not self._last:
            self._referee.know(edition)
            self._last, self._data, self._pages = edition, edition.data(served=True), Pages(edition)
        return edition

    async def charts(self, request: Request) -> Response:
        await self.update()
        return file_reply(request, self._data)

    def page(self, address: str, media_type: str = "text/html") -> Route:
        name = address.removeprefix("/") + (INDEX if address.endswith("/") else "")

        async def endpoint(request: Request) -> Response:
            await self.update()
            if make := self._pages.by_name.get(name.format_map(request.path_params)):
                return file_reply(request, await run_in_threadpool(make), media_type)
            return Response(self._pages.not_found(), 404, ASK_EACH_TIME, "text/html")

        return Route(address, endpoint)

    async def scores(self, request: Request) -> Response:
        """Scoring takes seconds, so it starts only when somebody sorts. Until it is done, the reply is 202."""
        edition = await self.update()
        if self._scoring is None or self._scoring.done():
            self._scoring = asyncio.create_task(self._score(edition))
        await asyncio.wait([self._scoring], timeout=SCORES_WAIT)
        if all(card.chart.code in self._scores for card in edition.cards):
            return file_reply(request, edition.scores(self._scores))
        return Response(status_code=202, headers={"Cache-Control": "no-store", "Retry-After": "1"})

    async def _score(self, edition: Edition) -> None:
        for card in edition.cards:
            if card.chart.code not in self._scores:
                self._scores[card.chart.code] = await run_in_threadpool(score_of_card, card)


def make_app(edition: Callable[[], Edition], referee: Referee, rate: RateLimit | None = None) -> Starlette:
    """`edition` may take seconds, to prove a change to the catalog."""
    published = Published(edition, referee)
    limit, hinting = rate or RateLimit(), asyncio.Semaphore(HINTS_AT_ONCE)

    def api(operation: Operation, handler: Callable[[Any], Any], cost: int = 1) -> Route:
        async def endpoint(request: Request) -> Response:
            if not limit.allows(request.client.host if request.client else "", cost):
                raise RefusedError(429, "too-many-requests", "Too many requests. Wait a moment.")
            body = await read_body(request, operation.body) if operation.body else None
            # Only now, since a client could open its request early. A finish waits for nothing else.
            if isinstance(body, routes.Finish):
                return json_reply(await run_in_threadpool(handler, (body, referee.clock())))
            await published.update()
            if isinstance(body, routes.Board):
                return json_reply(await hint(request, body, handler))
            return json_reply(await run_in_threadpool(handler, body))

        operations.append(operation)
        return Route(f"/api/{operation.name}", endpoint, methods=["POST" if operation.body else "GET"])

    async def hint(request: Request, body: routes.Board, reply_for: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        async with hinting:
            game = await run_in_threadpool(game_of, body.code, body.log)
            reply = await run_in_threadpool(reply_for, game)
        # Only a hint that is given costs the record.
        if await request.is_disconnected():
            raise RefusedError(408, "bad-request", "Nobody is waiting for the hint.")
        if reply["kind"] != "timeout":
            await run_in_threadpool(referee.note_hint, body.player, game.chart)
        return reply

    def document(request: Request) -> Response:
        return json_reply(routes.openapi(operations, request.scope.get("root_path") or ".."))

    operations: list[Operation] = []
    table = [
        api(
            Operation("records", "The best time of each id", None, routes.Bests), lambda _: {"records": referee.bests()}
        ),
        api(Operation("start", "Open a chart", routes.Start, routes.Started), referee.start),
        api(Operation("standing", "Whether an attempt can count", routes.Attempt, routes.Standing), referee.standing),
        api(Operation("finish", "Hand in a solve", routes.Finish, routes.Verdict), lambda pair: referee.finish(*pair)),
        api(Operation("name", "Sign a verified time", routes.Name, routes.Signed), referee.sign),
        api(Operation("hint", "The next thing to place", routes.Board, routes.Hint), hint_reply, HINT_COST),
        api(Operation("step", "The next step of reasoning", routes.Board, routes.Step), step_reply, STEP_COST),
        Route("/api/openapi.json", document),
        Route(f"/{DATA}", published.charts),
        Route(f"/{SCORES}", published.scores),
        *map(published.page, ("/", f"/{INDEX}", "/c/{id}/", f"/c/{{id}}/{INDEX}")),
        Route("/c/{id}", _add_slash),
        published.page(f"/{FEED}", "application/atom+xml"),
        published.page("/previews/{name}", "image/png"),
        asset_route("atlas"),
    ]
    application = Starlette(routes=table, exception_handlers=REFUSALS | {RecordsError: _unavailable})
    application.router.redirect_slashes = False
    return application


def _add_slash(request: Request) -> Response:
    """Starlette's own redirect is absolute, and loses a sub-path that a proxy has stripped."""
    return RedirectResponse(f"./{quote(request.path_params['id'], safe='')}/")


async def _unavailable(_request: Request, error: Exception) -> Response:
    logging.getLogger("uvicorn.error").error("%s", error)
    return json_reply({"reason": "unavailable", "message": "The records cannot be reached just now."}, 503)


def framed_by(app: ASGIApp, origins: Sequence[str]) -> ASGIApp:
    async def framed(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_leave(message: Message) -> None:
            if message["type"] == "http.response.start" and POLICY in (headers := MutableHeaders(scope=message)):
                allowed = f"frame-ancestors {' '.join(origins)}"
                headers[POLICY] = headers[POLICY].replace("frame-ancestors 'none'", allowed)
                # A sandboxed frame has no origin, and needs this to load the scripts. They are public.
                if scope["method"] == "GET":
                    headers["Access-Control-Allow-Origin"] = "*"
            await send(message)

        await app(scope, receive, send_with_leave)

    return framed if origins else app
