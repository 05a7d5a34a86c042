"""Charts as codes and as Penpa+ links, wherever they stand on a line."""

import re
from functools import partial
from urllib.parse import unquote

from chartkit.errors import ChartError, quote
from chartkit.formats.penpa.from_link import read_board
from chartkit.games import ANY_GAME, KITS, chart_from_code, is_code, kit_named
from chartkit.puzzle import Puzzle
from gempin.files.formats.text import COMMENT, LABEL, content
from gempin.files.headings import DAMAGED_CODE, HEADLESS_CODE, LINK
from gempin.files.item import Item

CODE = re.compile(r"(?<![0-9a-z])[a-z][0-9]{1,3}(?:x[0-9]{1,3})?_[0-9a-z]*")
ADDRESS = re.compile(r'(?<![^\s,;"])[^\s,;"&]{0,500}[#/=]\0')
"""A link that ends in a code, once the code has been replaced by NUL."""

UNREAD_LINK = (
    "this link holds no chart itself, and Gempin follows none: if it is a short link to Penpa+, open it and paste "
    "the long address that it leads to, which has #m= and &p= in it; if it is a remark, put // before it"
)

HOST_AND_PATH = r"(?:(?:https?|file)://|(?<![\w.-])[a-z0-9.-]{1,99}/)[A-Za-z0-9.~:/-]{0,200}"
LETTERS = "[A-Za-z0-9+/=%]*"
AND = "&(?:amp;)?"
START = re.compile(rf"[#?]m=(?:edit|solve){AND}p=")
PENPA_LINK = re.compile(rf"(?:{HOST_AND_PATH})?{START.pattern}({LETTERS})(?:{AND}[a-z]={LETTERS})*")

NO_GENRES = ("noconflict", "non-alphanumeric")
"""These tags only change how Penpa+ behaves."""
UNCODED_JSON = re.compile(r'^(?!.*"code").*"game"\s*:')


def codes_in(text: str) -> list[str]:
    """The codes on a plain line, whether or not they are mistyped."""
    return [code for code in CODE.findall(text.replace("\\_", "_")) if is_code(code) and not LABEL.match(text)]


def read_codes(text: str, line: int) -> list[Item]:
    """The charts on a plain line, and an error if it holds a link or a damaged code besides."""
    items = [Item.parsed(partial(chart_from_code, code), line) for code in codes_in(text)]
    rest = CODE.sub(lambda found: "\0" if is_code(found[0]) else found[0], text.replace("\\_", "_"))
    outside_links = ADDRESS.sub(" ", rest)
    if LINK.fits(outside_links):
        items.append(Item(error=UNREAD_LINK, line=line))
    elif DAMAGED_CODE.fits(rest) or HEADLESS_CODE.fits(outside_links):
        said = quote(rest.replace("\0", "").strip())
        items.append(Item(error=f"{said} looks like a mistyped code; if it is a remark, put // before it", line=line))
    return items


def read_links_and_codes(raw: str, line: int) -> list[Item]:
    """The charts on a line as it was typed, from left to right.

    Links are looked for in the raw line, since their letters have a case, and may hold the two slashes of a comment.
    """
    if LABEL.match(content(raw)):
        return []
    items: list[Item] = []
    at = 0
    for link in PENPA_LINK.finditer(raw) if START.search(raw) else ():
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
    kits = [kit for kit in KITS.values() if kit.other_sites.recognises_penpa(penpa)]
    kits += [kit for kit in KITS.values() if kit.name in penpa.tags]
    if not kits:
        advice = "a chart has numbers beside its board, or else circles on it"
        penpa.allow_only(penpa.of_kind("hole"), advice)
        raise ChartError(f"the Penpa+ board is empty, unless it was drawn in Solution mode; {advice}")
    return kits[0].other_sites.from_penpa(penpa)
