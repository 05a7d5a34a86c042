"""Illustrated solves as a file: one self-contained web page, or a PDF."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from gempin.analysis.explanation import Explanation
from gempin.files.output import write_file
from gempin.printing import PDF_LOCK
from gempin.templating import render

SUFFIXES = (".html", ".htm", ".pdf")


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
    walks = [replace(walk, number=number) for number, walk in enumerate(walks, start=1)] if walks[1:] else walks
    content: str | bytes
    if Path(output).suffix.lower() == ".pdf":
        from gempin.printing.walkthrough_pdf import walkthrough_pdf  # Late, because ReportLab is slow to load.

        with PDF_LOCK:
            content, notes = walkthrough_pdf(walks)
    else:
        content, notes = render("walkthrough.jinja", walks=walks), []
    write_file(Path(output), content)
    return notes
