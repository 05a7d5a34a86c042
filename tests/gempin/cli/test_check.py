import json
from pathlib import Path

import pytest

import catalog
import gempin
from tests.support.helpers import AMBIGUOUS, GYOKU, GYOKU_SOLUTION, MARKER, MARKER_SOLUTION, python

RIGHT, WRONG = "\n".join(GYOKU_SOLUTION), "o..*\n..*o\n*.oo\n.*oo"
SAVED = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("utf-8", "\r")]


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def test_one_answer_sets_the_exit_code_and_shows_no_solution(cli):
    right, wrong, short = (cli("check", GYOKU.code, "--answer", "-", stdin=text) for text in (RIGHT, WRONG, RIGHT[:9]))
    assert (right.code, right.out, right.err) == (0, f"{GYOKU.code}: right\n", "")
    assert (wrong.code, wrong.out.splitlines()[1:]) == (
        1,
        ["  The 2 left of row 4 sees 1 circle.", "  The 2 below column 1 sees 1 circle."],
    )
    assert (short.code, short.out) == (
        2,
        f"{GYOKU.code}: unreadable: line 1: the last grid has 2 rows, and the chart has 4\n",
    )
    [result] = cli("check", GYOKU.code, "--answer", "-", "--json", stdin=WRONG).objects
    assert result == {"source": GYOKU.code, "code": GYOKU.code} | gempin.check(GYOKU, WRONG).to_dict()
    assert result["broken"][0] == {"text": "The 2 left of row 4 sees 1 circle.", "cells": [[3, 0], [3, 1]]}


@pytest.mark.parametrize(("encoding", "end"), SAVED)
def test_files_as_windows_and_spreadsheets_save_them(cli, encoding, end):
    def save(text):
        Path("file").write_bytes(text.replace("\n", end).encode(encoding))

    window = ["a##b", "a#bb", "aacb", "#ccc"]
    for chart, rows, code in ((GYOKU, RIGHT.split(), 0), (GYOKU, WRONG.split(), 1), (MARKER, window, 0)):
        for between in ",;\t":
            sheet = [["Mon entrée", *[""] * 5], [""] * 6, *(["", *(c.strip(".#") for c in row), ""] for row in rows)]
            save("".join(between.join(row) + "\n" for row in [*sheet, [""] * 6]))
            assert cli("check", chart.code, "--answer", "file").code == code, (rows, between)
    save(
        "".join(
            json.dumps({"code": GYOKU.code, "answer": f"Voilà\n{t}"}, ensure_ascii=False) + "\n" for t in (RIGHT, WRONG)
        )
    )
    assert [each["verdict"] for each in cli("check", "file", "--json").objects] == ["right", "wrong"]


def test_a_batch_goes_on_past_every_fault_and_counts_each_verdict(cli):
    published = catalog.load("gyoku-4x4-001")
    huge = {"code": GYOKU.code, "answer": '}, {"game" ' * 700_000}
    text = lines(
        GYOKU.to_dict() | {"answer": RIGHT, "id": 7},
        {"game": "marker", "code": MARKER.code, "answer": MARKER_SOLUTION},
        {"id": published.id, "answer": gempin.solve(published)[0]},
        {"code": GYOKU.code, "answer": "●" * 300_000 + f"\nSo:\n{WRONG}", "id": "\x1b[2J"},
        {"code": GYOKU.code},
        {"code": GYOKU.code, "answer": " " * 1_000_000 + RIGHT},
        huge,
        {"code": GYOKU.code[:-1], "answer": RIGHT},
        GYOKU.to_dict() | {"code": published.code, "answer": RIGHT},
        {"answer": RIGHT},
    )
    text += f"stray words\n{lines(huge | {'answer': '}, {'})[:-3]}\n{lines({'code': GYOKU.code, 'answer': RIGHT})}"
    ran = cli("check", "-", "--json", stdin=text)
    verdicts = ["right"] * 3 + ["wrong"] + ["unreadable"] * 3 + ["invalid"] * 5 + ["right"]
    assert [(each["line"], each["verdict"]) for each in ran.objects] == list(enumerate(verdicts, start=1))
    assert (ran.code, ran.err.splitlines()[-1]) == (2, "13 answers: 4 right, 1 wrong, 3 unreadable, 5 invalid")
    assert (ran.objects[0]["id"], "another chart" in ran.objects[8]["error"]) == ("7", True)
    assert "\x1b" not in cli("check", "-", stdin=text).out


