"""Encodings: the usual ones are recognised, and any other can be named."""

import subprocess
from pathlib import Path

import click
import pytest

import gempin
from gempin.cli.group import gempin as commands
from gempin.files.decoding import CHUNK
from tests.support.helpers import GEMPIN, GYOKU

POLISH = "Łódź zimą"


def titled(title):
    return gempin.convert(GYOKU, "text").replace("gyoku", f"gyoku\ntitle: {title}") + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("before", [0, CHUNK - len("gyoku\ntitle: Caf") - 1, 5 * CHUNK])
def test_a_usual_encoding_is_recognised_however_late_it_shows(encoding, before):
    lines, rest = divmod(before, 100)
    comments = f"{'/' * 99}\n" * lines + "\n" * rest
    [chart] = gempin.parse((comments + titled("Café")).encode(encoding))
    assert chart.title == "Café"


def test_a_title_that_rests_on_a_guess_gets_a_note_and_the_option_mends_it(cli):
    Path("a.txt").write_bytes(titled(POLISH).encode("cp1250"))
    ran = cli("convert", "a.txt", "--to", "text")
    assert (ran.code, ran.err.count("--encoding"), ran.err.startswith("a.txt:1: its title")) == (0, 1, True)
    ran = cli("convert", "a.txt", "--to", "text", "--encoding", "cp1250")
    assert (ran.out, ran.err) == (titled(POLISH), "")
    notes = []
    assert list(gempin.read("a.txt", on_note=notes.append)) == [GYOKU]
    assert notes == gempin.print_charts("a.txt", "a.svg")
    assert "--encoding" in cli("generate", "gyoku", "--from", "a.txt").err
    assert next(gempin.generate("gyoku", start="a.txt", encoding="cp1250")).title == POLISH


def test_there_is_no_note_where_nothing_rests_on_a_guess(cli):
    Path("plain.txt").write_bytes(f"// Café\n{titled('Plain')}".encode("cp1252"))
    Path("named.txt").write_bytes(titled("Café").encode("cp1252"))
    assert cli("show", "plain.txt").err == cli("show", "named.txt", "--encoding", "cp1252").err == ""


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (titled("Ťť").encode("cp1250"), []),
        (titled("é").encode("cp1252"), ["--encoding", "utf-8"]),
        (titled("é").encode(), ["--encoding", "ascii"]),
    ],
)
def test_bytes_that_do_not_decode_are_an_error_with_the_line_and_the_option(cli, content, options):
    Path("a.txt").write_bytes(f"{GYOKU.code}\n".encode() + content)
    ran = cli("verify", "a.txt", *options)
    assert (ran.code, ran.out) == (2, "a.txt:1: unique\n")
    assert ran.err.startswith("a.txt:3: ")
    assert "--encoding" in ran.err


def test_utf_16_without_its_mark_is_an_error_if_it_is_named_as_having_one():
    with pytest.raises(gempin.ChartError, match="not utf-16 text"):
        gempin.parse(titled("x").encode("utf-16-be"), encoding="utf-16")


@pytest.mark.parametrize("name", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused(cli, name):
    ran = cli("verify", GYOKU.code, "--encoding", name)
    assert (ran.code, ran.out, "no encoding that Python knows" in ran.err) == (2, "", True)


def test_a_folder_and_an_introduction_take_the_named_encoding(cli):
    Path("set").mkdir()
    Path("set/no-ending").write_bytes(titled("玉石").encode("shift_jis"))
    Path("intro.txt").write_bytes("Ťť".encode("cp1250"))
    assert "title: 玉石" in cli("show", "set", "--encoding", "shift_jis").out
    assert cli("print", GYOKU.code, "-o", "a.pdf", "--intro", "intro.txt").code == 2
    assert cli("print", GYOKU.code, "-o", "a.pdf", "--intro", "intro.txt", "--encoding", "cp1250").code == 0


def test_every_command_that_reads_a_file_has_the_option():
    context = click.Context(commands)
    found = [commands.get_command(context, name) for name in commands.list_commands(context)]
    found += [inner for each in found for inner in getattr(each, "commands", {}).values()]
    files = {"source", "sources", "recipe", "exclude"}
    readers = [names for each in found if (names := {p.name for p in each.params}) & files]
    assert len(readers) >= 15
    assert all("encoding" in names for names in readers)


def test_a_chart_from_a_pipe_is_answered_before_the_pipe_ends():
    line = gempin.convert(GYOKU, "json").replace("{", '{"title":"Café",').encode() + b"\n"
    with subprocess.Popen([*GEMPIN, "verify", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(line)
        process.stdin.flush()
        assert process.stdout.readline().decode() == "-:1 (Café): unique\n"
