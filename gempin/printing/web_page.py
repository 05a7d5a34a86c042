"""A web page that is one file, and loads and runs nothing else."""

import base64
import hashlib
from html import escape

SUFFIXES = (".html", ".htm")


def web_page(title: str, body: str, style: str, script: str = "") -> str:
    """`body` is HTML, and `title` is plain text."""
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}"
    if script:
        policy += f"; script-src {_allowed(script)}"
        script = f"<script>{script}</script>\n"
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n<main>\n{body}</main>\n{script}</html>\n"
    )


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
