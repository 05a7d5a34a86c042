import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import click

from catalog.audit import timed
from catalog.store import BrokenCatalogError, CatalogError
from chartkit.games import kit_of
from chartkit.option_fields import Option
from chartkit.puzzle import Puzzle
from gempin import embargo
from gempin.ci.certificates import write_certificate
from gempin.ci.junit import junit_report
from gempin.cli import console, flags
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.files.item import Item
from gempin.options import Jobs, Scheduler, Timeout, path
from gempin.workers.parallel_map import Workers
from proofs.verdict import DEFAULT_TIMEOUT, Result, verify


@dataclass(frozen=True)
class Verifying:
    """The options of `verify`, which `catalog verify` has too."""

    certificates: Annotated[
        Path | None, Option("Write a certificate for each unique chart. It shows the answer.", "DIR", read=path)
    ] = None
    timeout: Timeout = DEFAULT_TIMEOUT
    junit: Annotated[Path | None, Option("Write a JUnit report.", "FILE", read=path)] = None
    github: Annotated[bool, Option("In GitHub Actions: annotate each fault, and write the job's summary.")] = False
    jobs: Jobs = None
    scheduler: Scheduler = None

    @contextmanager
    def batch(self, as_json: bool, quiet: bool) -> Iterator[Batch]:
        if self.certificates:
            self.certificates.mkdir(parents=True, exist_ok=True)
        with junit_report(self.junit) if self.junit else nullcontext() as junit_cases:
            try:
                yield Batch(as_json, junit_cases, quiet=quiet, github=self.github)
            except CatalogError as error:
                if not self.github:
                    raise
                console.annotate(str(error))
                sys.exit(Exit.FAULT if isinstance(error, BrokenCatalogError) else Exit.INVALID)

    def keys(self, chart: Puzzle, result: Result) -> dict[str, Any]:
        """These go into a chart's JSON. Its certificate is written too."""
        keys: dict[str, Any] = {"basis": result.basis, "reason": result.reason}
        if result.verdict == "ambiguous":
            keys["solutions"] = result.solutions
        if self.certificates and result.certificate:
            keys["certificate"] = write_certificate(self.certificates, chart, result.certificate)
        return keys


@click.command("verify", cls=flags.Command)
@flags.reads_charts
@click.option("--quiet", "-q", is_flag=True, help="Print only what fails, and the summary.")
@flags.flags_of(Verifying)
@flags.as_json
def command(items: Iterator[Item], as_json: bool, quiet: bool, **given: Any) -> int:
    """Prove that each chart has exactly one solution.

    The answer of a unique chart is not printed. An ambiguous one is shown with two solutions, if it is out.
    """
    asked = Verifying(**given)
    work = partial(timed, verify, timeout=asked.timeout, certificate=bool(asked.certificates))
    with asked.batch(as_json, quiet) as batch:
        for item, chart, (result, seconds) in batch.results(
            "Proving", work, map(_without_secrets, items), Workers(asked.jobs, asked.scheduler)
        ):
            detail, is_drawn = result.reason, result.verdict == "ambiguous" and item.is_out and not as_json
            if not item.is_out and result.verdict in ("ambiguous", "impossible"):
                detail = f"it may not be out, so only gempin inspect {item.place if item.line else item.id} says more"
            shown = "two solutions differ in the cells in brackets" if is_drawn else detail
            batch.verdict(item, result.verdict, shown, asked.keys(chart, result))
            if batch.report:
                batch.report.add(item.source, item.name, result.verdict, detail, seconds)
            if is_drawn:
                marked = kit_of(chart).differences(*result.solutions)
                console.say(console.pictures([kit_of(chart).text_picture(chart, s, marked) for s in result.solutions]))
        return batch.finish()


def _without_secrets(item: Item) -> Item:
    """A log may be public. A chart whose date is in doubt is still proved, but counts as not out."""
    is_out = all(each.is_out and each.chart for each in embargo.timed([item]))
    is_dated = any(value not in (None, "out") for value in item.keys.values())
    if item.error and not item.sketch and (is_dated or item.error.startswith("bad JSON at")):
        error = f"bad JSON or no chart; since it may not be out, only gempin show {item.place} says why"
        return replace(item, error=error)
    return replace(item, is_out=is_out)
