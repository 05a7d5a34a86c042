from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from chartkit.errors import ChartError, RefusedChartError
from chartkit.puzzle import Puzzle
from chartkit.words import listing, plural
from gempin.cli import console, options
from gempin.cli.console import EXITS, Exit
from gempin.files.decoding import DecodedText
from gempin.files.overwriting import check_output
from gempin.printing.options import FIGURE_FORMATS, PAPERS, SECTIONS_BY, PrintOptions
from gempin.printing.print_charts import print_charts

LONGEST_INTRO = 20_000


@click.command("print")
@options.sources
@options.encoding
@click.option("--output", "-o", type=options.FILE, metavar="FILE", help="A .pdf booklet, or one .svg picture.")
@click.option("--answers", is_flag=True, help="Add an answer key, or a second figure for each chart.")
@click.option("--walkthroughs", is_flag=True, help="Add an answer key with each chart's key steps.")
@click.option("--draft", is_flag=True, help="Print charts that are not unique too, marked as drafts.")
@options.unreleased
@click.option(
    "--paper",
    default=PrintOptions.paper,
    show_default=True,
    metavar="SIZE",
    help=f"{', '.join(PAPERS)}, or such as 152x229mm.",
)
@click.option(
    "--binding",
    type=float,
    default=PrintOptions.binding,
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
@click.option("--sections-by", type=click.Choice(SECTIONS_BY), help="Start a section wherever that changes.")
@click.option("--book", is_flag=True, help="Add a title page and contents, and keep to a printer's limits.")
@click.option("--author", metavar="NAME", help="For a book's title page, and the PDF's details.")
@click.option("--link", metavar="URL", help="Put a QR code by each chart, which opens it on the site at URL.")
@click.option("--no-rules", is_flag=True, help="Leave out the rules.")
@click.option("--no-grades", is_flag=True, help="Leave out the grades.")
@click.option(
    "--font", "fonts", type=options.FILE, multiple=True, metavar="FILE", help="A TrueType font for more letters."
)
@click.option("--each", type=options.FOLDER, metavar="DIR", help="Write one bare figure for each chart.")
@click.option(
    "--format",
    type=click.Choice(FIGURE_FORMATS, case_sensitive=False),
    default=PrintOptions.format,
    show_default=True,
    help="Of the figures.",
)
@click.option(
    "--cell",
    type=float,
    default=PrintOptions.cell,
    show_default=True,
    metavar="MM",
    help="A cell's size in the figures.",
)
@click.option("--dpi", type=int, default=PrintOptions.dpi, show_default=True, metavar="N", help="Of PNG figures.")
@options.timeout
@options.catalog
@options.jobs
def command(
    sources: tuple[str, ...], intro: Path | None, no_rules: bool, no_grades: bool, encoding: str | None, **asked: Any
) -> int:
    """Prove the charts, and print them as a PDF booklet, as one SVG picture, or as a figure each."""
    for name in ("format", "cell", "dpi"):
        # `print_charts` cannot tell a default that was typed out, as in `--format svg`.
        if not asked["each"] and click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} goes only with --each")
    check_output(asked["output"], [intro])
    asked |= {"intro": intro and _intro(intro, encoding), "rules": not no_rules, "grades": not no_grades}
    targets = listing([str(path) for path in (asked["output"], asked["each"]) if path])
    printed: list[Puzzle] = []
    try:
        with console.progress("Proving") as advance:

            def count(chart: Puzzle) -> None:
                printed.append(chart)
                advance()

            notes = print_charts(sources, encoding=encoding, on_chart=count, **asked)
    except RefusedChartError as error:
        for fault in str(error).split("\n"):
            console.warn(fault)
        console.note(f"nothing was written to {targets}")
        return max(EXITS[verdict] for verdict in error.verdicts)
    for note in notes:
        console.note(note)
    console.warn(f"{plural(len(printed), 'chart')} printed to {targets}")
    return Exit.OK


def _intro(path: Path, encoding: str | None) -> str:
    try:
        with path.open("rb") as stream:
            decoded = DecodedText(stream, encoding)
            text = decoded.read(LONGEST_INTRO, f"an introduction may have {LONGEST_INTRO:,} characters")
    except ChartError as error:
        raise click.BadParameter(f"{path}: {error}", param_hint="--intro") from error
    if note := decoded.note_on("it", next((word for word in text.split() if not word.isascii()), "")):
        console.warn(f"{path}: {note}")
    return text
