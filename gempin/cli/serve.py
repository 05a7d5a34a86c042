import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cache, partial
from itertools import filterfalse
from pathlib import Path

import click

from catalog.finding import BUNDLED
from catalog.ids import ID
from catalog.reader import Catalog
from chartkit.errors import ChartError, quote
from gempin.analysis.examination import examine
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.cli.site_proof import prove_all
from gempin.files.embargo import only_out
from gempin.files.item import Item
from gempin.files.reader import read_sources
from gempin.web.atlas.live_catalog import LiveCatalog
from gempin.web.atlas.records import Records, default_path
from gempin.web.atlas.referee import Referee
from gempin.web.atlas.site import Card, Edition
from gempin.workers.parallel_map import Workers


@click.command("serve")
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8340, show_default=True, metavar="P", help="0 picks one."
)
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="Where to listen.")
@click.option(
    "--allow-embedding",
    "origins",
    multiple=True,
    metavar="ORIGIN",
    help="Let this site, such as https://blog.example, show a chart in a frame. Repeatable.",
)
@options.unreleased
@options.encoding
@click.option(
    "--records",
    type=options.FILE,
    metavar="FILE",
    help="The records database.  [default: in your data folder; none for a play-test]",
)
@options.catalog
@options.timeout
def command(
    sources: tuple[str, ...],
    encoding: str | None,
    port: int,
    host: str,
    origins: tuple[str, ...],
    unreleased: bool,
    records: Path | None,
    catalog: Catalog | None,
    timeout: float | None,
) -> int:
    """Serve the atlas, with public records and hints.

    With a SOURCE or --unreleased, it is a play-test, and its times are never public.
    """
    # Late, because the web framework is slow to load.
    from gempin.web.atlas import embedding, server
    from gempin.web.common import http

    origins = tuple(origin.removesuffix("/") for origin in origins)
    for origin in filterfalse(embedding.ORIGIN.fullmatch, origins):
        advice = "give a scheme and a host with no path, such as https://blog.example"
        raise click.BadParameter(f"{quote(origin)} is no origin; {advice}", param_hint="--allow-embedding")
    stop = threading.Event()
    edition: Callable[[], Edition]
    is_play_test = bool(sources) or unreleased
    if is_play_test:
        items = read_sources(sources or [str(options.or_bundled(catalog).folder)], catalog, encoding=encoding)
        cards = _trial_cards(items if unreleased else only_out(items, console.note), timeout)
        edition = cache(partial(Edition, cards))
    else:
        live = LiveCatalog(options.or_bundled(catalog), timeout, console.note)
        edition = live.edition
        if catalog is not None and catalog.folder != BUNDLED:
            if failure := prove_all(catalog, timeout, None):
                return failure
            threading.Thread(target=live.watch, args=[stop], daemon=True).start()
    listener, address = http.listen(host, port)
    path = records or (None if is_play_test else default_path())
    with listener, closing(Records(path)) as database:
        app = server.make_app(edition, Referee(edition(), database, is_play_test=is_play_test))
        kept = f"Records are kept in {path}." if path else "This is a play-test, so no times are kept."
        console.warn(f"{kept} Ctrl-C stops the server.")
        console.say(address)
        http.serve(embedding.framed_by(app, origins), listener, stop.set)
    return Exit.OK


def _trial_cards(items: Iterable[Item], timeout: float | None) -> list[Card]:
    """Charts that are not unique can be played too. Their cards say so in place of a grade."""
    cards: dict[str, Card] = {}
    taken = set()
    work = partial(examine, timeout=timeout)
    with Batch().results("Grading", work, items, Workers(None)) as results:
        for item, chart, found in results:
            if not found.result:
                console.warn(f"{item.name}: {found.result.verdict}")
            has_id = chart.id and ID.fullmatch(chart.id) and chart.id not in taken
            cards.setdefault(chart.code, Card(chart, found.grade or found.result.verdict, chart.id if has_id else None))
            taken.add(chart.id)
    if not cards:
        raise ChartError("there is no chart to play")
    return list(cards.values())
