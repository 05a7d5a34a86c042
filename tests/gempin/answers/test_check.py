"""An answer gets the verdict of the rules, however it is written."""

import json
import os
import re
import string
from functools import cache

import numpy
import pytest
from hypothesis import given, settings, strategies as st

import catalog
import gempin
import gyoku
import marker
from chartkit.games import KITS, chart_from_code, kit_of
from chartkit.grid import all_cells
from gempin.files.writers import to_answer
from marker.chart import partition_of, relics_of
from tests.support import replies
from tests.support.helpers import (
    AMBIGUOUS,
    GYOKU,
    GYOKU_SOLUTION,
    MARKER,
    MARKER_SOLUTION,
    ROOT,
    brute_force,
    with_verdict,
)

many = settings(max_examples=500 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1)))
TRAY, WINDOW = "\n".join(GYOKU_SOLUTION), "a##b\na#bb\naacb\n#ccc"
WRONG_TRAY = TRAY.replace("o*oo", ".*oo")
CHARTS = [
    *[chart for chart in with_verdict("ambiguous") if chart.shape == (4, 4)][:10],
    *(chart for game in KITS for size in (4, 5, 6) for chart in catalog.charts(game, size)[::20]),
    *catalog.charts("marker", 7)[::20],
]

all_solutions = cache(brute_force)


def independent_verdict(chart, board):
    """From the tests' own list of all solutions, or the fast solver's. Neither asks the rule checker."""
    found = tuple(map("".join, board)) if chart.game == "gyoku" else partition_of(chart.shape, relics_of(board))
    return "right" if found in (all_solutions(chart) if chart.shape == (4, 4) else gempin.solve(chart)) else "wrong"


@st.composite
def two_tries(draw):
    """A chart, a draft and a final board. One of them is a solution, and the other differs from it in a cell."""
    chart = draw(st.sampled_from(CHARTS))
    right = draw(st.sampled_from(gempin.solve(chart, 9).solutions))
    changed = [list(row) for row in right]
    row, col = draw(st.sampled_from(all_cells(chart.shape)))
    others = ".o*" if chart.game == "gyoku" else [None, *range(len(relics_of(right)))]
    changed[row][col] = draw(st.sampled_from([each for each in others if each != right[row][col]]))
    return chart, *draw(st.permutations([right, changed]))


@st.composite
def up_to_the_final(draw, chart, draft):
    """Prose, and perhaps a draft in a thought, in a mark or in the open, which is then taken back."""
    before = draw(st.sampled_from(replies.BEFORE))
    wrapping = draw(st.sampled_from(["{}", "{}", "<think>{}</think>", "{}\n</think>", ""]))
    tried = wrapping.format(draw(replies.supported(chart, draft)))
    lines = [before, tried, draw(st.sampled_from(replies.RETRACTIONS))] if tried else [before]
    return "".join(line + draw(st.sampled_from(["\n", "\n\n"])) for line in lines)


@many
@given(two_tries(), st.data())
def test_a_final_grid_in_a_usual_form_gets_its_own_verdict(tries, data):
    chart, draft, final = tries
    mark = data.draw(
        st.sampled_from(["{}", "{}", "{}", "So <answer>{}</answer> it is", "\\boxed{{{}}}", "<answer>\n{}"])
    )
    text = data.draw(up_to_the_final(chart, draft)) + mark.format(data.draw(replies.supported(chart, final)))
    text += data.draw(st.sampled_from(["</s>", "<|im_end|>", *(f"\n{after}" for after in replies.AFTER)]))
    found = gempin.check(chart, text.replace("\n", data.draw(st.sampled_from(["\n", "\r\n", "\r"]))))
    assert (found.verdict, bool(found.broken)) == (independent_verdict(chart, final), not found), text


