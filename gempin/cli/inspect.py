import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from chartkit.drawing.svg import svg
from chartkit.errors import ChartError
from chartkit.games import KITS, kit_of
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from chartkit.words import listing, plural
from gempin.analysis.fixes import Fix
from gempin.analysis.inspection import FIX_COUNT, Inspection, facts_picture, inspect
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.files.item import Item
from gempin.files.output import write_file
from gempin.files.starts import read_start
from gempin.workers.parallel_map import Workers


@click.command("inspect", cls=flags.Command)
@flags.reads_charts
@click.option(
    "--fixes", type=click.IntRange(0), default=FIX_COUNT, show_default=True, metavar="K", help="Fixes to offer."
)
@click.option("--output", "-o", type=flags.FILE, metavar="FILE", help="Draw what is forced, in an .svg file.")
@flags.timeout
@flags.jobs
@flags.as_json
def command(
    items: Iterator[Item], fixes: int, output: Path | None, timeout: float | None, jobs: int | None, as_json: bool
) -> int:
    """Show what a sketch or an ambiguous chart forces, offer proved fixes, or say what a unique one can spare."""
    if output and output.suffix.lower() != ".svg":
        raise click.BadParameter("the name must end in .svg", param_hint="--output")
    batch = Batch(as_json, takes_sketches=True)
    pictures = []
    work = partial(inspect, max_fixes=fixes, timeout=timeout)
    for item, chart, found in batch.results("Inspecting", work, _or_windows(items), Workers(jobs)):
        batch.verdict(item, found.verdict, _headline(found), _keys(found))
        if not as_json:
            console.say("\n".join(_details(chart, item.sketch, found, fixes)) + "\n")
        if output and (picture := facts_picture(found)):
            pictures.append(picture)
    if output and pictures:
        write_file(output, svg(*pictures, columns=3))
        console.warn(f"what is forced is drawn in {output}; blue and dashed marks need search")
    elif output:
        console.note(f"{output} was not written: only sketches and ambiguous charts have facts to draw")
    return batch.finish()


def _or_windows(items: Iterator[Item]) -> Iterator[Item]:
    """A file that is no chart may be a bare window, as `generate --from` reads it."""
    for source, (first, *others) in groupby(items, lambda item: item.source):
        if not (first.chart or first.sketch) and os.path.isfile(source):
            try:
                if isinstance(window := read_start(KITS["marker"], source, None, None, console.note), Sketch):
                    first, others = Item(sketch=window, source=source), []
            except ChartError as error:
                if re.match(r"'[.# ]+'", first.error or ""):  # The reader quotes the row that it could not place.
                    first, others = Item(error=f"as a window: {error}", source=source), []
        yield from (first, *others)


def _keys(found: Inspection) -> dict[str, Any]:
    facts = {
        "facts": [mark.to_dict() for mark in found.facts],
        "facts_by_reasoning": [mark.to_dict() for mark in found.facts_by_reasoning],
        "facts_complete": found.facts_complete,
        "cells": found.cells,
    }
    by_verdict: dict[str, dict[str, Any]] = {
        "unique": {
            "grade": found.grade,
            "slog": found.slog,
            "removable": found.removable,
            "seam_rule_matters": found.seam_rule_matters,
            "seam_rule_fault": found.seam_rule_fault,
        },
        "ambiguous": {"solution_count": found.solution_count, "complete": found.count_complete} | facts,
        "unfinished": facts,
        "impossible": {"conflict": found.conflict, "cells": found.cells},
    }
    fixes = [fix.to_dict() for fix in found.fixes]
    return by_verdict.get(found.verdict, {}) | {"reason": found.reason, "fixes": fixes, "timed_out": found.timed_out}


def _fix_line(fix: Fix) -> str:
    if fix.window:
        return "\n".join(
            [f"\n// {listing(fix.edits)}{'' if fix.keeps_symmetry else ' (breaks the symmetry)'}", *fix.window]
        )
    notes = [str(fix.grade)]
    if not fix.keeps_symmetry:
        notes.append("breaks the symmetry")
    if fix.seam_rule_matters is not None:
        notes.append(f"the seam rule {'matters' if fix.seam_rule_matters else 'does not matter'}")
    return f"  {listing(fix.edits)} ({', '.join(notes)}): {fix.chart.code}"


def _headline(found: Inspection) -> str | None:
    cells = f"{'' if found.facts_complete else 'at least '}{plural(len(found.cells), 'cell')}"
    if found.verdict == "ambiguous" and not found.reason:
        return f"{'' if found.count_complete else 'at least '}{found.solution_count} solutions, which differ in {cells}"
    if found.verdict == "unfinished" and found.facts_complete:
        return f"{cells} still open" if found.cells else "the whole answer is forced already"
    return found.grade or found.reason


def _facts(chart: Puzzle, found: Inspection, sketch: Sketch) -> Iterator[str]:
    kit = kit_of(chart)
    yield console.inked(kit.sketch_picture(sketch, found.facts_by_reasoning, found.facts_by_search))
    if found.facts:
        missed = f"{len(found.facts_by_search)}, which only a search finds" if found.facts_by_search else "none"
        yield console.inked(kit.sketch_key)
        yield f"Forced: {plural(len(found.facts), 'mark')}. Reasoning misses {missed}."
    elif found.facts_complete:
        yield "Nothing is forced yet."


def _details(chart: Puzzle, sketch: Sketch | None, found: Inspection, wanted: int) -> Iterator[str]:
    if sketch and found.verdict == "ambiguous":
        yield console.pictures([kit_of(chart).text_picture(chart, None, found.cells)])
        yield "Add or move a clue at the cells in brackets, or put a ? where a clue could reach them."
    elif found.sketch:
        yield from _facts(chart, found, found.sketch)
    elif sketch and not found.fixes:
        yield kit_of(chart).sketch_picture(sketch, sketch.fixed, ())
    else:
        yield console.pictures([kit_of(chart).text_picture(chart, None, found.cells)])
    if found.verdict == "unique":
        if found.slog:
            yield f"This is a slog: {found.slog}. More clues would shorten the solve."
        if found.removable:
            yield "Any one of these could go, and the chart would keep its one solution:"
            yield from (f"  {name}" for name in found.removable)
        elif not found.timed_out:
            yield "Every number or pin is needed."
        if found.seam_rule_matters is not None:
            fault = found.seam_rule_fault
            yield f"The seam rule does not matter: {fault}." if fault else "The seam rule matters."
    elif found.fixes:
        is_window = found.fixes[0].window
        yield (
            "Each of these windows has a chart; save one for generate --from:"
            if is_window
            else "Each of these fixes is proved unique:"
        )
        yield from map(_fix_line, found.fixes)
    elif wanted and not sketch and found.verdict in ("ambiguous", "impossible") and not found.timed_out:
        yield "No fix was found." if found.verdict == "ambiguous" else "No single edit was found that makes it unique."
    if found.timed_out:
        yield "The time ran out, so this is incomplete. Try a longer --timeout."
