"""What a site shows on one day. No published solution is part of it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any, cast

from catalog.catalogs import Catalog
from catalog.entry import Entry
from catalog.settings import site_folder
from catalog.site_settings import SiteSettings
from catalog.study import Study
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError, RequestError
from chartkit.games import chart_from_code
from chartkit.solving.candidates import GRADES, Grade

DATA, SCORES = "charts.json", "scores.json"
FORMAT = "gempin-site"
SCORING_STEPS = 300_000


def trial_card(study: Study, chart_id: str = "") -> Entry:
    """In a play-test, a chart that is not unique has its verdict for a grade. Only one with an id has records."""
    return Entry(chart_id, study.chart, study.grade if study.proof else cast(Grade, study.proof.verdict))


def _keys(card: Entry) -> dict[str, Any]:
    known: dict[str, Any] = {"id": card.id, "code": card.chart.code, "grade": card.grade, "retired": card.retired}
    known |= {"replacedBy": card.replaced_by, "release": card.release and card.release.isoformat()}
    return {key: value for key, value in {**known, "tags": card.chart.tags}.items() if value} | card.chart.credits


@dataclass(frozen=True)
class Edition:
    """All that players may know of a catalog on one day. Every file and route is made from this alone."""

    cards: Sequence[Entry]
    settings: SiteSettings = field(default_factory=SiteSettings)
    day: date | None = None
    is_calendar: bool = False
    prefix: str = ""
    is_preview: bool = False
    """Whether its day was still to come when it was written."""

    @classmethod
    def of(cls, catalog: Catalog, day: date) -> "Edition":
        """Retired charts have no place in the atlas, but their links still work."""
        out = {chart_id: entry for chart_id, entry in entries_on(catalog, day).items() if entry.state == "out"}
        cards = [each if each.replaced_by in out else replace(each, replaced_by=None) for each in out.values()]
        return cls(cards, catalog.site, day, catalog.is_calendar, catalog.prefix)

    @property
    def url(self) -> str:
        """What the public addresses of its files start with. Empty if that is not known."""
        return site_folder(self.settings.url) if self.settings.url else ""

    def data(self, *, served: bool, own_hints: bool = False) -> bytes:
        """The content of `charts.json`. A site that is not `served` has no records, and only its `own_hints`."""
        data = {"format": FORMAT, "served": served, "charts": list(map(_keys, self.cards))}
        own = {"title": self.settings.title, "intro": self.settings.intro, "url": self.url, "ownHints": own_hints}
        if self.is_calendar:
            own |= {"day": str(self.day), "timezone": self.settings.timezone, "preview": self.is_preview}
        return json.dumps(data | {key: value for key, value in own.items() if value}, separators=(",", ":")).encode()

    def scores(self, known: Mapping[str, int | None]) -> bytes:
        """The content of `scores.json`, which the page asks for only to sort by."""
        return json.dumps({card.chart.code: known[card.chart.code] for card in self.cards}).encode()


def entries_on(catalog: Catalog, day: date) -> dict[str, Entry]:
    """All of them by id, each with its state on that day."""
    return {entry.id: replace(entry, state=entry.state_on(day)) for entry in catalog.entries(retired=True)}


def entries_of_site(data: Path, today: date) -> tuple[dict[str, Entry], bool]:
    """What a site's `charts.json` has out, and whether it is a preview. A preview's later days are not out."""
    try:
        site = json.loads(data.read_bytes())
        is_preview = site.get("preview") is True
        cards = [card for card in site["charts"] if not (is_preview and card.get("release", "") > str(today))]
        entries = (Entry(card["id"], chart_from_code(card["code"]), card["grade"], state="out") for card in cards)
        return {entry.id: entry for entry in entries}, is_preview
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        advice = "write to an empty folder, or give `force`"
        raise RequestError(f"{data} is damaged or is not Gempin's, so what is published is unknown; {advice}") from None


def score_of_card(card: Entry) -> int | None:
    """None for a chart that is not unique, or is too much work. It is sorted last."""
    try:
        return Study(card.chart, Budget(steps=SCORING_STEPS)).score if card.grade in GRADES else None
    except OutOfBudgetError:
        return None
