"""The one loop that runs a piece of work over every chart of the input."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import tee
from typing import Any, TypeVar

from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from gempin.files.item import Item
from gempin.workers.parallel_map import Workers

R = TypeVar("R")


def results(
    work: Callable[[Any], R], items: Iterable[Item], workers: Workers, sketches: bool = False
) -> Iterator[tuple[Item, R | None]]:
    """Each item in its turn, with None if it holds nothing to work on. They stream, however many there are."""
    sent, waiting = tee(items)
    charts = (item.chart or (item.sketch if sketches else None) for item in sent)
    for result in workers.map(partial(_unless_none, work), charts):
        yield next(waiting), result


def _unless_none(work: Callable[[Any], R], chart: Puzzle | Sketch | None) -> R | None:
    return None if chart is None else work(chart)
