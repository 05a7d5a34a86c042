"""The arguments and options that several commands share."""

import math
from collections import Counter
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from catalog.finding import PUBLISHED, catalogs_under
from catalog.reader import Catalog, bundled
from catalog.site_settings import SiteSettings
from chartkit.errors import ChartError
from chartkit.games import KITS, kit_named
from chartkit.grid import Shape, parse_shape
from chartkit.kit import Kit
from gempin.cli import console
from gempin.files.decoding import check_encoding
from gempin.files.overwriting import check_output
from gempin.files.reader import read_sources
from proofs.verdict import DEFAULT_TIMEOUT

F = TypeVar("F", bound=Callable[..., Any])


class Group(click.Group):
    """It warns of an option that takes one value and is given several. click keeps the last without a word."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not isinstance(command, click.Group):
            lenient = click.Context(command, ctx, resilient_parsing=True)
            values, _, given = command.make_parser(lenient).parse_args(list(rest))
            for option, times in Counter(given).items():
                if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                    if option.opts == ["--catalog"]:
                        raise click.UsageError(f"--catalog is given {times} times, but {name} takes one catalog")
                    last = values[option.name or ""]
                    console.note(f"{option.opts[0]} is given {times} times; only the last, {last}, counts")
        return name, command, rest


class GameName(click.ParamType[Kit]):
    name = "game"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Kit:
        return kit_named(value) or self.fail(f"{value!r} is neither {' nor '.join(KITS)}", param, ctx)


class Size(click.ParamType[Shape]):
    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Shape:
        return parse_shape(value) or self.fail(f"{value!r} is no size; write it like 6 or 6x8", param, ctx)


class Day(click.ParamType[str]):
    """It stays text, since only a catalog knows which day `today` is."""

    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            SiteSettings().day_named(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)
        return str(value)


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float | None:
    if not value > 0:
        raise click.BadParameter("it must be more than 0 seconds")
    return None if math.isinf(value) else value


def _catalog(_context: click.Context, _option: click.Parameter, folder: Path | None) -> Catalog | None:
    return None if folder is None else Catalog(folder)


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        check_encoding(name)
    except ChartError as error:
        raise click.BadParameter(str(error)) from error
    return name


FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each chart.")
catalog = click.option(
    "--catalog", type=FOLDER, callback=_catalog, metavar="DIR", help="Your catalog, or published for the bundled one."
)
encoding = click.option(
    "--encoding",
    callback=_encoding,
    metavar="NAME",
    help="Of the files to read, such as cp1250.  [default: UTF-8, 16 or 32, or Windows-1252]",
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
dry_run = click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
exclude = click.option(
    "--exclude", multiple=True, metavar="SOURCE", help="Avoid these charts, their twins and near twins. Repeatable."
)
unreleased = click.option("--unreleased", is_flag=True, help="Of a calendar, also take the charts that are not out.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
output = click.option("--output", "-o", type=FILE, metavar="FILE", help="Write to this file.")
certificates = click.option(
    "--certificates", type=FOLDER, metavar="DIR", help="Write a certificate for each unique chart. It shows the answer."
)
junit = click.option("--junit", type=FILE, metavar="FILE", help="Write a JUnit report.")
records = click.option(
    "--records", type=FILE, metavar="FILE", help="The records database.  [default: in your data folder]"
)


def reads_charts(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds SOURCE..., --encoding and --catalog. The command gets the charts as `items`, and may not write over them."""

    @wraps(command)
    def with_items(sources: tuple[str, ...], encoding: str | None, catalog: Catalog | None, **others: Any) -> Any:
        for written in ("output", "junit"):
            check_output(others.get(written), [*sources, others.get("records")])
        return command(items=read_sources(sources, catalog, encoding=encoding), **others)

    return sources(encoding(catalog(with_items)))


def verifying(command: F) -> F:
    """The options of `verify`, which `catalog verify` has too."""
    for option in reversed((certificates, timeout, junit, jobs, scheduler, as_json)):
        command = option(command)
    return command


def of_each_game(command: F) -> F:
    """The options of `generate` that the kits declare."""
    for own in reversed([option for kit in KITS.values() for option in kit.options]):
        kind, metavar = (click.Choice(own.choices), None) if own.choices else (click.INT, "N")
        command = click.option(f"--{own.name}", type=kind, metavar=metavar, help=own.help)(command)
    return command


def or_bundled(catalog: Catalog | None, may_guess: bool = False) -> Catalog:
    """The catalog of --catalog. Without one, a user who stands beside their own must say which they mean."""
    if catalog is not None:
        return catalog
    if own := next(catalogs_under(Path()), None):
        if not may_guess:
            raise click.UsageError(
                f"say which catalog you mean: --catalog {own} for yours, or --catalog {PUBLISHED} for the bundled one"
            )
        console.note(f"this is about the bundled catalog, not yours; for yours, add --catalog {own}")
    return bundled()
