from contextlib import closing
from pathlib import Path
from typing import Any

import click

from gempin.cli import console, flags
from gempin.cli.batch import made_charts
from gempin.files.output import check_output
from gempin.generating.generate import GenerateRequest, generated, new_seed
from gempin.generating.wishes import game_name
from gempin.validation import validated


@click.command("generate", cls=flags.Command)
@click.argument("game", callback=flags.reading_with(game_name), shell_complete=flags.complete_words)
@flags.flags_of(GenerateRequest)
@flags.output
@flags.as_json
def command(game: str, seed: int | None, output: Path | None, as_json: bool, **asked: Any) -> None:
    """Make charts of GAME (gyoku or marker), each proved unique.

    A terminal gets pictures. A pipe or a file gets the text form, or JSON if the file's name ends in .json or .jsonl.
    """
    check_output(output, [asked["start"], *asked["exclude"]])
    chosen_seed = new_seed() if seed is None else seed
    charts = generated(validated(GenerateRequest, asked | {"game": game, "seed": chosen_seed, "on_note": console.note}))
    if seed is None:
        console.warn(f"seed {chosen_seed}")
    progress = console.Progress("Generating", asked["count"], in_logs=True)
    with closing(charts), made_charts(output, as_json, progress) as write, progress:
        for study in charts:
            write(study.chart, study.grade, {})
            progress.advance()
