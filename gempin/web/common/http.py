"""Listening, and JSON in and out."""

import asyncio
import json
import socket
from collections.abc import Callable
from typing import Any, TypeVar

import uvicorn
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp

from chartkit.errors import RequestError
from gempin.validation import validated
from gempin.web.assets import policy
from gempin.web.common.refusals import RefusedError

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