@many
@given(two_tries(), st.data())
def test_a_final_grid_in_any_form_or_cut_anywhere_never_gets_the_drafts_verdict(tries, data):
    chart, draft, final = tries
    grid = data.draw(replies.supported(chart, final) | replies.unsupported(chart, final))
    start = data.draw(up_to_the_final(chart, draft)) + data.draw(st.sampled_from(["", "", "<answer>", "\\boxed{"]))
    whole = f"{grid}\n{data.draw(st.sampled_from(replies.AFTER))}"
    # Until a reply has more than plain words after its draft, nothing tells it from one that ends with that draft.
    words = re.match(r"The cell.*\n.*column 2|(?:[A-Z][a-z]*|[a-z]{2,}|[\s\"'`|$*{\[-])*", grid)[0]
    first = 0 if start.rstrip().endswith(":") and "\n" not in words else len(words)
    text = start + whole[: data.draw(st.integers(first + 1, len(whole)) | st.just(len(whole)))]
    assert gempin.check(chart, text).verdict in (independent_verdict(chart, final), "unreadable"), text


@many
@given(two_tries(), st.data())
def test_a_last_grid_of_the_wrong_shape_is_never_passed_over(tries, data):
    chart, draft, _ = tries
    rows, _ = data.draw(replies.spelt(chart, draft))
    at = data.draw(st.integers(0, len(rows) - 2))
    shapes = [
        rows[: at + 1],
        [*rows, rows[at]],
        [row[:-1] for row in rows],
        [[*row, row[-1]] for row in rows],
        [row[:-1] if order == at else row for order, row in enumerate(rows)],
        [[*row, row[-1]] if order == at else row for order, row in enumerate(rows)],
    ]
    between = data.draw(st.sampled_from([" ", ",", *[""] * all(len(cell) == 1 for row in rows for cell in row)]))
    first, last = ("\n".join(map(between.join, each)) for each in (rows, data.draw(st.sampled_from(shapes))))
    text = first + data.draw(st.sampled_from(["\n\n", "\nOr rather:\n"])) + last
    found = gempin.check(chart, text)
    assert (found.verdict, (found.reason or "").startswith("line ")) == ("unreadable", True), text


@pytest.mark.parametrize(
    "line", (ROOT / "tests/data/answers.jsonl").read_text("utf-8").splitlines(), ids=lambda line: json.loads(line)["id"]
)
def test_each_stored_reply_gets_its_verdict(line):
    case = json.loads(line)
    assert gempin.check(chart_from_code(case["code"]), case["answer"]).verdict == case["want"]


