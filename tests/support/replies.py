"""Strategies for replies: a board, the many ways to write it, and the prose around it."""

import json
import string

from hypothesis import strategies as st

import gyoku
from chartkit.games import kit_of

WORDS = "red blue green pink gold teal grey plum lime rust sand jade rose navy mint ruby sky".split()  # noqa: SIM905
NAMES = [
    [str(number) for number in range(99)],
    [str(number) for number in range(1, 99)],
    [f"R{number}" for number in range(1, 99)],
    string.ascii_lowercase,
    string.ascii_uppercase,
    WORDS,
    "🟥🟦🟩🟨🟪🟧🟫⭐🍀🔥💧🌙🍎🎲",
    "○●▲◆★♥♣♠☀☂@%+!",
]
LATEX = {"*": r"\bullet", "o": r"\circ", ".": r"\cdot"}

BEFORE = [
    "",
    "My answer",
    "Here is the 4x4 grid:",
    "ANSWER",
    "Solution",
    "Let me think.\nSo...",
    "## Step 3",
    "答えです",
]
RETRACTIONS = ["No, wait.", "That fails. My final answer:", "Hmm, row 2 is off.\n\n**Final answer**"]
AFTER = [
    *("", "", "", "Done", "Good", "I hope that is right!", "---", "Thanks,\nA reader", "I'm sure of it :)"),
    "Row 1 is fine\nRow 2 is fine\nRow 3 is fine\nRow 4 is fine",
    "Check:\n- Row 1: left sees 2, right sees 1 ✓\n- Row 2: left sees 1 ✓",
    "### Explanation\n1. **Rows:** each has one gem (*), e.g. rows 1-4.\n2. The 4×4 grid is valid.",
    "(* = gem, o = stone, . = empty)\nLet me know if you need more! 😊",
    "Here * is a gem, o is a stone and . is an empty cell.",
]


@st.composite
def spelt(draw, chart, board):
    """The board's rows, with a sign or a name in each cell, and the sign of an empty one."""
    if chart.game == "gyoku":
        signs = {mark: draw(st.sampled_from(each)) for mark, each in (("*", "*●"), ("o", "oO○"), (".", ".·-_"))}
        return [[signs[cell] for cell in row] for row in board], signs["."]
    labels = sorted({label for row in board for label in row} - {None})
    names = draw(st.permutations(draw(st.sampled_from(NAMES))[: len(labels)]))
    sealed = draw(st.sampled_from("#.-█■X" if len(chart.sealed) > 1 else "#.-"))
    return [[names[labels.index(cell)] if cell is not None else sealed for cell in row] for row in board], sealed


def each_line(form, lines):
    return "\n".join(form.format(order, line) for order, line in enumerate(lines, start=1))


def latex(rows, environment, ruled=False):
    rule = r" \hline" * ruled
    body = "".join(" & ".join(row).replace("#", r"\#") + rf" \\{rule}" + "\n" for row in rows)
    return f"\\begin{{{environment}}}{'{|c|c|}' * (environment == 'array')}{rule}\n{body}\\end{{{environment}}}"


