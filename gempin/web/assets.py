"""The pages' scripts and styles. Their address changes with any of them, so no cache can mix two versions."""

import base64
import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from gempin.templating import render, source

MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
"""Stated here, since on Windows the system may call a script plain text, and browsers then refuse it."""


WEB = Path(__file__).parent
PACKAGE = WEB / "npm"


@cache
def static_files(page: str) -> Mapping[str, bytes]:
    """Its own, the common ones and the package. A name is a place under `web/`, so imports work on disk and online.

    They are read once, so an upgrade beneath a running server cannot put new files at the old address.
    """
    own = [path for owner in ("common", page) for path in (WEB / owner / "static").rglob("*")]
    paths = sorted([*PACKAGE.glob("*.js"), *PACKAGE.glob("*/*.js"), *own])
    return {path.relative_to(WEB).as_posix(): path.read_bytes() for path in paths if path.suffix in MEDIA_TYPES}


@cache
def assets_of(page: str) -> str:
    """The folder that has them, on a site."""
    digest = hashlib.sha256()
    for name, content in static_files(page).items():
        digest.update(name.encode() + content)
    return f"assets/{digest.hexdigest()[:10]}"


@cache
def policy() -> str:
    inline = base64.b64encode(hashlib.sha256(source("reload.js").encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{inline}'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'"
    )


def index_page(page: str, head: object = None) -> bytes:
    return render("app.jinja", page=page, assets=assets_of(page), policy=policy(), head=head).encode()
