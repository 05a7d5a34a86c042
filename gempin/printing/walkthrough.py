"""Illustrated solves as a file: one self-contained web page, or a PDF."""

import base64
import hashlib
import os
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from gempin.analysis.explanation import Explanation
from gempin.analysis.walkthrough import Walkthrough, figure_html
from gempin.files.output import write_file
from gempin.printing import PDF_LOCK

SUFFIXES = (".html", ".htm", ".pdf")
PAGE = Path(__file__).parent / "page"


def walkthrough(explanations: Explanation | Iterable[Explanation], output: str | os.PathLike[str]) -> list[str]:
    """Write illustrated solves to an `.html` or a `.pdf` file. Returns a note for any text that cannot be printed.

    Raises ValueError for another name, and for a chart that `explain` had no steps for.
    """
    found = [explanations] if isinstance(explanations, Explanation) else list(explanations)
    walks = [walk for each in found if (walk := each._walk())]
    if Path(output).suffix.lower() not in SUFFIXES:
        raise ValueError(f"a walkthrough's name must end in .html or .pdf, and {output} does not")
    if len(walks) < max(1, len(found)):
        raise ValueError("a walkthrough needs at least one chart, and each must have been explained")
    content: str | bytes
    if Path(output).suffix.lower() == ".pdf":
        from gempin.printing.walkthrough_pdf import walkthrough_pdf  # Late, because ReportLab is slow to load.

        with PDF_LOCK:
            content, notes = walkthrough_pdf(walks)
    else:
        content, notes = page(walks), []
    write_file(Path(output), content)
    return notes


def page(walks: Sequence[Walkthrough]) -> str:
    style, script = ((PAGE / name).read_text(encoding="utf-8") for name in ("walkthrough.css", "walkthrough.js"))
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}"
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(walks[0].title if len(walks) == 1 else 'Charts')}, step by step</title>\n"
        f"<style>{style}</style>\n<main>\n{''.join(map(_section, walks))}</main>\n<script>{script}</script>\n</html>\n"
    )


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _section(walk: Walkthrough) -> str:
    head = f"<h1><bdi>{escape(walk.title)}</bdi> <small>{escape(walk.summary)}</small></h1>"
    return (
        f'<section>{head}\n{"".join(map(figure_html, walk.frames()))}<p class="key">{escape(walk.key)}</p></section>\n'
    )
