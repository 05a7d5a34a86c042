"""An answer gets the verdict of the rules, however it is written."""

import json
import os
import string
from functools import cache

import pytest

import catalog
import gempin
import gyoku
import marker
from chartkit.games import KITS, kit_of
from chartkit.generating.rng import Rng
from chartkit.grid import all_cells
from marker.chart import partition_of, relics_of
from tests.support.helpers import AMBIGUOUS, GYOKU, GYOKU_SOLUTION, MARKER, MARKER_SOLUTION, brute_force, with_verdict

ROUNDS = 600 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))
TRAY, WINDOW = "\n".join(GYOKU_SOLUTION), "a##b\na#bb\naacb\n#ccc"
WORDS = "red blue green pink gold teal grey plum lime rust sand jade rose navy mint ruby sky".split()  # noqa: SIM905
BEFORE = ["", "My answer", "Here is the grid:", "Answer", "Solution", "Let me think.\nSo...\n", "## Step 3", "答えです"]
AFTER = ["", "", "Done", "I hope that is right!", "---", "Good", "Row 1 is fine\nRow 2 is fine\nRow 3 is fine"]
AFTER += ["Check:\n- Row 1: left sees 2, right sees 1 ✓\n- Row 2: left sees 1", "A = 4\nB = 4", "...", "42"]
AFTER += [
    "Relic A: r1c1, r2c1, r3c1, r3c2\nRelic B: (0, 3), (1, 2), (1, 3), (2, 3)",
    "Sent 12/30/2026 a/b",
    "[1] and [2]",
]


all_solutions = cache(brute_force)


def independent_verdict(chart, board):
    """From the tests' own list of all solutions, which shares no code with the rule checker's verdict."""
    found = tuple(map("".join, board)) if chart.game == "gyoku" else partition_of(chart.shape, relics_of(board))
    return "right" if found in all_solutions(chart) else "wrong"


def signs_for(chart, board, rng):
    """What is written for each thing that a cell holds."""
    if chart.game == "gyoku":
        return {"*": rng.choice("**●"), "o": rng.choice("oO○"), ".": rng.choice("...·-_")}
    numbers = [str(number) for number in range(rng.below(2), 99)]
    names = list(rng.choice([string.ascii_lowercase, string.ascii_uppercase, numbers, WORDS, "🟥🟦🟩🟨🟪🟧🟫⭐🍀🔥💧"]))
    names = [f"R{name}" for name in numbers] if rng.happens(0.1) else names
    labels = list({label for row in board for label in row} - {None})
    names = rng.shuffled(names[: len(labels)])
    return dict(zip(labels, names, strict=True)) | {None: rng.choice("###.-█X" if len(chart.sealed) > 1 else "#.-")}


def written(chart, board, rng):
    signs = signs_for(chart, board, rng)
    rows, count = [[signs[cell] for cell in row] for row in board], len(board[0])
    if chart.game == "marker" and rng.happens(0.2):
        rows = [[rng.choice([cell.lower(), cell.upper()]) for cell in row] for row in rows]
    empty = signs["." if chart.game == "gyoku" else None]
    bare = [["" if cell.lower() == empty.lower() else cell for cell in row] for row in rows]
    between = rng.choice([" ", "  ", ",", ", ", ";", "\t", "\u00a0", *[""] * 3 * (max(map(len, signs.values())) == 1)])
    lines = [between.join(row) for row in rows]
    rule, table = "|" + " --- |" * count, [f"| {' | '.join(row)} |" for row in rng.choice([rows, bare])]
    numbered = [f"| r{order} {line}" for order, line in enumerate(table, start=1)]
    forms = [
        *[lines] * 3,
        ["```text", *lines, "```"],
        [f"    {line}  " for line in lines],
        [part for line in lines for part in (line, "")],
        [f"Row {order}: {line}" for order, line in enumerate(lines, start=1)],
        ["<answer>", *lines, "</answer>"],
        [table[0], rule, *table[1:]],
        ["|" + "   |" * count, rule, *table],
        ["| | " + " | ".join(f"c{col + 1}" for col in range(count)) + " |", rule + "---|", *numbered],
        [",".join([*row, "", ""]) for row in bare],
        [",".join(f'"{cell}"' for cell in row) for row in rows],
        json.dumps(rows, indent=rng.choice([None, 2]), ensure_ascii=False).split("\n"),
        [f"Final answer: {' / '.join(' '.join(row) for row in rows)}"],
    ]
    if chart.game == "gyoku":
        top, right, bottom, left = ([str(number or "-") for number in chart.side(side)] for side in gyoku.chart.SIDES)
        middle = [" ".join([one, *row, other]) for one, row, other in zip(left, rows, right)]
        forms.append(["  " + " ".join(top), *middle, "  " + " ".join(bottom)])
        forms.append(kit_of(chart).text_picture(chart, tuple(map("".join, board))).split("\n"))
    return "\n".join(rng.choice(forms))


