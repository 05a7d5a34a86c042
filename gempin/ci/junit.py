"""A JUnit report for CI. It holds no solution."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, SubElement, tostring

from chartkit.words import printable
from gempin.files.output import output_file

FAILURES = ("ambiguous", "impossible", "broken")
"""Faults of a chart or a catalog. Anything else but a pass is an error: the check itself did not get through."""

HELD_BYTES = 10_000_000


class JunitReport:
    def __init__(self, cases: IO[bytes]) -> None:
        self._cases = cases
        self.counts: Counter[str] = Counter()

    def add(
        self, group: str, name: str, verdict: str, message: str | None = None, seconds: float = 0, **place: object
    ) -> None:
        """`place` may have the `file` and the `line` to mend."""
        kind = "pass" if verdict == "unique" else "failure" if verdict in FAILURES else "error"
        self.counts[kind] += 1
        keys = {"classname": group, "name": name, "time": f"{seconds:.3f}"} | place
        case = Element("testcase", {key: printable(str(value)) for key, value in keys.items() if value is not None})
        if kind != "pass":
            SubElement(case, kind, type=verdict, message=printable(message or verdict))
        self._cases.write(tostring(case) + b"\n")


@contextmanager
def junit_report(path: Path) -> Iterator[JunitReport]:
    """A run that is cut short still gets its report, with an error that says so."""
    # The counts come first in the file, so the cases wait: on disk, once they are many.
    with tempfile.SpooledTemporaryFile(HELD_BYTES) as cases:
        report = JunitReport(cases)
        stopped: BaseException | None = None
        with output_file(path) as output:
            try:
                yield report
            except BaseException as error:  # noqa: BLE001 - Raised again once the report is in place.
                stopped = error
                report.add("gempin", "the whole run", "interrupted", "the run stopped before its last chart")
            counts = report.counts
            totals = {"tests": str(counts.total()), "failures": str(counts["failure"]), "errors": str(counts["error"])}
            suites = Element("testsuites", totals)
            SubElement(suites, "testsuite", totals, name="gempin").text = "\n"
            opening, _, closing = tostring(suites, "UTF-8", xml_declaration=True).rpartition(b"\n")
            output.write(opening + b"\n")
            cases.seek(0)
            shutil.copyfileobj(cases, output)
            output.write(closing + b"\n")
        if stopped:
            raise stopped