def test_a_result_keeps_the_other_keys_of_its_line(cli):
    own = {"model": "m", "grade": "easy", "seed": None, "timed_out": True}
    stale = {"prompt": "…", "verdict": "wrong", "reason": "old", "line": 9, "source": "elsewhere"}
    ran = cli("check", "-", "--json", stdin=lines({"code": GYOKU.code, "answer": RIGHT} | own | stale))
    assert (ran.code, ran.objects) == (0, [{"source": "-", "line": 1, "code": GYOKU.code, "verdict": "right"} | own])
    [invalid] = cli("check", "-", "--json", stdin=lines({"code": "g4_", "answer": RIGHT} | own)).objects
    assert (invalid["verdict"], invalid["model"]) == ("invalid", "m")


def test_a_prompt_keeps_the_grade_score_and_tags_of_its_line(cli):
    keys = {"grade": "easy", "score": 12, "tags": ["test"]}
    [line] = cli("convert", "-", "--to", "prompt", stdin=lines(GYOKU.to_dict() | keys)).objects
    assert line.items() >= keys.items()


@pytest.mark.parametrize("name", ["gyoku-6x6-030", "marker-7x7-001", MARKER.code, AMBIGUOUS.code])
def test_what_solve_prints_is_right(cli, name):
    [solved] = cli("solve", name, "--json").objects
    assert solved["answer"].startswith("<answer>\n")
    for answer in (cli("solve", name).out, json.dumps(solved), solved["answer"]):
        assert cli("check", name, "--answer", "-", stdin=answer).out == f"{name}: right\n"
    assert cli("check", "-", stdin=lines(solved)).code == 0


def test_a_frame_or_an_array_is_a_batch_too(cli):
    rows = [{"code": GYOKU.code, "answer": text} for text in (RIGHT, WRONG)]
    by_columns = {key: {str(order): row[key] for order, row in enumerate(rows)} for key in rows[0]}
    for data in (rows, by_columns):
        ran = cli("check", "-", stdin=f"// Replies\n```json\n{json.dumps(data, indent=2)}\n```\n")
        assert (ran.code, ran.err) == (1, "2 answers: 1 right, 1 wrong, 0 unreadable\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([GYOKU.code], "give --answer FILE too"),
        (["answer.txt"], "give the chart and --answer FILE"),
        (["empty.txt"], "there is no answer in it"),
        ([GYOKU.code, MARKER.code, "--answer", "answer.txt"], "--answer goes with one chart"),
        ([GYOKU.code, "nothing", "--answer", "answer.txt"], "nothing: there is no such file"),
        ([GYOKU.code, "--answer", "missing.txt"], "missing.txt: No such file"),
        (["-", "--answer", "-"], "cannot both come from standard input"),
    ],
)
def test_a_slip_in_the_command_is_named_and_passes_nothing(cli, arguments, told):
    Path("answer.txt").write_text(RIGHT)
    Path("empty.txt").touch()
    ran = cli("check", *arguments)
    assert (ran.code, ran.out, told in ran.err) == (2, "", True), ran.err


def test_it_loads_no_solver():
    script = (
        f"import sys; from gempin.cli import run; print(run(['check', '{GYOKU.code}', '--answer', '-']), *sys.modules)"
    )
    words = python(script, input=RIGHT).stdout.split()
    assert (words[1:3], {"ortools", "pysat"} & set(words)) == (["right", "0"], set())
