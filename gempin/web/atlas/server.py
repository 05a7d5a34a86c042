"""The web server: the site's files, and a small JSON interface to the referee."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from chartkit.grid import is_integer
from gempin.web.atlas import RecordsError
from gempin.web.atlas.rate_limit import HINT_COST, STEP_COST, RateLimit
from gempin.web.atlas.referee import Referee
from gempin.web.atlas.site import DATA, SCORES, Edition, score_of_card
from gempin.web.common.hints import game_of, hint_reply, step_reply
from gempin.web.common.http import json_reply, read_object, refusal_reply, text_in
from gempin.web.common.refusals import RefusedError
from gempin.web.common.static_files import json_file_reply, page_routes

PLAYER = re.compile(r"[A-Za-z0-9_-]{16,64}")
HINTS_AT_ONCE = 8
"""Enough that slow hints do not keep a quick one waiting, and few enough to leave threads for the finishes."""

Handler = Callable[[Request], Awaitable[Any]]


class Published:
    """The files and the referee, kept to the edition of the moment."""

    def __init__(self, edition: Callable[[], Edition], referee: Referee) -> None:
        self._edition, self._referee = edition, referee
        self._last: Edition | None = None
        self._data = b""
        self._scores: dict[str, int | None] = {}
        self._scoring = asyncio.Lock()

    def update(self) -> Edition:
        if (edition := self._edition()) is not self._last:
            self._referee.know(edition)
            self._last, self._data = edition, edition.data(served=True)
        return edition

    async def charts(self, request: Request) -> Response:
        self.update()
        return json_file_reply(request, self._data)

    async def scores(self, request: Request) -> Response:
        """Scoring takes seconds, so it waits until somebody sorts."""
        async with self._scoring:
            edition = self.update()
            for card in edition.cards:
                if card.chart.code not in self._scores:
                    self._scores[card.chart.code] = await run_in_threadpool(score_of_card, card)
        return json_file_reply(request, edition.scores(self._scores))


def make_app(edition: Callable[[], Edition], referee: Referee, rate: RateLimit | None = None) -> Starlette:
    published = Published(edition, referee)
    rate = rate or RateLimit()
    hinting = asyncio.Semaphore(HINTS_AT_ONCE)

    def api(path: str, method: str, handler: Handler, cost: int = 1) -> Route:
        async def endpoint(request: Request) -> Response:
            if not rate.allows(request.client.host if request.client else "", cost):
                raise RefusedError(429, "too-many-requests", "Too many requests. Wait a moment.")
            published.update()
            return json_reply(await handler(request))

        return Route(f"/api/{path}", endpoint, methods=[method])

    async def bests(request: Request) -> Any:
        return {"records": await run_in_threadpool(referee.bests)}

    async def start(request: Request) -> Any:
        player, body = await _body(request)
        return await run_in_threadpool(referee.start, player, text_in(body, "chart"))

    async def finish(request: Request) -> Any:
        player, body = await _body(request)
        # Only now: a client could open its request early and send the log late.
        now = referee.clock()
        if not is_integer(millis := body.get("millis", 0)) or not 0 <= millis < 10**12:
            raise RefusedError(400, "bad-request", '"millis" must be a whole number of milliseconds.')
        return await run_in_threadpool(referee.finish, player, text_in(body, "attempt"), body.get("log"), now, millis)

    async def name(request: Request) -> Any:
        player, body = await _body(request)
        sign, key = (
            (referee.name_later, "chart") if "attempt" not in body and "chart" in body else (referee.name, "attempt")
        )
        return await run_in_threadpool(sign, player, text_in(body, key), text_in(body, "name"))

    async def standing(request: Request) -> Any:
        player, body = await _body(request)
        return await run_in_threadpool(referee.standing, player, text_in(body, "attempt"))

    async def hint(reply_for: Callable[[Any], dict[str, Any]], request: Request) -> Any:
        player, body = await _body(request)
        async with hinting:
            game = await run_in_threadpool(game_of, text_in(body, "code"), body.get("log"))
            reply = await run_in_threadpool(reply_for, game)
        # Only a hint that is given costs the record.
        if await request.is_disconnected():
            raise RefusedError(408, "bad-request", "Nobody is waiting for the hint.")
        if reply["kind"] != "timeout":
            await run_in_threadpool(referee.note_hint, player, game.chart)
        return reply

    routes = [
        api("records", "GET", bests),
        api("start", "POST", start),
        api("finish", "POST", finish),
        api("name", "POST", name),
        api("standing", "POST", standing),
        api("hint", "POST", partial(hint, hint_reply), HINT_COST),
        api("step", "POST", partial(hint, step_reply), STEP_COST),
        Route(f"/{DATA}", published.charts),
        Route(f"/{SCORES}", published.scores),
        *page_routes("atlas"),
    ]
    handlers = {RefusedError: refusal_reply, HTTPException: refusal_reply, RecordsError: _unavailable}
    return Starlette(routes=routes, exception_handlers=dict(handlers))


async def _body(request: Request) -> tuple[str, dict[str, Any]]:
    """The player's token, and the whole object."""
    body = await read_object(request)
    if not PLAYER.fullmatch(player := text_in(body, "player")):
        raise RefusedError(400, "bad-request", '"player" must be 16 to 64 letters, digits, hyphens or underscores.')
    return player, body


async def _unavailable(_request: Request, error: Exception) -> Response:
    logging.getLogger("uvicorn.error").error("%s", error)
    return json_reply({"reason": "unavailable", "message": "The records cannot be reached just now."}, 503)
