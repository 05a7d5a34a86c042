"""The arguments and options that several commands share."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from catalog.kits import KITS, kit_named
from catalog.reader import Catalog
from chartkit.grid import Shape
from chartkit.kit import Kit
from proofs.verdict import DEFAULT_TIMEOUT

F = TypeVar("F", bound=Callable[..., Any])


class GameName(click.ParamType[Kit]):
    name = "game"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Kit:
        return kit_named(value) or self.fail(f"{value!r} is neither {' nor '.join(KITS)}", param, ctx)


class Size(click.ParamType[Shape]):
    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Shape:
        found = re.fullmatch(r"([0-9]{1,4})(?:[xX×]([0-9]{1,4}))?", value.strip())
        if not found:
            self.fail(f"{value!r} is no size; write it like 6 or 6x8", param, ctx)
        return int(found[1]), int(found[2] or found[1])


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float | None:
    if not value > 0:
        raise click.BadParameter("it must be more than 0 seconds")
    return None if math.isinf(value) else value


def _catalog(_context: click.Context, _option: click.Parameter, folder: Path | None) -> Catalog | None:
    return None if folder is None else Catalog(folder)


FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each chart.")
catalog = click.option(
    "--catalog", type=FOLDER, callback=_catalog, metavar="DIR", help="Use this catalog, not the bundled one."
)
timeout = click.option(
    "--timeout",
    type=float,
    default=DEFAULT_TIMEOUT,
    show_default=True,
    callback=_seconds,
    metavar="SECONDS",
    help="The time limit for each chart; inf for none.",
)
run_timeout = click.option(
    "--timeout",
    type=float,
    default=math.inf,
    callback=_seconds,
    metavar="SECONDS",
    help="The time limit for the whole run. What is made by then is kept.  [default: none]",
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), metavar="J", help="Processes to use.  [default: all cores, if it pays]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
output = click.option("--output", "-o", type=FILE, metavar="FILE", help="Write to this file.")
certificates = click.option(
    "--certificates", type=FOLDER, metavar="DIR", help="Write a certificate for each unique chart. It shows the answer."
)
junit = click.option("--junit", type=FILE, metavar="FILE", help="Write a JUnit report.")
records = click.option(
    "--records", type=FILE, metavar="FILE", help="The records database.  [default: in your data folder]"
)


def verifying(command: F) -> F:
    """The options of `verify`, which `catalog verify` has too."""
    for option in reversed((certificates, timeout, junit, catalog, jobs, scheduler, as_json)):
        command = option(command)
    return command


def of_each_game(command: F) -> F:
    """The options of `generate` that the kits declare."""
    for own in reversed([option for kit in KITS.values() for option in kit.options]):
        kind, metavar = (click.Choice(own.choices), None) if own.choices else (click.INT, "N")
        command = click.option(f"--{own.name}", type=kind, metavar=metavar, help=own.help)(command)
    return command
