import shutil
import textwrap
from functools import partial

import click

from catalog.reader import Catalog
from chartkit.words import plural
from gempin.cli import console, options
from gempin.cli.batch import Batch
from gempin.files.reader import read_sources
from gempin.workers.sharing import Workers
from gempin.workshop.explaining import Explanation, explain


@click.command("explain")
@options.sources
@options.timeout
@options.catalog
@options.jobs
@options.as_json
def command(
    sources: tuple[str, ...], timeout: float | None, catalog: Catalog | None, jobs: int | None, as_json: bool
) -> int:
    """Grade each chart, and solve it step by step as a person would."""
    batch = Batch(as_json)
    work = partial(explain, timeout=timeout)
    with batch.results("Grading", work, read_sources(sources, catalog), Workers(jobs)) as results:
        for item, chart, found in results:
            if found.verdict != "unique":
                batch.verdict(item, found.verdict, found.reason or "gempin inspect offers fixes", {})
                continue
            keys = {"grade": found.grade, "score": found.score, "steps": [step.to_dict() for step in found.steps]}
            batch.verdict(
                item, "unique", f"{found.grade}, score {found.score}, {plural(len(found.steps), 'step')}", keys
            )
            if not as_json:
                console.say(f"{chart}\n{_steps(found)}\n")
    return batch.finish()


def _steps(found: Explanation) -> str:
    width = max(40, min(100, shutil.get_terminal_size((80, 0)).columns - 1))
    wrap = partial(
        textwrap.fill, width=width, subsequent_indent=" " * 5, break_long_words=False, break_on_hyphens=False
    )
    lines = [wrap(f"{number:>3}. {step.text} [{step.technique}]") for number, step in enumerate(found.steps, start=1)]
    if found.grade == "unfair":
        lines.append(wrap("Deduction stops here: the rest needs what-ifs inside what-ifs."))
    return "\n".join(lines)
