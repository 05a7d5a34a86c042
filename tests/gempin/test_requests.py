"""One field makes an option's flag, key and keyword, and one check names it as the user typed it."""

import inspect
from dataclasses import dataclass
from typing import Annotated

import click
import pytest
from click.testing import CliRunner

import gempin
from chartkit.option_fields import Option
from gempin.cli import flags
from gempin.generating.generate import GenerateRequest
from gempin.validation import takes
from tests.support.helpers import python


@dataclass(frozen=True, kw_only=True)
class Wider(GenerateRequest):
    max_gems: Annotated[int | None, Option("At most so many gems.", "N", least=1, most=9)] = None


def test_one_field_is_a_flag_and_a_keyword_with_its_check():
    @takes(Wider)
    def wider(asked) -> object:
        return asked.max_gems

    command = click.command()(flags.flags_of(Wider)(lambda **asked: click.echo(wider("gyoku", **asked))))
    assert inspect.signature(wider).parameters["max_gems"].default is None
    assert CliRunner().invoke(command, ["--max-gems", "3"]).output == "3\n"
    assert "At most so many gems." in CliRunner().invoke(command, ["--help"]).output
    assert "'--max-gems': it must be a whole number from 1 to 9" in CliRunner().invoke(command, ["--max-gems=0"]).output
    with pytest.raises(gempin.RequestError, match="`max_gems`: it must be a whole number from 1 to 9, not True"):
        wider("gyoku", max_gems=True)


@pytest.mark.parametrize(
    ("key", "flag", "value"),
    [("max_chain", "--max-chain", -1), ("sealed", "--sealed", 4), ("start", "--from", "gone.txt")],
)
def test_a_mistake_is_named_as_it_was_typed(cli, key, flag, value):
    ran = cli("generate", "gyoku", "--size", 5, flag, value)
    assert (ran.code, flag in ran.err, "`" in ran.err) == (2, True, False)
    with pytest.raises(gempin.RequestError, match=f"^`{key}`: "):
        gempin.generate("gyoku", 5, **{key: value})
    with pytest.raises(gempin.RequestError, match=f"^part 1: {key}: "):
        gempin.compose({"part": [{"game": "gyoku", "size": 5, "count": 1, key: value}]})


@pytest.mark.parametrize(
    "script",
    [
        "import catalog, gyoku; gyoku.Game(catalog.load('gyoku-4x4-001')).next_step()",
        "from gempin.cli import run; run(['verify', 'gyoku-4x4-001'])",
    ],
)
def test_the_engine_and_a_proof_do_not_wait_for_the_outer_libraries(script):
    ran = python(f"{script}; import sys; print({{'pydantic', 'jinja2', 'starlette'}} & sys.modules.keys())")
    assert ran.stdout.endswith("set()\n"), ran.stderr
