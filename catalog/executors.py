"""Where batches of work run: a pool of processes on this machine, or a Dask cluster."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Protocol, TypeVar

from chartkit.version import VERSION

R = TypeVar("R")

BATCHES_A_WORKER = 6
"""How far work runs ahead of the output, so that one slow chart leaves no worker idle."""

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 30


class WorkerError(RuntimeError):
    """Work could not be finished, because a worker died or the cluster cannot be reached."""


class Executor(Protocol):
    window: int
    """How many batches may be under way."""

    def submit(self, run: Callable[..., R], function: Any, batch: Sequence[Any]) -> Future[R]: ...
    def result(self, future: Future[R]) -> R: ...
    def is_worn(self, items_a_process: int) -> bool: ...
    def renew(self) -> None: ...
    def close(self) -> None: ...


def available_cores() -> int:
    from loky import cpu_count  # Unlike the standard library, it heeds a container's quota.

    return int(cpu_count())


class Pool:
    """Built on loky, whose workers do not import the caller's main script and can be killed."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self.window = BATCHES_A_WORKER * jobs
        self._start()

    def _start(self) -> None:
        from loky import ProcessPoolExecutor

        self._items = 0
        # Numerical libraries start a thread for each core, which a worker has no use for.
        quiet = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        with _signals_held():
            self._pool = ProcessPoolExecutor(self._jobs, initializer=_serve, initargs=(os.getpid(),), env=quiet)

    def submit(self, run: Callable[..., R], function: Any, batch: Sequence[Any]) -> Future[R]:
        self._items += len(batch)
        future: Future[R]
        try:
            with _signals_held():
                future = self._pool.submit(run, function, batch)
        except BrokenExecutor as error:
            # Reported in its turn, so that the results before it are not lost.
            future = Future()
            future.set_exception(error)
        return future

    def result(self, future: Future[R]) -> R:
        try:
            return future.result()
        except BrokenExecutor as error:
            raise WorkerError("a worker process died (was it killed, or out of memory?)") from error

    def is_worn(self, items_a_process: int) -> bool:
        return self._items > items_a_process * self._jobs

    def renew(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        with _signals_held():
            self._pool.shutdown(kill_workers=True)


@contextmanager
def _signals_held() -> Iterator[None]:
    """Hold Ctrl-C and a hang-up back. A process started meanwhile inherits that, and leaves them to its parent."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """Set a worker up to leave Ctrl-C to its parent, and not to outlive a parent that is killed."""
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        # Not `os.getppid`, which on Windows goes on naming a parent that has died.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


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

    def is_worn(self, items_a_process: int) -> bool:
        return False

    def renew(self) -> None:
        """The cluster's processes are its owner's to restart."""

    def close(self) -> None:
        # Dask logs a traceback for each batch that is cut off.
        log = logging.getLogger("distributed")
        level = log.level
        log.setLevel(logging.CRITICAL)
        try:
            self._executor.shutdown(wait=False)
            self._client.close()
        finally:
            log.setLevel(level)
