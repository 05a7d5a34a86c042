"""No command writes over what it reads, or over a catalog's files."""

import os
import subprocess
from pathlib import Path

import pytest

import catalog
import gempin
from tests.support.helpers import GEMPIN, GYOKU


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def files(cli):
    catalog.add(catalog.init("own", "moss").folder, [GYOKU])
    catalog.init("empty", "fern")
    Path("drafts").mkdir()
    for name in ("a.txt", "a.html", "a.svg", "a.pdf", "001.svg", "drafts/b.txt"):
        Path(name).write_text(GYOKU.code)
    Path("r.toml").write_text('[[part]]\ngame = "gyoku"\ncount = 1\nstart = "a.txt"')
    Path("link.txt").symlink_to("a.txt")
    Path("link.jsonl").symlink_to("own/charts.jsonl")
    os.link("a.txt", "hard.txt")


@pytest.mark.parametrize(
    "command",
    [
        "compose r.toml -o r.toml",
        "compose r.toml -o a.txt",
        "compose r.toml --exclude a.html -o ./a.html",
        "compose r.toml -o own/charts.jsonl",
        "generate gyoku --size 4 --exclude a.txt -o link.txt",
        "generate gyoku --size 4 --exclude hard.txt -o a.txt",
        "generate gyoku --size 4 --exclude drafts -o drafts/b.txt",
        "generate gyoku --from a.txt -o a.txt",
        "generate gyoku --size 4 -o link.jsonl",
        "convert own --to json -o own/charts.jsonl",
        "convert a.txt --to code -o own/pins.sha256",
        "verify a.txt --junit a.txt",
        "catalog verify --catalog own --junit own/catalog.toml",
        "explain a.html -o a.html",
        "inspect a.svg -o a.svg",
        "report a.html -o a.html",
        "report a.txt --records a.html -o a.html",
        "print a.svg -o a.svg",
        "print a.txt --intro a.pdf -o a.pdf",
        "print 001.svg --each .",
        "edit --no-browser --port 0 -o own/charts.jsonl",
        "records list --records empty/charts.jsonl",
    ],
)
def test_it_is_refused_and_every_file_stays_as_it_was(cli, command):
    before = contents()
    ran = cli(*command.split())
    assert (ran.code, "so it is not written over" in ran.err, contents()) == (2, True, before)


def test_the_python_functions_refuse_too():
    for write, name in ((gempin.report, "a.html"), (gempin.print_charts, "a.svg")):
        with pytest.raises(gempin.RequestError, match="not written over"):
            write(iter([name]), name)


def test_standard_input_is_an_input():
    with open("a.txt") as stream:
        ran = subprocess.run([*GEMPIN, "verify", "-", "--junit", "a.txt"], stdin=stream, capture_output=True)
    assert (ran.returncode, Path("a.txt").read_text()) == (2, GYOKU.code)


def test_what_loses_nothing_is_allowed(cli):
    assert cli("convert", "a.txt", "--to", "json", "-o", "a.txt").code == 0
    for _ in range(2):
        assert cli("verify", "drafts", "own", "--junit", "drafts/report.xml").code == 0
    assert cli("convert", "own", "--to", "json", "-o", "drafts/charts.jsonl").code == 0
