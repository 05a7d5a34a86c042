"""Chart files as people keep them, for the reader's tests."""

import io
import json
import re
from dataclasses import replace

import marker
from gempin.files.reader import read_stream
from tests.support import helpers

GYOKU = replace(helpers.GYOKU, top=[2, None, 1, 1], right=[1, 2, None, 3], title="Café, one", author="Zoë")

MARKER = helpers.MARKER

GYOKU_TEXT = """gyoku
title: Café, one
author: Zoë
  2 - 1 1
2 . . . . 1
1 . . . . 2
1 . . . . -
2 . . . . 3
  2 1 3 4
"""

MARKER_TEXT = """marker
. # # .
o # . .
. . . .
# . . .
seams: r2c4-r3c4 r3c4-r4c4 r4c2-r4c3
"""

CLEAN = f"{GYOKU_TEXT}\n{MARKER_TEXT}"

GYOKU_SHEET = (
    'gyoku,,,,,\n"title: Café, one",,,,,\nauthor:,Zoë,,,,\n,2,,1,1,\n2,,,,,1\n1,,,,,2\n1,,,,,\n2,,,,,3\n,2,1,3,4,\n'
)

MARKER_SHEET = "marker,,,\n,#,#,\no,#,,\n,,,\n#,,,\nseams: r2c4-r3c4 r3c4-r4c4 r4c2-r4c3,,,\n"

JANKO = """begin
puzzle gyokuseki
title Café, one
author Zoë
solver Someone
source https://example.invalid/
unit 30
size 4
rlabels
2 1 1 2
1 2 - 3
clabels
2 - 1 1
2 1 3 4
solution
w - - b
moves
Z2;ce,1;
end
"""

FORMS = {
    "clean": CLEAN,
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without BOM": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.replace(" - ", " – ").encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\n"),
    "no blank line or last line end": (GYOKU_TEXT + MARKER_TEXT).rstrip(),
    "headings": f"# Week 3\n======\n2026-01-05\n{GYOKU_TEXT}\nPuzzle 2 (harder)\n{MARKER_TEXT}",
    "the name as a heading": f"Gyokuseki\n\n{GYOKU_TEXT}玉石 その2\n{MARKER_TEXT}",
    "comments": CLEAN.replace("o # . .", "// a note\no # . . // another"),
    "Markdown": f"```\n{GYOKU_TEXT}```\n\n```text\n{MARKER_TEXT}```\n",
    "letter case": GYOKU_TEXT.replace("gyoku", "GYOKU").replace("title", "Title") + MARKER_TEXT.upper(),
    "full names": CLEAN.replace("gyoku", "Gyokuseki").replace("marker", "Unique Marker"),
    "no spaces": GYOKU_TEXT.replace(". . . .", "....") + re.sub(r"(?<=[.#o]) ", "", MARKER_TEXT),
    "full-width digits": CLEAN.translate(str.maketrans("1234", "１２３４")),
    "no-break spaces": re.sub(r"(?<=[\d.#]) ", "\u00a0", CLEAN),
    "changed dashes": CLEAN.replace(" - ", " – ").replace(". -", ". —").replace("-r", "‑r"),
    "x and -": GYOKU_TEXT + MARKER_TEXT.replace("#", "x").replace(".", "-"),
    "seams either way": CLEAN.replace("r2c4-r3c4 ", "r3c4 - r2c4,\nseams: "),
    "indented with tabs": re.sub(r"(?m)^", "\t", CLEAN),
    "commas": GYOKU_SHEET + MARKER_SHEET,
    "semicolons": (GYOKU_SHEET + MARKER_SHEET).replace(",", ";").replace("é;", "é,"),
    "tabs": (GYOKU_SHEET + MARKER_SHEET).replace(",", "\t").replace("é\t", "é,"),
    "one padded sheet with dots": "Week 3,,,,,\n"
    + re.sub(r"(?m)^(\d),,,,,", r"\1,.,.,.,.,", GYOKU_SHEET)
    + ",,,,,\nmarker,,,,,\n.,#,#,.,,\no,#,.,.,,\n.,.,.,.,,\n#,.,.,.,,\nseams:,r2c4-r3c4,r3c4-r4c4,r4c2-r4c3,,\n",
    "JSON Lines": "\n".join(json.dumps(chart.to_dict()) for chart in (GYOKU, MARKER)),
    "a JSON array": json.dumps([GYOKU.to_dict(), MARKER.to_dict() | {"grade": "hard", "code": "x"}]),
    "pretty JSON in UTF-16": json.dumps([GYOKU.to_dict(), MARKER.to_dict()], indent=2, ensure_ascii=False).encode(
        "utf-16"
    ),
    "a sheet that starts in column B": re.sub(r"(?m)^(?=.)", ",", GYOKU_SHEET + MARKER_SHEET),
    "JSON, then text": f"{json.dumps(GYOKU.to_dict())}\n{MARKER_TEXT}",
    "janko without an end, then text": f"Yonmasu 12\n{JANKO.removeprefix('begin').replace('end', '')}{MARKER_TEXT}",
    "a link": f"{GYOKU_TEXT}\n2. `https://example.invalid/#{MARKER.code}`, a nice one\n",
    "text and a code": f"{GYOKU_TEXT}{MARKER.code.upper()}\n",
}

