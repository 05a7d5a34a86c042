"""From proved charts to files. Nothing is written until all of it is made."""

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from chartkit.grid import shape_name
from gempin.files.output import write_file
from gempin.files.overwriting import check_output
from gempin.printing import PDF_LOCK
from gempin.printing.charts import PrintedChart, Section
from gempin.printing.request import PrintRequest
from gempin.printing.svg_sheet import sheet


def heading_of(source: object, order: int) -> str:
    """The name of a file or a folder, without its ending."""
    if not isinstance(source, str | os.PathLike) or source == "-" or not os.path.exists(source):
        return f"Part {order}"
    path = Path(os.path.abspath(source))
    return (path.name if path.is_dir() else path.stem).replace("_", " ")


def _heading(printed: PrintedChart, options: PrintRequest) -> str:
    chart = printed.chart
    headings = {
        "tag": chart.tags[0] if chart.tags else "More charts",
        "size": shape_name(chart.shape),
        "grade": printed.grade.capitalize(),
        "month": f"{printed.day:%B %Y}" if printed.day else "More charts",
    }
    return headings[options.sections_by] if options.sections_by else ""


def write_all_files(
    parts: Sequence[tuple[str, Sequence[PrintedChart]]], options: PrintRequest, inputs: Sequence[object]
) -> list[str]:
    """Number and write the charts under each heading. Returns a note for whatever did not come out as it should."""
    if not options.sections:
        every = [printed for _, some in parts for printed in some]
        parts = [(heading, list(some)) for heading, some in groupby(every, lambda each: _heading(each, options))]
    sections = Section.numbered(parts)
    charts = [printed for section in sections for printed in section.charts]
    files: dict[Path, bytes] = {}
    notes: list[str] = []
    # Both come late, because ReportLab is slow to load.
    if options.output and options.is_booklet:
        from gempin.printing.booklet import booklet

        with PDF_LOCK:
            files[Path(options.output)], notes = booklet(sections, options)
    elif options.output:
        files[Path(options.output)] = sheet(charts, options.answers, options.grades).encode()
    if options.each:
        from gempin.printing.figures import figures

        with PDF_LOCK:
            files |= {Path(options.each, name): content for name, content in figures(charts, options).items()}
        for path in files:
            check_output(path, inputs)
        Path(options.each).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_file(path, content)
    return notes
