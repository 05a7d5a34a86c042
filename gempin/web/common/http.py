"""Listening, and JSON in and out."""

import asyncio
import hashlib
import json
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import uvicorn
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import ASGIApp

from chartkit.errors import RequestError
from gempin.validation import validated
from gempin.web.assets import MEDIA_TYPES, assets_of, index_page, policy, static_files
from gempin.web.common.replays import RefusedError

M = TypeVar("M")

MAX_BODY = 1_000_000
BODY_SECONDS = 20

HEADERS = {
    "Content-Security-Policy": f"{policy()}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


async def read_body(request: Request, model: Callable[..., M]) -> M:
    # A page of another site cannot send this type without leave, which is never given.
    if request.headers.get("Content-Type", "").split(";")[0].strip().lower() != "application/json":
        raise RefusedError(415, "bad-request", "The body must be application/json.")
    content = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for piece in request.stream():
                content += piece
                if len(content) > MAX_BODY:
                    raise RefusedError(413, "too-large", f"The body is over {MAX_BODY} bytes.")
        body = json.loads(content)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError(408, "bad-request", "The body did not arrive.") from None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise RefusedError(400, "bad-request", "The body must be a JSON object.")
    try:
        return validated(model, body)
    except RequestError as error:
        raise RefusedError(400, "bad-request", str(error).replace("`", '"') + ".") from None


ASK_EACH_TIME = HEADERS | {"Cache-Control": "no-cache"}
KEEP_FOR_GOOD = HEADERS | {"Cache-Control": "max-age=31536000, immutable"}


def json_reply(data: Any, status: int = 200) -> Response:
    headers = HEADERS | {"Cache-Control": "no-store"} | ({"Retry-After": "2"} if status == 429 else {})
    return Response(json.dumps(data), status, headers, "application/json")


async def refusal_reply(_request: Request, error: Exception) -> Response:
    if isinstance(error, RefusedError):
        return json_reply({"reason": error.reason, "message": str(error)}, error.status)
    assert isinstance(error, HTTPException)
    return json_reply({"reason": "bad-request", "message": error.detail}, error.status_code)


REFUSALS: dict[Any, Any] = {RefusedError: refusal_reply, HTTPException: refusal_reply}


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


def serve(app: ASGIApp, listener: socket.socket, on_stop: Callable[[], None] = lambda: None) -> None:
    """`on_stop` is called before the server waits for the requests that are under way."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            on_stop()
            await super().shutdown(sockets)

    # An access log would store addresses, and uvicorn's own set-up of logging would close the caller's log files.
    config = uvicorn.Config(app, access_log=False, log_config=None, server_header=False, timeout_graceful_shutdown=5)
    Server(config).run([listener])


def page_routes(page: str) -> list[BaseRoute]:
    """For `atlas` or `workbench`: its `index.html`, its own files and the common ones."""

    def index(request: Request) -> Response:
        return file_reply(request, index_page(page), "text/html")

    return [Route("/", index), Route("/index.html", index), asset_route(page)]


def asset_route(page: str) -> Route:
    files = static_files(page)

    async def endpoint(request: Request) -> Response:
        if (name := request.path_params["name"]) not in files:
            raise HTTPException(404)
        return Response(files[name], 200, KEEP_FOR_GOOD, f"{MEDIA_TYPES[Path(name).suffix]}; charset=utf-8")

    return Route(f"/{assets_of(page)}/{{name:path}}", endpoint)


def file_reply(request: Request, content: bytes, media_type: str = "application/json") -> Response:
    """For a file that is made, not read from disk."""
    headers = ASK_EACH_TIME | {"ETag": f'"{hashlib.sha256(content).hexdigest()[:20]}"'}
    if StaticFiles().is_not_modified(Headers(headers), request.headers):
        return NotModifiedResponse(Headers(headers))
    return Response(content, 200, headers, media_type)
