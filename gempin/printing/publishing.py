"""From plates to files. Nothing is written until all of it is made."""

import os
from collections.abc import Sequence
from pathlib import Path

from chartkit.request import RequestError
from gempin.files.output import output_file
from gempin.printing import PDF_LOCK
from gempin.printing.edition import Edition
from gempin.printing.plates import Plate, Section
from gempin.printing.sheet import sheet


def heading_of(source: object, order: int) -> str:
    """The name of a file or a folder, without its ending."""
    if not isinstance(source, str | os.PathLike) or source == "-" or not os.path.exists(source):
        return f"Part {order}"
    path = Path(os.path.abspath(source))
    return (path.name if path.is_dir() else path.stem).replace("_", " ")


def publish(parts: Sequence[tuple[str, Sequence[Plate]]], edition: Edition) -> list[str]:
    """Number and write the plates under each heading. Returns a note for whatever did not come out as it should."""
    sections = Section.numbered(parts if edition.sections else [("", [plate for _, some in parts for plate in some])])
    plates = [plate for section in sections for plate in section.plates]
    if not plates:
        raise RequestError("there is no chart to print")
    files: dict[Path, bytes] = {}
    notes: list[str] = []
    # Both come late, because ReportLab is slow to load.
    if edition.output and edition.is_booklet:
        from gempin.printing.booklet import booklet

        with PDF_LOCK:
            files[edition.output], notes = booklet(sections, edition)
    elif edition.output:
        files[edition.output] = sheet(plates, edition.answers, edition.grades).encode()
    if edition.each:
        from gempin.printing.figures import figures

        with PDF_LOCK:
            files |= {edition.each / name: content for name, content in figures(plates, edition).items()}
        edition.each.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        with output_file(path) as file:
            file.write(content)
    return notes
