"""One ordered, streaming `map` over this process, a pool of processes, or Dask."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import chain, islice
from typing import Self, TypeVar

from gempin.workers.cluster import Cluster
from gempin.workers.pool import Pool, available_cores

T = TypeVar("T")
R = TypeVar("R")

BATCH_SECONDS = 0.15
"""Work is sent in batches of about this length, so that sending it costs little."""
MAX_BATCH = 500

LOADING_SECONDS = 1.0
"""The first item may take this much longer than the others, as it loads the solvers."""

TRIAL_SECONDS = 0.2
WORTH_A_POOL = 3.0
"""A pool takes about a second to load the solvers, so less work than this stays here."""

ITEMS_A_PROCESS = 15_000
"""python-sat leaks 4.5 KB with each proof, so no process handles more items than this."""


class Workers:
    """Use it in a `with` block, which leaves no process behind.

    With `jobs=None`, all cores are used once there proves to be enough work. Functions and items must pickle.
    """

    def __init__(self, jobs: int | None = 1, scheduler: str | None = None) -> None:
        self._jobs, self._scheduler = jobs, scheduler
        self._executor: Pool | Cluster | None = None
        self._done_here, self._seconds_here = 0, 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.close()
            self._executor = None

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The results in the order of the items, of which only a few batches are ever held."""
        rest = iter(items)
        if not self._executor and not self._scheduler:
            rest = yield from self._map_here(function, rest)
        yield from self._map_away(function, rest)

    def _map_here(self, function: Callable[[T], R], items: Iterator[T]) -> Generator[R, None, Iterator[T]]:
        """Work in this process for as long as that is best. Returns the items that are left."""
        # Many short maps, of which none would pay for a pool, may do so together.
        is_busy = self._jobs is None and self._seconds_here > WORTH_A_POOL and available_cores() > 1
        if is_busy or self._jobs not in (None, 1):
            first = list(islice(items, 2))
            if len(first) > 1:
                return chain(first, items)
            items = iter(first)
        ahead: deque[T] = deque()  # Items that were taken only to see how many there are.
        seconds, done = 0.0, 0
        while self._done_here < ITEMS_A_PROCESS:
            if not ahead:
                ahead.extend(islice(items, 1))
            if not ahead:
                break
            [result], spent = _run(function, [ahead.popleft()])
            seconds += spent if self._done_here else max(0.0, spent - LOADING_SECONDS)
            done += 1
            self._done_here += 1
            yield result
            # Counting the cores comes last, since it loads the pool's library.
            if self._jobs is None and seconds > TRIAL_SECONDS and available_cores() > 1:
                enough = _items_worth_a_pool(seconds / done)
                ahead.extend(islice(items, max(0, enough - len(ahead))))
                if len(ahead) >= enough:
                    break
        self._seconds_here += seconds
        return chain(ahead, items)

    def _map_away(self, function: Callable[[T], R], items: Iterator[T]) -> Iterator[R]:
        waiting: deque[Future[tuple[list[R], float]]] = deque()
        size = 1
        while batch := list(islice(items, size)):
            executor = self._started()
            # A cluster's processes are its owner's to restart.
            if isinstance(executor, Pool) and executor.is_worn(ITEMS_A_PROCESS):
                while waiting:
                    yield from executor.result(waiting.popleft())[0]
                executor.renew()
            waiting.append(executor.submit(_run, function, batch))
            while waiting and (waiting[0].done() or len(waiting) >= executor.window):
                results, seconds = executor.result(waiting.popleft())
                size = max(1, min(4 * len(results), MAX_BATCH, int(BATCH_SECONDS * len(results) / seconds)))
                yield from results
        while waiting:
            yield from self._started().result(waiting.popleft())[0]

    def _started(self) -> Pool | Cluster:
        if not self._executor:
            self._executor = Cluster(self._scheduler) if self._scheduler else Pool(self._jobs or available_cores())
        return self._executor


def _items_worth_a_pool(seconds_an_item: float) -> int:
    return max(2, min(round(WORTH_A_POOL / seconds_an_item), 10 * MAX_BATCH))


def _run(function: Callable[[T], R], batch: Sequence[T]) -> tuple[list[R], float]:
    started = time.perf_counter()
    return [function(item) for item in batch], max(1e-6, time.perf_counter() - started)
