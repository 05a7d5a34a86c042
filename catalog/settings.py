"""`catalog.toml`. A key that is not known is a fault, since it may be a setting that was meant to count."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any
from urllib.parse import quote as percent_encoded, urlsplit

from catalog import ids
from catalog.site_settings import SiteSettings, zone_named
from catalog.store import CONFLICT_MARKER, SETTINGS, CatalogError, catalogs_under
from chartkit.errors import quote
from chartkit.grid import is_integer
from chartkit.words import advice_for

PLAIN, CALENDAR = 1, 2
"""The formats. Versions that would publish a calendar's held charts refuse its format."""

KEYS = ("format", "prefix", "seam_rule", "site")
SITE_KEYS = tuple(each.name for each in fields(SiteSettings))
MEANT = {"tz": "timezone", "zone": "timezone", "name": "title", "description": "intro", "link": "url"}

FORMAT_NUMBER = re.compile(rb"""(?m)^((?:\xef\xbb\xbf)?[ \t]*["']?format["']?[ \t]*=[ \t]*)[^\s#]+""")

ADDRESS = re.compile(r"(?i)https?://[^\s#/?@]+[^\s#]*")
HOST = re.compile(r"(?i)[a-z0-9._-]+|\[[0-9a-f:.]+\]")
MOST_LETTERS = 300


@dataclass(frozen=True)
class Settings:
    format: int
    prefix: str
    seam_rule: bool
    site: SiteSettings
    """The defaults, if there are faults."""
    faults: tuple[tuple[int | None, str], ...]
    """Each comes with its line."""


def new_settings(prefix: str, seam_rule: bool) -> bytes:
    return f'format = {PLAIN}\nprefix = "{prefix}"\nseam_rule = {json.dumps(seam_rule)}\n'.encode()


def as_calendar(content: bytes | None) -> bytes:
    """The file with a calendar's format. All else stays as it was written."""
    content = content or b""
    # Such a line may also stand inside a long text.
    for found in FORMAT_NUMBER.finditer(content):
        changed = content[: found.end(1)] + b"%d" % CALENDAR + content[found.end() :]
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(changed.decode("utf-8-sig"))["format"] == CALENDAR:
                return changed
    raise CatalogError(f"{SETTINGS} must have a line of its own that says: format = {PLAIN}")


def read_settings(folder: Path, content: bytes | None) -> Settings:
    """Raises CatalogError if the rest of the catalog cannot be read either."""
    path = folder / SETTINGS
    if content is None:
        other = next(catalogs_under(Path()), None)
        advice = f"if it was moved to {other}, name that" if other else "gempin catalog init starts one"
        raise CatalogError(f"{folder} is no catalog: it has no {SETTINGS}; {advice}")
    if CONFLICT_MARKER.search(content):
        advice = "settle those by hand, and then run gempin catalog rebase for the charts"
        raise CatalogError(f"{path} has git's conflict markers; {advice}")
    text = content.decode("utf-8-sig", "surrogateescape")
    if found := re.search("[\0\udc80-\udcff]", text):
        line = text.count("\n", 0, found.start()) + 1
        raise CatalogError(f"line {line} of {path} is not UTF-8; in your editor, save the file with the encoding UTF-8")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise CatalogError(f"{path} is damaged: {error}") from error
    version, prefix, seam_rule = (data.get(key) for key in ("format", "prefix", "seam_rule"))
    if is_integer(version) and version > CALENDAR:
        raise CatalogError(f"the catalog in {folder} has format {version}, so it needs a newer Gempin")
    faults = tuple((_line_of(key, text), fault) for key, fault in _faults(data))
    if version not in (PLAIN, CALENDAR) or not isinstance(prefix, str) or not isinstance(seam_rule, bool):
        said = [f"line {line}: {fault}" if line else fault for line, fault in faults]
        raise CatalogError("; ".join([f"{path} is damaged: it needs format, prefix and seam_rule", *said]))
    if prefix and not ids.is_prefix(prefix):
        raise CatalogError(f"{path} is damaged: {quote(prefix)} is no prefix")
    return Settings(version, prefix, seam_rule, SiteSettings(**{} if faults else data.get("site", {})), faults)


def _faults(data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each with its key."""
    for key in data:
        if key in SITE_KEYS:
            yield key, f"{key} must come below a line that says [site]"
        elif key not in KEYS:
            yield key, f"{quote(key)} is not one of its keys; {advice_for(key, (*KEYS, *SITE_KEYS), MEANT)}"
    if not isinstance(site := data.get("site", {}), dict):
        yield "site", "site must be a table, which starts with the line [site]"
        return
    for key, value in site.items():
        if key not in SITE_KEYS:
            yield key, f"[site] has no key {quote(key)}; {advice_for(key, SITE_KEYS, MEANT)}"
        elif not isinstance(value, str):
            yield key, f"the {key} in [site] must be text in quotes, not {quote(value)}"
        elif key in ("timezone", "url"):
            try:
                (site_folder if key == "url" else zone_named)(value)
            except ValueError as error:
                yield key, str(error)


def _line_of(key: str, text: str) -> int | None:
    """tomllib does not keep the lines of keys."""
    found = re.search(rf"""(?m)^(?:[^#\n]*[\[{{,.])?[ \t"']*{re.escape(key)}[ \t"']*[=.\]]""", text)
    return text.count("\n", 0, found.start()) + 1 if found else None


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
