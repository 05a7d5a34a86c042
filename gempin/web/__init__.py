"""The pages in the browser and their servers."""

from pathlib import Path

from gempin.templating import render

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)

MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
"""Stated here, since on Windows the system may call a script plain text, and browsers then refuse it."""


def static_folder(page: str) -> Path:
    return Path(__file__).parent / page / "static"


def index_page(page: str) -> bytes:
    return render("app.jinja", page=page, policy=POLICY).encode()
