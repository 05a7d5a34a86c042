import shutil
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any

import click

from chartkit.errors import RequestError
from chartkit.explaining.steps import Step
from chartkit.games import KITS, kit_of
from chartkit.option_fields import Option
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch
from gempin.analysis.explanation import Explanation, explain
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.engine import new_game
from gempin.files.item import Item
from gempin.printing.walkthrough import SUFFIXES, walkthrough
from gempin.workers.parallel_map import Workers


@click.command("explain", cls=flags.Command)
@flags.reads_charts
@click.option("--output", "-o", type=flags.FILE, metavar="FILE", help="Draw the steps, in an .html or a .pdf file.")
@click.option("--so-far", is_flag=True, help="Take sketches and ambiguous charts too, until reasoning stalls.")
@flags.flag(
    "avoids", Annotated[tuple[str, ...], Option("Solve without it, and compare.", "TECHNIQUE", repeats=True)], ()
)
@flags.timeout
@flags.jobs
@flags.as_json
def command(
    items: Iterator[Item],
    output: Path | None,
    so_far: bool,
    avoids: tuple[str, ...],
    timeout: float | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Grade each chart, and solve it step by step as a person would."""
    if output and output.suffix.lower() not in SUFFIXES:
        raise click.BadParameter("the name must end in .html or .pdf", param_hint="--output")
    batch = Batch(as_json, takes_sketches=so_far)
    explained = []
    work = partial(_explain, so_far=so_far, avoids=avoids, timeout=timeout)
    for item, chart, found in batch.results("Grading", work, items, Workers(jobs)):
        if isinstance(found, RequestError):
            batch.invalid(item, console.with_flags(str(found)))
            continue
        if not found.chart:
            batch.verdict(item, found.verdict, found.reason or "gempin inspect offers fixes", {})
            continue
        steps = [step.to_dict() for step in found.steps]
        keys: dict[str, object] = {"grade": found.grade, "score": found.score, "steps": steps}
        if found:
            keys |= {"what_ifs": found.what_ifs, "longest_chain": found.longest_chain, "slog": found.slog}
            keys |= {"break_in": None if found.timed_out else found.break_in}
            keys |= {"avoids": found.avoids, "usual_score": found.usual_score} if avoids else {}
        batch.verdict(item, found.verdict, found.summary, keys | {"timed_out": found.timed_out or None})
        if output:
            explained.append(found)
        elif not as_json:
            console.say("\n".join(_steps(found, chart, item.sketch)) + "\n")
    if batch.refused_sketches:
        console.note("--so-far explains a sketch as far as its clues lead")
    if output and batch.counts.total() > len(explained):
        console.note(f"{output} was not written, since not every chart has steps")
    elif output:
        for note in walkthrough(explained, output):
            console.note(note)
        console.warn(f"the steps are drawn in {output}")
    return batch.finish()


def _explain(chart: Puzzle | Sketch, avoids: Sequence[str], **options: Any) -> Explanation[Any] | RequestError:
    """In a batch of both games, each chart avoids the techniques of its own."""
    own = kit_of(as_sketch(chart).chart).technique_names if avoids else []
    others = {name for kit in KITS.values() for name in kit.technique_names if name not in own} if avoids else set()
    try:
        return explain(chart, avoids=[name for name in avoids if name not in others] or avoids, **options)
    except RequestError as error:
        return error


def _steps(found: Explanation, chart: Puzzle, sketch: Sketch | None) -> Iterator[str]:
    """The board is shown again after each few steps, and before a what-if."""
    game, shown = new_game(chart), 0
    game.draw(sketch.fixed if sketch else ())
    yield kit_of(chart).sketch_picture(sketch, sketch.fixed, ()) if sketch else game.text(labels=True)
    for number, (step, following) in enumerate(zip_longest(found.steps, found.steps[1:]), start=1):
        yield from _lines(f"{number:>3}. ", step)
        game.draw(step.marks)
        if not following or following.suppose or number - shown >= max(chart.shape):
            yield f"\n{game.text(labels=True)}\n"
            shown = number
    yield from filter(None, [found.ending, _wrapped("", found._profile.text) if found._profile else None])


def _lines(lead: str, step: Step) -> Iterator[str]:
    indent = " " * len(lead)
    yield _wrapped(lead, f"{step.text} [{step.technique}]")
    if step.suppose:
        yield _wrapped(indent, f"Suppose {step.suppose.phrase}. Then:")
        for inner in step.chain:
            yield from _lines(f"{indent}- ", inner)


def _wrapped(lead: str, text: str) -> str:
    width = max(40, min(100, shutil.get_terminal_size((80, 0)).columns - 1))
    hanging = " " * len(lead)
    return textwrap.TextWrapper(width, lead, hanging, break_long_words=False, break_on_hyphens=False).fill(text)
