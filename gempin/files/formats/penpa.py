"""Charts as Penpa+ links, wherever they stand on a line."""

import re
from functools import partial
from urllib.parse import unquote

from chartkit.errors import ChartError, quote
from chartkit.formats.penpa.reader import read_board
from chartkit.games import ANY_GAME, KITS, kit_named
from chartkit.puzzle import Puzzle
from gempin.files.formats.codes import read_codes
from gempin.files.formats.text import COMMENT, LABEL, content
from gempin.files.item import Item

HOST_AND_PATH = r"(?:(?:https?|file)://|(?<![\w.-])[a-z0-9.-]{1,99}/)[A-Za-z0-9.~:/-]{0,200}"
LETTERS = "[A-Za-z0-9+/=%]*"
AND = "&(?:amp;)?"
START = re.compile(rf"[#?]m=(?:edit|solve){AND}p=")
LINK = re.compile(rf"(?:{HOST_AND_PATH})?{START.pattern}({LETTERS})(?:{AND}[a-z]={LETTERS})*")

NO_GENRES = ("noconflict", "non-alphanumeric")
"""These tags only change how Penpa+ behaves."""
UNCODED_JSON = re.compile(r'^(?!.*"code").*"game"\s*:')


def read_links_and_codes(raw: str, line: int) -> list[Item]:
    """The charts on a line as it was typed, from left to right.

    Links are looked for in the raw line, since their letters have a case, and may hold the two slashes of a comment.
    """
    if LABEL.match(content(raw)):
        return []
    items: list[Item] = []
    at = 0
    for link in LINK.finditer(raw) if START.search(raw) else ():
        if COMMENT.search(raw, at, link.start()):
            break
        items += read_codes(content(raw[at : link.start()]), line)
        items.append(Item.parsed(partial(_chart, unquote(link[1])), line))
        at = link.end()
    items += read_codes(content(raw[at:]), line)
    if items and UNCODED_JSON.search(content(raw[at:])):
        items.append(Item(error="a chart in JSON is not read after a code or a link: give it its own line", line=line))
    return items


def _chart(letters: str) -> Puzzle:
    penpa = read_board(letters)
    if genres := [tag for tag in penpa.tags if not kit_named(tag) and tag not in NO_GENRES]:
        raise ChartError(
            f"this Penpa+ link is tagged {quote(genres[0])}, which is another puzzle; if it is a {ANY_GAME} chart, "
            "remove the tag in Penpa+ and share it again"
        )
    # Only a board with no clue at all needs the tag that our own links carry.
    kits = [kit for kit in KITS.values() if kit.penpa.recognises(penpa)]
    kits += [kit for kit in KITS.values() if kit.name in penpa.tags]
    if not kits:
        advice = "a chart has numbers beside its board, or else circles on it"
        penpa.allow_only(penpa.of_kind("hole"), advice)
        raise ChartError(f"the Penpa+ board is empty, unless it was drawn in Solution mode; {advice}")
    return kits[0].penpa.from_board(penpa)
