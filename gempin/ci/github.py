"""Text for GitHub Actions: a log that obeys commands, and a summary in Markdown."""

import html
import os
import re
from collections.abc import Iterable

from chartkit.words import one_line, printable


def harmless(text: str) -> str:
    """GitHub obeys a line of a log that starts with two colons, or that holds `##[` anywhere."""
    return re.sub(r"^(\s*):(?=:)", r"\1: ", printable(text)).replace("##[", "## [")


def annotation(text: str, file: str | None = None, line: int | None = None) -> str:
    """GitHub shows this on that line of that file."""
    path = os.path.relpath(file, os.environ.get("GITHUB_WORKSPACE")) if file and os.path.lexists(file) else None
    keys = {"file": path, "line": path and line, "title": "Gempin"}
    known = ",".join(f"{key}={_encoded(str(value), '%:,')}" for key, value in keys.items() if value)
    return f"::error {known}::{_encoded(text, '%')}"


def _encoded(text: str, signs: str) -> str:
    return re.sub(f"[{signs}]", lambda found: f"%{ord(found[0]):02X}", harmless(text))


def add_to_summary(lines: Iterable[str]) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(path, "a", encoding="utf-8") as summary:
            summary.write("\n".join(lines) + "\n\n")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is. The word joiner keeps GitHub from making a mention, a link or an emoji."""
    text = re.sub(r"[\\`*_\[\]|~$!#]", r"\\\g<0>", html.escape(one_line(text), quote=False))
    return re.sub(r"(?i)([@#:]|www)(?=\S)", r"\1&#8288;", text)
