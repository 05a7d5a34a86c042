"""The web server: the site's files, and a small JSON interface to the referee."""

import asyncio
import hashlib
import json
import logging
import re
import socket
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from chartkit.grid import is_integer
from gempin.atlas import limits
from gempin.atlas.hinting import game_of, hint_reply, step_reply
from gempin.atlas.records import RecordsError
from gempin.atlas.referee import Referee, RefusedError
from gempin.atlas.site import MEDIA_TYPES, Card, site_files

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}

PLAYER = re.compile(r"[A-Za-z0-9_-]{16,64}")
HINTS_AT_ONCE = 8
"""Enough that slow hints do not keep a quick one waiting, and few enough to leave threads for the finishes."""

Handler = Callable[[Request], Awaitable[Any]]


def make_app(cards: Sequence[Card], referee: Referee, rate: limits.RateLimit | None = None) -> Starlette:
    files = site_files(cards, served=True)
    rate = rate or limits.RateLimit()
    hinting = asyncio.Semaphore(HINTS_AT_ONCE)

    def api(path: str, method: str, handler: Handler, cost: int = 1) -> Route:
        async def endpoint(request: Request) -> Response:
            if not rate.allows(request.client.host if request.client else "", cost):
                raise RefusedError(429, "too-many-requests", "Too many requests. Wait a moment.")
            return _json(await handler(request))

        return Route(f"/api/{path}", endpoint, methods=[method])

    async def bests(request: Request) -> Any:
        return {"records": await run_in_threadpool(referee.bests)}

    async def start(request: Request) -> Any:
        player, body = await _body(request)
        return await run_in_threadpool(referee.start, player, _text(body, "chart"))

    async def finish(request: Request) -> Any:
        player, body = await _body(request)
        # Only now: a client could open its request early and send the log late.
        now = referee.clock()
        if not is_integer(millis := body.get("millis", 0)) or not 0 <= millis < 10**12:
            raise RefusedError(400, "bad-request", '"millis" must be a whole number of milliseconds.')
        return await run_in_threadpool(referee.finish, player, _text(body, "attempt"), body.get("log"), now, millis)

    async def name(request: Request) -> Any:
        player, body = await _body(request)
        sign, key = (
            (referee.name_later, "chart") if "attempt" not in body and "chart" in body else (referee.name, "attempt")
        )
        return await run_in_threadpool(sign, player, _text(body, key), _text(body, "name"))

    async def standing(request: Request) -> Any:
        player, body = await _body(request)
        return await run_in_threadpool(referee.standing, player, _text(body, "attempt"))

    async def hint(reply_for: Callable[[Any], dict[str, Any]], request: Request) -> Any:
        player, body = await _body(request)
        async with hinting:
            game = await run_in_threadpool(game_of, _text(body, "code"), body.get("log"))
            reply = await run_in_threadpool(reply_for, game)
        # Only a hint that is given costs the record.
        if await request.is_disconnected():
            raise RefusedError(408, "bad-request", "Nobody is waiting for the hint.")
        if reply["kind"] != "timeout":
            await run_in_threadpool(referee.note_hint, player, game.chart)
        return reply

    async def page(request: Request) -> Response:
        path = request.path_params["path"] or "index.html"
        if path not in files:
            raise HTTPException(405 if any(route.path == f"/{path}" for route in routes) else 404)
        tag = f'"{hashlib.sha256(files[path]).hexdigest()[:20]}"'
        headers = HEADERS | {"ETag": tag, "Cache-Control": "no-cache"}
        # A proxy that compresses a file weakens its tag.
        known = {each.strip().removeprefix("W/") for each in request.headers.get("If-None-Match", "").split(",")}
        if known & {tag, "*"}:
            return Response(None, 304, headers)
        return Response(files[path], 200, headers, MEDIA_TYPES[PurePosixPath(path).suffix])

    routes = [
        api("records", "GET", bests),
        api("start", "POST", start),
        api("finish", "POST", finish),
        api("name", "POST", name),
        api("standing", "POST", standing),
        api("hint", "POST", partial(hint, hint_reply), limits.HINT_COST),
        api("step", "POST", partial(hint, step_reply), limits.STEP_COST),
        Route("/{path:path}", page),
    ]
    return Starlette(
        routes=routes, exception_handlers=dict.fromkeys((RefusedError, RecordsError, HTTPException), _error)
    )


async def _body(request: Request) -> tuple[str, dict[str, Any]]:
    """The player's token, and the whole object."""
    # A page of another site cannot send this type without leave, which is never given.
    if request.headers.get("Content-Type", "").split(";")[0].strip().lower() != "application/json":
        raise RefusedError(415, "bad-request", "The body must be application/json.")
    content = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for piece in request.stream():
                content += piece
                if len(content) > limits.MAX_BODY:
                    raise RefusedError(413, "too-large", f"The body is over {limits.MAX_BODY} bytes.")
        body = json.loads(content)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError(408, "bad-request", "The body did not arrive.") from None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise RefusedError(400, "bad-request", "The body must be a JSON object.")
    if not PLAYER.fullmatch(player := _text(body, "player")):
        raise RefusedError(400, "bad-request", '"player" must be 16 to 64 letters, digits, hyphens or underscores.')
    return player, body


def _text(body: dict[str, Any], key: str) -> str:
    if not isinstance(value := body.get(key), str):
        raise RefusedError(400, "bad-request", f'"{key}" must be text.')
    return value


def _json(data: Any, status: int = 200) -> Response:
    headers = HEADERS | {"Cache-Control": "no-store"} | ({"Retry-After": "2"} if status == 429 else {})
    return Response(json.dumps(data), status, headers, "application/json")


async def _error(_request: Request, error: Exception) -> Response:
    if isinstance(error, RefusedError):
        return _json({"reason": error.reason, "message": str(error)}, error.status)
    if isinstance(error, HTTPException):
        return _json({"reason": "bad-request", "message": error.detail}, error.status_code)
    logging.getLogger("uvicorn.error").error("%s", error)
    return _json({"reason": "unavailable", "message": "The records cannot be reached just now."}, 503)


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """A listening socket, and the site's address on it."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).split(" (while")[0]
        raise OSError(error.errno, f"cannot listen on {host}, port {port}: {cause}") from error
    # Connections inherit this. asyncio sets it only on sockets that it made itself, and a small reply waits without it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener, f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"


def serve(app: Starlette, listener: socket.socket) -> None:
    # An access log would store addresses.
    config = uvicorn.Config(
        app, access_log=False, log_level="warning", server_header=False, timeout_graceful_shutdown=5
    )
    uvicorn.Server(config).run([listener])
