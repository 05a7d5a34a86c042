import json
import os
import pty
import resource
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import click
import pytest

import catalog
import gempin
from gempin.cli import main
from gempin.generating import supply
from proofs.cpsat import CpSolver
from tests.support.helpers import AMBIGUOUS, GEMPIN, GYOKU, GYOKU_SOLUTION, IMPOSSIBLE, MARKER, MARKER_SOLUTION, python

HOSTILE = '<b>&"\x1b[31m\x07\nline'


def as_json(*charts):
    return "".join(gempin.convert(chart, "json") + "\n" for chart in charts)


@pytest.mark.parametrize(
    ("sources", "code"),
    [
        ([GYOKU.code, "marker-4x4-001"], 0),
        ([GYOKU.code, AMBIGUOUS.code], 1),
        ([IMPOSSIBLE.code], 1),
        (["missing.txt", AMBIGUOUS.code], 2),
        (["gyoku-4x4-999"], 2),
        (["-"], 2),
        ([], 2),
        ([GYOKU.code, "--timeout", "0"], 2),
        (["missing.txt", GYOKU.code, "--timeout", "1e-9"], 3),
    ],
)
@pytest.mark.parametrize("command", ["verify", "explain", "inspect"])
def test_the_largest_exit_code_wins(cli, command, sources, code):
    assert cli(command, *sources).code == code


def test_a_dispute_or_a_crash_exits_with_4(cli, monkeypatch):
    monkeypatch.setattr(CpSolver, "accepts", lambda self, true: False)
    ran = cli("verify", GYOKU.code, "missing.txt", "--json")
    assert (ran.code, [each["verdict"] for each in ran.objects]) == (4, ["disputed", "invalid"])
    monkeypatch.setattr(CpSolver, "accepts", lambda self, true: 1 / 0)
    ran = cli("verify", GYOKU.code)
    assert (ran.code, ran.out) == (4, "")


def test_results_come_in_order_and_name_their_charts(cli):
    Path("a.jsonl").write_text(as_json(replace(GYOKU, id="mine")) + '{"game":"gyoku"}\n' + as_json(AMBIGUOUS))
    ran = cli("verify", "a.jsonl", "--json")
    assert ran.objects[:2] == [
        {"source": "a.jsonl", "line": 1, "id": "mine", "code": GYOKU.code, "verdict": "unique", "basis": "proof"},
        {"source": "a.jsonl", "line": 2, "verdict": "invalid", "error": 'the key "size" is missing'},
    ]
    assert {tuple(each) for each in ran.objects[2]["solutions"]} == set(gempin.solve(AMBIGUOUS))
    assert ran.err.splitlines()[0] == 'a.jsonl:2: the key "size" is missing'


def test_verify_hides_a_unique_answer_and_marks_where_two_differ(cli):
    assert cli("verify", GYOKU.code).out == f"{GYOKU.code}: unique\n"
    row = cli("verify", AMBIGUOUS.code).out.splitlines()[3]
    assert (row.count("[○]"), row.count("[ ]"), row.count("●")) == (2, 2, 2)


def test_solve_prints_the_contracted_shapes(cli):
    ran = cli("solve", GYOKU.code, MARKER.code, AMBIGUOUS.code, "--limit", 1, "--json")
    assert [each["solutions"] for each in ran.objects[:2]] == json.loads(
        json.dumps([[GYOKU_SOLUTION], [MARKER_SOLUTION]])
    )
    assert (ran.code, [each["complete"] for each in ran.objects]) == (0, [True, True, False])
    assert [cli("solve", *more).code for more in ([IMPOSSIBLE.code], [GYOKU.code, "--timeout", 1e-9])] == [1, 3]


