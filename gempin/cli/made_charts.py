"""Writing the charts that `generate` and `compose` make."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import FAIR_GRADES, Grade
from chartkit.words import plural
from gempin.cli import console
from gempin.cli.batch import destination
from gempin.files.writers import JSON_SUFFIXES, json_line, to_text

Write = Callable[[Puzzle, Grade, dict[str, Any]], None]
"""It takes a chart, its grade, and further keys for JSON."""


def is_json_wanted(output: Path | None, as_json: bool) -> bool:
    return as_json or (output is not None and output.suffix.lower() in JSON_SUFFIXES)


@contextmanager
def made_charts(output: Path | None, as_json: bool, progress: console.Progress) -> Iterator[Write]:
    """Gives a function that writes one chart, and sums the run up at its end."""
    grades: Counter[str] = Counter()
    started = time.monotonic()

    def write(chart: Puzzle, grade: Grade, keys: dict[str, Any]) -> None:
        gap, heading = "\n" if grades else "", f"proved unique, {grade}: {chart.code}"
        if is_json_wanted(output, as_json):
            write_lines(json_line(chart.to_dict() | {"code": chart.code, "grade": grade} | keys))
        elif output is None and sys.stdout.isatty():
            write_lines(f"{gap}{chart}\n{heading}")
        else:
            write_lines(f"{gap}// {heading}\n{to_text(chart)}")
        grades[grade] += 1

    with destination(output) as write_lines:
        try:
            yield write
        finally:
            if (count := progress.total or 0) > 1 or output:
                of = "" if grades.total() == count else f" of {count}"
                split = ", ".join(f"{grades[each]} {each}" for each in FAIR_GRADES if grades[each]) or "none"
                seconds = time.monotonic() - started
                console.warn(f"{plural(grades.total(), 'chart')}{of} proved unique in {seconds:.1f} s: {split}")
