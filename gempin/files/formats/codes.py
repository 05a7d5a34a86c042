"""Charts as codes, wherever they stand on a line: alone, in a list or in a link."""

import re
from functools import partial

from chartkit.errors import quote
from chartkit.games import chart_from_code, is_code
from gempin.files.formats.text import LABEL
from gempin.files.headings import DAMAGED_CODE, HEADLESS_CODE, LINK
from gempin.files.item import Item

CODE = re.compile(r"(?<![0-9a-z])[a-z][0-9]{1,3}(?:x[0-9]{1,3})?_[0-9a-z]*")
ADDRESS = re.compile(r'(?<![^\s,;"])[^\s,;"&]{0,500}[#/=]\0')
"""A link that ends in a code, once the code has been replaced by NUL."""

UNREAD_LINK = (
    "this link holds no chart itself, and Gempin follows none: if it is a short link to Penpa+, open it and paste "
    "the long address that it leads to, which has #m= and &p= in it; if it is a remark, put // before it"
)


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