def test_explain_and_inspect_print_the_contracted_keys(cli):
    unique, other = cli("explain", MARKER.code, AMBIGUOUS.code, "--json").objects
    assert unique["grade"] == "easy"
    assert unique["score"] > 0
    assert set(unique["steps"][0]) == {"technique", "text", "cells", "marks", "focus", "weight", "open"}
    assert set(other) == {"source", "code", "verdict"}
    unique, other = cli("inspect", MARKER.code, AMBIGUOUS.code, "--json").objects
    assert unique["seam_rule_matters"]
    assert unique["fixes"] == []
    assert len(other["fixes"]) == 3
    assert cli("verify", "-", stdin=json.dumps(other["fixes"])).code == 0


def test_certificates_stay_in_their_folder_and_recheck(cli):
    ran = cli("verify", "-", "--certificates", "out", "--json", stdin=as_json(replace(GYOKU, id="../../x"), AMBIGUOUS))
    paths = ran.objects[0]["certificate"]
    assert sorted(map(str, Path("out").iterdir())) == sorted(paths.values())
    assert "certificate" not in ran.objects[1]
    assert cli("recheck", GYOKU.code, "--certificates", "out").code == 0
    assert cli("recheck", MARKER.code, "--certificates", "out").code == 2
    assert cli("recheck", MARKER.code, "--cnf", paths["cnf"]).code == 4
    Path(paths["proof"]).write_text("")
    assert cli("recheck", GYOKU.code, "--certificates", "out").code == 4


def test_the_junit_report_counts_and_keeps_titles_as_text(cli):
    cli("verify", "-", "--junit", "report.xml", stdin=as_json(replace(GYOKU, title=HOSTILE), AMBIGUOUS) + "{]\n")
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [[], ["failure"], ["error"]]
    assert suite[0].get("name") == '-:1 (<b>&"\\x1b[31m\\x07\\nline)'


@pytest.mark.parametrize(
    "command", ["show", "verify", "solve", "explain", "inspect", "convert --to text", "convert --to janko"]
)
def test_a_title_cannot_drive_the_terminal(cli, command):
    ran = cli(*command.split(), "-", stdin=as_json(replace(GYOKU, title=HOSTILE)))
    assert "<b>&" in ran.out
    assert "\x1b" not in ran.out
    assert "\nline" not in ran.out


@pytest.mark.parametrize("options", [[], ["--json"], ["-o", "out.txt"], ["-o", "out.json"]])
def test_generated_output_reads_back(cli, options):
    ran = cli("generate", "marker", "--size", "4x6", "--count", 3, *options)
    seed = int(ran.err.split()[1])
    written = Path(options[1]).read_text() if "-o" in options else ran.out
    assert gempin.parse(written) == list(gempin.generate("marker", (4, 6), count=3, seed=seed))
    assert written.startswith("{") == ("json" in str(options))


def test_generate_starts_from_a_file_and_excludes_a_source(cli, monkeypatch):
    monkeypatch.setattr(supply, "MOST_PATIENCE", 3)
    Path("mine.json").write_text(cli("solve", GYOKU.code, "--json").out)
    assert cli("generate", "gyoku", "--from", "mine.json", "--json").objects == [
        GYOKU.to_dict() | {"code": GYOKU.code, "grade": "easy"}
    ]
    assert cli("generate", "gyoku", "--from", "mine.json", "--exclude", GYOKU.mirrored().code).code == 3
    assert cli("generate", "gyoku", "--size", 4, "--exclude", "missing.txt").code == 2


def test_a_good_file_is_replaced_only_by_a_whole_result(cli):
    Path("both.txt").write_text(good := f"{GYOKU.code}\n{MARKER.code}\n")
    assert cli("convert", "both.txt", "--to", "janko", "-o", "both.txt").code == 2
    assert (Path("both.txt").read_text(), list(gempin.read("both.txt.partial"))) == (good, [GYOKU])
    assert cli("generate", "gyoku", "--size", 99, "-o", "both.txt").code == 2
    assert cli("convert", "both.txt", "--to", "text", "-o", "both.txt").code == 0
    assert list(gempin.read("both.txt")) == [GYOKU, MARKER]
    assert sorted(os.listdir()) == ["both.txt", "both.txt.partial"]
    assert "nowhere/x.txt" in cli("convert", "both.txt", "--to", "code", "-o", "nowhere/x.txt").err