def in_prose(text, rng):
    whole = rng.choice(["\n", "\n\n"]).join([rng.choice(BEFORE), text, rng.choice(AFTER)])
    return whole.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))


@pytest.fixture(scope="module", params=list(KITS))
def charts(request):
    small = [each for each in with_verdict("ambiguous", request.param) if max(each.shape) <= 4][:10]
    sizes = [4] if request.param == "gyoku" else [4, 5]
    return small + [chart for size in sizes for chart in catalog.charts(request.param, size)[::4]]


def test_random_ways_to_write_it_give_the_independent_checkers_verdict(charts):
    verdicts = []
    for seed in range(ROUNDS):
        rng = Rng(seed)
        chart = rng.choice(charts)
        board = [list(row) for row in rng.choice(gempin.solve(chart, 9).solutions)]
        draft = in_prose(written(chart, board, rng), rng) + "\nNo, wait.\n" if rng.happens(0.5) else ""
        text = in_prose(written(chart, board, rng), rng)
        assert gempin.check(chart, text).to_dict() == {"verdict": "right"}, (seed, text)

        row, col = rng.choice(all_cells(chart.shape))
        others = ".o*" if chart.game == "gyoku" else [None, *range(len(relics_of(board)) + 1)]
        board[row][col] = rng.choice([each for each in others if each != board[row][col]])
        found = gempin.check(chart, text := draft + in_prose(written(chart, board, rng), rng))
        assert (found.verdict, bool(found.broken)) == (independent_verdict(chart, board), not found), (seed, text)
        assert found == gempin.check(chart, board), (seed, text)
        verdicts.append(found.verdict)
    assert verdicts.count("wrong") > ROUNDS / 2


def test_on_random_answers_a_last_grid_of_the_wrong_shape_is_never_passed_over(charts):
    for seed in range(ROUNDS):
        rng = Rng(seed)
        chart = rng.choice([each for each in charts if min(each.shape) > 3])
        board = [list(row) for row in gempin.solve(chart)[0]]
        signs, at = signs_for(chart, board, rng), rng.below(len(board))
        misshapen = rng.choice(
            [
                board[: 1 + rng.below(len(board) - 1)] if chart.game == "gyoku" else board[: 2 + rng.below(2)],
                [*board, board[at]],
                [row[:-1] for row in board],
                [[*row, row[-1]] for row in board],
                [row[:-1] if order == at else row for order, row in enumerate(board)],
                [[*row, row[-1]] if order == at else row for order, row in enumerate(board)],
            ]
        )
        between = rng.choice([" ", ",", *[""] * (max(map(len, signs.values())) == 1)])
        right, last = (
            "\n".join(between.join(signs[cell] for cell in row) for row in each) for each in (board, misshapen)
        )
        found = gempin.check(chart, text := right + rng.choice(["\n\n", "\nOr rather:\n"]) + last)
        assert (found.verdict, "of the last grid has" in f"of {found.reason}") == ("unreadable", True), (seed, text)


