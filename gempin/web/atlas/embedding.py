"""Letting other sites show the atlas in a frame."""

from collections.abc import Sequence

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = "Content-Security-Policy"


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
