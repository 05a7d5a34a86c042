"""A pool of processes on this machine."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

R = TypeVar("R")

BATCHES_A_WORKER = 6
"""How far work runs ahead of the output, so that one slow chart leaves no worker idle."""


class WorkerError(RuntimeError):
    """Work could not be finished, because a worker died or the cluster cannot be reached."""


@cache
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
        import psutil  # noqa: F401 - Each worker needs it, and if it were missing they would die without a word.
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
