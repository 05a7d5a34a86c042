"""How often one client may ask the server."""

import time
from collections import OrderedDict
from collections.abc import Callable

BURST = 300
PER_SECOND = 5
HINT_COST, STEP_COST = 10, 4
MAX_CLIENTS = 10_000


class RateLimit:
    """A bucket of requests for each client. Addresses stay in memory, and only the most recent ones."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, client: str, cost: int = 1) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(client, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._buckets[client] = (left - cost if left >= cost else left), now
        if len(self._buckets) > MAX_CLIENTS:
            self._buckets.popitem(last=False)
        return left >= cost
