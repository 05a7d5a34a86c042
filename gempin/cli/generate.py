import os
import sys
import time
from collections import Counter
from pathlib import Path

import click

from catalog.ids import ID
from catalog.kits import is_code
from catalog.reader import Catalog
from chartkit.candidates import FAIR_GRADES, Grade
from chartkit.errors import ChartError
from chartkit.grid import Shape
from chartkit.kit import Kit
from chartkit.symmetry import SYMMETRIES, Symmetry
from chartkit.words import plural
from gempin import api
from gempin.cli import console, options
from gempin.cli.batch import destination
from gempin.files.formats import JSON_SUFFIXES, json_line, to_text
from gempin.files.reader import LINK_SOURCE
from gempin.files.starts import Start, read_start, start_from
from gempin.workers.sharing import Workers
from gempin.workshop.generating import Made, make_charts
from gempin.workshop.requests import make_request, make_theme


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
@options.run_timeout
@click.option("--exclude", multiple=True, metavar="SOURCE", help="Avoid these charts and their twins. Repeatable.")
@options.catalog
@options.jobs
@options.scheduler
@options.output
@options.as_json
def command(
    kit: Kit,
    size: Shape | None,
    count: int,
    seed: int | None,
    grade: Grade | None,
    start: str | None,
    symmetry: Symmetry | None,
    needs: tuple[str, ...],
    avoids: tuple[str, ...],
    score: str | None,
    max_clues: int | None,
    timeout: float | None,
    exclude: tuple[str, ...],
    catalog: Catalog | None,
    jobs: int | None,
    scheduler: str | None,
    output: Path | None,
    as_json: bool,
    **own: object,
) -> None:
    """Make charts of GAME (gyoku or marker), each proved unique.

    A terminal gets pictures. A pipe or a file gets the text form, or JSON if the file's name ends in .json or .jsonl.
    """
    if size is None and start is None:
        raise click.UsageError("Give --size, or --from.")
    theme = make_theme(symmetry, needs, avoids, score, max_clues)
    request = make_request(kit, size, grade, own, None if start is None else _start(kit, start, catalog), theme)
    excluded = api.excluded_charts(exclude, catalog)
    if seed is None:
        seed = api.new_seed()
        console.warn(f"seed {seed}")
    as_json = as_json or (output is not None and output.suffix.lower() in JSON_SUFFIXES)
    style = _json if as_json else _picture if output is None and sys.stdout.isatty() else _text
    grades: Counter[str] = Counter()
    started = time.monotonic()
    with destination(output) as write:
        try:
            with Workers(jobs, scheduler) as workers, console.progress("Generating", count, in_logs=True) as advance:
                for made in make_charts(kit.name, request, count, seed, workers, excluded, timeout):
                    write(("\n" if grades and not as_json else "") + style(made))
                    grades[made.grade] += 1
                    advance()
        finally:
            if count > 1 or output:
                of = "" if grades.total() == count else f" of {count}"
                split = ", ".join(f"{grades[each]} {each}" for each in FAIR_GRADES if grades[each]) or "none"
                seconds = time.monotonic() - started
                console.warn(f"{plural(grades.total(), 'chart')}{of} proved unique in {seconds:.1f} s: {split}")


def _start(kit: Kit, path: str, catalog: Catalog | None) -> Start:
    if path != "-" and not os.path.lexists(path) and (is_code(path) or ID.fullmatch(path) or LINK_SOURCE.search(path)):
        return start_from(kit, next(api.read(path, catalog=catalog)))
    try:
        with click.open_file(path, "rb") as stream:
            return read_start(kit, stream)
    except ChartError as error:
        raise ChartError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from error


def _json(made: Made) -> str:
    return json_line(made.chart.to_dict() | {"code": made.chart.code, "grade": made.grade})


def _caption(made: Made) -> str:
    return f"proved unique, {made.grade}: {made.chart.code}"


def _picture(made: Made) -> str:
    return f"{made.chart}\n{_caption(made)}"


def _text(made: Made) -> str:
    return f"// {_caption(made)}\n{to_text(made.chart)}"
