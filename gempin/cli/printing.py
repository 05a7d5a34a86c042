from functools import partial
from pathlib import Path

import click

from catalog.examining import examine
from catalog.reader import Catalog
from chartkit.words import plural
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.cli.console import EXITS, Exit
from gempin.files.output import output_file
from gempin.files.reader import read_sources
from gempin.printing.plates import Plate
from gempin.printing.sheet import sheet
from gempin.workers.sharing import Workers


@click.command("print")
@options.sources
@click.option("--output", "-o", type=options.FILE, required=True, metavar="FILE", help="A .pdf or an .svg file.")
@click.option("--answers", is_flag=True, help="Add an answer key.")
@click.option("--draft", is_flag=True, help="Print charts that are not unique too, marked as drafts.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option(
    "--per-page", type=click.IntRange(1, 24), default=6, show_default=True, metavar="K", help="Charts a page."
)
@click.option("--title", metavar="TEXT", help="The booklet's title.")
@click.option(
    "--font", "fonts", type=options.FILE, multiple=True, metavar="FILE", help="A TrueType font for more letters."
)
@options.timeout
@options.catalog
@options.jobs
def command(
    sources: tuple[str, ...],
    output: Path,
    answers: bool,
    draft: bool,
    paper: str,
    per_page: int,
    title: str | None,
    fonts: tuple[Path, ...],
    timeout: float | None,
    catalog: Catalog | None,
    jobs: int | None,
) -> int:
    """Prove the charts, and print them as a PDF booklet or as one SVG picture."""
    if output.suffix.lower() not in (".pdf", ".svg"):
        raise click.BadParameter("the name must end in .pdf or .svg", param_hint="--output")
    batch = Batch()
    plates: list[Plate] = []
    with batch.results(
        "Proving", partial(examine, timeout=timeout), read_sources(sources, catalog), Workers(jobs)
    ) as results:
        for item, chart, found in results:
            verdict = found.result.verdict
            if verdict != "unique" and (not draft or verdict == "disputed"):
                console.warn(f"{item.name}: {verdict}{'' if draft else '; --draft prints it all the same'}")
                batch.count(verdict, EXITS[verdict])
            solution = found.result.solutions[0] if found.result else None
            plates.append(Plate(len(plates) + 1, chart, found.grade or f"draft: {verdict}", solution))
    if batch.exit:
        console.warn(f"gempin: {output} was not written")
        return batch.exit
    with output_file(output) as file:
        if output.suffix.lower() == ".svg":
            file.write(sheet(plates, answers))
        else:
            from gempin.printing.booklet import booklet  # Late, because ReportLab is slow to load.

            content, notes = booklet(plates, title, paper, per_page, answers, fonts)
            file.write(content)
            for note in notes:
                console.warn(f"gempin: {note}")
    console.warn(f"{plural(len(plates), 'chart')} printed to {output}")
    return Exit.OK
