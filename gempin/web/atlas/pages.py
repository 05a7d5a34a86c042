"""What a site has for readers that run no script: its front page, its feed, and a page for each chart.

A player's time starts when a chart opens, so none of these holds a chart's code, nor shows a clue.
"""

import io
import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from functools import cache, partial
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from catalog.entry import Entry
from catalog.ids import fingerprint
from chartkit.games import KITS, kit_of
from chartkit.grid import Shape, all_cells, shape_name
from chartkit.words import day_name, listing, one_line
from gempin.templating import render
from gempin.web.assets import PACKAGE, assets_of, index_page, policy
from gempin.web.atlas.edition import Edition

INDEX, FEED, NOT_FOUND = "index.html", "feed.xml", "404.html"
MOST_IN_FEED = 100
GENERATOR = b'<meta name="generator" content="Gempin" />'
"""In `link.jinja`. It tells our `404.html` from one that the site's owner has written."""

WIDTH, HEIGHT, MARGIN = 1200, 630, 55
TITLE_SIZE = 76


class Head(NamedTuple):
    title: str
    description: str
    address: str = ""
    feed: str = ""
    picture: str = ""


class Pages:
    def __init__(self, edition: Edition) -> None:
        self._edition, self._url = edition, edition.url
        self._title = edition.settings.title or "Gempin"
        games = listing([kit.title for kit in KITS.values() if any(c.chart.game == kit.name for c in edition.cards)])
        self._intro = edition.settings.intro or f"{games or 'Pencil'} puzzles, each proved to have one solution."
        self.by_name: dict[str, Callable[[], bytes]] = {INDEX: self._index}
        """Each is made when it is asked for."""
        if self._url:
            self.by_name |= {FEED: self._feed, NOT_FOUND: self.not_found}
            for card in edition.cards:
                self.by_name[f"c/{card.id}/{INDEX}"] = partial(self._chart_page, card)
                self.by_name[_picture(card)] = partial(preview, card.chart.game, card.chart.shape)

    def _newest(self) -> Sequence[Entry]:
        """The listed charts, newest first. An undated one is news only where none has a date."""
        listed = [card for card in reversed(self._edition.cards) if not card.retired]
        dated = [card for card in listed if card.release]
        return sorted(dated, key=lambda card: card.release or date.min, reverse=True) or listed

    def _head(self, title: str, description: str, place: str, shown: Entry | None) -> Head:
        if not (url := self._url):
            return Head(title, description)
        return Head(title, description, url + place, url + FEED, url + _picture(shown) if shown else "")

    def _index(self) -> bytes:
        return index_page("atlas", self._head(self._title, self._intro, "", next(iter(self._newest()), None)))

    def _chart_page(self, card: Entry) -> bytes:
        head = self._head(f"{_name(card)} · {self._title}", _about(card), f"c/{card.id}/", card)
        return render("link.jinja", head=head, card=card, assets=assets_of("atlas"), policy=policy()).encode()

    def not_found(self) -> bytes:
        """The same whether or not such a chart is to come."""
        head = Head(self._title, "There is nothing here. The chart is not out yet, or the link is mistyped.")
        return render("link.jinja", head=head, card=None, home=self._url or "../../", policy=policy()).encode()

    def _feed(self) -> bytes:
        cards = self._newest()[:MOST_IN_FEED]
        feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
        corrected = {card.replaced_by: card.id for card in self._edition.cards if card.replaced_by}
        updated = self._time(next(iter(cards), None), len(corrected))
        _add(feed, id=_urn(self._edition.prefix), title=self._title, subtitle=self._intro, updated=updated)
        _add(SubElement(feed, "author"), name=self._title)
        SubElement(feed, "link", rel="self", href=self._url + FEED)
        SubElement(feed, "link", href=self._url)
        for card in cards:
            corrections, chart_id = 0, card.id or None
            while chart_id := corrected.get(chart_id or ""):
                corrections += 1
            entry = SubElement(feed, "entry")
            _add(entry, id=_urn(f"{card.id} {fingerprint(card.chart)}"), title=_name(card), summary=_about(card))
            _add(
                entry, updated=self._time(card, corrections), **{"published": self._time(card)} if card.release else {}
            )
            SubElement(entry, "link", href=f"{self._url}c/{card.id}/")
        indent(feed)
        return bytes(tostring(feed, "utf-8", xml_declaration=True))

    def _time(self, card: Entry | None, corrections: int = 0) -> str:
        """A catalog keeps no time but a chart's day. So a correction, or a later undated chart, adds a second."""
        start = self._edition.settings.start_of(card.release) if card and card.release else 0
        order = self._edition.cards.index(card) if card and not card.release else 0
        return datetime.fromtimestamp(max(start, 0) + order + corrections, UTC).isoformat()


def _urn(name: str) -> str:
    """An id for a feed, which stays the same when the site moves."""
    return uuid5(NAMESPACE_URL, f"gempin:{name}").urn


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = one_line(text)


def _picture(card: Entry) -> str:
    return "previews/{}-{}x{}.png".format(card.chart.game, *card.chart.shape)


def _name(card: Entry) -> str:
    which = day_name(card.release) if card.release else f"No. {int(card.id.rpartition('-')[2])}"
    return ": ".join(filter(None, [f"{kit_of(card.chart).title}, {which}", card.chart.title]))


def _about(card: Entry) -> str:
    by = f" by {card.chart.author}" if card.chart.author else ""
    return f"A {kit_of(card.chart).title} chart{by}: {shape_name(card.chart.shape)}, {card.grade}, with one solution."


@cache
def preview(game: str, shape: Shape) -> bytes:
    """The game's name beside an empty board, in its colours on the site."""
    from PIL import Image, ImageDraw  # Late, because few sites need it.

    theme = (PACKAGE / "styles" / "theme.js").read_text(encoding="utf-8").partition(f'[data-game="{game}"]')[2]
    colours = dict(reversed(re.findall(r"--(\w+): .*(#\w+)", theme)))
    image = Image.new("RGB", (WIDTH, HEIGHT), colours["ground"])
    pen, cell = ImageDraw.Draw(image), (HEIGHT - 2 * MARGIN) // max(shape)
    left, top = WIDTH - (HEIGHT + shape[1] * cell) // 2, (HEIGHT - shape[0] * cell) // 2
    for row, col in all_cells(shape):
        x, y = left + col * cell, top + row * cell
        pen.rectangle((x - 1, y - 1, x + cell + 1, y + cell + 1), colours["surface"], colours["accent"], 3)
    middle = (WIDTH - HEIGHT + MARGIN) / 2, HEIGHT / 2
    pen.text(middle, KITS[game].title, colours["accent"], anchor="mm", font_size=TITLE_SIZE)
    image.save(content := io.BytesIO(), "PNG")
    return content.getvalue()
