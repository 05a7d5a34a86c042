"""Running one piece of work over every chart of the input, and keeping the tally that sets the exit code."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import click

from chartkit.puzzle import Puzzle
from chartkit.sketch import as_sketch
from chartkit.solving.candidates import FAIR_GRADES, Grade
from chartkit.words import plural
from gempin.analysis.each_chart import results
from gempin.ci.github import add_to_summary, escaped, harmless
from gempin.ci.junit import JunitReport
from gempin.cli import console
from gempin.cli.console import EXITS, Exit
from gempin.files.item import Item
from gempin.files.output import output_file
from gempin.files.writers import JSON_SUFFIXES, json_line, to_text
from gempin.workers.parallel_map import Workers

R = TypeVar("R")


@dataclass
class Batch:
    as_json: bool = False
    report: JunitReport | None = None
    takes_sketches: bool = False
    kept_keys: Callable[[Item], dict[str, Any]] | None = None
    """It gives those keys of a chart's line that its result has too."""
    quiet: bool = False
    github: bool = False

    def __post_init__(self) -> None:
        self.exit, self.refused_sketches, self._started = Exit.OK, False, time.monotonic()
        self.counts: Counter[str] = Counter()

    def results(
        self, label: str, work: Callable[[Any], R], items: Iterable[Item], workers: Workers
    ) -> Iterator[tuple[Item, Puzzle, R]]:
        """Each chart with the result of `work` on it. Of a sketch, the chart is what is final."""
        with ExitStack() as stack:
            # An error in the caller's loop must end the workers too.
            click.get_current_context().call_on_close(stack.close)
            progress = stack.enter_context(console.Progress(label))
            for item, result in results(work, items, stack.enter_context(workers), self.takes_sketches):
                for _, chart in self.charts([item]):
                    yield item, chart, cast(R, result)
                progress.advance()

    def charts(self, items: Iterable[Item]) -> Iterator[tuple[Item, Puzzle]]:
        """The items that hold a chart. The others are reported in their turn."""
        for item in items:
            if item.note:
                console.warn(f"{item.place}: {item.note}")
            if given := item.chart or (item.sketch if self.takes_sketches else None):
                yield item, as_sketch(given).chart
            else:
                self.refused_sketches |= item.sketch is not None
                self.invalid(item, item.error or "")

    def invalid(self, item: Item, error: str) -> None:
        if self.github:
            console.annotate(f"{item.place}: {error}", item.source, item.line)
        else:
            console.warn(f"{item.place}: {error}")
        self.count("invalid")
        if self.report:
            self.report.add(item.source, item.name, "invalid", error)
        if self.as_json:
            self._say_json(item, {"verdict": "invalid", "error": error})

    def _say_json(self, item: Item, keys: dict[str, Any]) -> None:
        own = item.to_dict() | keys
        console.say_json(own | self.kept_keys(item) | own if self.kept_keys else own)

    def count(self, outcome: str, code: Exit | None = None) -> None:
        self.counts[outcome] += 1
        self.exit = max(self.exit, EXITS[outcome] if code is None else code)

    def verdict(self, item: Item, verdict: str, detail: str | None, keys: dict[str, Any]) -> None:
        """Count a verdict, and print its JSON object with these further keys, or else its line."""
        self.count(verdict, max(EXITS[verdict], Exit.UNDECIDED) if keys.get("timed_out") else None)
        if self.as_json:
            self._say_json(
                item, {"verdict": verdict} | {key: value for key, value in keys.items() if value is not None}
            )
        said = f": {harmless(detail)}" if detail else ""
        if self.github and EXITS[verdict]:
            console.annotate(f"{item.name}: {verdict}{said}", item.source, item.line)
        elif not self.as_json and (EXITS[verdict] or not self.quiet):
            console.say(f"{harmless(item.name)}: {console.verdict_word(verdict)}{said}")

    def finish(self, outcome: str | None = None) -> Exit:
        """Sum a run of several charts up, by its counts or with this outcome."""
        outcome = outcome or ", ".join(f"{count} {each}" for each, count in self.counts.most_common())
        summary = f"{plural(self.counts.total(), 'chart')} in {time.monotonic() - self._started:.1f} s: {outcome}"
        if self.counts.total() > 1 or self.quiet:
            console.warn(summary)
        if self.github:
            add_to_summary([f"### Gempin\n\n{escaped(summary)}"])
        return self.exit


@contextmanager
def destination(path: Path | None, is_whole: Callable[[], bool] = lambda: True) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes lines of a chart file: to `path`, or else to standard output."""
    if path is None or str(path) == "-":
        yield console.say_as_file
        return
    if path.suffix.lower() in (".pdf", ".svg"):
        raise click.UsageError(f"{path} would get text; gempin print makes PDF and SVG files")

    def tell(kept: Path) -> None:
        console.note(f"the output is incomplete; what was finished is in {kept}")

    with output_file(path, tell) as output:
        yield lambda text: output.write(text + "\n")
        output.whole = is_whole()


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
