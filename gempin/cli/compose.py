from collections import deque
from pathlib import Path
from typing import Any

import click

from chartkit.words import plural
from gempin.cli import console, flags
from gempin.cli.additions import telling_of_changes
from gempin.cli.batch import is_json_wanted, made_charts
from gempin.composing.collection import Composed
from gempin.composing.compose import ComposeRequest, compose
from gempin.composing.recipe import read_recipe
from gempin.files.output import check_output
from gempin.files.reader import file_and_line
from gempin.options import Reading


@click.command("compose", cls=flags.Command)
@click.argument("recipe", type=flags.FILE)
@flags.output
@flags.flags_of(ComposeRequest)
@flags.as_json
def command(recipe: Path, output: Path | None, as_json: bool, **asked: Any) -> None:
    """Make the collection that a TOML recipe describes: fair, varied, and in rising order.

    \b
    [[part]]
    game = "gyoku"
    size = 5
    count = 20
    tags = ["Warming up"]

    A part also takes an author, and the options of generate for the chart and its solve, such as grade, shape and
    max_clues. Only JSON output holds the tags.

    To replace a chart, delete its line and run again with --keep. If the same one comes back, give another --seed.

    For a daily puzzle, write days = ["mon", "tue"] in place of count. Then --into DIR --dates ..today+60 fills the
    empty days of the next two months, and is safe to run again.
    """
    progress = console.Progress("Composing", in_logs=True)
    asked |= {"on_note": _note, "on_progress": progress.show}
    if asked["into"] and output:
        raise click.UsageError("Give --into or --output, not both. With --json, what is added is also printed.")
    if asked["into"]:
        _add(recipe, as_json, progress, asked)
        return
    as_json |= asked["dates"] is not None  # The text form would lose the dates.
    parts = read_recipe(recipe, Reading(encoding=asked["encoding"])).parts
    check_output(
        output, [recipe, *(part.start for part in parts), *asked["exclude"], *filter(file_and_line, asked["keep"])]
    )
    charts = compose(recipe, on_chart=lambda each: write(each.chart, each.grade, _keys(each)), **asked)
    with made_charts(output, as_json, progress) as write, progress:
        deque(charts, maxlen=0)
    if any(part.tags for part in parts) and not is_json_wanted(output, as_json):
        console.note("the text form has no tags; to keep them, write to a file that ends in .jsonl")


def _note(text: str) -> None:
    """The seed stands alone on its line, as `generate` writes it."""
    (console.warn if text.startswith("seed ") else console.note)(text)


def _keys(each: Composed) -> dict[str, Any]:
    own = {key: value for key, value in each.keys.items() if key not in ("code", "grade")}
    keys = {"tags": list(each.chart.tags)} | own | {"score": each.score, "part": each.part}
    return keys | ({"release": each.release.isoformat()} if each.release else {})


def _add(recipe: Path, as_json: bool, progress: console.Progress, asked: dict[str, Any]) -> None:
    added, told = "would be added" if asked["dry_run"] else "added", []

    def tell(each: Composed) -> None:
        told.append(chart := each.chart)
        if as_json:
            console.say_json(
                chart.to_dict() | {"code": chart.code, "grade": each.grade, "state": each.state} | _keys(each)
            )
        else:
            place = f"{each.release:%a %Y-%m-%d}" if each.release else f"part {each.part + 1}"
            console.say(f"{chart.id}: {each.grade}, score {each.score}, {added} for {place}")

    with telling_of_changes(asked["into"]):
        try:
            with progress:
                compose(recipe, on_chart=tell, **asked)
        finally:
            if progress.total:
                console.warn(f"{plural(len(told), 'chart')} {added}")
    if not progress.total:
        console.warn(f"nothing to add: the catalog in {asked['into']} has all that the recipe asks for")
