"""Running one piece of work over every chart of the input, and keeping the tally that sets the exit code."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from chartkit.puzzle import Puzzle
from chartkit.safe_text import printable
from chartkit.sketch import Sketch, as_sketch
from chartkit.words import plural
from gempin.cli import console
from gempin.cli.console import EXITS, Exit
from gempin.files.item import Item
from gempin.files.junit import JunitReport
from gempin.files.output import output_file
from gempin.workers.parallel_map import Workers

R = TypeVar("R")


class Batch:
    def __init__(self, as_json: bool = False, report: JunitReport | None = None, takes_sketches: bool = False) -> None:
        self.takes_sketches = takes_sketches
        self.as_json = as_json
        self.report = report
        self.exit = Exit.OK
        self.refused_sketches = False
        self._counts: Counter[str] = Counter()
        self._started = time.monotonic()

    @property
    def charts_seen(self) -> int:
        return self._counts.total()

    def charts(self, items: Iterable[Item]) -> Iterator[tuple[Item, Puzzle]]:
        """The items that hold a chart. The others are reported in their turn."""
        for item in items:
            if item.note:
                console.warn(f"{item.place}: {item.note}")
            if given := self._given(item):
                yield item, as_sketch(given).chart
            else:
                self.refused_sketches |= item.sketch is not None
                self.invalid(item, item.error or "")

    def _given(self, item: Item) -> Puzzle | Sketch | None:
        return item.chart or (item.sketch if self.takes_sketches else None)

    @contextmanager
    def results(
        self, label: str, work: Callable[[Any], R], items: Iterable[Item], workers: Workers, total: int | None = None
    ) -> Iterator[Iterator[tuple[Item, Puzzle, R]]]:
        """As `charts`, each with the result of `work` on it. Of a sketch, the chart is what is final."""
        waiting: deque[Item] = deque()

        def sent() -> Iterator[Puzzle | Sketch | None]:
            for item in items:
                waiting.append(item)
                yield self._given(item)

        def received() -> Iterator[tuple[Item, Puzzle, R]]:
            for result in workers.map(partial(_unless_invalid, work), sent()):
                for item, chart in self.charts([waiting.popleft()]):
                    yield item, chart, result[0]
                advance()

        with workers, console.progress(label, total) as advance:
            yield received()

    def invalid(self, item: Item, error: str) -> None:
        console.warn(f"{item.place}: {error}")
        self.count("invalid")
        if self.report:
            self.report.add(item.source, item.name, "invalid", error)
        if self.as_json:
            console.say_json(item.to_dict() | {"verdict": "invalid", "error": error})

    def count(self, outcome: str, code: Exit | None = None) -> None:
        self._counts[outcome] += 1
        self.exit = max(self.exit, EXITS[outcome] if code is None else code)

    def verdict(self, item: Item, verdict: str, detail: str | None, keys: dict[str, Any]) -> None:
        """Count a verdict, and print its JSON object with these further keys, or else its line."""
        self.count(verdict)
        if self.as_json:
            console.say_json(item.to_dict() | {"verdict": verdict} | {k: v for k, v in keys.items() if v is not None})
        else:
            said = f": {printable(detail)}" if detail else ""
            console.say(f"{printable(item.name)}: {console.verdict_word(verdict)}{said}")

    def finish(self) -> Exit:
        """Sum a run of several charts up."""
        if self._counts.total() > 1:
            counts = ", ".join(f"{count} {outcome}" for outcome, count in self._counts.most_common())
            console.warn(
                f"{plural(self._counts.total(), 'chart')} in {time.monotonic() - self._started:.1f} s: {counts}"
            )
        return self.exit


def _unless_invalid(work: Callable[[Any], R], chart: Puzzle | Sketch | None) -> list[R]:
    return [] if chart is None else [work(chart)]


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
