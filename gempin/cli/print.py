from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from chartkit.errors import ChartError
from chartkit.words import listing, plural
from gempin.cli import console, flags
from gempin.files.decoding import DecodedText
from gempin.files.output import check_output
from gempin.printing.print_charts import print_charts
from gempin.printing.print_options import PrintRequest

LONGEST_INTRO = 20_000


@click.command("print", cls=flags.Command)
@flags.sources
@flags.flags_of(PrintRequest)
@click.option("--intro", type=flags.FILE, metavar="FILE", help="A text to put under the title.")
def command(intro: Path | None, **asked: Any) -> None:
    """Prove the charts, and print them as a PDF booklet, as one SVG picture, or as a figure each."""
    for name in ("format", "cell", "dpi"):
        # `print_charts` cannot tell a default that was typed out, as in `--format svg`.
        if not asked["each"] and click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} goes only with --each")
    check_output(asked["output"], [intro])
    text = _intro(intro, asked["encoding"]) if intro else None
    with console.Progress("Proving") as progress:
        notes = print_charts(intro=text, on_chart=lambda _: progress.advance(), **asked)
    for note in notes:
        console.note(note)
    targets = listing([str(asked[key]) for key in ("output", "each") if asked[key]])
    console.warn(f"{plural(progress.done, 'chart')} printed to {targets}")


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