@pytest.mark.parametrize(
    ("chart", "answer"),
    [
        (GYOKU, GYOKU_SOLUTION),
        (GYOKU, ["o . . *", "· · ● ○", list("*.oo"), "O*OO"]),
        (GYOKU, "o..* ..*o *.oo o*oo"),
        (GYOKU, "o..*..*o*.ooo*oo"),
        (GYOKU, "The answer is o..*/..*o/*.oo/o*oo."),
        (GYOKU, f"Answer: {TRAY}"),
        (GYOKU, json.dumps(TRAY)),
        (GYOKU, f"Here: {json.dumps({'answer': TRAY})}"),
        (GYOKU, json.dumps({"solutions": [GYOKU_SOLUTION], "complete": True})),
        (GYOKU, TRAY.replace("*", "\\*").replace("\n", "<br>")),
        (GYOKU, "\n".join(f"- `{' '.join(row)}`" for row in GYOKU_SOLUTION)),
        (GYOKU, " \\\\\n".join(" & ".join(row) for row in GYOKU_SOLUTION)),
        (GYOKU, "⚪\ufe0f..⚫\n..⚫⚪\n⚫.⚪⚪\n⚪⚫⚪⚪"),
        (GYOKU, "o\t\t\t*\n\t\t*\to\n*\t\to\to\no\t*\to\to".encode("utf-16")),
        (GYOKU, f"{TRAY}\n\n| Row | Left | Right |\n|---|---|---|\n| 1 | 2 | 1 |\n| 2 | 1 | 2 |\n| 3 | 1 | 3 |"),
        (GYOKU, f"{TRAY}\n\nColumn 1: o . * o\nColumn 2: . . . *\nColumn 3: . * o o\nColumn 4: * o o o"),
        (GYOKU, "o..*\n..*o\n \n*.oo\no*oo"),
        (GYOKU, "o,.,.,*\n.,.,*,o\n,,,\n*,.,o,o\no,*,o,o"),
        (MARKER, MARKER_SOLUTION),
        (MARKER, str([list(row) for row in MARKER_SOLUTION])),
        (MARKER, "1 0 0 2\n1 0 2 2\n1 1 3 2\n0 3 3 3"),
        (MARKER, "x##o\nx#oo\nxx@o\n#@@@"),
        (MARKER, "a##A\na#AA\naabA\n#bbb"),
        (MARKER, "|**A**|#|#|B|\n|-|-|-|-|\n|A|#|B|B|\n|A|A|C|B|\n|#|C|C|C|"),
        (MARKER, "0.0,,,1\n0.0,,1,1\n0.0,0.0,2,1\n,2,2,2"),
    ],
)
def test_other_ways_to_write_a_right_answer(chart, answer):
    assert gempin.check(chart, answer).to_dict() == {"verdict": "right"}


def test_large_boards_and_more_relics_than_letters():
    for game in KITS:
        [chart] = gempin.generate(game, 12, seed=1, grade="easy")
        names = dict(enumerate(string.ascii_letters)) | {None: "#"}
        for between in ("", " "):
            text = "\n".join(between.join(names.get(cell, cell) for cell in row) for row in gempin.solve(chart)[0])
            assert gempin.check(chart, f"Answer\n{text}\nThanks")


