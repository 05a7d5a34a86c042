"""A site of your own: `python server.py CODE NAME…` prints a link for each account. It needs only the engine."""

import json
import secrets
import sys
import time
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import gyoku
import marker

MAX_BODY = 1_000_000


@dataclass
class Account:
    name: str
    started: float | None = None
    hinted: bool = False
    result: str | None = None


code, *names = sys.argv[1:]
game: Any = gyoku if code.startswith("g") else marker
chart = game.Chart.from_code(code)
accounts = {secrets.token_urlsafe(): Account(name) for name in names}


def answer(path: str, account: Account, log: object) -> dict[str, Any]:
    account.started = account.started or time.monotonic()
    replay = game.Game.replay(chart, log)
    if path == "/hint":
        # A page can leave a hint out of its log, so the server remembers it.
        account.hinted = True
        return dict(replay.game.next_step(timeout=3).to_dict())
    if path == "/finish" and replay.solved and not account.result:
        how = "with help" if replay.aided or account.hinted else "unaided"
        account.result = f"{account.name} solved it {how}, in {time.monotonic() - account.started:.0f} s."
    return {"code": code, "result": account.result or f"{account.name} has not solved it yet."}


class Handler(SimpleHTTPRequestHandler):
    """GET serves this folder, with the page and its node_modules."""

    def do_POST(self) -> None:
        if not (account := accounts.get(self.headers.get("Authorization", "").removeprefix("Bearer "))):
            return self.send_error(401, "This link has no account")
        try:
            if not 0 < (length := int(self.headers.get("Content-Length", 0))) <= MAX_BODY:
                return self.send_error(413)
            reply = answer(self.path, account, json.loads(self.rfile.read(length)))
        except (ValueError, RecursionError):  # A LogError is a ValueError.
            return self.send_error(400, "That is no move log")
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())
        return None


with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
    for token, each in accounts.items():
        print(f"{each.name}: http://127.0.0.1:{server.server_port}/#{token}", flush=True)
    server.serve_forever()
