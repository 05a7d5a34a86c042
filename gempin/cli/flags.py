"""Flags made from the fields of a request, and the flags that only commands have."""

import glob
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from catalog.catalogs import Catalog
from catalog.store import PUBLISHED, CatalogError, is_catalog
from chartkit.games import KITS
from gempin import options
from gempin.cli import console, help
from gempin.files.output import check_output
from gempin.files.reader import file_and_line, read_sources
from gempin.validation import kind_of, must_be, option_of
from proofs.verdict import DEFAULT_TIMEOUT

F = TypeVar("F", bound=Callable[..., Any])

SHORT = {"output": ["-o"], "jobs": ["-j"]}


class Command(help.ByTopic):
    """It warns of an option that takes one value and is given several. click keeps the last without a word."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt = {param.name or "": param.opts[0] for param in self.params if param.opts[0][0] == "-"}
        console.spell_options(spelt | {"catalog": "--catalog"})
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                said = f"{option.opts[0]} is given {times} times"
                if option.opts == ["--catalog"]:
                    raise click.UsageError(f"{said}, but {self.name} takes one catalog")
                console.note(f"{said}; only the last, {values[option.name or '']}, counts")
        return super().parse_args(ctx, args)


class Group(help.ByTopic, click.Group):
    command_class = Command


def current_catalog() -> str | None:
    """This is the default of every --catalog."""
    inside = (os.path.relpath(each) for each in (Path.cwd(), *Path.cwd().parents) if is_catalog(each))
    return os.environ.get("GEMPIN_CATALOG") or next(inside, None)


def complete_ids(context: click.Context, option: click.Parameter, start: str) -> list[str] | list[CompletionItem]:
    """A SOURCE is a file unless it can only be an id."""
    ids: list[str] = []
    for given in (context.params.get("catalog") or context.params.get("folder") or current_catalog(), None):
        with suppress(CatalogError, OSError):
            ids += [each.id for each in options.or_bundled(given or PUBLISHED).entries(retired=True)]
    found = [each for each in dict.fromkeys(ids) if each.startswith(start)]
    is_file = "source" in (option.name or "") and (not found or glob.glob(f"{glob.escape(start)}*"))
    return [CompletionItem(start, type="file")] if is_file else found


def complete_words(context: click.Context, option: click.Parameter, start: str) -> list[str]:
    techniques = dict.fromkeys(name for kit in KITS.values() for name in kit.technique_names)
    return [word for word in (KITS if option.name == "game" else techniques) if word.startswith(start)]


def reading_with(read: Callable[[Any], object]) -> Callable[[click.Context, click.Parameter, Any], object]:
    def callback(_context: click.Context, _option: click.Parameter, value: Any) -> object:
        try:
            return None if value is None else read(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return callback


def flag(name: str, hint: object, default: object = None) -> Callable[[F], F]:
    """For a field whose annotation carries an `Option`."""
    option, kind = option_of(hint), kind_of(hint)
    names = [f"--{option.flag or name.replace('_', '-')}", *SHORT.get(name, ()), name]
    if kind is bool:
        return click.option(*names, flag_value=not default, default=default, help=option.help)

    def in_range(value: Any) -> object:
        if option.least is not None and not option.least <= value <= (option.most or value):
            raise ValueError(must_be(hint, value))
        return value

    return click.option(
        *names,
        type=click.Choice(option.choices, case_sensitive=False) if option.choices else kind or str,
        # A command uses all cores by default, and a function only one.
        default={"jobs": None, "catalog": current_catalog}.get(name, default),
        show_default=name != "catalog",
        multiple=option.repeats,
        callback=reading_with(option.read or in_range),
        metavar=option.metavar,
        shell_complete=COMPLETIONS.get(option.metavar),
        help=f"{option.help} Repeatable." if option.repeats else option.help,
    )


def flags_of(model: type) -> Callable[[F], F]:
    """The command gets them as the keywords of its function. Its own come before those that it inherits."""

    def decorate(command: F) -> F:
        order = [name for each in model.__mro__ for name in vars(each).get("__annotations__", ())]
        for field in sorted(fields(model), key=lambda each: -order.index(each.name)):
            if option_of(field.type).help:
                command = flag(field.name, field.type, field.default)(command)
        return command

    return decorate


FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
COMPLETIONS: dict[str | None, Any] = {"TECHNIQUE": complete_words, "DIR": FOLDER.shell_complete}
COMPLETIONS |= dict.fromkeys(("FILE", "SOURCE"), FILE.shell_complete)

sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=complete_ids)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each chart.")
output = click.option("--output", "-o", type=FILE, metavar="FILE", help="Write to this file.")
catalog = flag("catalog", options.CatalogOption)
catalog_folder = partial(
    click.option, "--catalog", "folder", type=FOLDER, default=current_catalog, metavar="DIR", help=options.WHICH_CATALOG
)
allow_withdrawal = click.option("--force", is_flag=True, help="Allow a chart that was out to be held or put off.")
encoding = flag("encoding", options.Encoding)
timeout = flag("timeout", options.Timeout, DEFAULT_TIMEOUT)
jobs = flag("jobs", options.Jobs)


def reads_charts(command: Callable[..., Any], may_overwrite: bool = False) -> Callable[..., Any]:
    """Adds SOURCE..., --encoding and --catalog. The command gets the charts as `items`."""

    @wraps(command)
    def with_items(sources: tuple[str, ...], encoding: str | None, catalog: Catalog | None, **others: Any) -> Any:
        # A file of which only one line is read would lose the others.
        guarded = filter(file_and_line, sources) if may_overwrite else sources
        check_output(others.get("output") or others.get("junit"), guarded)
        return command(items=read_sources(sources, catalog, encoding=encoding), **others)

    return sources(encoding(catalog(with_items)))
