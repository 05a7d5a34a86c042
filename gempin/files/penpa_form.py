"""Charts as Penpa+ links, wherever they stand on a line."""

import re
from functools import partial
from urllib.parse import unquote

from catalog.kits import KITS
from chartkit.errors import ChartError
from chartkit.penpa.reader import read_drawn
from chartkit.puzzle import Puzzle
from gempin.files.item import Item
from gempin.files.text_form import COMMENT, LABEL, content

HOST_AND_PATH = r"(?:(?:https?|file)://|(?<![\w.-])[a-z0-9.-]{1,99}/)[A-Za-z0-9.~:/-]{0,200}"
LETTERS = "[A-Za-z0-9+/=%]*"
AND = "&(?:amp;)?"
START = re.compile(rf"[#?]m=(?:edit|solve){AND}p=")
LINK = re.compile(rf"(?:{HOST_AND_PATH})?{START.pattern}({LETTERS})(?:{AND}[a-z]={LETTERS})*")


def take_links(raw: str, line: int) -> tuple[list[Item], str]:
    """The charts of the links on a line as it was typed, and the line without them.

    This comes before all else, since a link's letters have a case, and may hold the two slashes of a comment.
    """
    items: list[Item] = []
    if not START.search(raw) or LABEL.match(content(raw)):
        return items, raw
    rest, at = "", 0
    for link in LINK.finditer(raw):
        if COMMENT.search(raw, at, link.start()):
            break
        items.append(Item.parsed(partial(_chart, unquote(link[1])), line))
        rest, at = f"{rest}{raw[at : link.start()]} ", link.end()
    return items, rest + raw[at:]


def _chart(letters: str) -> Puzzle:
    drawn = read_drawn(letters)
    # Only a board with no clue at all needs the tag that our own links carry.
    kits = [kit for kit in KITS.values() if kit.penpa.recognises(drawn)]
    kits += [kit for kit in KITS.values() if kit.name in drawn.tags]
    if not kits:
        advice = "a chart has numbers beside its board, or else circles on it"
        drawn.allow_only(drawn.of_kind("hole"), advice)
        raise ChartError(f"the Penpa+ board is empty, unless it was drawn in Solution mode; {advice}")
    return kits[0].penpa.from_drawn(drawn)
