"""A Dask cluster."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, wait
from functools import partial
from typing import Any, TypeVar

from chartkit.version import VERSION
from gempin.workers.pool import BATCHES_A_WORKER, WorkerError

R = TypeVar("R")

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 30

_LOG_LEVEL_LOCK = threading.Lock()


def _run_as(version: str, run: Callable[..., R], function: Any, batch: Sequence[Any]) -> R:
    """A worker proves with the Gempin that it has installed."""
    if version != VERSION:
        raise WorkerError(f"a worker has Gempin {VERSION}, not {version}")
    return run(function, batch)


class Cluster:
    """Dask runs a lost worker's batches again elsewhere, and restarts workers that outgrow their memory."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise WorkerError("a scheduler needs Dask: install gempin with its [cluster] extra") from error
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WorkerError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        self._address = address
        self._executor = self._client.get_executor(pure=False)
        self.window = BATCHES_A_WORKER * max(2, self._threads())

    def _threads(self) -> int:
        if self._client.status != "running":
            return 0
        try:
            return sum(self._client.nthreads().values())
        except (OSError, AttributeError):  # The client drops its scheduler when the connection breaks.
            return 0

    def submit(self, run: Callable[..., R], function: Any, batch: Sequence[Any]) -> Future[R]:
        future: Future[R]
        try:
            # Bound beforehand, the arguments go as they are, and Dask does not search them for its own keys.
            future = self._executor.submit(partial(_run_as, VERSION, run, function, batch))
        except Exception as error:  # noqa: BLE001 - A closed client raises plain Exception.
            future = Future()
            future.set_exception(error)
        return future

    def result(self, future: Future[R]) -> R:
        staffed = time.monotonic()
        while not future.done() and not wait([future], timeout=1).done:
            if threads := self._threads():
                staffed, self.window = time.monotonic(), BATCHES_A_WORKER * threads
            elif time.monotonic() - staffed > NO_WORKER_SECONDS:
                raise WorkerError(f"the cluster at {self._address} has had no worker for {NO_WORKER_SECONDS} s")
        try:
            return future.result()
        except (Exception, CancelledError) as error:
            raise WorkerError(f"the cluster at {self._address} failed: {error!r}") from error

    def close(self) -> None:
        # Dask logs a traceback for each batch that is cut off. The lock keeps two threads from swapping the levels.
        log = logging.getLogger("distributed")
        with _LOG_LEVEL_LOCK:
            level = log.level
            log.setLevel(logging.CRITICAL)
            try:
                self._executor.shutdown(wait=False)
                self._client.close()
            finally:
                log.setLevel(level)
