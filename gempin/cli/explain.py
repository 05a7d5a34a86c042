import shutil
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from chartkit.explaining.steps import Step
from chartkit.games import kit_of
from gempin.analysis.explanation import Explanation, explain
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.files.item import Item
from gempin.printing.walkthrough import SUFFIXES, walkthrough
from gempin.workers.parallel_map import Workers


@click.command("explain", cls=options.Command)
@options.reads_charts
@click.option("--output", "-o", type=options.FILE, metavar="FILE", help="Draw the steps, in an .html or a .pdf file.")
@click.option("--so-far", is_flag=True, help="Take sketches and ambiguous charts too, until reasoning stalls.")
@options.timeout
@options.jobs
@options.as_json
def command(
    items: Iterator[Item], output: Path | None, so_far: bool, timeout: float | None, jobs: int | None, as_json: bool
) -> int:
    """Grade each chart, and solve it step by step as a person would."""
    if output and output.suffix.lower() not in SUFFIXES:
        raise click.BadParameter("the name must end in .html or .pdf", param_hint="--output")
    batch = Batch(as_json, takes_sketches=so_far)
    explained = []
    work = partial(explain, so_far=so_far, timeout=timeout)
    for item, chart, found in batch.results("Grading", work, items, Workers(jobs)):
        if not found.chart:
            batch.verdict(item, found.verdict, found.reason or "gempin inspect offers fixes", {})
            continue
        steps = [step.to_dict() for step in found.steps]
        keys: dict[str, object] = {"grade": found.grade, "score": found.score, "steps": steps}
        if found:
            keys |= {"what_ifs": found.what_ifs, "longest_chain": found.longest_chain, "slog": found.slog}
        batch.verdict(item, found.verdict, found.summary, keys | {"timed_out": found.timed_out or None})
        if output:
            explained.append(found)
        elif not as_json:
            picture = kit_of(chart).sketch_picture(item.sketch, item.sketch.fixed, ()) if item.sketch else chart
            console.say(f"{picture}\n{_steps(found)}\n")
    if batch.refused_sketches:
        console.note("--so-far explains a sketch as far as its clues lead")
    if output and batch.counts.total() > len(explained):
        console.note(f"{output} was not written, since not every chart has steps")
    elif output:
        for note in walkthrough(explained, output):
            console.note(note)
        console.warn(f"the steps are drawn in {output}")
    return batch.finish()


def _steps(found: Explanation) -> str:
    lines = [line for number, step in enumerate(found.steps, start=1) for line in _lines(f"{number:>3}. ", step)]
    if found.ending:
        lines.append(found.ending)
    return "\n".join(lines)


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
