import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.files.certificates import CertificateFolder
from gempin.files.item import Item
from gempin.files.junit import junit_report
from gempin.workers.parallel_map import Workers
from proofs.verdict import Result, verify

R = TypeVar("R")


@click.command("verify")
@options.reads_charts
@options.verifying
def command(
    items: Iterator[Item],
    certificates: Path | None,
    timeout: float | None,
    junit: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> int:
    """Prove that each chart has exactly one solution.

    The answer of a unique chart is not printed. An ambiguous one is shown with two of its solutions.
    """
    work = partial(timed, verify, timeout=timeout, certificate=certificates is not None)
    with verifying(as_json, junit, certificates) as batch:
        with batch.results("Proving", work, items, Workers(jobs, scheduler)) as results:
            for item, chart, (result, seconds) in results:
                report(batch, item, chart, result, certificates, seconds)
        return batch.finish()


def timed(work: Callable[..., R], chart: Puzzle, **options: Any) -> tuple[R, float]:
    started = time.perf_counter()
    return work(chart, **options), time.perf_counter() - started


@contextmanager
def verifying(as_json: bool, junit: Path | None, certificates: Path | None) -> Iterator[Batch]:
    if certificates:
        certificates.mkdir(parents=True, exist_ok=True)
    with junit_report(junit) if junit else nullcontext() as junit_cases:
        yield Batch(as_json, junit_cases)


def report(
    batch: Batch,
    item: Item,
    chart: Puzzle,
    result: Result,
    certificates: Path | None,
    seconds: float,
    faults: Sequence[str] = (),
) -> None:
    keys: dict[str, Any] = {"basis": result.basis, "reason": result.reason, "faults": faults or None}
    detail = result.reason or ("but it breaks a catalog rule" if faults else None)
    if result.verdict == "ambiguous":
        keys["solutions"], detail = result.solutions, "two solutions differ in the cells in brackets"
    if certificates and result.certificate:
        keys["certificate"] = CertificateFolder(certificates).write(chart, result.certificate)
    batch.verdict(item, result.verdict, detail, keys)
    if batch.report:
        batch.report.add(item.source, item.name, result.verdict, result.reason, seconds)
    if result.verdict == "ambiguous" and not batch.as_json:
        kit = kit_of(chart)
        marked = kit.differences(*result.solutions)
        console.say(console.pictures([kit.text_picture(chart, solution, marked) for solution in result.solutions]))
