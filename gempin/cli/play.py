from collections.abc import Iterator

import click

from gempin import options
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.embargo import only_out, timed
from gempin.files.item import Item
from gempin.terminal.play import play


@click.command("play", cls=flags.Command)
@flags.reads_charts
@flags.flag("unreleased", options.Unreleased, False)
def command(items: Iterator[Item], unreleased: bool) -> int:
    """Play charts in the terminal, with keys or the mouse. An unfinished game is kept, and offered again.

    FILE:LINE is the chart on that line of a file.
    """
    batch, items = Batch(), timed(items)
    wanted = items if unreleased else only_out(items, console.note, named=False)
    charts = [chart for _, chart in batch.charts(wanted)]
    for played in [] if batch.exit else play(*charts):
        console.say(str(played))
    return batch.exit