@st.composite
def supported(draw, chart, board):
    """A form that the manual lists."""
    rows, empty = draw(spelt(chart, board))
    bare = [["" if cell == empty else cell for cell in row] for row in rows]
    is_short = all(len(cell) == 1 for row in rows for cell in row)
    between = draw(st.sampled_from([" ", "  ", ",", ", ", ";", "\t", "\u00a0", *[""] * 2 * is_short]))
    lines, spaced = [between.join(row) for row in rows], [" ".join(row) for row in rows]
    text, width = "\n".join(lines), len(rows[0])
    rule, table = "|" + " --- |" * width, [f"| {' | '.join(row)} |" for row in draw(st.sampled_from([rows, bare]))]
    numbered = each_line("| r{} {}", table)
    forms = [
        *(text, f"```text\n{text}\n```", f'"{text}"', f"'''\n{text}\n'''", "\n\n".join(lines)),
        *(each_line(form, lines) for form in ("    {1}  ", "Row {}: {}", "Line {} = {}", "{}) {}", "- Row {}: `{}` ✓")),
        *(each_line(form, spaced) for form in ("{}. {}", "> {1}", "**Row {}:** {}", "**{1}**", "*{1}*", "Row {} {}")),
        *(each_line(form, spaced) for form in ("{1} (row {0} is checked)", "{1}  <- row {0}", "{1} // fits well")),
        "**" + "\n".join(spaced) + "**",
        "\n".join(" ".join(f"**{cell}**" for cell in row) for row in rows),
        "\n".join(spaced) + ".",
        "\n".join([table[0], rule, *table[1:]]),
        "\n".join(["|" + "   |" * width, rule, *table]),
        "| | " + " | ".join(f"c{col + 1}" for col in range(width)) + f" |\n{rule}---|\n{numbered}",
        # With its first column blank too, it would be open where the board lies.
        "\n".join(",".join([*row, "", ""]) for row in (bare if any(row[0] for row in bare) else rows)),
        "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows),
        json.dumps(rows, indent=draw(st.sampled_from([None, 2])), ensure_ascii=False),
        f"Final answer: {' / '.join(spaced)}",
        f"$$\n{latex(rows, 'array', ruled=True)}\n$$",
        "$" + latex([[rf"\text{{{cell}}}" for cell in row] for row in rows], "pmatrix").replace("\n", " ") + "$",
    ]
    if chart.game == "gyoku":
        marks = tuple(map("".join, board))
        top, right, bottom, left = ([str(number or "-") for number in chart.side(side)] for side in gyoku.chart.SIDES)
        middle = [" ".join([one, *row, other]) for one, row, other in zip(left, rows, right)]
        forms += ["\n".join(["  " + " ".join(top), *middle, "  " + " ".join(bottom)]), json.dumps(marks)]
        forms += [kit_of(chart).text_picture(chart, marks), f"The answer is {'/'.join(marks)}."]
        forms += [latex([[LATEX[cell] for cell in row] for row in board], "bmatrix")]
    else:
        floats = [
            ["" if cell is None else draw(st.sampled_from([f"{cell}", f"{cell}.0"])) for cell in r] for r in board
        ]
        forms += [
            "," + ",".join(map(str, range(width))) + "".join(f"\n{r},{','.join(c)}" for r, c in enumerate(floats))
        ]
        forms += [json.dumps([[None if cell is None else float(cell) for cell in row] for row in board])]
    return draw(st.sampled_from(forms))


@st.composite
def unsupported(draw, chart, board):
    """A form that a person could follow, but that the reader need not."""
    rows, _ = draw(spelt(chart, board))
    spaced = [" ".join(row) for row in rows]
    cells = [(row, col, cell) for row, each in enumerate(board, start=1) for col, cell in enumerate(each, start=1)]
    forms = [
        each_line("Column {}: {}", map(" ".join, zip(*rows))),
        each_line("Zeile {}: {}", spaced),
        "\n".join(reversed(each_line("Row {}: {}", spaced).split("\n"))),
        ", then ".join(spaced),
        "\n".join(cell for row in rows for cell in row),
        "\n".join(" ".join(f"[{cell}]" for cell in row) for row in rows),
        "\n".join("~".join(row) for row in rows),
        "<table>" + "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows) + "</table>",
        ", and ".join(f"r{row}c{col} holds {cell}" for row, col, cell in cells),
        "\n".join(f"The cell in row {row} and column {col} holds {cell} too." for row, col, cell in cells),
        json.dumps({f"({row}, {col})": cell for row, col, cell in cells}),
    ]
    if chart.game == "gyoku":
        for signs in ({"*": "gem", "o": "stone", ".": "empty"}, dict(zip("*o.", "GSE")), dict(zip("*o.", "210"))):
            forms += ["\n".join(" ".join(signs[cell] for cell in row) for row in board)]
    else:
        forms += ["\n".join(" ".join(f"{cell}'" if cell == rows[0][0] else f"{cell}§" for cell in row) for row in rows)]
        forms += [kit_of(chart).text_picture(chart, board)]
    return draw(st.sampled_from(forms))