def test_catalog_list_filters_and_reads_back(cli):
    ran = cli("catalog", "list", "marker", "--size", 5, "--grade", "hard", "--json")
    assert gempin.parse(ran.out) == catalog.charts("marker", 5, "hard")
    assert {"id", "code", "grade"} <= set(ran.objects[0])


def test_a_closed_pipe_ends_quietly():
    command = [*GEMPIN, "generate", "gyoku", "--size", "5", "--count", "100000", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (len(process.stderr.read().splitlines()), process.wait()) == (1, 141)


def on_a_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    plain = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {"TERM": "xterm"}
    with subprocess.Popen([*GEMPIN, *arguments], stdout=theirs, stderr=theirs, env=plain | environment):
        os.close(theirs)
        output = b""
        try:
            while data := os.read(ours, 4096):
                output += data
        except OSError:  # Linux reports the end of a terminal as an error.
            os.close(ours)
    return output.decode()


def test_a_terminal_gets_pictures_and_colour_unless_told_otherwise():
    assert "┌───┬" in on_a_terminal("generate", "gyoku", "--size", "4")
    assert "32m" in on_a_terminal("verify", GYOKU.code)
    assert "32m" not in on_a_terminal("verify", GYOKU.code, NO_COLOR="1")


def test_an_ascii_terminal_gets_an_ascii_picture():
    output = on_a_terminal("show", MARKER.code, PYTHONIOENCODING="ascii")
    assert output.isascii()
    assert "+---+" in output


@pytest.mark.parametrize("arguments", [["--help"], ["show", "marker-4x4-001"]])
def test_help_and_show_load_neither_solver(arguments):
    ran = python(
        f"import sys; from gempin.cli import run; code = run({arguments});"
        "print(code, sorted({'ortools', 'pysat', 'networkx', 'reportlab', 'starlette'} & set(sys.modules)))"
    )
    assert ran.stdout.splitlines()[-1] == "0 []"


def on_a_small_disk(folder, room, *arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.run([*GEMPIN, *arguments], cwd=folder, preexec_fn=limit, capture_output=True, text=True)


def test_a_full_disk_keeps_the_whole_charts_and_names_the_file(tmp_path):
    ran = on_a_small_disk(
        tmp_path, 6000, "generate", "gyoku", "--size", "4", "--count", "200", "--seed", "1", "-o", "x.txt"
    )
    kept = list(gempin.read(tmp_path / "x.txt"))
    assert ran.returncode == 2
    assert kept == list(gempin.generate("gyoku", 4, count=len(kept), seed=1))
    assert f"{len(kept)} charts of 200" in ran.stderr
    assert f"what was finished is in {tmp_path / 'x.txt'}" in ran.stderr
    assert "x.txt: File too large" in ran.stderr


def test_a_disk_too_full_for_a_proof_is_no_bug(tmp_path):
    ran = on_a_small_disk(tmp_path, 10, "generate", "marker", "--size", "7", "--grade", "hard", "--seed", "1")
    assert ran.returncode == 3
    assert "could not be proved" in ran.stderr


@pytest.mark.parametrize("command", ["inspect --fixes", "solve --limit", "verify --timeout", "explain --timeout"])
def test_a_huge_number_is_taken_as_it_is(cli, command):
    assert cli(*command.split(), "9" * 31, AMBIGUOUS.code).code == (not command.startswith("solve"))


def test_on_windows_click_gets_to_expand_wildcards(tmp_path, monkeypatch, capsys):
    (tmp_path / "a.txt").write_text(GYOKU.code)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["gempin", "convert", "*.txt", "--to", "code"])
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(SystemExit):
        main()
    assert capsys.readouterr().out == f"{GYOKU.code}\n"
