"""What a pool of processes and a Dask cluster both offer."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

R = TypeVar("R")

BATCHES_A_WORKER = 6
"""How far work runs ahead of the output, so that one slow chart leaves no worker idle."""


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
