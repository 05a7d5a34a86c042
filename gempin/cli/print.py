from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from catalog.reader import Catalog
from chartkit.errors import ChartError
from chartkit.words import listing, plural
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.files.decoding import chunks
from gempin.files.item import Item
from gempin.files.reader import read_sources
from gempin.printing.edition import FIGURE_FORMATS, PAPERS, Edition
from gempin.printing.plates import Plate
from gempin.printing.publishing import heading_of, publish
from gempin.workers.sharing import Workers
from gempin.workshop.plating import proved

LONGEST_INTRO = 20_000


@click.command("print")
@options.sources
@click.option("--output", "-o", type=options.FILE, metavar="FILE", help="A .pdf booklet, or one .svg picture.")
@click.option("--answers", is_flag=True, help="Add an answer key, or a second figure for each chart.")
@click.option("--walkthroughs", is_flag=True, help="Add an answer key with each chart's key steps.")
@click.option("--draft", is_flag=True, help="Print charts that are not unique too, marked as drafts.")
@click.option(
    "--paper",
    default=Edition.paper,
    show_default=True,
    metavar="SIZE",
    help=f"{', '.join(PAPERS)}, or such as 152x229mm.",
)
@click.option(
    "--binding",
    type=float,
    default=Edition.binding,
    show_default=True,
    metavar="MM",
    help="More margin on the inner side.",
)
@click.option(
    "--per-page", type=int, metavar="K", help="The most charts on a page.  [default: up to 6, with 8 mm cells]"
)
@click.option("--title", metavar="TEXT", help="The booklet's title.")
@click.option("--intro", type=options.FILE, metavar="FILE", help="A text to put under the title.")
@click.option("--sections", is_flag=True, help="Give each SOURCE a new page, with its name as the heading.")
@click.option("--no-rules", is_flag=True, help="Leave out the rules.")
@click.option("--no-grades", is_flag=True, help="Leave out the grades.")
@click.option(
    "--font", "fonts", type=options.FILE, multiple=True, metavar="FILE", help="A TrueType font for more letters."
)
@click.option("--each", type=options.FOLDER, metavar="DIR", help="Write one bare figure for each chart.")
@click.option(
    "--format",
    type=click.Choice(FIGURE_FORMATS, case_sensitive=False),
    default=Edition.format,
    show_default=True,
    help="Of the figures.",
)
@click.option(
    "--cell", type=float, default=Edition.cell, show_default=True, metavar="MM", help="A cell's size in the figures."
)
@click.option("--dpi", type=int, default=Edition.dpi, show_default=True, metavar="N", help="Of PNG figures.")
@options.timeout
@options.catalog
@options.jobs
def command(
    sources: tuple[str, ...],
    intro: Path | None,
    no_rules: bool,
    no_grades: bool,
    timeout: float | None,
    catalog: Catalog | None,
    jobs: int | None,
    **asked: Any,
) -> int:
    """Prove the charts, and print them as a PDF booklet, as one SVG picture, or as a figure each."""
    for name in ("format", "cell", "dpi"):
        if not asked["each"] and click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} goes only with --each")
    edition = Edition(intro=_intro(intro) if intro else None, rules=not no_rules, grades=not no_grades, **asked)
    parts: list[tuple[str, list[Plate]]] = [(heading_of(each, order), []) for order, each in enumerate(sources, 1)]
    homes: deque[list[Plate]] = deque()

    def items() -> Iterator[Item]:
        for source, (_, plates) in zip(sources, parts):
            for item in read_sources([source], catalog):
                homes.extend([plates] * bool(item.chart))
                yield item

    batch = Batch()
    work = partial(proved, with_steps=edition.walkthroughs, timeout=timeout)
    with batch.results("Proving", work, items(), Workers(jobs)) as results:
        for item, _, found in results:
            if item.standing:
                console.warn(f"{item.name}: it is {item.standing}")
            if objection := found.objection(edition):
                console.warn(f"{item.name}: {objection}")
                batch.count(found.verdict)
            homes.popleft().append(found.plate)
    targets = listing([str(path) for path in (edition.output, edition.each) if path])
    if batch.exit:
        console.warn(f"gempin: nothing was written to {targets}")
        return batch.exit
    for note in publish(parts, edition):
        console.warn(f"gempin: {note}")
    console.warn(f"{plural(sum(len(plates) for _, plates in parts), 'chart')} printed to {targets}")
    return Exit.OK


def _intro(path: Path) -> str:
    text = ""
    try:
        with path.open("rb") as stream:
            for piece in chunks(stream):
                if len(text := text + piece) > LONGEST_INTRO:
                    raise ChartError(f"an introduction may have {LONGEST_INTRO:,} characters")
    except ChartError as error:
        raise click.BadParameter(f"{path}: {error}", param_hint="--intro") from error
    return text