def test_every_solution_of_an_ambiguous_chart_is_right():
    assert [gempin.check(AMBIGUOUS, each).verdict for each in gempin.solve(AMBIGUOUS)] == ["right", "right"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("", "there is no grid in it: the chart needs 4 lines of 4 cells"),
        ("I give up.\nSorry", "there is no grid in it"),
        (f"{TRAY}\nNo:\n```\no .", "the last grid has 1 row, and the chart has 4"),
        (f"{TRAY}\n{TRAY}", "the last grid has 8 rows"),
        (f"{TRAY}\n\n| o | . | . |\n| . | . | * |\n| * | . | o |\n| o | * | o |", "row 1 of the last grid has 3 cells"),
        (f"{TRAY}\nOr: o..*/..*o/*.oo", "the last grid has 3 rows"),
        (f"{TRAY}\n\n{TRAY.replace('.', 'x')}", "a filled board holds only . o and *, not 'x'"),
        (f"{TRAY}\n\n1 0 0 2\n0 0 2 1\n2 0 1 1\n1 2 1 1", "holds only . o and *, not '0'"),
        ([*GYOKU_SOLUTION, "...."], "the answer has 5 rows"),
        ([GYOKU_SOLUTION], "the answer has 1 row"),
        (None, "there is no answer"),
        ({"rows": 4}, "an answer is text or rows, not {'rows': 4}"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\xff", "binary"),
        pytest.param("x" * 1_000_001, "over 1 MB", id="long"),
        pytest.param("●" * 400_000 + f"\n{TRAY}", "over 1 MB", id="many bytes"),
    ],
)
def test_an_unreadable_answer_has_its_reason(answer, reason):
    found = gempin.check(GYOKU, answer)
    assert (found.verdict, bool(found), found.broken) == ("unreadable", False, ())
    assert reason in found.reason


def test_each_broken_rule_is_named_in_the_engines_words_with_its_cells():
    board, game = ["**..", "..*o", "....", "o.o*"], gyoku.Game(GYOKU)
    game.draw([gyoku.CellMark((r, c), board[r][c]) for r, c in all_cells((4, 4)) if board[r][c] != "."])
    broken = {(each.text, each.cells) for each in gempin.check(GYOKU, board).broken}
    assert broken - {(each.text, each.cells) for each in game.check()} == {
        ("Row 3 has no gem.", ((2, 0), (2, 1), (2, 2), (2, 3)))
    }
    assert len(broken) == len(game.check()) + 1 > 4

    game = marker.Game(MARKER)
    game.drag([(0, 3), (1, 3), (2, 3), (3, 3)])
    found = gempin.check(MARKER, "a a # b\na # c b\nc . c b\n# d c b")
    assert [str(each) for each in found.broken] == [
        "r3c2: Every open pane must be in a relic.",
        "r1c2: A sealed pane belongs to no relic.",
        "r1c1, r1c2 and r2c1: A relic has four panes, and this has 3.",
        f"r1c4, r2c4, r3c4 and r4c4: {game.draft_fault}",
        "r2c3, r3c1, r3c3 and r4c3: The four panes of a relic must be joined through their sides.",
        "r2c3, r3c1, r3c3 and r4c3: A relic needs exactly one counted pin, and this has 0 counted pins.",
        "r4c2: A relic has four panes, and this has 1.",
        "r4c2: A relic needs exactly one counted pin, and this has 0 counted pins.",
    ]
    assert found.to_dict()["broken"][0] == {"text": "Every open pane must be in a relic.", "cells": [[2, 1]]}


@pytest.mark.parametrize(("chart", "rules"), [(GYOKU, gyoku.RULES), (MARKER, marker.RULES)])
def test_a_prompt_has_the_rules_of_the_help_and_the_whole_chart_and_no_answer(chart, rules):
    line = json.loads(gempin.convert(chart, "prompt"))
    prompt = line.pop("prompt")
    assert line == chart.to_dict() | {"code": chart.code}
    assert rules == kit_of(chart).rules
    assert all(rule in prompt for rule in rules)
    rows = [row.removeprefix("seams:").split() for row in kit_of(chart).text.to_text(chart)]
    assert all(" ".join(row) in prompt.replace(",", "") for row in rows)
    assert not gempin.check(chart, prompt)
    as_told = "\n".join(" ".join(str("#" if each is None else each) for each in row) for row in gempin.solve(chart)[0])
    assert gempin.check(chart, f"{prompt}\n{as_told}")
