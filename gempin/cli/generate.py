from contextlib import closing
from pathlib import Path
from typing import Any

import click

from chartkit.budget import Budget
from chartkit.kit import Kit
from chartkit.solving.candidates import FAIR_GRADES
from chartkit.symmetry import SYMMETRIES
from gempin.cli import console, options
from gempin.cli.made_charts import made_charts
from gempin.files.overwriting import check_output
from gempin.generating.generate import generate, new_seed


@click.command("generate")
@click.argument("kit", metavar="GAME", type=options.GameName())
@click.option("--size", type=options.Size(), metavar="N", help="4 to 20. Marker also takes ROWSxCOLUMNS.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="K", help="How many charts.  [default: 1]")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same charts.  [default: a new one]")
@click.option("--grade", type=click.Choice(FAIR_GRADES), help="Exactly this grade.  [default: any of them]")
@options.of_each_game
@click.option("--from", "start", metavar="FILE", help="Finish your own sketch, chart, board, partition or window.")
@click.option("--symmetry", type=click.Choice(SYMMETRIES), help="Of the clues' places. A mirror is left to right.")
@click.option("--needs", multiple=True, metavar="TECHNIQUE", help="The solve has such a step. Repeatable.")
@click.option("--avoids", multiple=True, metavar="TECHNIQUE", help="The solve has no such step. Repeatable.")
@click.option("--score", metavar="MIN..MAX", help="The score that explain gives. Either end may be left out.")
@click.option("--max-clues", type=int, metavar="N", help="At most so many numbers or pins.")
@click.option("--max-what-ifs", type=int, metavar="N", help="At most so many what-ifs.  [default: what is fair]")
@click.option("--max-chain", type=int, metavar="N", help="At most so many steps in a what-if.  [default: 8]")
@options.run_timeout
@options.exclude
@options.encoding
@options.catalog
@options.jobs
@options.scheduler
@options.output
@options.as_json
def command(kit: Kit, count: int, seed: int | None, output: Path | None, as_json: bool, **asked: Any) -> None:
    """Make charts of GAME (gyoku or marker), each proved unique.

    A terminal gets pictures. A pipe or a file gets the text form, or JSON if the file's name ends in .json or .jsonl.
    """
    if asked["size"] is None and asked["start"] is None:
        raise click.UsageError("Give --size, or --from.")
    check_output(output, [asked["start"], *asked["exclude"]])
    chosen_seed = new_seed() if seed is None else seed
    charts = generate(kit.name, count=count, seed=chosen_seed, on_note=console.note, **asked)
    if seed is None:
        console.warn(f"seed {chosen_seed}")
    progress = console.progress("Generating", count, in_logs=True)
    with closing(charts), made_charts(output, as_json, count) as write, progress as advance:
        for chart in charts:
            write(chart, kit.grade(chart, Budget()), {})
            advance()
