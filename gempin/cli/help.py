"""The layout of --help, whose words are in help.toml. cloup would do this too, but adds a tenth to each start."""

import textwrap
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import click

from chartkit.games import KITS


@cache
def texts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class ByTopic(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """This writes an example, a group's commands by their job, and the options by their topic."""
        path, commands = ctx.command_path, texts()["commands"]
        with formatter.section("Example"):
            formatter.write("".join(f"  {line}\n" for line in commands[path]["example"].splitlines()))
        sections = {
            title: [(name, commands[f"{path} {name}"]["summary"]) for name in names]
            for title, names in texts()["sections"].get(path, {}).items()
        }
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        rest = {each.opts[0]: row for each in options if (row := each.get_help_record(ctx))}
        topics = {
            title: [rest.pop(name) for name in names if name in rest] for title, names in texts()["topics"].items()
        }
        sections |= {"Options": list(rest.values())} | topics
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=24)
        for kit in KITS.values() if any(each.metavar == "TECHNIQUE" for each in options) else ():
            with formatter.section(f"Techniques of {kit.name}, the lightest first"):
                names = textwrap.wrap(", ".join(kit.technique_names), formatter.width - 2, break_on_hyphens=False)
                formatter.write("".join(f"  {line}\n" for line in names))