JANKO_FORMS = {
    "bare": JANKO,
    "brackets": re.sub(r"(?m)^(begin|rlabels|clabels|solution|moves|end)$", r"[\1]", JANKO),
    "all in brackets": re.sub(r"(?m)^([a-z]{3,})", r"[\1]", JANKO),
    "any order, no begin or end": (
        "clabels\n2 - 1 1\n2 1 3 4\nauthor Zoë\nrlabels\n2 1 1 2\n1 2 - 3\n"
        "cols 4\nrows 4\ntitle Café, one\npuzzle Gyokuseki\n"
    ),
    "a saved page": (
        f'<!DOCTYPE html>\n<title>Gyokuseki</title>\n<script>x = "gyoku"</script>\n'
        f'<script id="data"\n type="application/x-janko">\n{JANKO.replace("é", "&eacute;")}</script>\n</html>\n'
    ),
}

GYOKU_JSON = json.dumps(GYOKU.to_dict()) + "\n"

FAULTS = [
    (changed(GYOKU_TEXT, "1 . . . . 2", "0 . . . . 2"), 6, "'0' is no number"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . . . 2"), 6, "too short"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . . . ."), 6, "too short"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . x . . 2"), 6, "dots"),
    (changed(GYOKU_TEXT, "1 . . . . 2", "1 . * . . 2"), 1, "a part of its answer"),
    (changed(GYOKU_TEXT, "2 - 1 1", "2   1 1"), 4, "too short"),
    (changed(GYOKU_TEXT, "  2 1 3 4\n", ""), 8, "bottom numbers"),
    (changed(GYOKU_TEXT, "author", "auther"), 3, "misspelling of author"),
    (changed(GYOKU_TEXT, "author", "title"), 3, "twice"),
    (changed(GYOKU_TEXT, "gyoku", "gyoko"), 1, "write gyoku alone"),
    (changed(GYOKU_SHEET, "1,,,,,2", "0,,,,,2"), 6, "'0' is no number"),
    (changed(MARKER_TEXT, "o # . .", "o # ."), 3, "too short"),
    (changed(MARKER_TEXT, "o # . .", "0 # . ."), 3, "'0' is no pane"),
    (changed(MARKER_TEXT, ". . . .", "check this row\n. . . ."), 4, "no part of a chart"),
    (changed(MARKER_TEXT, "seams", "seems"), 6, "misspelling of seams"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r2c4-r3c3"), 6, "share no side"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r2c4-r2c5"), 6, "r2c5 is outside"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r4c4-r3c4"), 6, "twice"),
    (changed(MARKER_TEXT, "r2c4-r3c4", "r2c4"), 6, "no seam"),
    (changed(MARKER_TEXT, "marker\n", ""), 1, "no line with gyoku or marker"),
    (changed(GYOKU_TEXT, "gyoku", "Gyokuseki 4x4"), 1, "write gyoku alone"),
    ("marker\no...\no...\n.oo. <- new row\n\n", 4, "no part of a chart"),
    ("marker\no...\no...\n.øo.\n\n", 4, "is no pane"),
    ("marker\no...\no...\nno..\n\n", 4, "is no pane"),
    ("marker\no...\no...\n____\n\n", 4, "is no pane"),
    ("marker\no...\n\no...\n\n.q..\n\n", 6, "is no pane"),
    ("marker\no,.,.,.\no,.,.,.\n.,o,.,.,,check this row later\n", 4, "too long"),
    ("marker\no...\no...\nseams (2,1)-(3,1)\n\n", 4, "no seam"),
    ("marker\no...\no...\nSeam pins: (2,1)-(3,1)\n\n", 4, "no part of a chart"),
    ("marker\no...\no...\nsealed: 1,1\n\n", 4, "no part of a chart"),
    ("marker\no...\no...\nseams: r1c1-r1c2\nc1r3-c2r3\n\n", 5, "no seam"),
    ("marker\n----\no . . .\no . . .\n", 2, "a line drawn across"),
    ("marker\no—x\nx—o\n", 2, "one open pane or two"),
    ("marker\no\t\t\t#\n\n#\to\t\to\n", 3, "row of empty cells"),
    ("gyoku\n,,,,2,3\n,,,,,,2\n\n,,,,,,1\n,,,,,,2\n\n,,,,1\n", 4, "row of empty cells"),
    ("gyoku\n,2,1,2,2\n2,,,,,2\n3\n1,,,,,2\n2,,,,,2\n,2,3,1,2\n", 4, "too short"),
    ("marker\n,,o,\n#,,o,#\n#\n", 4, "too short"),
    ("marker\n. o\n. .\n#..q\n", 4, "'q' is no pane"),
    ("marker\n" + ". " * 21 + "\n" + ". " * 21 + "\n", 2, "2 to 20"),
    ("marker,,\no,,\n,#,\n", 1, "may be open panes or padding"),
    (MARKER.code[:-1] + "\n", 1, "mistyped"),
    (MARKER.code[1:] + "\n", 1, "mistyped code"),
    (changed(GYOKU_JSON, '"top"', '"size": 4, "top"'), 1, "'size' is given twice"),
    (changed(GYOKU_JSON, '"bottom"', '"botom"'), 1, "'botom' a misspelling"),
    (GYOKU_JSON[:40] + "\n", 1, "cut short"),
    ('{\n"game": "gyoku",\n"size": 4 4\n}\n', 3, "bad JSON"),
    ('{"game":' + "[" * 50_000 + "\n", 1, "nested"),
    (changed(GYOKU_JSON, '"top"', f'"x": {"[" * 20}{"]" * 20}, "top"'), 1, "nested"),
    (changed(GYOKU_JSON, "4", "4" * 5000), 1, "thousands of digits"),
    (changed(GYOKU_JSON, "one", "x" * 1_100_000), 1, "1 MB"),
    (changed(GYOKU_TEXT, "one", "x" * 1_100_000), 2, "1 MB"),
    (changed(JANKO, "gyokuseki", "sudoku"), 2, "gyokuseki or yonmasu"),
    (changed(JANKO, "unit", "variant"), 7, "no keyword"),
    (changed(JANKO, "size 4", "size 21"), 8, "2 to 20"),
    (changed(JANKO, "1 2 - 3\n", ""), 10, "needs 2 lines"),
]

YONMASU = "puzzle yonmasu\nsize 2\nproblem\no -\n- -\n"

SQUARE = marker.Chart(2, 2, pins=[(0, 0)])

SCRIPT = f'<script type="application/x-janko">{YONMASU}</script>\n'


def items(content):
    return list(read_stream(io.BytesIO(content if isinstance(content, bytes) else content.encode()), "f"))
