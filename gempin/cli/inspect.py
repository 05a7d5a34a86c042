from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from catalog.kits import kit_of
from catalog.reader import Catalog
from chartkit.puzzle import Puzzle
from chartkit.words import listing
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.files.reader import read_sources
from gempin.workers.sharing import Workers
from gempin.workshop.diagnosis import FIX_COUNT, Inspection, inspect


@click.command("inspect")
@options.sources
@click.option(
    "--fixes", type=click.IntRange(0), default=FIX_COUNT, show_default=True, metavar="K", help="Fixes to offer."
)
@options.timeout
@options.catalog
@options.jobs
@options.as_json
def command(
    sources: tuple[str, ...],
    fixes: int,
    timeout: float | None,
    catalog: Catalog | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Say what is wrong with each chart and offer proved fixes, or say what a unique one could do without."""
    batch = Batch(as_json)
    work = partial(inspect, max_fixes=fixes, timeout=timeout)
    with batch.results("Inspecting", work, read_sources(sources, catalog), Workers(jobs)) as results:
        for item, chart, found in results:
            batch.verdict(item, found.verdict, _headline(found), _keys(found))
            if found.timed_out:
                batch.exit = max(batch.exit, Exit.UNDECIDED)
            if not as_json:
                console.say("\n".join(_details(chart, found, fixes)) + "\n")
    return batch.finish()


def _keys(found: Inspection) -> dict[str, Any]:
    by_verdict: dict[str, dict[str, Any]] = {
        "unique": {
            "grade": found.grade,
            "removable": found.removable,
            "seam_rule_matters": found.seam_rule_matters,
            "seam_rule_fault": found.seam_rule_fault,
        },
        "ambiguous": {"solution_count": found.solution_count, "complete": found.count_complete, "cells": found.cells},
        "impossible": {"conflict": found.conflict, "cells": found.cells},
    }
    fixes = [fix.chart.to_dict() | {"code": fix.chart.code, "edits": fix.edits} for fix in found.fixes]
    return by_verdict.get(found.verdict, {}) | {"reason": found.reason, "fixes": fixes, "timed_out": found.timed_out}


def _headline(found: Inspection) -> str | None:
    if found.verdict == "ambiguous":
        count = f"{'' if found.count_complete else 'at least '}{found.solution_count} solutions"
        return f"{count}, which differ in the {len(found.cells)} cells in brackets"
    return found.grade or found.reason


def _details(chart: Puzzle, found: Inspection, wanted: int) -> Iterator[str]:
    yield console.pictures([kit_of(chart).picture(chart, None, found.cells)])
    if found.verdict == "unique":
        if found.removable:
            yield "Any one of these could go, and the chart would keep its one solution:"
            yield from (f"  {name}" for name in found.removable)
        elif not found.timed_out:
            yield "Every number or pin is needed."
        if found.seam_rule_matters is not None:
            fault = found.seam_rule_fault
            yield f"The seam rule does not matter: {fault}." if fault else "The seam rule matters."
    elif found.fixes:
        yield "Each of these fixes is proved unique:"
        yield from (f"  {listing(fix.edits)}: {fix.chart.code}" for fix in found.fixes)
    elif wanted and found.verdict in ("ambiguous", "impossible") and not found.timed_out:
        yield "No fix was found." if found.verdict == "ambiguous" else "No single edit was found that makes it unique."
    if found.timed_out:
        yield "The time ran out, so this is incomplete. Try a longer --timeout."
