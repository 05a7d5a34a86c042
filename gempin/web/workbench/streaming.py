"""Slow work in a thread, sent to the page line by line, and cancelled once the page stops listening."""

import asyncio
import json
import logging
import re
import threading
from collections.abc import AsyncIterator, Iterator

from starlette.requests import Request
from starlette.responses import StreamingResponse

from chartkit.budget import cancelled_by
from chartkit.errors import CancelledError, ChartError, OutOfBudgetError, RequestError
from chartkit.generating.request import ShortfallError
from chartkit.installation import missing_library
from gempin.web.common.http import HEADERS
from gempin.web.workbench.reports import Report

POLL_SECONDS = 0.05
"""Between two checks of whether the page is still there."""


def streamed(request: Request, work: Iterator[Report], closing: threading.Event) -> StreamingResponse:
    """The last line has `done`, so that the page can tell the end from a server that has stopped."""

    async def lines() -> AsyncIterator[str]:
        loop, cancelled = asyncio.get_running_loop(), threading.Event()
        waiting: asyncio.Queue[Report] = asyncio.Queue()

        def run() -> None:
            with cancelled_by(cancelled):
                for report in _ended(work):
                    if cancelled.is_set():
                        return
                    loop.call_soon_threadsafe(waiting.put_nowait, report)

        threading.Thread(target=run, name="workbench").start()
        try:
            while not closing.is_set() and not await request.is_disconnected():
                try:
                    report = await asyncio.wait_for(waiting.get(), POLL_SECONDS)
                except TimeoutError:
                    continue
                yield json.dumps(report) + "\n"
                if "done" in report:
                    return
        finally:
            cancelled.set()

    return StreamingResponse(lines(), 200, HEADERS | {"Cache-Control": "no-store"}, "application/x-ndjson")


def _ended(work: Iterator[Report]) -> Iterator[Report]:
    try:
        yield from work
    except CancelledError:
        return
    except OutOfBudgetError:
        yield {"timedOut": True}
    except (ChartError, RequestError, ShortfallError) as error:
        yield {"error": re.sub(r"^`\w+`: |`", "", str(error))}
    except Exception as error:
        if cause := missing_library(error):
            yield {"verdict": "undecided", "reason": cause, "error": cause}
        else:
            logging.getLogger("uvicorn.error").exception("this is a bug")
            yield {"verdict": "disputed", "reason": str(error), "error": f"this is a bug in Gempin: {error}"}
    yield {"done": True}
