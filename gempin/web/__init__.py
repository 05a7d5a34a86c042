"""The pages in the browser and their servers."""

from pathlib import Path

MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
"""Stated here, since on Windows the system may call a script plain text, and browsers then refuse it."""


def static_folder(page: str) -> Path:
    return Path(__file__).parent / page / "static"
