from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from chartkit.words import plural
from gempin.cli import console, options
from gempin.cli.additions import tell_of_held
from gempin.cli.made_charts import is_json_wanted, made_charts
from gempin.composing.compose import Composed, Composer
from gempin.files.overwriting import check_output


@click.command("compose")
@click.argument("recipe", type=options.FILE)
@options.output
@click.option("--into", type=options.FOLDER, metavar="DIR", help="Add to this catalog what it lacks.")
@options.dry_run
@click.option(
    "--seed", type=int, metavar="S", help="The same seed gives the same charts.  [default: the recipe's, or a new one]"
)
@options.exclude
@options.encoding
@options.run_timeout
@options.jobs
@options.scheduler
@options.as_json
def command(output: Path | None, as_json: bool, **asked: Any) -> None:
    """Make the collection that a TOML recipe describes: fair, varied, and in rising order.

    \b
    [[part]]
    game = "gyoku"
    size = 5
    count = 20
    tags = ["Warming up"]

    A part also takes the options of generate that describe a chart. Only JSON output holds the tags.
    """
    into, dry_run = asked["into"], asked["dry_run"]
    if into and output:
        raise click.UsageError("Give --into or --output, not both. With --json, what is added is also printed.")
    composer = Composer(on_note=console.note, **asked)
    check_output(output, [asked["recipe"], *composer.starts, *asked["exclude"]])
    if composer.new_seed is not None:
        console.warn(f"seed {composer.new_seed}")
    progress = console.progress("Composing", composer.count, in_logs=True)
    if into and not composer.count:
        console.warn(f"nothing to add: the catalog in {into} has all that the recipe asks for")
    elif into:
        with progress as advance, closing(composer.run(advance)) as charts:
            _tell_additions(charts, as_json, dry_run)
        if not dry_run:
            tell_of_held(into)
    else:
        with made_charts(output, as_json, composer.count) as write, progress as advance:
            has_tags = False
            with closing(composer.run(advance)) as charts:
                for each in charts:
                    write(each.chart, each.grade, _keys(each))
                    has_tags |= bool(each.chart.tags)
        if has_tags and not is_json_wanted(output, as_json):
            console.note("the text form has no tags; to keep them, write to a file that ends in .jsonl")


def _keys(each: Composed) -> dict[str, Any]:
    return {"tags": list(each.chart.tags), "score": each.score, "part": each.part}


def _tell_additions(charts: Iterator[Composed], as_json: bool, dry_run: bool) -> None:
    added, count = "would be added" if dry_run else "added", 0
    try:
        for each in charts:
            count += 1
            if as_json:
                keys = {"code": each.chart.code, "grade": each.grade, "state": each.state}
                console.say_json(each.chart.to_dict() | keys | _keys(each))
            else:
                console.say(f"{each.chart.id}: {each.grade}, score {each.score}, {added} for part {each.part + 1}")
    finally:
        console.warn(f"{plural(count, 'chart')} {added}")
