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


YONMASU = "puzzle yonmasu\nsize 2\nproblem\no -\n- -\n"

SQUARE = marker.Chart(2, 2, pins=[(0, 0)])

SCRIPT = f'<script type="application/x-janko">{YONMASU}</script>\n'


def items(content):
    return list(read_stream(io.BytesIO(content if isinstance(content, bytes) else content.encode()), "f"))