@pytest.mark.parametrize(
    ("chart", "answer"),
    [
        (GYOKU, GYOKU_SOLUTION),
        (GYOKU, ["o . . *", "· · ● ○", list("*.oo"), "O*OO"]),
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
        (GYOKU, "o..*\n..*o\n \n*.oo\no*oo"),
        (GYOKU, "o,.,.,*\n.,.,*,o\n,,,\n*,.,o,o\no,*,o,o"),
        (GYOKU, f"<answer>{TRAY}</answer>\nI used the <answer> tags."),
        (GYOKU, f"Oops. Corrected:\n<final_answer>\n{TRAY} (gem at column 2)\n</final_answer>"),
        (GYOKU, "\n".join(f"{order} | {' '.join(row)}" for order, row in enumerate(GYOKU_SOLUTION, 1))),
        (GYOKU, "\\begin{matrix}" + "\\\\[2pt]\n".join(map(" & ".join, GYOKU_SOLUTION)) + "\n\\end{matrix}."),
        (MARKER, MARKER_SOLUTION),
        (MARKER, str([list(row) for row in MARKER_SOLUTION])),
        (MARKER, "1 0 0 2\n1 0 2 2\n1 1 3 2\n0 3 3 3"),
        (MARKER, "x##o\nx#oo\nxx@o\n#@@@"),
        (MARKER, "a##A\na#AA\naabA\n#bbb"),
        (MARKER, "|**A**|#|#|B|\n|-|-|-|-|\n|A|#|B|B|\n|A|A|C|B|\n|#|C|C|C|"),
        (MARKER, "○ # # ●\n○ # ● ●\n○ ○ • ●\n# • • •"),
        (MARKER, "[[ 0. nan nan  1.]\n [ 0. nan  1.  1.]\n [ 0.  0.  2.  1.]\n [nan  2.  2.  2.]]"),
        (
            MARKER,
            "   0    1    2  3\n0  0.0  NaN  NaN  1\n1  0.0  NaN  1.0  1\n2  0.0  0.0  2.0  1\n3  NaN  2.0  2.0  2",
        ),
        (MARKER, numpy.array(MARKER_SOLUTION, dtype=float)),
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
        ("", "there is no grid in it; it needs 4 lines of 4 cells"),
        ("I give up.\nSorry", "there is no grid in it"),
        (f"{TRAY}\nNo:\n```\no .", "line 7: 'o .' could be the final try, but is no grid of 4 rows"),
        (f"{TRAY}\n\nColumn 1: o . * o\nColumn 2: . . . *\nColumn 3: . * o o\nColumn 4: * o o o", "line 9: 'Column 4"),
        (f"{TRAY}\nNo, the gems are in r1c1, r2c3 and so on.", "line 5: 'No, the gems"),
        (f"{TRAY}\n\nNo. My final answer:\n", "line 6: 'No. My final answer:' could be another try"),
        (f"<answer>{TRAY}</answer>\n<answer>I give up</answer>", "there is no grid in the marked answer"),
        (f"{TRAY}\n</think>\nSorry.", "there is no grid in it, outside its thoughts"),
        (f"<think>\n\n</think>\n[\n[\n1,\n2\n]\n]\nSo:\n{TRAY[:-1]}", "line 14: row 4 of the last grid has 3 cells"),
        ("o,.,.,*\n.,.,*,o\n*,.,o,o\no,*,o,", "line 4: the reply may be cut off within its last cell"),
        (f"{TRAY}\n{TRAY}", "the last grid has 8 rows"),
        (f"{TRAY}\n\n| o | . | . |\n| . | . | * |\n| * | . | o |\n| o | * | o |", "row 1 of the last grid has 3 cells"),
        (f"{TRAY}\nOr: o..*/..*o/*.oo", "is no grid of 4 rows"),
        (f"{TRAY}\n\n{TRAY.replace('.', 'x')}", "a filled board holds only . o and *, not 'x'"),
        (f"{TRAY}\n\n1 0 0 2\n0 0 2 1\n2 0 1 1\n1 2 1 1", "holds only . o and *, not '1'"),
        ([*GYOKU_SOLUTION, "...."], "the answer has 5 rows"),
        ([GYOKU_SOLUTION], "the answer has 1 row"),
        (",o,,,,\n,,,*,,\n,*,,o,,\n,o,*,o,,", "line 1: row 1 of the last grid has 6 cells"),
        (f"{TRAY} (not . * o o)", "line 4: row 4 of the last grid has"),
        (
            TRAY + "".join(f"\n\nRow {n} from the right: {row[::-1]}" for n, row in enumerate(GYOKU_SOLUTION, 1)),
            "line 12",
        ),
        (f"{TRAY}\n\n**Final Answer**", "line 6: 'Final Answer' could be another try"),
        (f"{TRAY}\nThat was wrong.\n\n```\n", "line 7: "),
        (f"{TRAY}\nCorrection: r4c1 should be empty.", "line 5: "),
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
    assert prompt.endswith("between <answer> and </answer>.")
    assert gempin.check(chart, f"{prompt}\n{to_answer(chart, gempin.solve(chart)[0])}")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (WINDOW.replace("#", "D"), "line 1: 'D' could be a relic or mean a sealed pane"),
        ("1 # # 2\n1 # 2 2\n1 1 3* 2\n# 3 3 3", "line 3: '3*' does not seem to be a relic's name"),
        ("red # # sky\nred # sky sky\nred red tan sky\n# tan tan ta", "line 4: 'ta' does not seem"),
        ("1 # # 2\n1 # 2 2\n1 1 13 2\n# 13 13 1", "line 4: the reply may be cut off"),
    ],
)
def test_a_stray_sign_is_never_one_more_relic(answer, reason):
    assert reason in gempin.check(MARKER, answer).reason


def test_only_the_last_mark_counts_and_no_thought_does():
    for reply, verdict in {
        f"<answer>{TRAY}</answer> or rather \\boxed{{{WRONG_TRAY}}}": "wrong",
        f"\\boxed{{{WRONG_TRAY}}} or rather <answer>{TRAY}</answer>\n{WRONG_TRAY}\nand so": "right",
        f"<answer>{WRONG_TRAY}</answer><think><answer>{TRAY}</answer>": "wrong",
        f"<answer>{WRONG_TRAY}</answer></think>{TRAY}<think>{WRONG_TRAY}</think>": "right",
    }.items():
        assert gempin.check(GYOKU, reply).verdict == verdict, reply
