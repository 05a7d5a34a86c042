"""The workbench writes files, so it answers its own page and nothing else."""

import secrets

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from gempin.web.common.http import json_reply

HOST = "127.0.0.1"
REFUSAL = "This is a Gempin workbench. Open the whole address that gempin edit printed when it last started."


class Guard:
    """Lets a request through only if it names this server, comes from its page, and knows the secret."""

    def __init__(self, app: ASGIApp, port: int, secret: str) -> None:
        self._app, self._secret = app, secret
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (scope["type"] == "http" and self._allows(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            await json_reply({"reason": "forbidden", "message": REFUSAL}, 403)(scope, receive, send)

    def _allows(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        # Another site can point its own name at this machine, and its pages can send to any address.
        host, origin = headers.get("Host"), headers.get("Origin")
        is_own = origin == f"http://{host}" or (origin is None and scope["method"] in ("GET", "HEAD"))
        given = scope["path"].removeprefix("/").partition("/")[0]
        return host in self._hosts and is_own and secrets.compare_digest(given.encode(), self._secret.encode())
