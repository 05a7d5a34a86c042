"""A site's public address, for its feed, its link previews and a book's QR codes."""

import re
from urllib.parse import quote as percent_encoded
from urllib.parse import urlsplit

from chartkit.errors import quote

ADDRESS = re.compile(r"(?i)https?://[^\s#/?@]+[^\s#]*")
HOST = re.compile(r"(?i)[a-z0-9._-]+|\[[0-9a-f:.]+\]")
MOST_LETTERS = 300


def ascii_address(given: object) -> str:
    """The same address in ASCII, which every reader takes in the same way. Raises ValueError, with the cause."""
    advice = (
        f"give your site's address, such as https://puzzles.example/, in up to {MOST_LETTERS} letters and with no #"
    )
    refusal = ValueError(f"{quote(given)} is no web address; {advice}")
    if not (isinstance(given, str) and len(given) <= MOST_LETTERS and ADDRESS.fullmatch(given)):
        raise refusal
    try:
        parts = urlsplit(given)
        host = parts.netloc if parts.port is None else parts.netloc.rpartition(":")[0]
        port = parts.netloc.removeprefix(host)
        if not host.isascii():
            import idna  # Python's own codec is of an older standard, which turns ß into ss.

            host = idna.encode(host, uts46=True).decode()
        address = percent_encoded(parts._replace(netloc=host + port).geturl(), safe="%/:?[]@!$&()*+,;=")
    except ValueError:
        raise refusal from None
    if not HOST.fullmatch(host):
        raise refusal
    return address


def site_folder(url: str) -> str:
    """What the addresses of a site's files start with. Raises ValueError, with the cause."""
    if "?" in (address := ascii_address(url)):
        raise ValueError(f"{quote(url)} has a ?, so it cannot be the address of a site's folder")
    return address.removesuffix("/index.html").rstrip("/") + "/"
