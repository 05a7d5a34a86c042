"""The commands as one group, and the exit code for each error that a user can cause."""

from collections.abc import Sequence
from importlib import import_module

import click

from catalog.catalogs import UnknownIdError
from catalog.store import BrokenCatalogError, CatalogError
from chartkit.errors import ChartError, OutOfBudgetError, RefusedChartError, RequestError
from chartkit.generating.request import ShortfallError
from chartkit.version import VERSION
from gempin.cli import console, flags, help
from gempin.cli.console import EXITS, Exit, PipeClosedError
from gempin.record_store import RecordsError
from gempin.workers.pool import WorkerError
from proofs.verdict import DisputedError

ENDINGS: dict[type[Exception], Exit] = {
    BrokenCatalogError: Exit.FAULT,
    CatalogError: Exit.INVALID,
    UnknownIdError: Exit.INVALID,
    RecordsError: Exit.INVALID,
    ChartError: Exit.INVALID,
    RequestError: Exit.INVALID,
    ShortfallError: Exit.UNDECIDED,
    OutOfBudgetError: Exit.UNDECIDED,
    WorkerError: Exit.UNDECIDED,
    DisputedError: Exit.DISPUTED,
}


class Commands(flags.Group):
    """Each command is a module of its name, and only the one that is called is loaded."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in help.texts()["sections"]["gempin"].values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a name that is none of them, click needs them all, to say which one may be meant.
        known = self.list_commands(ctx)
        for name in [cmd_name] if cmd_name in known else known:
            self.add_command(import_module(f"gempin.cli.{name}").command)
        return self.commands.get(cmd_name)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="gempin")
def gempin() -> None:
    """Generate, prove, grade, publish and play Gyokuseki (gyoku) and Unique Marker (marker) charts.

    A SOURCE is a file, FILE:LINE, a folder, a chart's code, a catalog id, a Penpa+ link, - for standard input, or
    the word published for the bundled catalog.

    \b
    Exit codes: 0 all is well, 1 ambiguous or impossible, 2 invalid input or
    usage, 3 undecided, 4 disputed. The largest that applies wins.
    """


def dispatch(arguments: Sequence[str] | None) -> int:
    try:
        return int(gempin.main(arguments, "gempin", standalone_mode=False) or Exit.OK)
    except SystemExit as ended:  # As shell completion does.
        return int(ended.code or Exit.OK)
    except click.ClickException as error:
        error.show()
        return Exit.INVALID
    except RefusedChartError as error:
        for fault in str(error).split("\n"):
            console.warn(console.with_flags(fault))
        console.note("nothing was written or published")
        return max(EXITS[verdict] for verdict in error.verdicts)
    except PipeClosedError:
        return Exit.PIPE_CLOSED
    except OSError as error:
        console.note(f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
        return Exit.INVALID
    except tuple(ENDINGS) as error:
        console.note(str(error))
        return next(code for kind, code in ENDINGS.items() if isinstance(error, kind))
