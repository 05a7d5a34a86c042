"""`app` and `serve`. The web framework is imported late, because it is slow to load."""

import re
import weakref
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from catalog.entry import Entry
from catalog.ids import ID
from catalog.study import proved
from chartkit.errors import ChartError, quote
from chartkit.option_fields import Option, texts
from gempin.analysis.each_chart import results
from gempin.embargo import only_out, timed
from gempin.files.reader import Source, items_of
from gempin.options import Proving, Reading, Unreleased, opened, or_bundled, site_of, sources
from gempin.record_store import Records, RecordsFile, default_path
from gempin.validation import takes
from gempin.web.atlas.edition import Edition, trial_card
from gempin.web.atlas.live_catalog import LiveCatalog
from gempin.workers.parallel_map import Workers

if TYPE_CHECKING:
    from starlette.types import ASGIApp

ORIGIN = re.compile(r"(?i)https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def _origins(given: object) -> list[str]:
    origins = [origin.removesuffix("/") for origin in texts(given)]
    for origin in (origin for origin in origins if not ORIGIN.fullmatch(origin)):
        raise ValueError(f"{quote(origin)} is no origin; give a scheme and a host, such as https://blog.example")
    return origins


@dataclass(frozen=True)
class AppRequest(Reading, Proving):
    sources: Annotated[Source | Iterable[Source], Option(read=sources)] = ()
    _: KW_ONLY
    unreleased: Unreleased = False
    records: RecordsFile = None
    allow_embedding: Annotated[
        Iterable[str],
        Option(
            "Let this site, such as https://blog.example, show a chart in a frame.",
            "ORIGIN",
            read=_origins,
            repeats=True,
        ),
    ] = ()


@dataclass(frozen=True, kw_only=True)
class ServeRequest(AppRequest):
    port: Annotated[int, Option("0 picks one.", "P", least=0, most=65535)] = 8340
    host: Annotated[str, Option("Where to listen.", "ADDRESS")] = "127.0.0.1"
    on_ready: Callable[[str], object] | None = None


@takes(AppRequest)
def app(asked: AppRequest) -> "ASGIApp":
    """The ASGI application that `gempin serve` runs. It can be mounted under any path of another.

    `catalog` is a folder or a `Catalog`, and `records` the database's file. With `sources` or `unreleased`, it is a
    play-test. Otherwise it raises ChartError unless every chart is proved unique. `on_note` hears of changes.
    """
    return _app(asked)


@takes(ServeRequest)
def serve(asked: ServeRequest) -> None:
    """Serve `app` until Ctrl-C, as `gempin serve` does. `on_ready` is given its address."""
    from gempin.web.common import http

    application = _app(asked)
    listener, address = http.listen(asked.host, asked.port)
    with listener:
        if asked.on_ready:
            asked.on_ready(address)
        http.serve(application, listener)


def _app(asked: AppRequest) -> "ASGIApp":
    from gempin.web.atlas import referee, server

    edition: Callable[[], Edition]
    if is_play_test := bool(asked.sources) or asked.unreleased:
        edition = cache(lambda: Edition(_trial_cards(asked)))
    else:
        edition = LiveCatalog(or_bundled(asked.catalog), asked.timeout, asked.tell, jobs=asked.jobs).latest
    records = Records(Path(asked.records) if asked.records else None if is_play_test else default_path())
    asked.tell(f"records are kept in {records.path}" if records.path else "this is a play-test, so no times are kept")
    judge = referee.Referee(edition(), records, is_play_test=is_play_test)
    # A mounted application is not told when its server stops.
    weakref.finalize(judge, records.close)
    return server.framed_by(server.make_app(edition, judge), list(asked.allow_embedding))


def _trial_cards(asked: AppRequest) -> list[Entry]:
    """Charts that are not unique can be played too. Their cards say so in place of a grade."""
    items = items_of(asked.sources or or_bundled(asked.catalog).folder, opened(asked.catalog), asked.encoding)
    items = timed(items, site_of(asked.catalog))
    cards: dict[str, Entry] = {}
    taken = set()
    with Workers(asked.jobs) as workers:
        work = partial(proved, facts=("grade",), timeout=asked.timeout)
        for item, study in results(work, items if asked.unreleased else only_out(items, asked.tell), workers):
            for remark in filter(None, [item.note, item.error, study and not study.proof and study.proof.verdict]):
                asked.tell(f"{item.name}: {remark}")
            if study:
                own = study.chart.id or ""
                cards.setdefault(
                    study.chart.code, trial_card(study, own if ID.fullmatch(own) and own not in taken else "")
                )
                taken.add(own)
    if not cards:
        raise ChartError("there is no chart to play")
    return list(cards.values())
