"""The workbench writes files, so it answers its own page and nothing else."""

import secrets

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from gempin.web.common.http import HEADERS, json_reply

HOST = "127.0.0.1"
REFUSAL = "This is a Gempin workbench. Open the whole address that gempin edit printed when it last started."
OLD_ADDRESS = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Gempin workbench</title>
<h1>This address no longer opens the workbench</h1>
<p>Each start of <code>gempin edit</code> has a new address. Open the whole one that it printed in the terminal.
<p>Your drawings are still in this browser. You will find them there under Open.
"""


class Guard:
    """Lets a request through only if it names this server, comes from its page, and knows the secret."""

    def __init__(self, app: ASGIApp, port: int, secret: str) -> None:
        self._app, self._secret = app, secret
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (scope["type"] == "http" and self._allows(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            is_person = "text/html" in Headers(scope=scope).get("Accept", "")
            refusal = {"reason": "forbidden", "message": REFUSAL}
            reply = HTMLResponse(OLD_ADDRESS, 403, HEADERS) if is_person else json_reply(refusal, 403)
            await reply(scope, receive, send)

    def _allows(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        # Another site can point its own name at this machine, and its pages can send to any address.
        host, origin = headers.get("Host"), headers.get("Origin")
        is_own = origin == f"http://{host}" or (origin is None and scope["method"] in ("GET", "HEAD"))
        given = scope["path"].removeprefix("/").partition("/")[0]
        return host in self._hosts and is_own and secrets.compare_digest(given.encode(), self._secret.encode())
