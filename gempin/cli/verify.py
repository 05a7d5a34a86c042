from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import click

from catalog.audit import timed
from chartkit.games import kit_of
from chartkit.option_fields import Option
from chartkit.puzzle import Puzzle
from gempin.ci.certificates import CertificateFolder
from gempin.ci.junit import junit_report
from gempin.cli import console, flags
from gempin.cli.batch import Batch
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
    jobs: Jobs = None
    scheduler: Scheduler = None

    @contextmanager
    def batch(self, as_json: bool) -> Iterator[Batch]:
        if self.certificates:
            self.certificates.mkdir(parents=True, exist_ok=True)
        with junit_report(self.junit) if self.junit else nullcontext() as junit_cases:
            yield Batch(as_json, junit_cases)

    def report(
        self, batch: Batch, item: Item, chart: Puzzle, result: Result, seconds: float, faults: Sequence[str] = ()
    ) -> None:
        keys: dict[str, Any] = {"basis": result.basis, "reason": result.reason, "faults": faults or None}
        detail = result.reason or ("but it breaks a catalog rule" if faults else None)
        if result.verdict == "ambiguous":
            keys["solutions"], detail = result.solutions, "two solutions differ in the cells in brackets"
        if self.certificates and result.certificate:
            keys["certificate"] = CertificateFolder(self.certificates).write(chart, result.certificate)
        batch.verdict(item, result.verdict, detail, keys)
        if batch.report:
            batch.report.add(item.source, item.name, result.verdict, result.reason, seconds)
        if result.verdict == "ambiguous" and not batch.as_json:
            kit = kit_of(chart)
            marked = kit.differences(*result.solutions)
            console.say(console.pictures([kit.text_picture(chart, solution, marked) for solution in result.solutions]))


@click.command("verify", cls=flags.Command)
@flags.reads_charts
@flags.flags_of(Verifying)
@flags.as_json
def command(items: Iterator[Item], as_json: bool, **given: Any) -> int:
    """Prove that each chart has exactly one solution.

    The answer of a unique chart is not printed. An ambiguous one is shown with two of its solutions.
    """
    asked = Verifying(**given)
    work = partial(timed, verify, timeout=asked.timeout, certificate=bool(asked.certificates))
    with asked.batch(as_json) as batch:
        for item, chart, proof in batch.results("Proving", work, items, Workers(asked.jobs, asked.scheduler)):
            asked.report(batch, item, chart, *proof)
        return batch.finish()
