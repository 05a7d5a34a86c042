import platform
from collections.abc import Iterator
from importlib.metadata import version

import click

from gempin.workers.pool import available_cores
from scripts.bench import action, answers, browser, commands, editing, ratios, scale


@click.command()
@click.option("--scale", "with_scale", is_flag=True, help="Also measure large batches and charts (half an hour).")
@click.option("--quick", is_flag=True, help="Take a tenth of the charts.")
def main(with_scale: bool, quick: bool) -> None:
    """Print the benchmark's tables as Markdown."""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("ortools", "python-sat"))
    print(f"{available_cores()} cores, {platform.machine()}, Python {platform.python_version()}, {libraries}")
    share = 0.1 if quick else 1
    _table(ratios.rows(rounds=3, share=share))
    _table(editing.rows(share))
    _table(commands.rows(share))
    _table(commands.engine_rows(share))
    _table(answers.rows(share))
    _table(action.rows())
    if browser.can_run():
        _table(browser.rows())
    else:
        print("\nThe browser's table needs Chromium, and the tools that .ci/npm installs.")
    if with_scale:
        _table(scale.rows())


def _table(rows: Iterator[list[str]]) -> None:
    head = next(rows)
    print(f"\n| {' | '.join(head)} |\n|{' --- |' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


main(prog_name="scripts/benchmark")
